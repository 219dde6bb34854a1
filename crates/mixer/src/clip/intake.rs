//! Makes clips of interleaved samples, in little more than the time of a copy.

use fearless_simd::{Level, dispatch};

use super::edges::Edges;
use super::prefilter::Prefilter;
use super::{Clip, ClipError, Format, Scale, memory, peak_of, round};

/// Float samples are clamped to 36 dB over full scale, so that no sum of them overflows.
const MAX_AMPLITUDE: f32 = 64.0;

/// A sound that never rises above this (-180 dB) loses bits, which keeps it clear of denormals.
const MIN_AMPLITUDE: f32 = 1e-9;

/// Samples are measured in pieces of this many as they are copied, while they are in the cache.
const PIECE: usize = 4_096;

impl Clip {
    /// Takes samples where full scale is 1. Non-finite ones become silence. They are scaled to fill
    /// 16 bits, so that a quiet sound loses no more than a loud one.
    pub fn from_floats(format: Format, samples: &[f32]) -> Result<Self, ClipError> {
        Self::from_floats_with(format, samples, |sample| sample)
    }

    /// As [`Self::from_floats`], for samples that `convert` makes floats of.
    pub fn from_floats_with<T: Copy>(
        format: Format,
        samples: &[T],
        convert: impl Fn(T) -> f32 + Copy,
    ) -> Result<Self, ClipError> {
        format.check_length(samples.len())?;
        let finite = move |sample| Some(convert(sample)).filter(|it| it.is_finite()).unwrap_or(0.0);
        Ok(dispatch!(Level::new(), _simd => {
            // Magnitudes order as their bits do, and integers let the loop vectorise.
            let mut peak = 0;
            for &sample in samples {
                peak = finite(sample).abs().to_bits().max(peak);
            }
            let unit = f32::from_bits(peak).clamp(MIN_AMPLITUDE, MAX_AMPLITUDE) / f32::from(i16::MAX);
            let gain = unit.recip();
            Self::gather(format, samples, unit, |sample| round(finite(sample) * gain))
        }))
    }

    /// Takes samples that `convert` makes 16-bit numbers of. They are kept exactly.
    pub fn from_i16_with<T: Copy>(
        format: Format,
        samples: &[T],
        convert: impl Fn(T) -> i16 + Copy,
    ) -> Result<Self, ClipError> {
        format.check_length(samples.len())?;
        Ok(dispatch!(Level::new(), _simd => {
            Self::gather(format, samples, 1.0 / 32_768.0, convert)
        }))
    }

    /// `convert` gives a sample in units of the amplitude `unit`.
    #[inline(always)]
    fn gather<T: Copy>(
        format: Format,
        samples: &[T],
        unit: f32,
        convert: impl Fn(T) -> i16 + Copy,
    ) -> Self {
        let (channels, mut peak) = (format.channels(), 0.0_f32);
        let mut originals = memory::with_room_for(samples.len());
        for channel in 0..channels {
            for piece in samples.chunks(PIECE * channels) {
                let start = originals.len();
                pick_channel(piece, channel, channels, &mut originals, convert);
                peak = peak.max(peak_of(&originals[start..]));
            }
        }
        Self::new(format, originals, unit, peak)
    }

    /// `clips` end to end, `times` over. They must be in `format`.
    pub(crate) fn joined(format: Format, clips: &[&Self], times: usize) -> Self {
        // Each is rounded afresh only if another is in larger units.
        let unit = clips.iter().map(|clip| clip.scale.original).fold(0.0, f32::max);
        let frames: usize = clips.iter().map(|clip| clip.frames as usize).sum();
        let mut originals = vec![0; frames * times * format.channels()];
        for (channel, samples) in originals.chunks_exact_mut(frames * times).enumerate() {
            let mut done = 0;
            for clip in clips.iter().filter(|clip| clip.frames > 0) {
                let out = &mut samples[done..][..clip.frames as usize];
                dispatch!(Level::new(), simd => {
                    clip.read_originals(simd, channel, 0, unit.recip(), out, round);
                });
                done += out.len();
            }
            (1..times).for_each(|lap| samples.copy_within(..frames, lap * frames));
        }
        let peak = peak_of(&originals);
        Self::new(format, originals, unit, peak)
    }

    /// Takes each channel in turn, in units of the amplitude `unit`, and their peak in those units.
    fn new(format: Format, originals: Vec<i16>, unit: f32, peak: f32) -> Self {
        let prefilter = Prefilter::for_rate(format.rate());
        Self {
            format,
            prefilter,
            frames: (originals.len() / format.channels()) as u32,
            scale: Scale { peak: peak * unit, original: unit, prefiltered: 0.0 },
            edges: Edges::of(&format, &originals, peak),
            bandwidth: prefilter.stopband,
            originals: originals.into(),
            prefiltered: Box::default(),
        }
    }
}

#[inline(always)]
fn pick_channel<T: Copy>(
    samples: &[T],
    channel: usize,
    channels: usize,
    out: &mut Vec<i16>,
    convert: impl Fn(T) -> i16,
) {
    // The loops vectorise only where their stride and offset are constants.
    macro_rules! each {
        ($frames:expr, $channel:expr) => {
            out.extend($frames.map(|frame| convert(frame[$channel])))
        };
    }
    match (channels, channel) {
        (1, _) => each!(samples.as_chunks::<1>().0.iter(), 0),
        (2, 0) => each!(samples.as_chunks::<2>().0.iter(), 0),
        (2, _) => each!(samples.as_chunks::<2>().0.iter(), 1),
        _ => each!(samples.chunks_exact(channels), channel),
    }
}
