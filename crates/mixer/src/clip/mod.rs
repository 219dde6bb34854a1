//! Sound in memory, in the forms that the resampler reads.
//!
//! A four-tap spline is cheap, but leaves loud images of bright material. So a long filter first
//! oversamples it by two, and undoes the spline's droop in advance: see [`prefilter`] and
//! [`spline`]. For a sound that is played many times, that is done once, and the result is kept.
//! Sound that is pitched high enough to alias takes a narrower filter as it plays: see
//! [`antialias`].

pub(crate) mod antialias;
pub(crate) mod bandwidth;
pub(crate) mod edges;
mod fir;
mod format;
mod images;
mod intake;
mod memory;
pub(crate) mod prefilter;
mod simd_i16;
pub(crate) mod spline;

use fearless_simd::{Level, dispatch, prelude::*};

use edges::Edges;
pub use format::{ClipError, Format, MAX_CHANNELS, MAX_CLIP_SAMPLES};
use prefilter::{Prefilter, Workspace};

/// Positions and steps are in frames, with this many bits of fraction. Being integers, they come
/// to the same place however the time is divided, and whether or not the voice is mixed.
pub(crate) const FRACTION_BITS: u32 = 32;

/// A loop of fewer frames than this is near its join so often that it is cheaper to filter all of
/// it as it plays.
pub(crate) const SHORT_LOOP: u32 = 512;

/// The rate of nearly every output.
const USUAL_RATE: u32 = 48_000;

/// Samples ready to play. They take two bytes each, or four once [prefiltered](Self::prefiltered).
#[derive(Debug)]
pub struct Clip {
    format: Format,
    prefilter: &'static Prefilter,
    /// Each channel in turn, as [`Prefilter::apply`] leaves it. Empty if it has not been applied.
    prefiltered: Box<[i16]>,
    /// Each channel in turn. Empty if they can be worked out from `prefiltered`.
    originals: Box<[i16]>,
    frames: u32,
    scale: Scale,
    edges: Edges,
    /// The prefiltered samples have nothing audible above this, in cycles a frame.
    bandwidth: f32,
}

/// Clips are equal if they hold the same samples in the same form.
impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        (self.format, self.scale.peak, &self.originals, &self.prefiltered)
            == (other.format, other.scale.peak, &other.originals, &other.prefiltered)
    }
}

/// What a clip's samples stand for. Each is an amplitude.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    /// The largest of the originals.
    pub peak: f32,
    /// One unit of the originals.
    pub original: f32,
    /// One unit of the prefiltered samples, which fill their 16 bits however quiet the sound is.
    pub prefiltered: f32,
}

impl Scale {
    /// One with room for the originals of both.
    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        Self {
            peak: self.peak.max(other.peak),
            original: self.original.max(other.original),
            ..self
        }
    }
}

impl Clip {
    /// The same sound in the form that is cheapest to play. `None` if it is in that form already.
    pub fn prefiltered(&self) -> Option<Self> {
        // Music and ambience are seldom pitched, and have no Doppler shift.
        let is_seldom_resampled = self.format.channels() > 1 && self.format.rate() == USUAL_RATE;
        if !self.prefiltered.is_empty() || self.frames < SHORT_LOOP || is_seldom_resampled {
            return None;
        }
        let Self { prefilter, scale, .. } = *self;
        let length = prefilter.output_len(self.frames as usize);
        let mut samples = memory::with_room_for(length * self.format.channels());
        // A first pass finds the peak, so that the second can fill 16 bits.
        let (safe_unit, mut peak) = (prefilter.safe_unit(scale), 0.0_f32);
        self.filter_all(safe_unit, &mut |_, _, filtered| peak = peak.max(peak_of(filtered)));
        let unit = safe_unit * (peak + 1.0) / f32::from(i16::MAX);
        self.filter_all(unit, &mut |channel, first, filtered| {
            // Each piece starts with the margin of the one before.
            samples.truncate(channel * length + first);
            samples.extend_from_slice(filtered);
        });
        let is_reversible = prefilter.is_reversible();
        let originals = if is_reversible { Box::default() } else { self.originals.clone() };
        let scale = Scale { prefiltered: unit, ..scale };
        let channels = (0..self.format.channels()).map(|channel| self.originals(channel));
        let bandwidth = channels.map(bandwidth::measure).fold(0.0, f32::max).min(self.bandwidth);
        Some(Self { originals, prefiltered: samples.into(), scale, bandwidth, ..*self })
    }

    /// Prefilters each channel as if silence lay on both sides, in units of the amplitude `unit`.
    /// Gives `take` each piece, after its channel and its place in that.
    fn filter_all(&self, unit: f32, take: &mut dyn FnMut(usize, usize, &[i16])) {
        let (prefilter, space) = (self.prefilter, &mut Workspace::new());
        for channel in 0..self.format.channels() {
            let samples = self.originals(channel);
            for first in (0..samples.len()).step_by(Workspace::FRAMES) {
                let (silence, input) =
                    space.input.split_at_mut(prefilter.lead.saturating_sub(first));
                let rest = &samples[first.saturating_sub(prefilter.lead)..];
                let frames = Workspace::FRAMES.min(samples.len() - first);
                let input = &mut input[..prefilter.support(frames) - silence.len()];
                let (input, beyond) = input.split_at_mut(rest.len().min(input.len()));
                silence.fill(0);
                input.copy_from_slice(&rest[..input.len()]);
                beyond.fill(0);
                let gain = self.scale.original / unit;
                dispatch!(Level::new(), simd => {
                    let filtered = prefilter.apply(simd, space, frames, gain);
                    take(channel, first << prefilter.shift, &filtered[..prefilter.output_len(frames)]);
                });
            }
        }
    }

    /// The rate and channels.
    pub fn format(&self) -> &Format {
        &self.format
    }

    /// The length, in frames.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    pub(crate) fn prefilter(&self) -> &'static Prefilter {
        self.prefilter
    }

    pub(crate) fn scale(&self) -> Scale {
        self.scale
    }

    pub(crate) fn edges(&self) -> Edges {
        self.edges
    }

    pub(crate) fn bandwidth(&self) -> f32 {
        self.bandwidth
    }

    /// One channel as it came. Empty if only the prefiltered samples are kept.
    #[inline(always)]
    pub(crate) fn originals(&self, channel: usize) -> &[i16] {
        channel_of(&self.originals, self.frames as usize, channel)
    }

    /// One channel as the spline reads it. Empty unless the clip is prefiltered.
    #[inline(always)]
    pub(crate) fn prefiltered_samples(&self, channel: usize) -> &[i16] {
        channel_of(&self.prefiltered, self.prefilter.output_len(self.frames as usize), channel)
    }

    /// Fills `out` with the samples that the clip was made from, from frame `first` on, each
    /// multiplied by `gain` and passed through `store`.
    #[inline(always)]
    pub(crate) fn read_originals<S: Simd, T>(
        &self,
        simd: S,
        channel: usize,
        first: usize,
        gain: f32,
        out: &mut [T],
        store: impl Fn(f32) -> T,
    ) {
        let (originals, scale) = (self.originals(channel), self.scale);
        if originals.is_empty() {
            let samples = &self.prefiltered_samples(channel)[2 * first..];
            return spline::read_on_frames(simd, samples, gain * scale.prefiltered, out, store);
        }
        let gain = gain * scale.original;
        for (out, &sample) in out.iter_mut().zip(&originals[first..]) {
            *out = store(f32::from(sample) * gain);
        }
    }
}

#[inline(always)]
fn channel_of(samples: &[i16], length: usize, channel: usize) -> &[i16] {
    samples.get(channel * length..(channel + 1) * length).unwrap_or_default()
}

/// Adding this leaves the nearest integer in the low bits of a float.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

/// The nearest 16-bit sample. Unlike a cast, it vectorises.
#[inline(always)]
pub(crate) fn round(units: f32) -> i16 {
    (units.clamp(i16::MIN.into(), i16::MAX.into()) + ROUNDER).to_bits() as i16
}

/// The largest magnitude in `samples`.
#[inline(always)]
fn peak_of(samples: &[i16]) -> f32 {
    // Unlike magnitudes, these take one instruction each on every processor.
    let (least, most) =
        samples.iter().fold((0, 0), |(least, most), &it| (it.min(least), it.max(most)));
    f32::from(most).max(-f32::from(least))
}
