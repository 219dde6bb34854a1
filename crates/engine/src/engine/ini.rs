//! Putting a `config.ini` in force.

use roomtone_mixer::Bus;

use super::Engine;
use crate::console::Trim;
use crate::{InstanceCap, SoundIni, WhenFull};

impl Engine {
    /// Puts a `config.ini` in force, before or after sounds are loaded. A key that it lacks changes
    /// nothing.
    ///
    /// ```no_run
    /// # use roomtone::{Config, Engine, SoundIni};
    /// # let mut audio = Engine::open(Config::default());
    /// let ini = SoundIni::load("config.ini")?;
    /// ini.problems.iter().for_each(|problem| eprintln!("{problem}"));
    /// audio.apply_ini(&ini);
    /// # Ok::<(), roomtone::ReadError>(())
    /// ```
    ///
    /// Its volumes are a factor of their own on their buses. They multiply the game's
    /// [gains](Self::set_bus_gain) and the player's [preferences](Self::set_preferences), and
    /// neither of those overwrites them. With a speech volume of 0, no track is opened.
    pub fn apply_ini(&mut self, ini: &SoundIni) {
        if let Some(is_enabled) = ini.reverb {
            self.set_reverb_enabled(is_enabled);
        }
        if let Some(max) = ini.max_instances {
            let when_full =
                self.voices.sounds.default_cap.map_or(WhenFull::default(), |cap| cap.when_full);
            self.set_default_instance_cap(Some(InstanceCap { max, when_full }));
        }
        if let Some(folder) = &ini.speech_folder {
            self.set_narration(folder);
        }
        for (bus, volume) in
            [(Bus::Ambience, ini.ambience_volume), (Bus::Speech, ini.speech_volume)]
        {
            if let Some(volume) = volume {
                let level = f32::from(volume) / f32::from(SoundIni::FULL_VOLUME);
                self.voices.console.set_trim(bus, Trim::Ini, level.min(1.0));
            }
        }
    }
}
