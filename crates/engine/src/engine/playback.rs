//! Playing, stopping, pausing and seeking a voice, and its gain and pitch.

use roomtone_mixer::Tween;

use super::Engine;
use crate::limits::{self, PITCH};
use crate::voice::Playing;
use crate::{Frame, Offset, Play, Sound, SoundData, Voice, VoiceState};

impl Engine {
    /// Plays a sound, from the next [`Self::update`]. There is no need to keep the handle.
    ///
    /// If the sound is at its [`InstanceCap`](crate::InstanceCap), or every voice is taken by
    /// something that matters more, the handle is stale from the start and there is an
    /// [`Event::Refused`](crate::Event::Refused).
    pub fn play(&mut self, sound: Sound, play: Play) -> Voice {
        let started = self.voices.play(sound, play, &mut self.environment);
        started.unwrap_or_else(|reason| self.voices.refuse(Some(sound), reason))
    }

    /// Plays a sound that the engine has not been given, such as a line that is said only once. It
    /// has no cap, and its memory is let go when the voice ends.
    pub fn play_data(&mut self, data: SoundData, play: Play) -> Voice {
        let started = self.voices.play_data(data, &play, &mut self.environment);
        started.unwrap_or_else(|reason| self.voices.refuse(None, reason))
    }

    /// What a voice is doing.
    pub fn state(&self, voice: Voice) -> VoiceState {
        self.voices.state(voice)
    }

    /// Whether a voice is being mixed, as of the last update, and is not virtual.
    pub fn is_real(&self, voice: Voice) -> bool {
        self.voices.get(voice).is_some_and(|record| record.is_real)
    }

    /// Fades a voice out and ends it. With [`Tween::INSTANT`] the handle is stale at once, and the
    /// sound still fades for the 5 ms that keep it from clicking. Of two fades out, the one that
    /// ends sooner wins.
    pub fn stop(&mut self, voice: Voice, fade: impl Into<Tween>) {
        self.voices.stop(voice, fade.into());
    }

    /// Begins a voice's fade out on an exact frame, or at once if the mixer is past it by then.
    ///
    /// The voice is [stopping](VoiceState::Stopping) from this call on, and so no longer counts
    /// toward its sound's cap. Of two planned stops, the earlier counts.
    pub fn stop_at(&mut self, voice: Voice, frame: Frame, fade: impl Into<Tween>) {
        self.voices.stop_at(voice, frame, fade.into());
    }

    /// Stops every voice, as on leaving a level. [Emitters](Self::clear_emitters) and
    /// [areas](Self::clear_areas) that are left will start new ones.
    pub fn stop_all(&mut self, fade: impl Into<Tween>) {
        self.voices.stop_all(fade.into());
    }

    /// Fades a voice out and pauses it. It will go on from where the fade ends, or after
    /// [`Tween::INSTANT`], from where it was paused.
    pub fn pause(&mut self, voice: Voice, fade: impl Into<Tween>) {
        self.voices.set_paused(voice, true, fade.into());
    }

    /// Lets a paused voice go on, and fades it in.
    pub fn resume(&mut self, voice: Voice, fade: impl Into<Tween>) {
        self.voices.set_paused(voice, false, fade.into());
    }

    /// Moves a voice to another place in its sound, with a cross-fade.
    ///
    /// An instant seek to the start is a restart: it keeps the sound's attack, which then follows
    /// the 5 ms fade of the old place. A voice that is sought past its end ends, unless it loops. A
    /// queue, or a voice that is stopping, cannot be sought. During a fade in, the new place fades
    /// in for the rest of that time.
    pub fn seek(&mut self, voice: Voice, to: impl Into<Offset>, fade: impl Into<Tween>) {
        self.voices.seek(voice, to.into(), fade.into());
    }

    /// The frame of its sound that a voice has reached. For a queue, the frames played so far.
    pub fn offset(&self, voice: Voice) -> Option<u64> {
        self.voices.offset(voice)
    }

    /// Turns a voice's loop on or off. With it off, the voice plays on to the end of its sound.
    /// A patch with sustained layers holds while it loops, and this releases it at once.
    pub fn set_looping(&mut self, voice: Voice, is_looping: bool) {
        self.voices.set_looping(voice, is_looping);
    }

    /// Whether a voice loops.
    pub fn is_looping(&self, voice: Voice) -> bool {
        self.voices.get(voice).is_some_and(|record| match &record.playing {
            Playing::Sound { looping, .. } => *looping,
            Playing::Queue(queue) => queue.is_looping(),
            Playing::Generator(_) => false,
        })
    }

    /// Moves a voice's linear gain, from 0 to 1,000. The tween runs on the audio thread.
    pub fn set_gain(&mut self, voice: Voice, gain: f32, tween: impl Into<Tween>) {
        if let Some(gain) = limits::gain(gain) {
            self.voices.set_gain(voice, gain, tween.into());
        }
    }

    /// The gain that a voice has, or is moving to.
    pub fn gain(&self, voice: Voice) -> Option<f32> {
        Some(self.voices.get(voice)?.gain.target())
    }

    /// Moves a voice's speed, from 1/1,024 to 64. The tween runs on the audio thread.
    pub fn set_pitch(&mut self, voice: Voice, pitch: f32, tween: impl Into<Tween>) {
        if let Some(pitch) = limits::clamped(pitch, PITCH) {
            self.voices.set_pitch(voice, pitch, tween.into());
        }
    }

    /// The speed that a voice has or is moving to, without its Doppler shift.
    pub fn pitch(&self, voice: Voice) -> Option<f32> {
        Some(self.voices.get(voice)?.pitch.target())
    }

    /// Changes a voice's [priority](crate::Play::priority).
    pub fn set_priority(&mut self, voice: Voice, priority: i16) {
        self.voices.set_priority(voice, priority);
    }
}
