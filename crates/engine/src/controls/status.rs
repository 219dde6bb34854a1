//! The answer to "why is there no sound?"

use std::fmt;

use crate::DeviceStatus;

/// Whether the player can hear the game, and if not, the first reason why. It displays as plain
/// words for an options screen.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoundStatus {
    /// It rests with the device: either that takes no sound, or no control silences anything.
    Device(DeviceStatus),
    /// The player has muted game sound.
    Muted,
    /// The player's master level is zero.
    MasterAtZero,
    /// The game has said that the microphone is capturing.
    Capturing,
    /// The player's effects level is zero.
    EffectsAtZero,
    /// The player's ambience level is zero.
    AmbienceAtZero,
}

impl fmt::Display for SoundStatus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Device(status) => return status.fmt(formatter),
            Self::Muted => "no sound: game sound is muted",
            Self::MasterAtZero => "no sound: the master level is at zero",
            Self::Capturing => "no sound: game sound is muted while the microphone is on",
            Self::EffectsAtZero => "no sound effects: the effects level is at zero",
            Self::AmbienceAtZero => "no ambience: the ambience level is at zero",
        })
    }
}
