//! Loading and unloading.

use std::ops::Range;

use roomtone_mixer::Tween;

use super::Engine;
use crate::{InstanceCap, Load, Sound, SoundData, SoundError, SoundInfo, Voice, VoiceState};

pub(super) struct Loaded {
    pub data: SoundData,
    pub cap: Option<InstanceCap>,
    /// Kept only under a cap: its voices, oldest first, and some that have ended.
    pub instances: Vec<Voice>,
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

    /// Adds a sound that was loaded or made elsewhere. This takes no time.
    pub fn add_sound(&mut self, data: SoundData) -> Sound {
        Sound(self.sounds.insert(Loaded { data, cap: self.instance_cap, instances: Vec::new() }))
    }

    /// Removes a sound, and stops its voices with no click. One that is already fading out finishes
    /// its fade. The memory is freed, on this thread, once the last is silent.
    pub fn unload(&mut self, sound: Sound) {
        if self.sounds.remove(sound.0).is_some() {
            for voice in self.instances_of(sound) {
                self.stop(voice, Tween::INSTANT);
            }
        }
    }

    /// A sound's rate, channels, length and loop.
    pub fn sound_info(&self, sound: Sound) -> Option<SoundInfo> {
        Some(self.sounds.get(sound.0)?.data.info())
    }

    /// Sets the frames that the sound's voices repeat, for those played from now on. See
    /// [`SoundData::with_loop`].
    pub fn set_loop(&mut self, sound: Sound, frames: Option<Range<u64>>) {
        if let Some(loaded) = self.sounds.get_mut(sound.0) {
            loaded.data = loaded.data.clone().with_loop(frames);
        }
    }

    /// Sets or lifts the sound's cap. Voices that are already playing count toward it, but play on.
    pub fn set_instance_cap(&mut self, sound: Sound, cap: Option<InstanceCap>) {
        let instances = if cap.is_some() { self.instances_of(sound) } else { Vec::new() };
        if let Some(loaded) = self.sounds.get_mut(sound.0) {
            (loaded.cap, loaded.instances) = (cap, instances);
        }
    }

    /// The sound's voices that are not fading out, oldest first.
    fn instances_of(&self, sound: Sound) -> Vec<Voice> {
        let playing = self.voices.iter().filter(|(_, voice)| {
            voice.sound() == Some(sound) && voice.state != VoiceState::Stopping
        });
        let mut voices: Vec<_> = playing.map(|(key, _)| Voice(key)).collect();
        voices.sort_by_key(|voice| (self.voices[voice.0].start, self.voices[voice.0].serial));
        voices
    }
}
