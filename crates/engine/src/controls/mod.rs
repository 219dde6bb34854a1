//! What is the player's to decide, whatever the game.

mod preferences;
#[cfg(feature = "preferences")]
mod preferences_file;
mod status;
mod test_sound;

use roomtone_mixer::{Bus, Command, Ducking};

use crate::console::{Console, Trim};
use crate::limits::{self, UNIT};
pub use preferences::{BusLevels, Preferences};
#[cfg(feature = "preferences")]
pub use preferences_file::PreferencesError;
pub use status::SoundStatus;
pub(crate) use test_sound::TestSound;

/// The player's levels and mute, the mute for a live microphone, and ducking.
pub struct Controls {
    preferences: Preferences,
    pub bus_levels: BusLevels,
    is_capturing: bool,
    ducking: Ducking,
}

impl Controls {
    pub fn new() -> Self {
        Self {
            preferences: Preferences::UNITY,
            bus_levels: BusLevels::new(),
            is_capturing: false,
            ducking: Ducking::Off,
        }
    }

    /// A level that is not finite stays as it was.
    pub fn set_preferences(&mut self, new: Preferences, console: &mut Console) {
        let old = &mut self.preferences;
        let level = |new| limits::clamped(new, UNIT).and_then(limits::gain);
        limits::set(&mut old.master, level(new.master));
        limits::set(&mut old.ambience, level(new.ambience));
        limits::set(&mut old.effects, level(new.effects));
        old.muted = new.muted;
        self.trim_buses(console);
    }

    pub fn preferences(&self) -> Preferences {
        self.preferences
    }

    pub fn set_capturing(&mut self, is_capturing: bool, console: &mut Console) {
        self.is_capturing = is_capturing;
        self.trim_buses(console);
    }

    pub fn is_capturing(&self) -> bool {
        self.is_capturing
    }

    fn trim_buses(&self, console: &mut Console) {
        let Preferences { master, ambience, effects, muted } = self.preferences;
        let master = if muted || self.is_capturing { 0.0 } else { master };
        console.set_trim(Bus::Effects, Trim::Player, effects);
        console.set_trim(Bus::Ambience, Trim::Player, ambience);
        console.set_trim(Bus::Master, Trim::Player, master);
    }

    /// Gives each bus the level that there is for its name.
    pub fn trim_named_buses(&self, console: &mut Console) {
        let level = |name: &str| {
            let (_, &level) =
                self.bus_levels.iter().find(|it| it.0.trim().eq_ignore_ascii_case(name))?;
            limits::clamped(level, UNIT).and_then(limits::gain)
        };
        let levels =
            Vec::from_iter(console.buses().map(|it| (it.bus, level(&it.name).unwrap_or(1.0))));
        levels.into_iter().for_each(|(bus, level)| console.set_trim(bus, Trim::Named, level));
    }

    pub fn set_ducking(&mut self, ducking: Ducking, console: &mut Console) {
        if limits::set(&mut self.ducking, Some(ducking)) {
            console.push(Command::Ducking(ducking));
        }
    }

    pub fn ducking(&self) -> Ducking {
        self.ducking
    }

    /// The first of the controls that silences anything.
    pub fn silence(&self) -> Option<SoundStatus> {
        let Preferences { master, ambience, effects, muted } = self.preferences;
        let causes = [
            (muted, SoundStatus::Muted),
            (master == 0.0, SoundStatus::MasterAtZero),
            (self.is_capturing, SoundStatus::Capturing),
            (effects == 0.0, SoundStatus::EffectsAtZero),
            (ambience == 0.0, SoundStatus::AmbienceAtZero),
        ];
        causes.into_iter().find_map(|(applies, status)| applies.then_some(status))
    }
}
