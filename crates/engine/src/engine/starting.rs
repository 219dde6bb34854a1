//! How a voice comes to be, and how it goes.

use roomtone_mixer::patch::Synth;
use roomtone_mixer::{Change, Command, Format, Glide, Slot, Source, Start, Tween};

use super::Engine;
use crate::sound::{Content, Failure, Stream};
use crate::voice::{FadeIn, Fate, Playing, Record, Spatial};
use crate::{EndReason, Event, Frame, Play, Refusal, Sound, SoundData, Voice, VoiceState};

impl Engine {
    /// Plays a sound, from the next [`Self::update`]. There is no need to keep the handle.
    ///
    /// If the sound is at its [`InstanceCap`](crate::InstanceCap), or every voice is taken by
    /// something that matters more, the handle is stale from the start and there is an
    /// [`Event::Refused`].
    pub fn play(&mut self, sound: Sound, play: Play) -> Voice {
        self.try_play(sound, play).unwrap_or_else(|reason| self.refuse(Some(sound), reason))
    }

    /// Plays a sound that the engine has not been given, such as a line that is said only once. It
    /// has no cap, and its memory is let go when the voice ends.
    pub fn play_data(&mut self, data: SoundData, play: Play) -> Voice {
        let started =
            self.make_room(None, &play).and_then(|_| self.start_data(None, data, &play, false));
        started.unwrap_or_else(|reason| self.refuse(None, reason))
    }

    pub(super) fn try_play(&mut self, sound: Sound, mut play: Play) -> Result<Voice, Refusal> {
        let loaded = self.sounds.get(sound.0).ok_or(Refusal::Unloaded)?;
        // A pick counts only if it plays. Otherwise a refusal could put one clip twice in a row.
        let mut picker = loaded.picker.clone();
        let data = picker.pick(&loaded.set, &mut play).ok_or(Refusal::Unloaded)?.clone();
        let replaced = self.make_room(Some(sound), &play)?;
        let voice = self.start_data(Some(sound), data, &play, replaced)?;
        let loaded = &mut self.sounds[sound.0];
        loaded.picker = picker;
        loaded.add_instance(voice, &self.voices);
        Ok(voice)
    }

    pub(super) fn start_data(
        &mut self,
        sound: Option<Sound>,
        data: SoundData,
        play: &Play,
        takes_over: bool,
    ) -> Result<Voice, Refusal> {
        let (format, looping) = (*data.format(), play.looping);
        let first = data.frame_after(play.offset.frames(format.rate()), looping);
        let (source, failure) = self.source(&data, first, looping);
        let playing = Playing::Sound { sound, data, looping, failure };
        self.start(playing, source, &format, first, play, takes_over)
    }

    pub(super) fn refuse(&mut self, sound: Option<Sound>, reason: Refusal) -> Voice {
        self.events.push(Event::Refused { sound, reason });
        Voice::default()
    }

    pub(super) fn spatial_of(&self, play: &Play) -> Spatial {
        let position = if play.is_left_behind { self.ears.position } else { play.spatial.position };
        Spatial { position, ..play.spatial }
    }

    /// What the mixer plays for `data`, from frame `first`.
    pub(super) fn source(
        &mut self,
        data: &SoundData,
        first: u64,
        looping: bool,
    ) -> (Source, Option<Failure>) {
        let lap = data.lap();
        let repeat = lap.start as u32..lap.end as u32;
        match &data.content {
            Content::Clip(clip) => (Source::Clip { clip: clip.clone(), repeat, looping }, None),
            Content::Patch(patch) => {
                let synth = Synth::new(patch.clone(), self.noise_seeds.u32(..));
                (Source::Patch { synth, repeat, looping }, None)
            }
            Content::Streamed(sound) => {
                let (stream, feed) =
                    Stream::new(sound.clone(), first, (looping && first < lap.end).then_some(lap));
                let failure = stream.failure();
                self.streamer.add(stream);
                (Source::Feed(feed), Some(failure))
            }
        }
    }

    /// `takes_over` has the voice wait for the fade of one that it replaces. Two copies of a sound
    /// that overlap would add up to a thump.
    pub(super) fn start(
        &mut self,
        playing: Playing,
        source: Source,
        format: &Format,
        first: u64,
        play: &Play,
        takes_over: bool,
    ) -> Result<Voice, Refusal> {
        let slot = self.remote.claim_slot(first).ok_or(Refusal::NoVoice)?;
        let spatial = self.spatial_of(play);
        let (mix, doppler) = self.scene().place(&spatial, play.bus, None);

        let start = play.start.0.max(self.remote.now());
        let is_held = play.paused || self.is_bus_held(play.bus);
        let controls = self.first_controls(&playing);
        self.last_serial = self.last_serial.wrapping_add(1);
        let voice = Voice(self.voices.insert(Record {
            spatial,
            trace: None,
            mix,
            doppler,
            has_moved: false,
            is_unsent: true,
            is_real: false,
            has_lanes: false,
            held_from: is_held.then_some(0),
            state: if play.paused { VoiceState::Paused } else { VoiceState::Playing },
            bus: play.bus,
            channels: format.channels() as u8,
            priority: play.priority,
            is_capped: play.is_capped,
            fate: Fate::RunsOut,
            slot,
            outgoing: None,
            fade_in: FadeIn::new(play.fade_in.unwrap_or_default(), (!is_held).then_some(start)),
            gain: Glide::steady(play.gain),
            pitch: Glide::steady(play.pitch),
            controls,
            start,
            serial: self.last_serial,
            playing,
        }));

        if self.expendable.is_kept() {
            self.expendable.add(voice.0, &self.voices[voice.0], &self.standing());
        }
        self.changes.shift_until(start);
        let fade_in = play.fade_in.or((first > 0).then_some(Tween::INSTANT));
        self.launch(voice, slot, source, first, fade_in, takes_over);
        Ok(voice)
    }

    /// Has the mixer play `voice` in `slot`, as its record stands.
    pub(super) fn launch(
        &mut self,
        voice: Voice,
        slot: Slot,
        source: Source,
        first: u64,
        fade_in: Option<Tween>,
        takes_over: bool,
    ) {
        let (now, rate) = (self.remote.now(), self.rate());
        let record = &mut self.voices[voice.0];
        (record.slot, record.is_unsent, record.has_lanes) = (slot, true, false);
        self.changes.voices = true;
        self.slot_voices[slot.index()] = voice;
        let start = Start {
            offset: if let Source::Feed(feed) = &source {
                feed.offset_of(first)
            } else {
                first as u32
            },
            source,
            bus: record.bus,
            gain: record.gain.at(now),
            pitch: record.pitch.at(now),
            at: record.start,
            takes_over,
            fade_in,
            paused: record.held_from.is_some(),
        };
        self.remote.push(Command::Start(slot, start));
        if !record.gain.is_done(now) {
            self.remote.push(Command::Change(
                slot,
                Change::Gain(record.gain.target(), record.gain.rest(now, rate)),
            ));
        }
        if !record.pitch.is_done(now) {
            self.remote.push(Command::Change(
                slot,
                Change::Pitch(record.pitch.target(), record.pitch.rest(now, rate)),
            ));
        }
        for (index, control) in (0..).zip(&record.controls) {
            let mut send = |value, tween| {
                self.remote.push(Command::Change(slot, Change::Control(index, value, tween)))
            };
            send(control.at(now), Tween::INSTANT);
            if !control.is_done(now) {
                send(control.target(), control.rest(now, rate));
            }
        }
    }

    /// Forgets a voice, and tells the game. The mixer may still be fading it out.
    pub(super) fn retire(&mut self, voice: Voice, at: u64, reason: EndReason) {
        self.changes.has_vacancy |= !self.budget.covers(self.voices.len());
        if let Some(record) = self.voices.remove(voice.0) {
            self.events.push(Event::Ended { voice, sound: record.sound(), at: Frame(at), reason });
        }
    }
}
