//! Patches, and their controls.

#[cfg(feature = "toml")]
use std::path::Path;

use roomtone_mixer::Tween;

use super::Engine;
use crate::limits::{self, UNIT};
use crate::patch::{Patch, PatchError};
use crate::{Sound, SoundData, Voice};

impl Engine {
    /// Makes a patch into a sound.
    ///
    /// # Errors
    ///
    /// As for [`SoundData::from_patch`].
    pub fn add_patch(&mut self, patch: &Patch) -> Result<Sound, PatchError> {
        Ok(self.add_sound(SoundData::from_patch(patch)?))
    }

    /// Loads a patch from a TOML file, or a built-in one by its name.
    ///
    /// # Errors
    ///
    /// As for [`Patch::load`].
    #[cfg(feature = "toml")]
    pub fn load_patch(&mut self, name_or_path: impl AsRef<Path>) -> Result<Sound, PatchError> {
        self.add_patch(&Patch::load(name_or_path)?)
    }

    /// Moves one of the controls of a voice's patch, from 0 to 1. A name that it lacks does
    /// nothing.
    ///
    /// The tween runs on the audio thread, and the sound follows with the control's own
    /// [smoothing](crate::patch::Control::smoothing), so it is fine to set a new value on every
    /// frame. A value that is set at once, before the update that starts the voice, is where it
    /// starts.
    pub fn set_control(&mut self, voice: Voice, name: &str, value: f32, tween: impl Into<Tween>) {
        if let Some(value) = limits::clamped(value, UNIT) {
            self.voices.set_control(voice, name, value, tween.into());
        }
    }

    /// Moves a control for all of a sound's voices, those still to be played included. This is the
    /// way to steer an emitter's calls or an area's bed. See [`Self::set_control`].
    pub fn set_sound_control(
        &mut self,
        sound: Sound,
        name: &str,
        value: f32,
        tween: impl Into<Tween>,
    ) {
        if let Some(value) = limits::clamped(value, UNIT) {
            self.voices.set_sound_control(sound, name, value, tween.into());
        }
    }

    /// The value that a voice's control has, or is moving to. `None` if it has no such control.
    pub fn control(&self, voice: Voice, name: &str) -> Option<f32> {
        let record = self.voices.get(voice)?;
        Some(record.controls[record.control_index(name)?].target())
    }
}
