//! The player's levels, the test sound, ducking and capture.

use roomtone_mixer::Ducking;

use super::Engine;
use crate::{BusLevels, DeviceStatus, Preferences, SoundStatus, Voice};

impl Engine {
    /// Puts the player's levels and mute in force, on top of the game's own
    /// [bus gains](Self::set_bus_gain). Nothing is [saved](Preferences::save).
    pub fn set_preferences(&mut self, preferences: Preferences) {
        self.controls.set_preferences(preferences, &mut self.voices.console);
    }

    /// The player's own levels and mute, which ducking and capture never change. They are
    /// [`Preferences::UNITY`] at first.
    pub fn preferences(&self) -> Preferences {
        self.controls.preferences()
    }

    /// Puts the player's levels for buses of any name in force, such as `music` or the game's own
    /// `dialogue`, in place of the last. They hold for buses that are added later too.
    pub fn set_bus_levels(&mut self, levels: BusLevels) {
        self.controls.bus_levels = levels;
        self.controls.trim_named_buses(&mut self.voices.console);
    }

    /// The levels that were last [set](Self::set_bus_levels).
    pub fn bus_levels(&self) -> &BusLevels {
        &self.controls.bus_levels
    }

    /// Says when game sound is to make way for speech. It is [`Ducking::Off`] at first.
    pub fn set_ducking(&mut self, ducking: Ducking) {
        self.controls.set_ducking(ducking, &mut self.voices.console);
    }

    /// When game sound makes way for speech.
    pub fn ducking(&self) -> Ducking {
        self.controls.ducking()
    }

    /// Says whether the microphone is capturing. While it is, game sound is muted, so that it is
    /// not picked up. Voices play on, and come back at the levels that the player has by then.
    pub fn set_capturing(&mut self, is_capturing: bool) {
        self.controls.set_capturing(is_capturing, &mut self.voices.console);
    }

    /// Whether the game has said that the microphone is capturing.
    pub fn is_capturing(&self) -> bool {
        self.controls.is_capturing()
    }

    /// Plays a short chime as an effect, so that every gain and mute acts on it as on the game's
    /// own. Another call starts it afresh. It plays even on a paused bus, as in a menu.
    pub fn play_test_sound(&mut self) -> Voice {
        self.test_sound.play(&mut self.voices, &mut self.environment)
    }

    /// Whether the player can hear the game, and if not, why: the device, or one of the controls.
    pub fn sound_status(&self) -> SoundStatus {
        match self.device_status() {
            status @ (DeviceStatus::Opening | DeviceStatus::Unavailable { .. }) => {
                SoundStatus::Device(status)
            }
            status => self.controls.silence().unwrap_or(SoundStatus::Device(status)),
        }
    }
}
