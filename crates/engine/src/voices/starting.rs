//! How a voice comes to be.

use std::sync::Arc;

use roomtone_mixer::patch::Synth;
use roomtone_mixer::{Change, Command, Generated, Slot, Start, Tween, VoiceSource};

use super::Voices;
use super::choice::Judge;
use crate::console::Automation;
use crate::environment::Environment;
use crate::sound::{Content, StreamState};
use crate::space::Channels;
use crate::voice::{FadeIn, Fate, Playing, Record, Spatial};
use crate::{Event, Loss, Play, Refusal, Sound, SoundData, Voice, VoiceState};

/// What the mixer is to play for a voice, and how it comes in.
pub struct Entrance {
    pub source: VoiceSource,
    /// The frame of the sound to start on.
    pub first: u64,
    /// Whether to wait for the fade of a voice that it replaces. Two copies of a sound that
    /// overlap would add up to a thump.
    pub takes_over: bool,
}

impl Voices {
    pub fn play(
        &mut self,
        sound: Sound,
        mut play: Play,
        environment: &mut Environment,
    ) -> Result<Voice, Refusal> {
        let loaded = self.sounds.loaded.get(sound.0).ok_or(Refusal::Unloaded)?;
        // A pick counts only if it plays. Otherwise a refusal could put one clip twice in a row.
        let mut picker = loaded.picker.clone();
        let data = picker.pick(&loaded.set, &mut play).ok_or(Refusal::Unloaded)?.clone();
        let takes_over = self.make_room(Some(sound), &play, environment)?;
        let voice = self.start_data(Some(sound), data, &play, takes_over, environment)?;
        let loaded = &mut self.sounds.loaded[sound.0];
        loaded.picker = picker;
        loaded.instances.add(voice, &self.records);
        Ok(voice)
    }

    /// Plays a sound that is not among the loaded ones.
    pub fn play_data(
        &mut self,
        data: SoundData,
        play: &Play,
        environment: &mut Environment,
    ) -> Result<Voice, Refusal> {
        self.make_room(None, play, environment)?;
        self.start_data(None, data, play, false, environment)
    }

    pub fn play_generated(
        &mut self,
        generated: Box<Generated>,
        play: &Play,
        environment: &mut Environment,
    ) -> Result<Voice, Refusal> {
        self.make_room(None, play, environment)?;
        let playing = Playing::Generator(*generated.format());
        let entrance =
            Entrance { source: VoiceSource::Generated(generated), first: 0, takes_over: false };
        self.start(playing, entrance, play, environment)
    }

    /// Where a play is to be, as of now.
    pub(super) fn spatial_of(&self, play: &Play, environment: &Environment) -> Spatial {
        let mut spatial =
            Spatial { family: self.console.family(play.spatial.bus).into(), ..play.spatial };
        if play.is_left_behind {
            let own = spatial.heard_by.and_then(|who| environment.listeners.get(usize::from(who)));
            spatial.pose.position = own.unwrap_or(&environment.listeners[0]).ears.position;
        }
        spatial
    }

    /// Tells the game of a refusal, and gives the stale handle that it gets in place of a voice.
    pub fn refuse(&mut self, sound: Option<Sound>, reason: Refusal) -> Voice {
        self.note_loss(sound, Loss::Refused(reason));
        self.events.push(Event::Refused { sound, reason });
        Voice::default()
    }

    fn start_data(
        &mut self,
        sound: Option<Sound>,
        data: SoundData,
        play: &Play,
        takes_over: bool,
        environment: &Environment,
    ) -> Result<Voice, Refusal> {
        let looping = play.looping;
        let first = data.frame_after(play.offset.frames(data.format().rate()), looping);
        let (source, stream) = self.source(&data, first, looping);
        let is_stream = stream.is_some();
        let playing = Playing::Sound { sound, data, looping, stream };
        let voice =
            self.start(playing, Entrance { source, first, takes_over }, play, environment)?;
        if is_stream {
            self.streams.get().voices.push(voice);
        }
        Ok(voice)
    }

    /// What the mixer plays for `data`, from frame `first`.
    pub(super) fn source(
        &mut self,
        data: &SoundData,
        first: u64,
        looping: bool,
    ) -> (VoiceSource, Option<Arc<StreamState>>) {
        let lap = data.lap();
        let repeat = lap.start as u32..lap.end as u32;
        match &data.content {
            Content::Clip(clip) => {
                (VoiceSource::Clip { clip: clip.clone(), repeat, looping }, None)
            }
            Content::Patch(patch) => {
                let synth = Synth::new(patch.clone(), self.noise_seeds.u32(..));
                (VoiceSource::Patch { synth, repeat, looping }, None)
            }
            Content::Streamed(sound) => {
                let lap = (looping && first < lap.end).then_some(lap);
                let is_sure = self.budget.covers(self.len() + 1);
                let (feed, stream) = self.streams.get().start(sound.clone(), first, lap, is_sure);
                (VoiceSource::Feed(feed), Some(stream))
            }
        }
    }

    pub(super) fn start(
        &mut self,
        playing: Playing,
        entrance: Entrance,
        play: &Play,
        environment: &Environment,
    ) -> Result<Voice, Refusal> {
        let slot = self.console.remote().claim_slot(entrance.first).ok_or(Refusal::NoVoice)?;
        let mut spatial = self.spatial_of(play, environment);
        spatial.channels = Channels::of(playing.format().speakers());
        let placed = environment.place(&spatial, &Default::default(), 0);

        let start = self.console.clock().time_of(play.start);
        let is_paused =
            play.paused || play.pauses_with_bus && self.console.is_route_paused(spatial.bus);
        let controls = self.first_controls(&playing);
        self.last_serial = self.last_serial.wrapping_add(1);
        let voice = Voice(self.records.insert(Record {
            spatial,
            heard: Default::default(),
            placed,
            aux: None,
            has_moved: false,
            is_unsent: true,
            is_real: false,
            has_lanes: false,
            paused_from: is_paused.then(Default::default),
            pauses_with_bus: play.pauses_with_bus,
            state: if play.paused { VoiceState::Paused } else { VoiceState::Playing },
            priority: play.priority,
            is_capped: play.is_capped,
            ranked_as: None,
            fate: Fate::RunsOut,
            slot,
            outgoing: None,
            fade_in: FadeIn::new(play.fade_in.unwrap_or_default(), (!is_paused).then_some(start)),
            gain: Automation::steady(play.gain),
            pitch: Automation::steady(play.pitch),
            controls,
            start,
            score: play.score(),
            travel_time: Default::default(),
            serial: self.last_serial,
            playing,
        }));

        if self.expendable.is_kept() {
            self.expendable.add(voice.0, &self.records[voice.0], &Judge::new(&self.console));
        }
        self.review.request_until(start);
        self.unstarted.push(voice);
        let fade_in = play.fade_in.or((entrance.first > 0).then_some(Tween::INSTANT));
        self.launch(voice, slot, entrance, fade_in);
        Ok(voice)
    }

    /// Has the mixer play `voice` in `slot`, as its record stands.
    pub(super) fn launch(
        &mut self,
        voice: Voice,
        slot: Slot,
        Entrance { source, first, takes_over }: Entrance,
        fade_in: Option<Tween>,
    ) {
        self.review.request();
        self.slot_voices[slot.index()] = voice;
        let Some((record, console)) = self.get_mut(voice) else { return };
        (record.slot, record.is_unsent, record.has_lanes) = (slot, true, false);
        record.heard.iter_mut().flatten().for_each(|heard| heard.forget_sent());
        let clock = console.clock();
        let start = Start {
            offset: if let VoiceSource::Feed(feed) = &source {
                feed.offset_of(first)
            } else {
                first as u32
            },
            source,
            bus: record.spatial.bus,
            gain: record.gain.at(clock.now),
            pitch: record.pitch.at(clock.now),
            at: clock.frame_of(record.start).0,
            takes_over,
            fade_in,
            paused: record.paused_from.is_some(),
        };
        console.push(Command::Start(slot, start));
        record.send_score(console);

        let mut send = |change| console.push(Command::Change(slot, change));
        if let Some((gain, tween)) = record.gain.remainder(&clock) {
            send(Change::Gain(gain, tween));
        }
        if let Some((pitch, tween)) = record.pitch.remainder(&clock) {
            send(Change::Pitch(pitch, tween));
        }
        for (index, control) in (0..).zip(&record.controls) {
            send(Change::Control(index, control.at(clock.now), Tween::INSTANT));
            if let Some((value, tween)) = control.remainder(&clock) {
                send(Change::Control(index, value, tween));
            }
        }
    }
}
