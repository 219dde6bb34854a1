//! Units of level, pitch and time.

use std::ops::{Add, Sub};
use std::time::Duration;

/// A level in decibels. The engine takes linear gains: `Decibels(-6.0).gain()` is about a half.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Decibels(pub f32);

impl Decibels {
    /// The level of a linear gain, or of a [`Meter`](crate::Meter)'s reading.
    pub fn from_gain(gain: f32) -> Self {
        Self(20.0 * gain.log10())
    }

    /// The linear gain.
    pub fn gain(self) -> f32 {
        10.0_f32.powf(self.0 / 20.0)
    }
}

/// A musical interval. The engine takes ratios of speed: `Semitones(12.0).pitch()` is 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Semitones(pub f32);

impl Semitones {
    /// The ratio of speed.
    pub fn pitch(self) -> f32 {
        (self.0 / 12.0).exp2()
    }
}

/// A moment on the engine's clock, which counts output frames. See
/// [`Engine::now`](crate::Engine::now). Adding a number moves it on by that many frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Frame(pub u64);

impl Add<u64> for Frame {
    type Output = Self;

    fn add(self, frames: u64) -> Self {
        Self(self.0.saturating_add(frames))
    }
}

impl Sub for Frame {
    type Output = u64;

    /// The frames since `earlier`, or 0 if that is later.
    fn sub(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }
}

/// A place in a sound, counted from its start. A [`Duration`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Offset {
    /// In the sound's own frames.
    Frames(u64),
    /// In time, at the recorded speed.
    Time(Duration),
}

impl Offset {
    /// The start of the sound.
    pub const START: Self = Self::Frames(0);

    pub(crate) fn frames(self, rate: u32) -> u64 {
        match self {
            Self::Frames(frames) => frames,
            Self::Time(time) => frames_in(time, rate),
        }
    }
}

impl From<Duration> for Offset {
    fn from(time: Duration) -> Self {
        Self::Time(time)
    }
}

pub(crate) fn frames_in(time: Duration, rate: u32) -> u64 {
    const NANOS: u64 = 1_000_000_000;
    let part = (u64::from(time.subsec_nanos()) * u64::from(rate) + NANOS / 2) / NANOS;
    time.as_secs().saturating_mul(rate.into()).saturating_add(part)
}
