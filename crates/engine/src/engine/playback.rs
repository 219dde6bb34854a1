//! Stopping, pausing and seeking a voice, and its gain and pitch.

use roomtone_mixer::{Change, Command, Tween};

use super::Engine;
use crate::limits::{self, PITCH};
use crate::sound::Content;
use crate::voice::{Fate, Playing};
use crate::{EndReason, Frame, Offset, Voice, VoiceState};

impl Engine {
    /// What a voice is doing.
    pub fn state(&self, voice: Voice) -> VoiceState {
        self.voices.get(voice.0).map_or(VoiceState::Stopped, |record| record.state)
    }

    /// Whether a voice is being mixed, as of the last update, and is not virtual.
    pub fn is_real(&self, voice: Voice) -> bool {
        self.voices.get(voice.0).is_some_and(|record| record.is_real)
    }

    /// Fades a voice out and ends it. With [`Tween::INSTANT`] the handle is stale at once, and the
    /// sound still fades for the 5 ms that keep it from clicking. Of two fades out, the one that
    /// ends sooner wins.
    pub fn stop(&mut self, voice: Voice, fade: impl Into<Tween>) {
        let fade = fade.into();
        let Some(record) = self.voices.get_mut(voice.0) else {
            return;
        };
        (record.state, record.fate) = (VoiceState::Stopping, Fate::Stopped);
        record.change(Change::Stop(fade), &mut self.remote);
        if fade.duration.is_zero() {
            self.retire(voice, self.remote.now(), EndReason::Stopped);
        }
    }

    /// Begins a voice's fade out on an exact frame, or at once if the mixer is past it by then.
    ///
    /// The voice is [stopping](VoiceState::Stopping) from this call on, and so no longer counts
    /// toward its sound's cap. Of two planned stops, the earlier counts.
    pub fn stop_at(&mut self, voice: Voice, frame: Frame, fade: impl Into<Tween>) {
        if let Some(record) = self.voices.get_mut(voice.0) {
            (record.state, record.fate) = (VoiceState::Stopping, Fate::Stopped);
            record.change(Change::StopAt(frame.0, fade.into()), &mut self.remote);
        }
    }

    /// Stops every voice, as on leaving a level. [Emitters](Self::clear_emitters) and
    /// [areas](Self::clear_areas) that are left will start new ones.
    pub fn stop_all(&mut self, fade: impl Into<Tween>) {
        let fade = fade.into();
        for key in self.voices.keys().collect::<Vec<_>>() {
            self.stop(Voice(key), fade);
        }
    }

    /// Fades a voice out and holds it. It will go on from where the fade ends, or after
    /// [`Tween::INSTANT`], from where it was paused.
    pub fn pause(&mut self, voice: Voice, fade: impl Into<Tween>) {
        self.change_state(voice, VoiceState::Paused, fade.into());
    }

    /// Lets a paused voice go on, and fades it in.
    pub fn resume(&mut self, voice: Voice, fade: impl Into<Tween>) {
        self.change_state(voice, VoiceState::Playing, fade.into());
    }

    fn change_state(&mut self, voice: Voice, to: VoiceState, fade: Tween) {
        if let Some(record) =
            self.voices.get_mut(voice.0).filter(|record| record.state != VoiceState::Stopping)
        {
            record.state = to;
            self.hold_or_release(voice, fade);
        }
    }

    /// Has the mixer hold a voice for as long as it or its bus is paused.
    pub(super) fn hold_or_release(&mut self, voice: Voice, fade: Tween) {
        let (now, rate, fade_end) = (self.remote.now(), self.rate(), self.after(fade.duration).0);
        let is_bus_held = self.is_bus_held(self.voices[voice.0].bus);
        let record = &mut self.voices[voice.0];
        let is_held = is_bus_held || record.state == VoiceState::Paused;
        let is_news = match record.held_from {
            Some(frame) => !is_held || fade_end < frame,
            None => is_held,
        };
        if is_news {
            record.held_from = is_held.then_some(fade_end);
            let change = if is_held {
                record.fade_in.hold(now);
                Change::Pause(fade)
            } else {
                record.fade_in.release(fade, record.start.max(now), rate);
                Change::Resume(fade)
            };
            record.change(change, &mut self.remote);
            self.changes.shift_until(fade_end);
        }
    }

    /// Moves a voice to another place in its sound, with a cross-fade.
    ///
    /// An instant seek to the start is a restart: it keeps the sound's attack, which then follows
    /// the 5 ms fade of the old place. A voice that is sought past its end ends, unless it loops. A
    /// queue, or a voice that is stopping, cannot be sought. During a fade in, the new place fades
    /// in for the rest of that time.
    pub fn seek(&mut self, voice: Voice, to: impl Into<Offset>, fade: impl Into<Tween>) {
        let (to, fade) = (to.into(), fade.into());
        let Some(record) = self.voices.get(voice.0).filter(|it| it.state != VoiceState::Stopping)
        else {
            return;
        };
        let Playing::Sound { data, looping, .. } = &record.playing else {
            return;
        };
        let (data, looping, old_slot) = (data.clone(), *looping, record.slot);
        let is_heard = record.is_real && record.held_from.is_none();
        let fade_in = record.fade_in.or_longer(fade, self.remote.now(), self.rate());
        let first = data.frame_after(to.frames(data.format().rate()), looping);
        let Some(slot) = self.remote.claim_slot(first) else {
            return;
        };

        self.remote.push(Command::Change(old_slot, Change::Stop(fade)));
        if let Some(earlier) = self.voices[voice.0].outgoing.replace(old_slot) {
            self.remote.push(Command::Change(earlier, Change::Stop(Tween::INSTANT)));
        }
        let (source, new_failure) = self.source(&data, first, looping);
        if let Playing::Sound { failure, .. } = &mut self.voices[voice.0].playing {
            *failure = new_failure;
        }
        let is_restart = first == 0 && fade_in.duration.is_zero();
        let fade_in = (!is_restart).then_some(fade_in);
        self.launch(voice, slot, source, first, fade_in, is_restart && is_heard);
    }

    /// The frame of its sound that a voice has reached. For a queue, the frames played so far.
    pub fn offset(&self, voice: Voice) -> Option<u64> {
        let record = self.voices.get(voice.0)?;
        let frame = self.remote.position(record.slot);
        Some(match &record.playing {
            // A piece of a stream may run on past the end of its loop.
            Playing::Sound { data, looping, failure: Some(_), .. } => {
                data.frame_after(frame, *looping)
            }
            _ => frame,
        })
    }

    /// Turns a voice's loop on or off. With it off, the voice plays on to the end of its sound.
    /// A patch with sustained layers holds while it loops, and this releases it at once.
    pub fn set_looping(&mut self, voice: Voice, is_looping: bool) {
        self.edit_queue(voice, |queue| queue.set_looping(is_looping));
        let offset = self.offset(voice).unwrap_or(0);
        let Some(record) = self.voices.get_mut(voice.0) else {
            return;
        };
        let Playing::Sound { data, looping, .. } = &mut record.playing else {
            return;
        };
        if std::mem::replace(looping, is_looping) == is_looping {
            return;
        }
        match data.content {
            Content::Clip(_) | Content::Patch(_) => {
                self.remote.push(Command::Change(record.slot, Change::Looping(is_looping)))
            }
            // What is already decoded may have gone the other way.
            Content::Streamed(_) => self.seek(voice, Offset::Frames(offset), Tween::INSTANT),
        }
    }

    /// Whether a voice loops.
    pub fn is_looping(&self, voice: Voice) -> bool {
        self.voices.get(voice.0).is_some_and(|record| match &record.playing {
            Playing::Sound { looping, .. } => *looping,
            Playing::Queue(queue) => queue.is_looping(),
        })
    }

    /// Moves a voice's linear gain, from 0 to 1,000. The tween runs on the audio thread.
    pub fn set_gain(&mut self, voice: Voice, gain: f32, tween: impl Into<Tween>) {
        let (now, rate, tween) = (self.remote.now(), self.rate(), tween.into());
        if let (Some(record), Some(gain)) = (self.voices.get_mut(voice.0), limits::gain(gain))
            && record.gain.needs_move(gain, now, tween)
        {
            record.gain.move_to(gain, now, tween, rate);
            record.change(Change::Gain(gain, tween), &mut self.remote);
            self.changes.shift_until(record.gain.end());
        }
    }

    /// The gain that a voice has, or is moving to.
    pub fn gain(&self, voice: Voice) -> Option<f32> {
        Some(self.voices.get(voice.0)?.gain.target())
    }

    /// Moves a voice's speed, from 1/1,024 to 64. The tween runs on the audio thread.
    pub fn set_pitch(&mut self, voice: Voice, pitch: f32, tween: impl Into<Tween>) {
        let (now, rate, tween) = (self.remote.now(), self.rate(), tween.into());
        if let (Some(record), Some(pitch)) =
            (self.voices.get_mut(voice.0), limits::clamped(pitch, PITCH))
            && record.pitch.needs_move(pitch, now, tween)
        {
            record.pitch.move_to(pitch, now, tween, rate);
            record.change(Change::Pitch(pitch, tween), &mut self.remote);
        }
    }

    /// The speed that a voice has or is moving to, without its Doppler shift.
    pub fn pitch(&self, voice: Voice) -> Option<f32> {
        Some(self.voices.get(voice.0)?.pitch.target())
    }

    /// Changes a voice's [priority](crate::Play::priority).
    pub fn set_priority(&mut self, voice: Voice, priority: i16) {
        if let Some(record) = self.voices.get_mut(voice.0) {
            self.changes.voices |= limits::set(&mut record.priority, Some(priority));
        }
    }
}
