//! Keeps every stream ahead of its voice.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use super::Stream;
use crate::mailbox::Mailbox;

/// How often the worker looks for room in the streams. They hold fifty times as much.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

pub enum Streamer {
    /// Decodes on a thread of its own, started by the first stream, so a stalled game leaves no
    /// gap.
    /// It is sent streams, and `None` to wake it.
    Worker(Option<Mailbox<Option<Stream>>>),
    /// Decodes when asked to, so that an offline render is the same every time.
    Inline(Filler),
}

#[derive(Default)]
pub struct Filler {
    all: Vec<Stream>,
    bytes: Vec<u8>,
}

impl Streamer {
    pub fn add(&mut self, stream: Stream) {
        match self {
            Self::Inline(streams) => streams.all.push(stream),
            Self::Worker(sender) => {
                let worker = sender.get_or_insert_with(|| {
                    Mailbox::spawn("roomtone-streams", |arriving| work(&arriving))
                });
                // With no thread to take it, the stream is dropped and its voice ends.
                if worker.send(Some(stream)).is_err() {
                    *sender = None;
                }
            }
        }
    }

    /// Has the worker look at the streams at once.
    pub fn wake(&self) {
        if let Self::Worker(Some(worker)) = self {
            _ = worker.send(None);
        }
    }

    /// Fills the streams that have no worker.
    pub fn fill(&mut self) {
        if let Self::Inline(streams) = self {
            while streams.feed_each() {}
        }
    }
}

impl Filler {
    /// Gives each stream at most one piece, so that none waits for another to fill. Returns whether
    /// any wants more.
    fn feed_each(&mut self) -> bool {
        self.all.retain_mut(|stream| stream.feed(&mut self.bytes));
        self.all.iter_mut().any(Stream::is_hungry)
    }
}

/// Runs until the engine is dropped.
fn work(arriving: &Receiver<Option<Stream>>) {
    let mut streams = Filler::default();
    loop {
        let is_busy = streams.feed_each();
        let timeout = match (is_busy, streams.all.is_empty()) {
            (true, _) => Duration::ZERO,
            (false, false) => POLL_INTERVAL,
            (false, true) => Duration::MAX,
        };
        match arriving.recv_timeout(timeout) {
            Ok(stream) => {
                streams.all.extend([stream].into_iter().chain(arriving.try_iter()).flatten())
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
