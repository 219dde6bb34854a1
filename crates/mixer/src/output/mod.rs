//! From the buses' channels to the output: faders, reverbs, decoding and the limiter.

mod ducker;
mod fader;
mod reverb_return;
mod surround;

use fearless_simd::{Level, Simd};
use roomtone_dsp::reverb::ReverbOutput;
use roomtone_dsp::{Gain, Plane};

use crate::binaural::{BinauralDecoder, EarFilters};
use crate::channels::{DRY_CHANNELS, Planes, dry_channels};
use crate::clock::Clock;
use crate::meter::Loudness;
use crate::reflections::Reflections;
use crate::{BLOCK, Bus, Glide, Layout, Meter};
use ducker::Ducker;
pub use ducker::Ducking;
pub use fader::Fader;
pub use reverb_return::ReverbReturn;
use surround::SurroundDecoder;

pub type Limiter = roomtone_dsp::Limiter<{ crate::MAX_CHANNELS }>;

/// After so long in silence, the decoder and the limiter's delay hold nothing, and are skipped.
const SETTLING_SECONDS: f32 = 0.2;

/// Turns the sound field into speaker feeds.
enum Decoder {
    Surround(SurroundDecoder),
    Binaural(Box<BinauralDecoder>),
}

impl Decoder {
    /// Adds `frames` frames of `field` to `speakers`.
    #[inline(always)]
    fn process(&mut self, field: &[Plane], frames: usize, speakers: &mut [Plane]) {
        match self {
            Self::Surround(decoder) => decoder.process(field, frames, speakers),
            Self::Binaural(decoder) => {
                if let (Some(field), Some(ears)) = (field.first_chunk(), speakers.first_chunk_mut())
                {
                    decoder.process(field, frames, ears);
                }
            }
        }
    }
}

pub struct Output {
    layout: Layout,
    pub faders: [Fader; Bus::ALL.len()],
    pub ducker: Ducker,
    pub reverbs: Box<[ReverbReturn]>,
    decoder: Option<Decoder>,
    pub limiter: Option<Limiter>,
    pub meter: Meter,
    /// How many frames the decoder and the limiter have had nothing but silence for.
    quiet_frames: usize,
    /// The sum of the buses so far.
    mix: Planes,
    /// One bus at a time.
    bus: Planes,
    /// Kept aside until the master's gain has been applied.
    speech: Planes,
    lines: ReverbOutput,
}

impl Output {
    /// Call [`Self::configure`] before use.
    pub fn new(reverbs: Box<[ReverbReturn]>, limiter: Option<Limiter>) -> Box<Self> {
        Box::new(Self {
            layout: Layout::Mono,
            faders: Bus::ALL.map(|_| Fader::new()),
            ducker: Ducker::new(),
            reverbs,
            decoder: None,
            limiter,
            meter: Meter::default(),
            quiet_frames: 0,
            mix: Planes::SILENT,
            bus: Planes::SILENT,
            speech: Planes::SILENT,
            lines: ReverbOutput::default(),
        })
    }

    /// Allocates.
    pub fn configure(&mut self, level: Level, layout: Layout, rate: u32, ears: &EarFilters) {
        self.layout = layout;
        self.decoder = match layout {
            Layout::Binaural => {
                Some(Decoder::Binaural(Box::new(BinauralDecoder::new(level, ears, rate))))
            }
            _ => SurroundDecoder::new(layout, rate).map(Decoder::Surround),
        };
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    pub fn begin_block(&mut self, clock: &Clock) {
        self.ducker.begin_block(clock);
        for (fader, bus) in self.faders.iter_mut().zip(Bus::ALL) {
            let ducking = if bus == Bus::Master { self.ducker.gain } else { Glide::steady(1.0) };
            fader.begin_block(clock, ducking);
        }
        if let Some(Decoder::Surround(decoder)) = &mut self.decoder {
            decoder.begin_block();
        }
    }

    /// Fills `out` with up to a block of interleaved frames. `mix_voices` adds a bus's voices to the
    /// planes that it is given.
    #[inline(always)]
    pub fn render<S: Simd>(
        &mut self,
        simd: S,
        &Clock { now, rate, .. }: &Clock,
        out: &mut [f32],
        mut reflections: Option<&mut Reflections>,
        mut mix_voices: impl FnMut(Bus, &mut Planes, Option<&mut Reflections>),
    ) {
        let layout = self.layout;
        let frames = (out.len() / layout.channels()).min(BLOCK);
        let dry = (1 << dry_channels(layout)) - 1;
        // The speakers, and the field's first channel, which hears all directions alike.
        let metered = dry & ((2 << layout.channels()) - 1);
        let Self { faders, mix, bus: planes, speech, .. } = self;
        let mut mix_bus = |bus, gain, planes: &mut Planes| {
            if let Some(reflections) = &mut reflections {
                reflections.bus_gain = gain;
            }
            mix_voices(bus, planes, reflections.as_deref_mut());
        };

        mix.keep(0);
        for bus in [Bus::Effects, Bus::Ambience, Bus::Music] {
            // The first that sounds needs no planes of its own.
            let is_first = mix.written() == 0;
            planes.keep(0);
            let own = if is_first { &mut *mix } else { &mut *planes };
            mix_bus(bus, faders[bus as usize].gain, own);
            faders[bus as usize].pass(simd, own, metered, frames, rate);
            mix.add(planes, u32::MAX, frames);
        }
        mix_bus(Bus::Master, Gain::steady(1.0), mix);
        let has_game_voices = mix.written() != 0;

        speech.keep(0);
        mix_bus(Bus::Speech, faders[Bus::Speech as usize].gain, speech);
        faders[Bus::Speech as usize].pass(simd, speech, metered, frames, rate);
        self.ducker.hear(speech.loudness(simd, metered, frames).peak);
        mix.add(speech, !dry, frames);

        for (index, reverb) in self.reverbs.iter_mut().enumerate() {
            reverb.mix(mix, DRY_CHANNELS + index, frames, &mut self.lines);
        }
        if let Some(reflections) = reflections {
            reflections.mix_reverberation(simd, now, frames, mix);
        }
        mix.keep(dry);
        let master = &mut faders[Bus::Master as usize];
        master.pass(simd, mix, metered, frames, rate);
        master.is_idle &= !has_game_voices;
        mix.add(speech, dry, frames);

        let is_at_rest = self.quiet_frames as f32 > SETTLING_SECONDS * rate as f32;
        if mix.written() != 0 {
            self.quiet_frames = 0;
        } else if !is_at_rest || self.limiter.as_ref().is_some_and(|it| !it.is_open()) {
            self.quiet_frames += frames;
        } else {
            self.meter.add(Loudness::default(), frames, rate);
            return out.fill(0.0);
        }
        self.finish(simd, rate, frames, out);
    }

    /// Takes the sum of the buses through the decoder and the limiter, into `out`.
    #[inline(always)]
    fn finish<S: Simd>(&mut self, simd: S, rate: u32, frames: usize, out: &mut [f32]) {
        let Self { layout, mix, .. } = self;
        let (channels, heard) = (layout.channels(), (1 << layout.channels()) - 1);
        if let Some(decoder) = &mut self.decoder {
            let dry = mix.open_first(dry_channels(*layout), frames);
            let (speakers, field) = dry.split_at_mut(channels);
            decoder.process(field, frames, speakers);
        }
        // The limiter's delay is too short to show on a meter, so only a cut needs measuring.
        let mut loudness = mix.loudness(simd, heard, frames);
        let speakers = mix.open_first(channels, frames);
        let is_cut = match &mut self.limiter {
            Some(limiter) => limiter.process(speakers, frames, loudness.peak),
            None => false,
        };
        interleave(speakers, out);
        if is_cut {
            loudness = mix.loudness(simd, heard, frames);
        }
        self.meter.add(loudness, frames, rate);
    }
}

#[inline(always)]
fn interleave(speakers: &[Plane], out: &mut [f32]) {
    // Stereo has a loop of its own because the compiler vectorises only a known stride.
    if let [left, right] = speakers {
        for (frame, (&left, &right)) in out.as_chunks_mut().0.iter_mut().zip(left.iter().zip(right))
        {
            *frame = [left, right];
        }
        return;
    }
    for (channel, speaker) in speakers.iter().enumerate() {
        for (frame, &sample) in out.chunks_exact_mut(speakers.len()).zip(speaker) {
            frame[channel] = sample;
        }
    }
}
