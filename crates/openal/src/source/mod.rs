//! Sources: their states, their place in their buffers, and the voices that play them.

mod news;
mod properties;
mod queue;
mod settings;

use std::sync::Arc;
use std::time::Duration;

use roomtone::{AcousticControls, Engine, Frame, Offset, Play, Tween, Voice, VoiceState};

use crate::audio::Audio;
use crate::buffer::Buffer;
use crate::callback::{Permit, Puller};
use crate::error::{Error, Result, require};
use crate::names::Names;
use crate::tokens::*;
use news::Told;
pub use queue::Entry;
use queue::Queue;
use settings::Settings;
pub use settings::{SENDS, Setting};

/// A pause has faded out within this many frames of the output, at any rate.
const PAUSE_FRAMES: u64 = 2_048;

/// The longest that a start can be delayed.
const NEVER: Duration = Duration::from_secs(1 << 32);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Initial,
    Playing(Head),
    Paused(Head),
    Stopped,
}

/// What knows a source's place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Head {
    /// It is to get a voice, which starts on this frame.
    Due(u64),
    Voice(Voice),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(i32)]
enum Kind {
    #[default]
    Undetermined = AL_UNDETERMINED,
    Static = AL_STATIC,
    Streaming = AL_STREAMING,
}

/// How much of a source its voice lacks.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lag {
    #[default]
    None,
    Motion,
    All,
}

#[derive(Default)]
pub struct Source {
    pub lag: Lag,
    settings: Settings,
    state: State,
    kind: Kind,
    queue: Queue,
    /// The frames that the head counts, and that have left the queue.
    unqueued: u64,
    was_sought: bool,
    is_looping: bool,
    paused_at: Frame,
    /// The key and value of an offset that was set for the next play.
    next_offset: Option<(i32, f64)>,
    /// When it is to start, on the device's clock, if not at once.
    start: Option<Start>,
    /// Held while a callback buffer plays.
    permit: Option<Permit>,
    told: Told,
}

#[derive(Clone, Copy)]
struct Start {
    time: Duration,
    /// Whether it was a negative offset that delayed it, which then counts up to zero.
    is_counted_in: bool,
}

impl Source {
    pub fn play(&mut self, audio: &mut Audio) {
        self.play_at(None, audio);
    }

    /// A source that is paused resumes at once, whatever the time.
    pub fn play_at(&mut self, time: Option<Duration>, engine: &mut Audio) {
        if let State::Paused(head) = self.state {
            self.state = State::Playing(head);
            // A voice that is resumed while it fades goes on from there, and not from its offset.
            let is_fading = (1..=PAUSE_FRAMES).contains(&(engine.now() - self.paused_at));
            return match self.catch_up(engine) {
                Some(frame) if is_fading && self.permit.is_none() => {
                    self.halt(State::Playing(Head::Due(frame)), engine)
                }
                _ => engine.resume(self.voice(), Tween::INSTANT),
            };
        }
        let first = self.next_offset.and_then(|(key, value)| self.frame_at(key, value));
        self.halt(State::Stopped, engine);
        if self.queue.frames() > 0 || self.queue.callback().is_some() {
            self.state = State::Playing(self.cue(first.unwrap_or(0.0), time, engine));
            self.was_sought = first.is_some();
        }
    }

    /// Plans to play from a frame, at a time or at once. A negative frame is so much silence first.
    fn cue(&mut self, frame: f64, time: Option<Duration>, audio: &Audio) -> Head {
        self.start = time.map(|time| Start { time, is_counted_in: false });
        if frame < 0.0 {
            let silence = Duration::try_from_secs_f64(-frame / self.frames_per_second());
            let time =
                time.unwrap_or_default().max(audio.clock()) + silence.unwrap_or(NEVER).min(NEVER);
            self.start = Some(Start { time, is_counted_in: true });
        }
        self.told.skip_to(self.queue.count_before(frame as u64));
        Head::Due(frame as u64)
    }

    fn frames_per_second(&self) -> f64 {
        f64::from(self.settings.pitch) * self.queue.format().map_or(0.0, |it| it.rate.into())
    }

    pub fn pause(&mut self, engine: &mut Audio) {
        self.catch_up(engine);
        if let State::Playing(head) = self.state {
            (self.state, self.paused_at) = (State::Paused(head), engine.now());
            engine.pause(self.voice(), Tween::INSTANT);
        }
    }

    pub fn stop(&mut self, engine: &mut Audio) {
        let is_initial = self.state == State::Initial;
        self.halt(if is_initial { State::Initial } else { State::Stopped }, engine);
    }

    pub fn rewind(&mut self, engine: &mut Audio) {
        self.halt(State::Initial, engine);
    }

    /// Ends the voice, if there is one.
    fn halt(&mut self, state: State, engine: &mut Engine) {
        engine.stop(self.voice(), Tween::INSTANT);
        (self.state, self.unqueued, self.next_offset) = (state, 0, None);
        (self.start, self.permit) = (None, None);
    }

    /// Queues all the buffers or none. The first fault is the one reported.
    pub fn enqueue(
        &mut self,
        names: &[u32],
        buffers: &Names<Arc<Buffer>>,
        engine: &mut Engine,
    ) -> Result {
        require(self.kind != Kind::Static, Error::Operation)?;
        let mut format = self.queue.format();
        for &name in names {
            let fits = buffers.optional(name)?.is_none_or(|buffer| {
                buffer.has_data() && format.get_or_insert(buffer.format).matches(buffer.format)
            });
            require(fits, Error::Operation)?;
        }
        self.catch_up(engine);
        self.kind = Kind::Streaming;
        for &name in names {
            let entry = Entry::new(name, buffers)?;
            entry
                .with_data(|it| engine.queue(self.voice(), it).expect("the formats were compared"));
            self.queue.push(entry);
        }
        Ok(())
    }

    /// Gives `take` the name of each buffer.
    pub fn unqueue(
        &mut self,
        count: usize,
        engine: &mut Engine,
        mut take: impl FnMut(u32),
    ) -> Result {
        let frame = self.catch_up(engine);
        require(count <= self.processed(frame), Error::Value)?;
        let mut sounding = 0;
        for entry in (0..count).filter_map(|_| self.queue.pop()) {
            sounding += usize::from(entry.frames > 0);
            self.unqueued += entry.frames;
            take(entry.name);
        }
        self.told.unqueue(count);
        engine.unqueue(self.voice(), sounding);
        Ok(())
    }

    pub fn set_acoustics(&mut self, controls: Option<AcousticControls>) {
        self.settings.acoustics = controls;
    }

    pub fn sends_to(&self, slot: u32) -> bool {
        self.settings.sends.iter().any(|&(own, _)| own == slot)
    }

    /// Whether it is playing, and has no voice yet.
    pub fn is_due(&self) -> bool {
        matches!(self.state, State::Playing(Head::Due(_)))
    }

    /// Starts the voice if it is due, and gives it what it lacks.
    #[inline]
    pub fn apply(&mut self, setting: &Setting, engine: &mut Audio) {
        if let State::Playing(Head::Due(first)) = self.state {
            let voice = self.start(first - self.unqueued, engine);
            if engine.state(voice) == VoiceState::Stopped {
                // Every spare voice is still fading out. There will be one in a few milliseconds.
                return;
            }
            (self.state, self.unqueued, self.lag) =
                (State::Playing(Head::Voice(voice)), 0, Lag::All);
        }
        match std::mem::take(&mut self.lag) {
            Lag::None => {}
            Lag::Motion => self.settings.apply_motion(self.voice(), engine),
            Lag::All => {
                if let Some(format) = self.queue.format() {
                    self.settings.apply(
                        self.voice(),
                        format.channels,
                        self.permit.is_some(),
                        setting,
                        engine,
                    );
                }
            }
        }
    }

    fn start(&mut self, first: u64, engine: &mut Audio) -> Voice {
        let (play, entries) = (Play::flat().offset(Offset::Frames(first)), self.queue.entries());
        let play = self.start.map_or(play, |it| play.start_at(engine.frame_at(it.time)));
        let voice = if let Some((callback, format)) = self.queue.callback() {
            let (puller, permit) = Puller::new(callback, format);
            self.permit = Some(permit);
            let voice = engine.play_generator(format.rate, format.channels.count(), puller, play);
            return voice.expect("the buffer checked its format");
        } else if self.kind == Kind::Static {
            let data = entries[0].buffer.as_ref().and_then(|it| it.data_to_play(self.is_looping));
            engine.play_data(data.expect("a source with no frames does not play"), play)
        } else {
            let buffers =
                Vec::from_iter(entries.iter().filter_map(|it| it.with_data(Clone::clone)));
            engine.play_buffers(&buffers, play).expect("the formats were compared")
        };
        // Set afterwards, the loop does not draw in a start that lies past its end.
        engine.set_looping(voice, self.is_looping);
        voice
    }

    fn state_token(&self) -> i32 {
        match self.state {
            State::Initial => AL_INITIAL,
            State::Playing(_) => AL_PLAYING,
            State::Paused(_) => AL_PAUSED,
            State::Stopped => AL_STOPPED,
        }
    }

    fn head(&self) -> Option<Head> {
        match self.state {
            State::Playing(head) | State::Paused(head) => Some(head),
            State::Initial | State::Stopped => None,
        }
    }

    /// A stale handle if it has none, which the engine ignores.
    fn voice(&self) -> Voice {
        if let Some(Head::Voice(voice)) = self.head() { voice } else { Voice::default() }
    }

    /// Stops if the voice has run out. Otherwise gives the frame of the queue that it is on.
    fn catch_up(&mut self, engine: &mut Engine) -> Option<u64> {
        let played = match self.head()? {
            Head::Due(frame) => Some(frame),
            Head::Voice(voice) => engine.offset(voice),
        };
        match played.map(|played| played.saturating_sub(self.unqueued)) {
            Some(frame) if frame < self.queue.frames() || self.queue.callback().is_some() => {
                Some(frame)
            }
            Some(_) if self.is_looping => Some(0),
            _ => {
                self.told.reach(self.queue.entries().len(), self.queue.entries().len());
                self.halt(State::Stopped, engine);
                None
            }
        }
    }

    /// How many entries can be unqueued, given what [`Self::catch_up`] found.
    fn processed(&self, frame: Option<u64>) -> usize {
        match frame {
            _ if self.is_looping || self.kind != Kind::Streaming => 0,
            Some(frame) => self.passed(frame),
            None if self.state == State::Stopped => self.queue.entries().len(),
            None => 0,
        }
    }

    /// Empty entries at the start are passed only by a seek, or once playing has begun.
    fn passed(&self, frame: u64) -> usize {
        let has_begun = self.head() != Some(Head::Due(0));
        if has_begun || self.was_sought { self.queue.count_before(frame) } else { 0 }
    }
}
