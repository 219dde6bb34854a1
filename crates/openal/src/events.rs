//! A context's events, and the thread that tells the game of them.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use crate::error::{Error, Result};
use crate::shared::lock;
use crate::tokens::*;

const KINDS: [i32; 3] = [
    AL_EVENT_TYPE_BUFFER_COMPLETED_SOFT,
    AL_EVENT_TYPE_SOURCE_STATE_CHANGED_SOFT,
    AL_EVENT_TYPE_DISCONNECTED_SOFT,
];

pub struct Event {
    pub kind: i32,
    /// A source's name and a number for a context's event. For the system's, 0 and the direction.
    pub object: u32,
    pub value: u32,
    pub message: String,
}

/// The game's callback. It is locked while it runs, so that a game that has replaced it can free what it
/// reads. It may call OpenAL, so this lock is never taken under a device's.
pub type Handler = Mutex<Option<Box<dyn Fn(&Event) + Send>>>;

/// Which of three kinds of event the game wants.
#[derive(Clone, Copy, Default)]
pub struct Wanted(pub [bool; 3]);

impl Wanted {
    /// `None`, with no change, if one of `chosen` is not among `kinds`.
    pub fn choose(&mut self, kinds: [i32; 3], chosen: &[i32], is_wanted: bool) -> Option<()> {
        let position = |kind| kinds.iter().position(|it| it == kind);
        let positions = chosen.iter().map(position).collect::<Option<Vec<_>>>()?;
        positions.into_iter().for_each(|at| self.0[at] = is_wanted);
        Some(())
    }

    pub fn has(self, kinds: [i32; 3], kind: i32) -> bool {
        kinds.into_iter().zip(self.0).any(|it| it == (kind, true))
    }

    #[inline]
    pub fn any(self) -> bool {
        self.0.contains(&true)
    }
}

#[derive(Default)]
pub struct Events {
    pub wanted: Wanted,
    pub handler: Arc<Handler>,
    /// The callback's and its user parameter's, to be read back.
    pub addresses: [usize; 2],
    thread: Option<(Sender<Event>, JoinHandle<()>)>,
}

impl Events {
    pub fn choose(&mut self, kinds: &[i32], is_wanted: bool) -> Result {
        self.wanted.choose(KINDS, kinds, is_wanted).ok_or(Error::Enum)?;
        if self.wanted.any() && self.thread.is_none() {
            let ((sender, events), handler) = (mpsc::channel(), self.handler.clone());
            let tell = move |event| _ = lock(&handler).as_ref().inspect(|it| it(&event));
            let thread = thread::Builder::new().name("roomtone-events".into());
            let thread = thread.spawn(|| events.into_iter().for_each(tell));
            self.thread = Some((sender, thread.or(Err(Error::OutOfMemory))?));
        }
        Ok(())
    }

    pub fn raise(&self, kind: i32, object: u32, value: u32, message: impl FnOnce() -> String) {
        if let Some((sender, _)) = self.thread.as_ref().filter(|_| self.wanted.has(KINDS, kind)) {
            _ = sender.send(Event { kind, object, value, message: message() });
        }
    }
}

impl Drop for Events {
    /// Waits until the game has been told all, unless it is the callback that destroys the context.
    fn drop(&mut self) {
        let thread = self.thread.take().map(|(_, thread)| thread);
        if let Some(thread) = thread.filter(|it| it.thread().id() != thread::current().id()) {
            _ = thread.join();
        }
    }
}
