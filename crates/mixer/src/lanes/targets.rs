//! New mixes for a group, gathered lane by lane so that they can be worked out all at once.

use fearless_simd::prelude::*;
use roomtone_dsp::panning::add_first_order;

use crate::channels::{DRY_CHANNELS, Route, dry_channels, pan};
use crate::{AuxMix, Filter, Layout, MAX_CHANNELS, MAX_REVERBS, Mix, Panning, SENDS, Speaker};

/// What a source that surrounds the listener is raised by (2 dB), on speakers and in binaural. Spread
/// evenly, it would be about 3 dB quieter than a point.
const SURROUNDING_GAIN: f32 = 1.26;

/// The mix of an aux send. It is not raised for surrounding the listener, so that an effect takes in as
/// much of it whatever its focus.
#[inline(always)]
pub fn aux_mix(aux: &AuxMix, layout: Layout) -> Mix {
    let mut filter = aux.filter;
    if let Panning::Point { direction: [ahead, left, up], .. } = aux.panning
        && !matches!(layout, Layout::Mono | Layout::Ambisonic)
    {
        let focus = ahead * ahead + left * left + up * up;
        filter.gain /= SURROUNDING_GAIN + focus * (1.0 - SURROUNDING_GAIN);
    }
    Mix::dry(aux.panning, filter)
}

pub struct Targets<S: Simd> {
    /// A bit for each lane that has been given a target.
    pub lanes: u64,
    /// A bit for each of those that is new, and so starts at its target.
    pub new_lanes: u64,
    direction: [S::f32s; 3],
    panned: S::f32s,
    speakers: [S::f32s; MAX_CHANNELS],
    /// The gains of [`Route::Field`], if any lane has that.
    field: Option<[S::f32s; 4]>,
    /// The treble and bass gains of the direct path, and then of each send.
    pub shelves: [[S::f32s; 2]; 1 + SENDS],
    /// The low and the high gain of the direct path's tone.
    pub tone: [S::f32s; 2],
    pub reflected: S::f32s,
    send_gains: [S::f32s; SENDS],
    reverbs: [S::i32s; SENDS],
    /// For each send, a bit for each reverb that some lane has chosen.
    pub reverbs_used: [u32; SENDS],
}

impl<S: Simd> Targets<S> {
    /// Silence, unfiltered, for every lane.
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = S::f32s::splat(simd, 0.0);
        Self {
            lanes: 0,
            new_lanes: 0,
            direction: [zero; 3],
            panned: zero,
            speakers: [zero; MAX_CHANNELS],
            field: None,
            shelves: [[S::f32s::splat(simd, 1.0); 2]; 1 + SENDS],
            tone: [S::f32s::splat(simd, 1.0); 2],
            reflected: zero,
            send_gains: [zero; SENDS],
            reverbs: [S::i32s::splat(simd, 0); SENDS],
            reverbs_used: [0; SENDS],
        }
    }

    /// Has `lane` carry one channel of a sound with `speakers`, mixed as `mix`.
    #[inline(always)]
    pub fn set(
        &mut self,
        lane: usize,
        layout: Layout,
        mix: &Mix,
        speakers: &[Speaker],
        channel: usize,
    ) {
        self.lanes |= 1 << lane;
        let (route, mut share) = match mix.panning {
            Panning::Point { .. }
                if speakers.len() > 1 && speakers[channel] == Speaker::LowFrequency =>
            {
                (Route::Nowhere, 0.0)
            }
            Panning::Point { direction, channel_gain } => (Route::Toward(direction), channel_gain),
            Panning::Pair(degrees) if channel < 2 => {
                (Route::at_azimuth(layout, degrees[channel]), 1.0)
            }
            Panning::Field { format, axes } => (Route::of_field(format, axes, channel), 1.0),
            panning => (Route::flat(layout, speakers, channel, panning), 1.0),
        };
        let gain = mix.direct.gain * share;
        match route {
            Route::Toward(direction) => {
                self.panned[lane] = gain;
                for (axis, value) in self.direction.iter_mut().zip(direction) {
                    axis[lane] = value;
                }
            }
            Route::Speaker(speaker) => self.speakers[speaker][lane] = gain,
            Route::Ears => {
                self.speakers[0][lane] = gain * Route::EAR_GAIN;
                self.speakers[1][lane] = gain * Route::EAR_GAIN;
            }
            Route::Field(gains) => {
                let field = self.field.get_or_insert([self.panned * 0.0; 4]);
                field.iter_mut().zip(gains).for_each(|(lanes, own)| lanes[lane] = gain * own);
                share = gains[0];
            }
            Route::Nowhere => {}
        }
        self.set_shelves(lane, 0, &mix.direct);
        (self.tone[0][lane], self.tone[1][lane]) = (mix.tone.low, mix.tone.high);
        self.reflected[lane] = mix.reflected * share;
        for send in 0..SENDS {
            self.set_shelves(lane, 1 + send, &mix.sends[send]);
            self.send_gains[send][lane] = mix.sends[send].gain * share;
            let reverb = mix.reverbs[send] % MAX_REVERBS as u8;
            self.reverbs[send][lane] = reverb.into();
            self.reverbs_used[send] |= 1 << reverb;
        }
    }

    #[inline(always)]
    fn set_shelves(&mut self, lane: usize, index: usize, path: &Filter) {
        self.shelves[index][0][lane] = path.high;
        self.shelves[index][1][lane] = path.low;
    }

    /// The gain in each dry channel.
    #[inline(always)]
    pub fn dry_gains(&self, simd: S, layout: Layout) -> [S::f32s; DRY_CHANNELS] {
        let mut gains = pan(simd, layout, self.direction);
        let [ahead, left, up] = self.direction;
        let focus = ahead.mul_add(ahead, left.mul_add(left, up * up));
        let boost = focus.mul_add(1.0 - SURROUNDING_GAIN, SURROUNDING_GAIN - 1.0);
        match layout {
            Layout::Mono | Layout::Ambisonic => {}
            Layout::Stereo => gains[..2].iter_mut().for_each(|it| *it = boost.mul_add(0.5, *it)),
            _ => gains[layout.channels()] += boost,
        }
        for gain in &mut gains[..dry_channels(layout)] {
            *gain *= self.panned;
        }
        for (gain, &direct) in gains.iter_mut().zip(&self.speakers[..layout.channels()]) {
            *gain += direct;
        }
        if let Some(field) = self.field {
            add_first_order::<S>(layout, field, &mut gains);
        }
        gains
    }

    /// The gain of one send into one reverb. Each pair has its own, so that a send which moves to
    /// another reverb fades across.
    #[inline(always)]
    pub fn send_gain(&self, simd: S, send: usize, reverb: usize) -> S::f32s {
        let is_chosen = self.reverbs[send].simd_eq(reverb as i32);
        is_chosen.select(self.send_gains[send], S::f32s::splat(simd, 0.0))
    }
}
