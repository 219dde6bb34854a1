//! Sound held in memory, in the form that the resampler reads.
//!
//! A four-tap spline is cheap, but leaves loud images of bright material. So the costly half of
//! resampling is done once, at load: a clip is stored at twice its rate, with the spline's droop
//! undone in advance. See [`prefilter`] and [`spline`].

pub(crate) mod prefilter;
pub(crate) mod spline;

use std::sync::{Arc, OnceLock};

use fearless_simd::{Level, dispatch};

use crate::meter::peak_of;
use crate::{CLIP_RATES, Speaker};
use prefilter::Prefilter;

/// The most channels that a clip may have.
pub const MAX_CHANNELS: usize = 8;

/// The most samples, over all channels, that a clip may hold: 23 minutes of stereo at 48 kHz.
pub const MAX_CLIP_SAMPLES: usize = 1 << 27;

/// Positions and steps are in frames, with this many bits of fraction. Being integers, they come
/// to the same place however the time is divided, and whether or not the voice is mixed.
pub(crate) const FRACTION_BITS: u32 = 32;

/// Float samples are held to 36 dB over full scale, so that no sum of them overflows.
const MAX_AMPLITUDE: f32 = 64.0;

/// A channel that never rises above this (-180 dB) is stored as silence, clear of denormals.
const MIN_AMPLITUDE: f32 = 1e-9;

/// The length of a [tail](Clip::tail).
const TAIL_SECONDS: f32 = 0.005;

/// Why samples could not be made into a clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClipError {
    /// The number of channels.
    #[error("it has {0} channels, and 1 to {MAX_CHANNELS} are supported")]
    Channels(usize),
    /// The sample rate, in Hz.
    #[error("its rate is {0} Hz, and {min} to {max} Hz are supported", min = CLIP_RATES.start(), max = CLIP_RATES.end())]
    Rate(u32),
    /// The number of samples, which is not a multiple of the number of channels.
    #[error("its {0} samples are not a whole number of frames")]
    PartialFrame(usize),
    /// There are more than [`MAX_CLIP_SAMPLES`] samples.
    #[error("it has more than the {MAX_CLIP_SAMPLES} samples that a sound in memory may hold")]
    TooLong,
}

/// The rate and channels of a clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    rate: u32,
    channels: u8,
    speakers: [Speaker; MAX_CHANNELS],
}

impl Format {
    /// `rate` frames a second, with one channel for each of `speakers`.
    pub fn new(rate: u32, speakers: &[Speaker]) -> Result<Self, ClipError> {
        if !(1..=MAX_CHANNELS).contains(&speakers.len()) {
            return Err(ClipError::Channels(speakers.len()));
        }
        if !CLIP_RATES.contains(&rate) {
            return Err(ClipError::Rate(rate));
        }
        let mut padded = [Speaker::FrontCentre; MAX_CHANNELS];
        padded[..speakers.len()].copy_from_slice(speakers);
        Ok(Self { rate, channels: speakers.len() as u8, speakers: padded })
    }

    /// `rate` frames a second, with `channels` channels in their [usual](Speaker::usual) order.
    pub fn usual(rate: u32, channels: usize) -> Result<Self, ClipError> {
        Self::new(rate, Speaker::usual(channels).ok_or(ClipError::Channels(channels))?)
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Samples in a frame.
    pub fn channels(&self) -> usize {
        self.channels.into()
    }

    /// The speaker of each channel.
    pub fn speakers(&self) -> &[Speaker] {
        &self.speakers[..self.channels()]
    }
}

/// Samples ready to play. They take four bytes each, whatever form they came in.
#[derive(Debug)]
pub struct Clip {
    format: Format,
    frames: u32,
    prefilter: Prefilter,
    channels: Box<[Channel]>,
    tail: OnceLock<Arc<Clip>>,
}

#[derive(Debug)]
struct Channel {
    prefiltered: Track,
    /// Kept only where the prefilter removes something, so that it cannot be undone.
    original: Option<Track>,
}

/// Samples in 16 bits, normalised so that a quiet sound loses no more than a loud one.
#[derive(Debug)]
pub(crate) struct Track {
    pub samples: Box<[i16]>,
    /// The amplitude of one unit of `samples`.
    pub scale: f32,
}

impl Clip {
    /// Prepares interleaved samples, where full scale is 1. Non-finite ones become silence.
    pub fn new(format: Format, samples: &[f32]) -> Result<Self, ClipError> {
        if samples.len() > MAX_CLIP_SAMPLES {
            return Err(ClipError::TooLong);
        }
        if !samples.len().is_multiple_of(format.channels()) {
            return Err(ClipError::PartialFrame(samples.len()));
        }
        let frames = samples.len() / format.channels();
        let prefilter = *Prefilter::for_rate(format.rate);
        let mut padded = vec![0.0; prefilter.input_len(frames)];
        let mut filtered = vec![0.0; prefilter.output_len(frames)];
        let channels = (0..format.channels()).map(|channel| {
            dispatch!(Level::new(), simd => {
                let original = &mut padded[prefilter.lead()..][..frames];
                copy_channel(samples, channel, format.channels(), original);
                Channel {
                    original: (!prefilter.is_reversible()).then(|| Track::new(original)),
                    prefiltered: Track::new(prefilter.apply(simd, &padded, frames, &mut filtered)),
                }
            })
        });
        let channels = channels.collect();
        Ok(Self { format, frames: frames as u32, prefilter, channels, tail: OnceLock::new() })
    }

    /// The rate and channels.
    pub fn format(&self) -> &Format {
        &self.format
    }

    /// The length, in frames.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// A short clip that takes this one's last frame smoothly to silence. Played after a sound that
    /// breaks off, it saves a click. It is made on the first call, which allocates.
    pub fn tail(&self) -> &Arc<Clip> {
        self.tail.get_or_init(|| {
            let mut last = vec![0.0; self.format.channels()];
            if let Some(frame) = self.frames.checked_sub(1) {
                for (channel, sample) in last.chunks_mut(1).enumerate() {
                    self.read_original(channel, frame as usize, sample);
                }
            }
            let frames = (TAIL_SECONDS * self.format.rate as f32) as usize;
            let mut samples = last.repeat(frames);
            for (frame, left) in samples.chunks_exact_mut(last.len()).zip((0..frames).rev()) {
                let left = left as f32 / frames as f32;
                frame.iter_mut().for_each(|sample| *sample *= left * left * (3.0 - 2.0 * left));
            }
            Self::new(self.format, &samples).expect("whole frames").into()
        })
    }

    pub(crate) fn prefilter(&self) -> &Prefilter {
        &self.prefilter
    }

    /// One channel, laid out as [`Prefilter::apply`] returns it.
    pub(crate) fn prefiltered(&self, channel: usize) -> &Track {
        &self.channels[channel].prefiltered
    }

    /// Fills `out` with the samples that the clip was made from, starting at frame `first`.
    #[inline(always)]
    pub(crate) fn read_original(&self, channel: usize, first: usize, out: &mut [f32]) {
        let Channel { prefiltered, original } = &self.channels[channel];
        if let Some(original) = original {
            for (out, &sample) in out.iter_mut().zip(&original.samples[first..]) {
                *out = f32::from(sample) * original.scale;
            }
            return;
        }
        // Each frame is two samples: the one before its own, and its own.
        let (pairs, _) = prefiltered.samples[2 * first..].as_chunks::<2>();
        for (out, ([before, own], [after, _])) in out.iter_mut().zip(pairs.iter().zip(&pairs[1..]))
        {
            *out = spline::on_sample([*before, *own, *after].map(f32::from)) * prefiltered.scale;
        }
    }
}

impl Track {
    #[inline(always)]
    fn new(samples: &[f32]) -> Self {
        let scale = peak_of(samples).max(MIN_AMPLITUDE) / f32::from(i16::MAX);
        let mut rounded = vec![0; samples.len()].into_boxed_slice();
        quantise(samples, scale, &mut rounded);
        Self { samples: rounded, scale }
    }
}

/// Rounds `samples` to units of `scale`.
#[inline(always)]
pub(crate) fn quantise(samples: &[f32], scale: f32, out: &mut [i16]) {
    let (units, limit) = (scale.recip(), f32::from(i16::MAX));
    for (out, sample) in out.iter_mut().zip(samples) {
        // Adding 1.5 * 2^23 leaves the nearest integer in the low bits of a float.
        *out = ((sample * units).clamp(-limit, limit) + 12_582_912.0).to_bits() as i16;
    }
}

#[inline(always)]
fn copy_channel(interleaved: &[f32], channel: usize, channels: usize, out: &mut [f32]) {
    if channels == 1 {
        out.copy_from_slice(interleaved);
    } else if channels == 2 {
        // With a fixed stride, the loop vectorises.
        for (out, [left, right]) in out.iter_mut().zip(interleaved.as_chunks().0) {
            *out = if channel == 0 { *left } else { *right };
        }
    } else {
        for (out, frame) in out.iter_mut().zip(interleaved.chunks_exact(channels)) {
            *out = frame[channel];
        }
    }
    for sample in out {
        let usable = (MIN_AMPLITUDE * 1e-3..=f32::MAX).contains(&sample.abs());
        *sample = if usable { sample.clamp(-MAX_AMPLITUDE, MAX_AMPLITUDE) } else { 0.0 };
    }
}
