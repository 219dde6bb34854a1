//! Gives a sound new clips and settings, while its voices play.

use std::time::Duration;

use roomtone_mixer::{Easing, Tween};

use super::Voices;
use crate::limits::{self, PITCH};
use crate::space::Channels;
use crate::voice::Playing;
use crate::{Offset, Sound, SoundSet, Voice, VoiceState};

const CROSS_FADE: Duration = Duration::from_millis(50);

impl Voices {
    pub fn replace_sound(&mut self, sound: Sound, new: SoundSet) {
        let Some(old) = self.sounds.replace(sound, new) else { return };
        let new = self.sounds.loaded[sound.0].set.clone();
        for voice in self.select(|record| record.sound() == Some(sound)) {
            self.take_settings(voice, &old, &new);
            self.take_clip(voice, &old, &new);
        }
    }

    /// A voice keeps what the game gave it in place of the sound's own.
    fn take_settings(&mut self, voice: Voice, old: &SoundSet, new: &SoundSet) {
        self.edit(voice, |spatial| {
            let variation = &mut spatial.variation;
            let spread = if old.gain > 0.0 { variation.gain / old.gain } else { 1.0 };
            variation.gain = limits::gain(spread * new.gain).unwrap_or(0.0);
            variation.pitch =
                limits::clamped(variation.pitch / old.pitch * new.pitch, PITCH).unwrap_or(1.0);
            if spatial.attenuation == old.attenuation {
                spatial.attenuation = new.attenuation;
            }
            let tuning = |set: &SoundSet| set.acoustics?.clamped();
            if spatial.tuning == tuning(old) {
                spatial.tuning = tuning(new);
            }
            true
        });
        let priority = self.records[voice.0].priority;
        self.set_priority(
            voice,
            priority.saturating_sub(old.priority).saturating_add(new.priority),
        );
    }

    /// Cross-fades a loop to its new clip or bus, at the same time into it. A one-shot plays out.
    fn take_clip(&mut self, voice: Voice, old: &SoundSet, new: &SoundSet) {
        let (frame, record) = (self.offset(voice).unwrap_or(0), &self.records[voice.0]);
        let Playing::Sound { data, looping: true, .. } = &record.playing else { return };
        let index = old.clips.iter().position(|it| it.is_like(data)).unwrap_or(0);
        let same = new.clips.iter().find(|it| it.is_like(data));
        let Some(clip) = same.or(new.clips.get(index)).or(new.clips.first()) else { return };
        let [old_bus, new_bus] = [old.bus, new.bus].map(Option::unwrap_or_default);
        let is_moved = record.spatial.bus == old_bus
            && new_bus != old_bus
            && self.console.bus(new_bus).is_some();
        if same.is_some() && !is_moved
            || record.state == VoiceState::Stopping
            || !self.console.remote().has_free_slot()
        {
            return;
        }

        let (family, record) = (self.console.family(new_bus), &mut self.records[voice.0]);
        let Playing::Sound { data, .. } = &mut record.playing else { return };
        let offset = Offset::Frames(
            frame * u64::from(clip.format().rate()) / u64::from(data.format().rate()),
        );
        let before = std::mem::replace(data, clip.clone());
        record.spatial.channels = Channels::of(clip.format().speakers());
        if is_moved {
            (record.spatial.bus, record.spatial.family) = (new_bus, family.into());
        }
        let mut controls = self.first_controls(&self.records[voice.0].playing);
        for (control, name) in controls.iter_mut().zip(clip.control_names()) {
            let kept = before.control_names().position(|it| it == name);
            *control = kept.map_or(*control, |index| self.records[voice.0].controls[index]);
        }
        self.records[voice.0].controls = controls;
        // The same samples add up as amplitudes, and others as powers.
        let easing = if same.is_some() { Easing::Linear } else { Easing::EqualPower };
        self.seek(voice, offset, Tween { duration: CROSS_FADE, easing });
        self.sync_pause(voice, Tween::INSTANT);
        if clip.info().is_streamed && !self.streams.get().voices.contains(&voice) {
            self.streams.get().voices.push(voice);
        }
    }
}
