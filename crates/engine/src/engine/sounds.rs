//! Loading and unloading.

use std::ops::Range;
#[cfg(feature = "toml")]
use std::path::Path;

use super::Engine;
#[cfg(feature = "toml")]
use crate::bank::{Bank, BankData, BankError};
use crate::{Event, InstanceCap, Load, Sound, SoundData, SoundError, SoundInfo, SoundSet};

impl Engine {
    /// Loads a sound file: a path, or a [`Load`] for bytes, raw samples and other choices.
    ///
    /// # Errors
    ///
    /// As for [`SoundData::load`]. The error names the file and the cause.
    pub fn load(&mut self, load: impl Into<Load>) -> Result<Sound, SoundError> {
        Ok(self.add_sound(SoundData::load(load)?))
    }

    /// Adds a sound that was loaded or made elsewhere: a [`SoundData`], or a [`SoundSet`] of them.
    /// This takes no time.
    pub fn add_sound(&mut self, sound: impl Into<SoundSet>) -> Sound {
        let set: SoundSet = sound.into();
        for warning in set.clips.iter().flat_map(SoundData::warnings) {
            self.voices.events.push(Event::Warning(warning.clone()));
        }
        self.voices.sounds.add(set)
    }

    /// Loads all the sounds that a [bank](crate::bank) names.
    ///
    /// ```no_run
    /// # use roomtone::{Config, Engine, Play};
    /// # let mut audio = Engine::open(Config::default());
    /// let bank = audio.load_bank("sounds.toml")?;
    /// audio.play(bank.sound("thunder")?, Play::flat());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`BankData::read_file`]. None of the bank's sounds is then added.
    #[cfg(feature = "toml")]
    pub fn load_bank(&mut self, path: impl AsRef<Path>) -> Result<Bank, BankError> {
        let mut data =
            BankData::new(*self.environment.attenuation).with_acoustics(self.acoustics());
        data.read_file(path)?;
        Ok(self.add_bank(&data))
    }

    /// Adds a bank that was loaded elsewhere. No samples are copied.
    #[cfg(feature = "toml")]
    pub fn add_bank(&mut self, data: &BankData) -> Bank {
        let sounds = data.sounds().iter();
        Bank(sounds.map(|(name, set)| (name.clone(), self.add_sound(set.clone()))).collect())
    }

    /// Removes a sound, and stops its voices with no click. One that is already fading out finishes
    /// its fade. The memory is freed, on this thread, once the last is silent.
    pub fn unload(&mut self, sound: Sound) {
        self.voices.unload(sound);
    }

    /// A sound's rate, channels, length and loop. Of a set, those of its first clip.
    pub fn sound_info(&self, sound: Sound) -> Option<SoundInfo> {
        Some(self.voices.sounds.get(sound)?.clips.first()?.info())
    }

    /// Sets the frames that the sound's voices repeat, for those played from now on. See
    /// [`SoundData::with_loop`].
    pub fn set_loop(&mut self, sound: Sound, frames: Option<Range<u64>>) {
        for clip in self.voices.sounds.get_mut(sound).into_iter().flat_map(|set| &mut set.clips) {
            *clip = clip.clone().with_loop(frames.clone());
        }
    }

    /// Sets or lifts the sound's cap. Voices that are already playing count toward it, but play on.
    pub fn set_instance_cap(&mut self, sound: Sound, cap: Option<InstanceCap>) {
        self.voices.sounds.set_cap(sound, cap);
    }

    /// Sets or lifts the cap of every sound, now and to come, that has not been given its own.
    pub fn set_default_instance_cap(&mut self, cap: Option<InstanceCap>) {
        self.voices.sounds.default_cap = cap;
    }
}
