//! What the engine tells the game.

use std::collections::VecDeque;

use crate::{DeviceStatus, Frame, Sound, SoundError, Voice};

/// Something that has happened. See [`Engine::events`](crate::Engine::events).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// A voice has ended, and its handle is stale. Every voice that started gives exactly one.
    Ended {
        /// The voice.
        voice: Voice,
        /// What it played; `None` for a queue or a line of narration.
        sound: Option<Sound>,
        /// When it ended.
        at: Frame,
        /// Why.
        reason: EndReason,
    },
    /// A call to play started nothing.
    Refused {
        /// What was to be played; `None` for a queue or a line of narration.
        sound: Option<Sound>,
        /// Why.
        reason: Refusal,
    },
    /// The listener is now in the zone of this index, or in none.
    Zone(Option<usize>),
    /// The device's status has changed. An outage gives one event, however long it lasts.
    Device(DeviceStatus),
}

/// Why a voice ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum EndReason {
    /// It played to the end.
    Finished,
    /// The game stopped it, or unloaded its sound.
    Stopped,
    /// It made way for a new voice.
    Stolen,
    /// Its stream could not be opened, or read any further.
    Failed(SoundError),
}

/// Why a sound was not played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The sound's handle is stale, or it has no clips.
    Unloaded,
    /// The sound is at its [`InstanceCap`](crate::InstanceCap).
    InstanceCap,
    /// Every voice is in use, for something that matters more.
    NoVoice,
    /// A line of narration was asked for while the speech bus's gain was 0.
    SpeechOff,
    /// A line of narration was asked for before
    /// [`Engine::set_narration`](crate::Engine::set_narration).
    NoNarration,
}

/// Events that the game has not read. It need never read them, so the oldest make way.
pub(crate) struct Events {
    queue: VecDeque<Event>,
    limit: usize,
}

impl Events {
    /// With room for each of `voices` to end at once, and more.
    pub fn new(voices: usize) -> Self {
        Self { queue: VecDeque::new(), limit: voices + 4_096 }
    }

    pub fn push(&mut self, event: Event) {
        if self.queue.len() == self.limit {
            self.queue.pop_front();
        }
        self.queue.push_back(event);
    }

    pub fn take(&mut self) -> impl Iterator<Item = Event> + use<> {
        std::mem::take(&mut self.queue).into_iter()
    }
}
