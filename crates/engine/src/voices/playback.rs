//! Stopping, pausing and seeking a voice, and its gain and pitch.

use roomtone_mixer::{Change, Command, Tween};

use super::Voices;
use super::starting::Entrance;
use crate::sound::Content;
use crate::units::frames_in;
use crate::voice::{Fate, Playing};
use crate::{EndReason, Frame, Offset, Sound, Voice, VoiceState, limits};

impl Voices {
    pub fn stop(&mut self, voice: Voice, fade: Tween) {
        let travel_time = self.get(voice).map(|record| record.travel_time).unwrap_or_default();
        let clock = self.console.clock();
        let arrival = Change::StopAt(clock.frame_of(clock.after(travel_time)).0, fade);
        self.end(voice, if travel_time.is_zero() { Change::Stop(fade) } else { arrival }, fade);
    }

    /// Sends `stop`. If its `fade` is instant, the game is done with the voice at once.
    fn end(&mut self, voice: Voice, stop: Change, fade: Tween) {
        self.send_stop(voice, stop);
        if fade.duration.is_zero() && self.get(voice).is_some() {
            self.retire(voice, self.console.clock().frame, EndReason::Stopped);
        }
    }

    pub fn stop_at(&mut self, voice: Voice, frame: Frame, fade: Tween) {
        let travel_time = self.get(voice).map(|record| record.travel_time).unwrap_or_default();
        let arrival = frame + frames_in(travel_time, self.console.clock().rate);
        self.send_stop(voice, Change::StopAt(arrival.0, fade));
    }

    fn send_stop(&mut self, voice: Voice, stop: Change) {
        if let Some((record, console)) = self.get_mut(voice) {
            (record.state, record.fate) = (VoiceState::Stopping, Fate::Stopped);
            record.change(stop, console);
        }
    }

    pub fn stop_all(&mut self, fade: Tween) {
        self.select(|_| true)
            .into_iter()
            .for_each(|voice| self.end(voice, Change::Stop(fade), fade));
    }

    /// Removes a sound, and stops those of its voices that are not stopping already.
    pub fn unload(&mut self, sound: Sound) {
        let Some(loaded) = self.sounds.loaded.remove(sound.0) else { return };
        for &voice in loaded.instances.voices() {
            if self.state(voice) != VoiceState::Stopping {
                self.end(voice, Change::Stop(Tween::INSTANT), Tween::INSTANT);
            }
        }
    }

    pub fn set_paused(&mut self, voice: Voice, is_paused: bool, fade: Tween) {
        if let Some((record, _)) = self.get_mut(voice)
            && record.state != VoiceState::Stopping
        {
            record.state = if is_paused { VoiceState::Paused } else { VoiceState::Playing };
            self.sync_pause(voice, fade);
        }
    }

    pub(super) fn sync_pause(&mut self, voice: Voice, fade: Tween) {
        let changed = self.get_mut(voice).and_then(|(it, console)| it.sync_pause(fade, console));
        if let Some(fade_end) = changed {
            self.review.request_until(fade_end);
        }
    }

    pub fn seek(&mut self, voice: Voice, to: Offset, fade: Tween) {
        let Some((record, console)) = self.get_mut(voice) else { return };
        let Playing::Sound { data, looping, .. } = &record.playing else { return };
        if record.state == VoiceState::Stopping {
            return;
        }
        let (data, looping) = (data.clone(), *looping);
        let is_heard = record.is_real && record.paused_from.is_none();
        let fade_in = record.fade_in.or_longer(fade, &console.clock());
        let first = data.frame_after(to.frames(data.format().rate()), looping);
        let Some(slot) = console.remote().claim_slot(first) else { return };

        let has_begun = !record.awaits_beat(console);
        record.score.iter_mut().for_each(|score| _ = score.start.take_if(|_| has_begun));
        console.push(Command::Change(record.slot, Change::Stop(fade)));
        if let Some(earlier) = record.outgoing.replace(record.slot) {
            console.push(Command::Change(earlier, Change::Stop(Tween::INSTANT)));
        }
        let (source, new_stream) = self.source(&data, first, looping);
        if let Playing::Sound { stream, .. } = &mut self.records[voice.0].playing {
            *stream = new_stream;
        }
        let is_restart = first == 0 && fade_in.duration.is_zero();
        let entrance = Entrance { source, first, takes_over: is_restart && is_heard };
        self.launch(voice, slot, entrance, (!is_restart).then_some(fade_in));
    }

    pub fn offset(&self, voice: Voice) -> Option<u64> {
        let record = self.get(voice)?;
        let frame = self.console.readings().position(record.slot);
        Some(match &record.playing {
            // A piece of a stream may run on past the end of its loop.
            Playing::Sound { data, looping, stream: Some(_), .. } => {
                data.frame_after(frame, *looping)
            }
            _ => frame,
        })
    }

    pub fn set_looping(&mut self, voice: Voice, is_looping: bool) {
        self.edit_queue(voice, |queue| queue.set_looping(is_looping));
        let offset = self.offset(voice).unwrap_or(0);
        let Some((record, console)) = self.get_mut(voice) else { return };
        let Playing::Sound { data, looping, .. } = &mut record.playing else { return };
        if !limits::set(looping, Some(is_looping)) {
            return;
        }
        match data.content {
            Content::Clip(_) | Content::Patch(_) => {
                console.push(Command::Change(record.slot, Change::Looping(is_looping)))
            }
            // What is already decoded may have gone the other way.
            Content::Streamed(_) => {
                // With no fade at all, the start of a lap would be taken for a restart.
                let has_begun = record.start < console.clock().now && record.paused_from.is_none();
                let duration = std::time::Duration::from_nanos(has_begun.into());
                self.seek(voice, Offset::Frames(offset), Tween { duration, ..Tween::INSTANT });
            }
        }
    }

    pub fn set_gain(&mut self, voice: Voice, gain: f32, tween: Tween) {
        if let Some((record, console)) = self.get_mut(voice)
            && record.gain.set(gain, tween, &console.clock())
        {
            record.change(Change::Gain(gain, tween), console);
            let end = record.gain.end();
            self.review.request_until(end);
        }
    }

    pub fn set_pitch(&mut self, voice: Voice, pitch: f32, tween: Tween) {
        if let Some((record, console)) = self.get_mut(voice)
            && record.pitch.set(pitch, tween, &console.clock())
        {
            record.change(Change::Pitch(pitch, tween), console);
        }
    }

    pub fn set_priority(&mut self, voice: Voice, priority: i16) {
        if self.get_mut(voice).is_some_and(|(it, _)| limits::set(&mut it.priority, Some(priority)))
        {
            self.review.request();
        }
    }
}
