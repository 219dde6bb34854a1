//! What a clip may be: its rate, channels and length.

use crate::{CLIP_RATES, Speaker};

/// The most channels that a clip may have.
pub const MAX_CHANNELS: usize = 8;

/// The most samples, over all channels, that a clip may hold: 23 minutes of stereo at 48 kHz.
pub const MAX_CLIP_SAMPLES: usize = 1 << 27;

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

    /// Fails unless a clip can hold `samples` samples.
    pub(super) fn check_length(&self, samples: usize) -> Result<(), ClipError> {
        if samples > MAX_CLIP_SAMPLES {
            return Err(ClipError::TooLong);
        }
        if !samples.is_multiple_of(self.channels()) {
            return Err(ClipError::PartialFrame(samples));
        }
        Ok(())
    }
}
