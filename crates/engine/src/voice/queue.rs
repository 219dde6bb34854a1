//! Sound that the game hands over piece by piece.

use std::collections::VecDeque;
use std::sync::Arc;

use roomtone_mixer::{Clip, Feed, Feeder, Format};

/// Buffers that the mixer holds at once. Any more wait here, and each update tops it up.
const BUFFERS_AHEAD: usize = 128;

/// How far a queue has got. See [`Engine::play_queue`](crate::Engine::play_queue).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct QueueStatus {
    /// Buffers that have been played to their end, since the voice began.
    pub processed: u64,
    /// Buffers that have not.
    pub pending: usize,
    /// Frames that are yet to be played. At 0 the voice is silent, and waits for more.
    pub frames_left: u64,
}

pub struct Queue {
    format: Format,
    /// `None` once the end has been passed on.
    feeder: Option<Feeder>,
    /// Buffers that the mixer has no room for yet, each with the frame that it starts on.
    waiting: VecDeque<(Arc<Clip>, u64)>,
    /// The frame on which each buffer ends, but for the first `forgotten`.
    ends: VecDeque<u64>,
    forgotten: u64,
    frames: u64,
    is_closed: bool,
}

impl Queue {
    pub fn new(format: Format) -> (Box<Self>, Box<Feed>) {
        let (feeder, feed) = Feed::new(format, BUFFERS_AHEAD, 0);
        let queue = Self {
            format,
            feeder: Some(feeder),
            waiting: VecDeque::new(),
            ends: VecDeque::new(),
            forgotten: 0,
            frames: 0,
            is_closed: false,
        };
        (Box::new(queue), feed)
    }

    pub fn format(&self) -> &Format {
        &self.format
    }

    /// Adds a clip in the queue's format, when `played` frames have been played.
    pub fn push(&mut self, clip: Arc<Clip>, played: u64) {
        if self.is_closed {
            return;
        }
        let processed = self.ends.partition_point(|&end| end <= played);
        self.forgotten += self.ends.drain(..processed).len() as u64;
        let origin = self.frames;
        self.frames += u64::from(clip.frames());
        self.ends.push_back(self.frames);
        self.waiting.push_back((clip, origin));
    }

    pub fn close(&mut self) {
        self.is_closed = true;
    }

    /// Gives the mixer all that it has room for, and says whether anything is left waiting.
    pub fn top_up(&mut self) -> bool {
        while let Some(feeder) = &mut self.feeder
            && feeder.has_room()
            && let Some((clip, origin)) = self.waiting.pop_front()
        {
            feeder.push(clip, origin);
        }
        if self.is_closed && self.waiting.is_empty() {
            self.feeder = None;
        }
        !self.waiting.is_empty()
    }

    pub fn status(&self, played: u64) -> QueueStatus {
        let processed = self.ends.partition_point(|&end| end <= played);
        QueueStatus {
            processed: self.forgotten + processed as u64,
            pending: self.ends.len() - processed,
            frames_left: self.frames.saturating_sub(played),
        }
    }
}
