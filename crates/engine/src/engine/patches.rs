//! Patches, and their controls.

use std::path::Path;

use roomtone_mixer::patch::Control;
use roomtone_mixer::{Change, Glide, Tween};

use super::Engine;
use crate::limits::{self, UNIT};
use crate::patch::{Patch, PatchError};
use crate::voice::Playing;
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
        let (now, rate, tween) = (self.remote.now(), self.rate(), tween.into());
        if let (Some(record), Some(value)) =
            (self.voices.get_mut(voice.0), limits::clamped(value, UNIT))
            && let Some(index) = record.control_index(name)
            && record.controls[index].needs_move(value, now, tween)
        {
            record.controls[index].move_to(value, now, tween, rate);
            record.change(Change::Control(index as u8, value, tween), &mut self.remote);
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
        let (now, rate, tween) = (self.remote.now(), self.rate(), tween.into());
        let (Some(loaded), Some(value)) =
            (self.sounds.get_mut(sound.0), limits::clamped(value, UNIT))
        else {
            return;
        };
        if !loaded.controls.contains_key(name) {
            let mut controls = loaded.set.clips.iter().flat_map(SoundData::controls);
            let Some(control) = controls.find(|control| *control.name == *name) else {
                return;
            };
            loaded.controls.insert(name.into(), Glide::steady(control.initial));
        }
        if let Some(glide) =
            loaded.controls.get_mut(name).filter(|it| it.needs_move(value, now, tween))
        {
            glide.move_to(value, now, tween, rate);
        }
        let playing = self.voices.iter().filter(|(_, record)| record.sound() == Some(sound));
        for key in Vec::from_iter(playing.map(|(key, _)| key)) {
            self.set_control(Voice(key), name, value, tween);
        }
    }

    /// The controls that a new voice starts with.
    pub(super) fn first_controls(&self, playing: &Playing) -> Box<[Glide]> {
        let loaded = match playing {
            Playing::Sound { sound: Some(sound), .. } => self.sounds.get(sound.0),
            _ => None,
        };
        let first = |control: &Control| {
            let steered = loaded.and_then(|loaded| loaded.controls.get(&control.name));
            steered.copied().unwrap_or(Glide::steady(control.initial))
        };
        playing.controls().iter().map(first).collect()
    }

    /// The value that a voice's control has, or is moving to. `None` if it has no such control.
    pub fn control(&self, voice: Voice, name: &str) -> Option<f32> {
        let record = self.voices.get(voice.0)?;
        Some(record.controls[record.control_index(name)?].target())
    }
}
