//! Loading and unloading.

use std::ops::Range;

use super::Engine;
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
        let set = self.warn_of(sound.into());
        self.voices.sounds.add(set)
    }

    /// Gives a sound other clips and settings, and keeps its handle.
    ///
    /// Its voices take the new gain, pitch, priority, attenuation and acoustics, unless the game gave
    /// them their own. A loop whose clip or bus has changed cross-fades, at the same time into the
    /// sound. Any other voice plays its clip to the end.
    pub fn replace_sound(&mut self, sound: Sound, set: impl Into<SoundSet>) {
        let set = self.warn_of(set.into());
        self.voices.replace_sound(sound, set);
    }

    fn warn_of(&mut self, set: SoundSet) -> SoundSet {
        for warning in set.clips.iter().flat_map(SoundData::warnings) {
            self.voices.events.push(Event::Warning(warning.clone()));
        }
        set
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
