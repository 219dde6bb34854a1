//! What has become of a source since the game was last told.

use roomtone::Engine;

use super::{Kind, Source};
use crate::events::Events;
use crate::tokens::*;

pub struct Told {
    state: i32,
    /// The entries at the front of the queue that have been counted as played.
    passed: usize,
    /// Buffers that have been played, and not yet told of.
    completed: usize,
}

#[must_use]
pub struct News {
    completed: usize,
    state: Option<i32>,
}

impl Default for Told {
    fn default() -> Self {
        Self { state: AL_INITIAL, passed: 0, completed: 0 }
    }
}

impl Told {
    /// Notes a seek, which completes no buffer.
    pub fn skip_to(&mut self, passed: usize) {
        self.passed = passed;
    }

    /// Notes that playing has passed so many of the `queued` entries. Fewer than before is a loop.
    pub fn reach(&mut self, passed: usize, queued: usize) {
        let before = std::mem::replace(&mut self.passed, passed);
        self.completed +=
            passed.checked_sub(before).unwrap_or(passed + queued.saturating_sub(before));
    }

    pub fn unqueue(&mut self, count: usize) {
        self.passed = self.passed.saturating_sub(count);
    }
}

impl Source {
    pub fn take_news(&mut self, engine: &mut Engine) -> News {
        if let Some(frame) = self.catch_up(engine) {
            self.told.reach(self.queue.count_before(frame), self.queue.entries().len());
        }
        let (completed, state) = (std::mem::take(&mut self.told.completed), self.state_token());
        News {
            completed: if self.kind == Kind::Streaming { completed } else { 0 },
            state: (std::mem::replace(&mut self.told.state, state) != state).then_some(state),
        }
    }
}

impl News {
    pub fn raise(self, source: u32, events: &Events) {
        if let count @ 1.. = self.completed {
            let message = || format!("Source {source} has played {count} more of its buffers");
            events.raise(AL_EVENT_TYPE_BUFFER_COMPLETED_SOFT, source, count as u32, message);
        }
        if let Some(state) = self.state {
            let word = ["initial", "playing", "paused", "stopped"][(state - AL_INITIAL) as usize];
            let message = || format!("Source {source} is {word}");
            events.raise(AL_EVENT_TYPE_SOURCE_STATE_CHANGED_SOFT, source, state as u32, message);
        }
    }
}
