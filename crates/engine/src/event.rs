//! What the engine tells the game.

use std::collections::VecDeque;

use crate::{BusError, DeviceStatus, Emitter, Frame, Sound, SoundError, SoundWarning, Voice};

/// Something that has happened. See [`Engine::events`](crate::Engine::events).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// A voice has ended, and its handle is stale. Every voice that started gives exactly one.
    Ended {
        /// The voice.
        voice: Voice,
        /// What it played; `None` unless that was a [`Sound`].
        sound: Option<Sound>,
        /// When it ended.
        at: Frame,
        /// Why.
        reason: EndReason,
    },
    /// A call to play started nothing.
    Refused {
        /// What was to be played; `None` unless that was a [`Sound`].
        sound: Option<Sound>,
        /// Why.
        reason: Refusal,
    },
    /// A voice has been stolen, and will have [ended](Self::Ended) by the frame on which the one
    /// that takes its place starts.
    GivingWay {
        /// The voice.
        voice: Voice,
        /// That frame.
        at: Frame,
    },
    /// An emitter calls, up to [`Config::lookahead`](crate::Config::lookahead) from now. If it is
    /// removed before then, the voice is stopped unheard.
    Called {
        /// The emitter.
        emitter: Emitter,
        /// What it plays.
        sound: Sound,
        /// When the call starts.
        at: Frame,
        /// The call, or why there is none. There is no [`Self::Refused`] as well.
        voice: Result<Voice, Refusal>,
    },
    /// An area's bed starts.
    Bed {
        /// What it plays.
        sound: Sound,
        /// When its fade in starts.
        at: Frame,
        /// The bed, or why there is none. It is tried again each second.
        voice: Result<Voice, Refusal>,
    },
    /// A sound's file is cut off or damaged, or has a loop that cannot be used. The rest plays.
    /// Each flaw gives one event: when the sound is added, or else when a stream first meets it.
    Warning(SoundWarning),
    /// A bank's bus, or one of its effects or links, could not be made beside those that the game has.
    Unrouted {
        /// The bus's name.
        bus: String,
        /// Why.
        reason: BusError,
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
    /// Its bus has been removed.
    NoBus,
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
    /// The limit with no emitters.
    least_limit: usize,
}

impl Events {
    /// With room for each of `voices` to give way and end at once, and more.
    pub fn new(voices: usize) -> Self {
        let limit = 2 * voices + 4_096;
        Self { queue: VecDeque::new(), limit, least_limit: limit }
    }

    /// Makes room for each of so many emitters to call at once, and steal a voice as it does.
    pub fn allow_for_emitters(&mut self, emitters: usize) {
        self.limit = self.limit.max(self.least_limit + 3 * emitters);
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
