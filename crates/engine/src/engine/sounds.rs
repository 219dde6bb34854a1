//! Loading and unloading.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use roomtone_mixer::{Glide, Tween};
use slotmap::{DefaultKey, DenseSlotMap};

use super::Engine;
use crate::bank::{Bank, BankData, BankError};
use crate::sound::Picker;
use crate::voice::Record;
use crate::{InstanceCap, Load, Sound, SoundData, SoundError, SoundInfo, SoundSet};
use crate::{Voice, VoiceState};

pub(super) struct Loaded {
    pub set: SoundSet,
    pub picker: Picker,
    /// The cap in force.
    pub cap: Option<InstanceCap>,
    /// Whether that is the engine's default, and changes with it.
    has_default_cap: bool,
    /// Its voices, in the order that they were played, and some that are stopping or have ended.
    pub instances: Vec<Voice>,
    /// Those that the game has moved for the whole sound, by their names.
    pub controls: BTreeMap<Box<str>, Glide>,
}

impl Loaded {
    pub fn add_instance(&mut self, voice: Voice, voices: &DenseSlotMap<DefaultKey, Record>) {
        // A cap reads the whole list at each play. With none, it is weeded only as it would grow.
        if self.cap.is_some() || self.instances.len() == self.instances.capacity() {
            let goes_on = |record: &Record| record.state != VoiceState::Stopping;
            self.instances.retain(|voice| voices.get(voice.0).is_some_and(goes_on));
            self.instances.reserve(self.instances.len());
        }
        self.instances.push(voice);
    }
}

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
        let set = sound.into().clamped();
        Sound(self.sounds.insert(Loaded {
            picker: Picker::new(self.sound_seeds.fork()),
            cap: set.cap.or(self.instance_cap),
            has_default_cap: set.cap.is_none(),
            instances: Vec::new(),
            controls: BTreeMap::new(),
            set,
        }))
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
    pub fn load_bank(&mut self, path: impl AsRef<Path>) -> Result<Bank, BankError> {
        let mut data = BankData::new(self.attenuation);
        data.read_file(path)?;
        Ok(self.add_bank(&data))
    }

    /// Adds a bank that was loaded elsewhere. No samples are copied.
    pub fn add_bank(&mut self, data: &BankData) -> Bank {
        let sounds = data.sounds().iter();
        Bank(sounds.map(|(name, set)| (name.clone(), self.add_sound(set.clone()))).collect())
    }

    /// Removes a sound, and stops its voices with no click. One that is already fading out finishes
    /// its fade. The memory is freed, on this thread, once the last is silent.
    pub fn unload(&mut self, sound: Sound) {
        for voice in self.sounds.remove(sound.0).map_or(Vec::new(), |loaded| loaded.instances) {
            if self.state(voice) != VoiceState::Stopping {
                self.stop(voice, Tween::INSTANT);
            }
        }
    }

    /// A sound's rate, channels, length and loop. Of a set, those of its first clip.
    pub fn sound_info(&self, sound: Sound) -> Option<SoundInfo> {
        Some(self.sounds.get(sound.0)?.set.clips.first()?.info())
    }

    /// Sets the frames that the sound's voices repeat, for those played from now on. See
    /// [`SoundData::with_loop`].
    pub fn set_loop(&mut self, sound: Sound, frames: Option<Range<u64>>) {
        for clip in self.sounds.get_mut(sound.0).into_iter().flat_map(|it| &mut it.set.clips) {
            *clip = clip.clone().with_loop(frames.clone());
        }
    }

    /// Sets or lifts the sound's cap. Voices that are already playing count toward it, but play on.
    pub fn set_instance_cap(&mut self, sound: Sound, cap: Option<InstanceCap>) {
        if let Some(loaded) = self.sounds.get_mut(sound.0) {
            (loaded.cap, loaded.has_default_cap) = (cap, false);
        }
    }

    /// Sets or lifts the cap of every sound, now and to come, that has not been given its own.
    pub fn set_default_instance_cap(&mut self, cap: Option<InstanceCap>) {
        self.instance_cap = cap;
        for loaded in self.sounds.values_mut().filter(|loaded| loaded.has_default_cap) {
            loaded.cap = cap;
        }
    }
}
