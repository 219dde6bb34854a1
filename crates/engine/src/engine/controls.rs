//! The player's levels, the test sound, ducking and capture.

use roomtone_mixer::{Bus, Change, Command, Ducking, Tween};

use super::Engine;
use crate::controls::test_sound;
use crate::limits::{self, UNIT};
use crate::{DeviceStatus, InstanceCap, Play, Preferences, Sound, SoundStatus, Voice, WhenFull};

pub(super) struct Controls {
    preferences: Preferences,
    ducking: Ducking,
    is_capturing: bool,
    /// Stale until it is first asked for.
    test_sound: Sound,
}

impl Controls {
    pub fn new() -> Self {
        Self {
            preferences: Preferences::UNITY,
            ducking: Ducking::Off,
            is_capturing: false,
            test_sound: Sound::default(),
        }
    }

    /// The factor that the player puts on a bus.
    pub fn level(&self, bus: Bus) -> f32 {
        match bus {
            Bus::Effects => self.preferences.effects,
            Bus::Ambience => self.preferences.ambience,
            Bus::Music | Bus::Speech => 1.0,
            Bus::Master if self.preferences.muted || self.is_capturing => 0.0,
            Bus::Master => self.preferences.master,
        }
    }
}

impl Engine {
    /// Puts the player's levels and mute in force, on top of the game's own
    /// [bus gains](Self::set_bus_gain). Nothing is [saved](Preferences::save).
    pub fn set_preferences(&mut self, preferences: Preferences) {
        let old = self.controls.preferences;
        let clamped = |new, old| limits::clamped(new, UNIT).and_then(limits::gain).unwrap_or(old);
        let new = Preferences {
            master: clamped(preferences.master, old.master),
            ambience: clamped(preferences.ambience, old.ambience),
            effects: clamped(preferences.effects, old.effects),
            muted: preferences.muted,
        };
        if limits::set(&mut self.controls.preferences, Some(new)) {
            for bus in Bus::ALL {
                self.send_trim(bus);
            }
        }
    }

    /// The player's own levels and mute, which ducking and capture never change. They are
    /// [`Preferences::UNITY`] at first.
    pub fn preferences(&self) -> Preferences {
        self.controls.preferences
    }

    /// Says when game sound is to make way for speech. It is [`Ducking::Off`] at first.
    pub fn set_ducking(&mut self, ducking: Ducking) {
        if limits::set(&mut self.controls.ducking, Some(ducking)) {
            self.remote.push(Command::Ducking(ducking));
        }
    }

    /// When game sound makes way for speech.
    pub fn ducking(&self) -> Ducking {
        self.controls.ducking
    }

    /// Says whether the microphone is capturing. While it is, game sound is muted, so that it is
    /// not picked up. Voices play on, and come back at the levels that the player has by then.
    pub fn set_capturing(&mut self, is_capturing: bool) {
        if limits::set(&mut self.controls.is_capturing, Some(is_capturing)) {
            self.send_trim(Bus::Master);
        }
    }

    /// Whether the game has said that the microphone is capturing.
    pub fn is_capturing(&self) -> bool {
        self.controls.is_capturing
    }

    /// Plays a short chime as an effect, so that every gain and mute acts on it as on the game's
    /// own. Another call starts it afresh. It plays even on a paused bus, as in a menu.
    pub fn play_test_sound(&mut self) -> Voice {
        if !self.sounds.contains_key(self.controls.test_sound.0) {
            self.controls.test_sound = self.add_sound(test_sound());
            let cap = InstanceCap { max: 1, when_full: WhenFull::Steal };
            self.set_instance_cap(self.controls.test_sound, Some(cap));
        }
        let voice = self.play(self.controls.test_sound, Play::flat().priority(i16::MAX));
        if let Some(record) = self.voices.get_mut(voice.0)
            && record.held_from.take().is_some()
        {
            record.change(Change::Resume(Tween::INSTANT), &mut self.remote);
        }
        voice
    }

    /// Whether the player can hear the game, and if not, why: the device, or one of the controls.
    pub fn sound_status(&self) -> SoundStatus {
        let Preferences { master, ambience, effects, muted } = self.controls.preferences;
        match self.device_status() {
            status @ (DeviceStatus::Opening | DeviceStatus::Unavailable { .. }) => {
                SoundStatus::Device(status)
            }
            _ if muted => SoundStatus::Muted,
            _ if master == 0.0 => SoundStatus::MasterAtZero,
            _ if self.controls.is_capturing => SoundStatus::Capturing,
            _ if effects == 0.0 => SoundStatus::EffectsAtZero,
            _ if ambience == 0.0 => SoundStatus::AmbienceAtZero,
            status => SoundStatus::Device(status),
        }
    }
}
