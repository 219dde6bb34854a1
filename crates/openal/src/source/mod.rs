//! Sources: their states, their place in their buffers, and the voices that play them.

mod properties;
mod queue;
mod settings;

use std::sync::Arc;

use roomtone::{AcousticControls, Engine, Frame, Offset, Play, Tween, Voice, VoiceState};

use crate::buffer::Buffer;
use crate::error::{Error, Result, require};
use crate::names::Names;
use crate::tokens::*;
pub use queue::Entry;
use queue::Queue;
use settings::Settings;
pub use settings::{SENDS, Setting};

/// A pause has faded out within this many frames of the output, at any rate.
const PAUSE_FRAMES: u64 = 2_048;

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
}

impl Source {
    pub fn play(&mut self, engine: &mut Engine) {
        if let State::Paused(head) = self.state {
            self.state = State::Playing(head);
            // A voice that is resumed while it fades goes on from there, and not from its offset.
            let is_fading = (1..=PAUSE_FRAMES).contains(&(engine.now() - self.paused_at));
            return match self.catch_up(engine) {
                Some(frame) if is_fading => self.halt(State::Playing(Head::Due(frame)), engine),
                _ => engine.resume(self.voice(), Tween::INSTANT),
            };
        }
        let first = self.next_offset.and_then(|(key, value)| self.frame_at(key, value));
        self.halt(State::Stopped, engine);
        if self.queue.frames() > 0 {
            self.state = State::Playing(Head::Due(first.unwrap_or(0)));
            self.was_sought = first.is_some();
        }
    }

    pub fn pause(&mut self, engine: &mut Engine) {
        self.catch_up(engine);
        if let State::Playing(head) = self.state {
            (self.state, self.paused_at) = (State::Paused(head), engine.now());
            engine.pause(self.voice(), Tween::INSTANT);
        }
    }

    pub fn stop(&mut self, engine: &mut Engine) {
        let is_initial = self.state == State::Initial;
        self.halt(if is_initial { State::Initial } else { State::Stopped }, engine);
    }

    pub fn rewind(&mut self, engine: &mut Engine) {
        self.halt(State::Initial, engine);
    }

    /// Ends the voice, if there is one.
    fn halt(&mut self, state: State, engine: &mut Engine) {
        engine.stop(self.voice(), Tween::INSTANT);
        (self.state, self.unqueued, self.next_offset) = (state, 0, None);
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
                buffer.has_data() && *format.get_or_insert(buffer.format) == buffer.format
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
    pub fn apply(&mut self, setting: &Setting, engine: &mut Engine) {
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
                let is_mono = self.queue.format().is_some_and(|format| format.speakers.len() == 1);
                self.settings.apply(self.voice(), is_mono, setting, engine);
            }
        }
    }

    fn start(&self, first: u64, engine: &mut Engine) -> Voice {
        let (play, entries) = (Play::flat().offset(Offset::Frames(first)), self.queue.entries());
        let voice = if self.kind == Kind::Static {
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
            Some(frame) if frame < self.queue.frames() => Some(frame),
            Some(_) if self.is_looping => Some(0),
            _ => {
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
