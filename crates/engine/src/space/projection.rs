//! The finer points of OpenAL's model of a source.

use roomtone_mixer::{ChannelRule, SENDS};

use crate::limits::{self, GAIN, UNIT};

/// How a voice answers to its distance, cone and motion, in the detail that a mix made for OpenAL
/// may rely on. The default changes nothing, and new games have little need of any other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    /// A linear gain that acts within the two bounds. The voice's own gain and its filters act
    /// outside them. 1 by default.
    pub gain: f32,
    /// The least that `gain`, distance and cone may come to together. 0 by default.
    pub min_gain: f32,
    /// The most that they may come to. It wins over `min_gain`, and is 1,000 by default.
    pub max_gain: f32,
    /// The share of the engine's [`Doppler::factor`](crate::Doppler::factor), from 0 to 1.
    pub doppler: f32,
    /// Whether the cone dulls the straight way. This and the next three are true by default.
    pub cone_dulls_direct: bool,
    /// Whether the cone dulls the sends.
    pub cone_dulls_sends: bool,
    /// Whether the cone turns the sends down.
    pub cone_lowers_sends: bool,
    /// For each send, whether it loses what its reverb's decay and air would take on the way.
    pub sends_travel: [bool; SENDS],
    /// How a sound of several channels is mixed.
    pub channel_rule: ChannelRule,
    /// Whether the level's walls and the listener's room act on it. True by default.
    pub is_surrounded: bool,
}

impl Projection {
    /// The default.
    pub const PLAIN: Self = Self {
        gain: 1.0,
        min_gain: 0.0,
        max_gain: *GAIN.end(),
        doppler: 1.0,
        cone_dulls_direct: true,
        cone_dulls_sends: true,
        cone_lowers_sends: true,
        sends_travel: [true; SENDS],
        channel_rule: ChannelRule::Usual,
        is_surrounded: true,
    };

    pub(crate) fn clamped(self) -> Option<Self> {
        Some(Self {
            gain: limits::gain(self.gain)?,
            min_gain: limits::gain(self.min_gain)?,
            max_gain: limits::gain(self.max_gain)?,
            doppler: limits::clamped(self.doppler, UNIT)?,
            ..self
        })
    }

    /// The gain of a way whose distance and cone come to `spread`.
    #[inline]
    pub(crate) fn level(&self, spread: f32) -> f32 {
        (self.gain * spread).max(self.min_gain).min(self.max_gain)
    }
}

impl Default for Projection {
    fn default() -> Self {
        Self::PLAIN
    }
}
