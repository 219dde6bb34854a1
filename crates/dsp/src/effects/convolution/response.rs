//! The impulse response that a convolution takes.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use crate::resampler::{MAX_PUSH, Resampler};

/// An impulse response, at any sample rate. Clones share its samples.
#[derive(Clone, Debug, PartialEq)]
pub struct ImpulseResponse {
    rate: u32,
    channels: usize,
    /// Interleaved.
    samples: Arc<[f32]>,
    gain: f32,
}

/// Why some samples cannot be an [`ImpulseResponse`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImpulseResponseError {
    /// It has this many channels.
    #[error("an impulse response must have 1 or 2 channels, and this has {0}")]
    Channels(usize),
    /// It has this sample rate.
    #[error("an impulse response must be at 8,000 to 192,000 Hz, and this is at {0}")]
    Rate(u32),
    /// It is longer than [`ImpulseResponse::MAX_SECONDS`].
    #[error("an impulse response may last {} seconds at most", ImpulseResponse::MAX_SECONDS)]
    TooLong,
    /// It has no sample that is finite and not zero.
    #[error("the impulse response is silent")]
    Silent,
}

impl ImpulseResponse {
    /// The longest that one can be.
    pub const MAX_SECONDS: u32 = 20;

    /// Takes interleaved samples. NaN and infinity become silence.
    ///
    /// It is normalised, so that white noise comes out as loud as it went in. A recorded hall would
    /// otherwise be some 20 dB louder.
    ///
    /// # Errors
    ///
    /// Unless it has 1 or 2 channels, at 8 to 192 kHz, and some sound, for up to 20 seconds.
    pub fn new(rate: u32, channels: usize, samples: &[f32]) -> Result<Self, ImpulseResponseError> {
        Self::check(rate, channels, (samples.len() / channels.max(1)) as u64)?;
        let finite = samples.iter().map(|&it| if it.is_finite() { it } else { 0.0 });
        let samples: Arc<[f32]> = finite.take(samples.len() / channels * channels).collect();
        let energy: f64 = samples.iter().map(|&it| f64::from(it).powi(2)).sum();
        let gain = (channels as f64 / energy).sqrt() as f32;
        gain.is_finite()
            .then_some(Self { rate, channels, samples, gain })
            .ok_or(ImpulseResponseError::Silent)
    }

    /// Whether [`Self::new`] takes so many frames in some format, so that a file can be refused
    /// before it is decoded.
    ///
    /// # Errors
    ///
    /// As for [`Self::new`].
    pub fn check(rate: u32, channels: usize, frames: u64) -> Result<(), ImpulseResponseError> {
        match (channels, rate) {
            (0 | 3.., _) => Err(ImpulseResponseError::Channels(channels)),
            _ if !crate::OUTPUT_RATES.contains(&rate) => Err(ImpulseResponseError::Rate(rate)),
            _ if frames > (Self::MAX_SECONDS * rate).into() => Err(ImpulseResponseError::TooLong),
            _ => Ok(()),
        }
    }

    /// The same at the level that it was given at.
    #[must_use]
    pub fn unnormalised(self) -> Self {
        Self { gain: 1.0, ..self }
    }

    pub(super) fn seconds(&self) -> f32 {
        (self.samples.len() / self.channels) as f32 / self.rate as f32
    }

    /// Each channel at another rate, with the same frequency response.
    pub(super) fn resampled(&self, rate: u32) -> Vec<Vec<f32>> {
        let step = f64::from(self.rate) / f64::from(rate);
        if step == 1.0 {
            let channel = |first| self.samples.iter().skip(first).step_by(self.channels);
            return (0..self.channels)
                .map(|it| channel(it).map(|it| it * self.gain).collect())
                .collect();
        }
        let frames = ((self.samples.len() / self.channels) as f64 / step).ceil() as usize;
        let (mut out, gain) = (vec![Vec::new(); self.channels], self.gain * step as f32);
        let mut resampler = Resampler::new(self.channels);
        let mut pieces = self.samples.chunks(MAX_PUSH * self.channels);
        dispatch!(Level::new(), simd => while out[0].len() < frames {
            if !resampler.next(simd, step, |channel, sample| out[channel].push(sample * gain)) {
                resampler.push(pieces.next().unwrap_or(&[0.0; MAX_PUSH]));
            }
        });
        out
    }
}
