//! The change of pitch that motion gives.

use crate::limits::{self, FACTOR, POSITIVE};

/// Speeds count for at most this share of the speed of sound, where the formula has its pole.
const FASTEST: f32 = 0.9;

/// The shift is clamped to two octaves either way, so that a teleport is a chirp and not a shriek.
const WIDEST_SHIFT: f32 = 4.0;

/// How motion changes pitch. Only the velocities that the game gives count, never a change of
/// position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Doppler {
    /// In metres a second. 343.3 by default.
    pub speed_of_sound: f32,
    /// Multiplies every velocity. 1 by default; 0 turns the effect off.
    pub factor: f32,
}

impl Default for Doppler {
    fn default() -> Self {
        Self { speed_of_sound: 343.3, factor: 1.0 }
    }
}

impl Doppler {
    pub(crate) fn clamped(self) -> Option<Self> {
        Some(Self {
            speed_of_sound: limits::clamped(self.speed_of_sound, POSITIVE)?,
            factor: limits::clamped(self.factor, FACTOR)?,
        })
    }

    /// The ratio of pitch, given each one's speed in metres a second along the line from the
    /// listener to the source.
    #[inline]
    pub(crate) fn shift(&self, listener: f32, source: f32) -> f32 {
        let mach =
            |speed: f32| (speed * (self.factor / self.speed_of_sound)).clamp(-FASTEST, FASTEST);
        ((1.0 + mach(listener)) / (1.0 + mach(source))).clamp(1.0 / WIDEST_SHIFT, WIDEST_SHIFT)
    }
}
