//! Sound that the game hands over piece by piece.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use roomtone_mixer::{Clip, Feed, Feeder, Format, Laps, Role};

use crate::exclusive::Exclusive;

/// Buffers that the mixer holds at once, each of which may come with a tail. Any more wait here,
/// and each update tops it up.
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
    feeder: Option<Exclusive<Feeder>>,
    /// Each buffer but the first `forgotten`, with the frames of the queue that it holds.
    buffers: VecDeque<(Arc<Clip>, Range<u64>)>,
    forgotten: u64,
    frames: u64,
    /// The next of `buffers` to give the mixer, and as what. Past them comes the tail.
    next: (usize, Role),
    has_sent_tail: bool,
    /// What is fed in place of `buffers` once they have looped, if they are short.
    laps: Option<Laps>,
    /// Whether played buffers stay until the game takes them out.
    keeps_played: bool,
    is_looping: bool,
    is_closed: bool,
    /// Whether it is among those that each update tops up.
    pub is_watched: bool,
}

impl Queue {
    /// A queue that is to start on frame `first` of `clips`. If it has any, it keeps what it plays.
    pub fn new(format: Format, clips: Vec<Arc<Clip>>, first: u64) -> (Box<Self>, Box<Feed>) {
        let mut queue = Box::new(Self {
            format,
            feeder: None,
            buffers: VecDeque::new(),
            forgotten: 0,
            frames: 0,
            next: (0, Role::Sequel),
            has_sent_tail: false,
            laps: None,
            keeps_played: !clips.is_empty(),
            is_looping: false,
            is_closed: false,
            is_watched: false,
        });
        clips.into_iter().for_each(|clip| queue.push(clip, 0));
        queue.next.0 = queue.processed(first);
        let origin = queue.buffers.get(queue.next.0).map_or(first, |(_, frames)| frames.start);
        let (feeder, feed) = Feed::new(format, 2 * BUFFERS_AHEAD, origin);
        queue.feeder = Some(Exclusive::new(feeder));
        (queue, feed)
    }

    pub fn format(&self) -> &Format {
        &self.format
    }

    /// Adds a clip in the queue's format, when `played` frames have been played.
    pub fn push(&mut self, clip: Arc<Clip>, played: u64) {
        if self.is_closed {
            return;
        }
        if !self.keeps_played {
            self.forget(self.processed(played));
        }
        let end = self.frames + u64::from(clip.frames());
        self.buffers.push_back((clip, std::mem::replace(&mut self.frames, end)..end));
        self.withdraw_laps();
    }

    pub fn forget(&mut self, count: usize) {
        let count = self.buffers.drain(..count.min(self.buffers.len())).len();
        self.forgotten += count as u64;
        self.laps.take_if(|_| count > 0);
        self.next.0 = self.next.0.saturating_sub(count);
    }

    pub fn is_looping(&self) -> bool {
        self.is_looping
    }

    pub fn set_looping(&mut self, is_looping: bool) {
        let is_looping = is_looping && self.keeps_played && !self.is_closed;
        if std::mem::replace(&mut self.is_looping, is_looping) != is_looping {
            self.withdraw_laps();
        }
    }

    pub fn close(&mut self) {
        self.set_looping(false);
        self.is_closed = true;
    }

    /// Has the next clip tell the mixer that what it holds beyond its present lap is out of date.
    fn withdraw_laps(&mut self) {
        (self.next.1, self.has_sent_tail) = (Role::Sequel, false);
        self.laps = None;
    }

    /// Gives the mixer all that it has room for, and says whether there is more to give.
    pub fn top_up(&mut self) -> bool {
        let Some(feeder) = self.feeder.as_mut().map(Exclusive::get) else {
            return false;
        };
        let (index, role) = &mut self.next;
        // Laps leave room for what may replace them, as theirs comes back only after a render.
        let reserve = if *role == Role::Sequel { feeder.room() / 2 } else { BUFFERS_AHEAD };
        let has_frames = self.buffers.front().is_some_and(|(_, frames)| frames.start < self.frames);
        let repeats = self.is_looping && has_frames;
        loop {
            if repeats && *index == self.buffers.len() {
                *role = Role::Next;
                let clips = self.buffers.iter().map(|(clip, _)| &**clip);
                self.laps = self.laps.take().or_else(|| Laps::of(clips));
                if let Some(laps) = &self.laps {
                    while feeder.room() > reserve {
                        feeder.push_laps(laps, self.buffers[0].1.start);
                    }
                    return true;
                }
                *index = 0;
            }
            let Some((clip, frames)) = self.buffers.get(*index) else {
                break;
            };
            if feeder.room() <= if *role == Role::Next { reserve } else { 0 } {
                return true;
            }
            feeder.push(clip.clone(), frames.start, *role);
            *index += 1;
        }
        let last = self.buffers.iter().rfind(|(_, frames)| !frames.is_empty());
        if let Some((clip, _)) = last.filter(|_| !self.has_sent_tail) {
            if feeder.room() == 0 {
                return true;
            }
            feeder.push(clip.clone(), self.frames, Role::Tail);
            self.has_sent_tail = true;
        }
        if self.is_closed {
            self.feeder = None;
        }
        false
    }

    /// How many of the buffers that it holds end by frame `played`.
    pub fn processed(&self, played: u64) -> usize {
        self.buffers.partition_point(|(_, frames)| frames.end <= played)
    }

    pub fn status(&self, played: u64) -> QueueStatus {
        let processed = self.processed(played);
        QueueStatus {
            processed: self.forgotten + processed as u64,
            pending: self.buffers.len() - processed,
            frames_left: self.frames.saturating_sub(played),
        }
    }
}
