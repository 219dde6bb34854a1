//! The controls of voices that play patches.

use roomtone_mixer::patch::Control;
use roomtone_mixer::{Change, Tween};

use super::Voices;
use crate::console::Automation;
use crate::voice::Playing;
use crate::{Sound, SoundData, Voice};

impl Voices {
    pub fn set_control(&mut self, voice: Voice, name: &str, value: f32, tween: Tween) {
        if let Some((record, console)) = self.get_mut(voice)
            && let Some(index) = record.control_index(name)
            && record.controls[index].set(value, tween, &console.clock())
        {
            record.change(Change::Control(index as u8, value, tween), console);
        }
    }

    /// Moves a control for all of a sound's voices, those still to be played included.
    pub fn set_sound_control(&mut self, sound: Sound, name: &str, value: f32, tween: Tween) {
        let Some(loaded) = self.sounds.loaded.get_mut(sound.0) else { return };
        let mut controls = loaded.set.clips.iter().flat_map(SoundData::controls);
        let Some(control) = controls.find(|control| *control.name == *name) else { return };
        let shared = loaded.controls.entry(control.name.clone());
        shared.or_insert(Automation::steady(control.initial)).set(
            value,
            tween,
            &self.console.clock(),
        );
        for voice in self.select(|record| record.sound() == Some(sound)) {
            self.set_control(voice, name, value, tween);
        }
    }

    /// The controls that a new voice starts with.
    pub(super) fn first_controls(&self, playing: &Playing) -> Box<[Automation]> {
        let first = |control: &Control| {
            let loaded = playing.sound().and_then(|sound| self.sounds.loaded.get(sound.0));
            let shared = loaded.and_then(|loaded| loaded.controls.get(&control.name));
            shared.copied().unwrap_or(Automation::steady(control.initial))
        };
        playing.controls().iter().map(first).collect()
    }
}
