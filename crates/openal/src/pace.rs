//! How often a device's worker wakes. With few voices, waking is nearly all of its work.

use std::thread::{self, Thread};
use std::time::Duration;

/// Updates a second, while the game is making changes.
pub const REFRESH: u32 = 200;

pub const INTERVAL: Duration = Duration::from_micros(1_000_000 / REFRESH as u64);

/// The interval while sources play and nothing changes. It is about a frame of a game, which is
/// enough for rooms to ease and for looping queues to be fed.
const STEADY_INTERVAL: Duration = Duration::from_millis(20);

/// The interval while no source plays.
const IDLE_INTERVAL: Duration = Duration::from_millis(100);

/// The updates that follow a change at the full pace. They outlast the gaps between a game's
/// frames, since a worker that was woken for each frame would send half of its changes.
const FAST_UPDATES: u32 = 20;

#[derive(Default)]
pub struct Pace {
    fast_updates_left: u32,
    is_idle: bool,
    /// The worker, if it will not wake within [`INTERVAL`] by itself.
    parked_worker: Option<Thread>,
}

impl Pace {
    /// Notes a change that can be heard only if some source is playing.
    #[inline]
    pub fn notice(&mut self) {
        if !self.is_idle {
            self.hurry();
        }
    }

    /// Has the worker update within [`INTERVAL`].
    #[inline]
    pub fn hurry(&mut self) {
        self.fast_updates_left = FAST_UPDATES;
        self.parked_worker.take().inspect(Thread::unpark);
    }

    /// How long the calling thread may park after an update.
    pub fn wait(&mut self, is_idle: bool) -> Duration {
        self.is_idle = is_idle;
        self.fast_updates_left = self.fast_updates_left.saturating_sub(1);
        let wait = match self.fast_updates_left {
            _ if is_idle => IDLE_INTERVAL,
            0 => STEADY_INTERVAL,
            _ => INTERVAL,
        };
        self.parked_worker = (wait > INTERVAL).then(thread::current);
        wait
    }
}
