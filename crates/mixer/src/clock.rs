//! The mixer's time.

use crate::{BLOCK, Glide, Tween};

/// How long a change of level takes at the least, in seconds. Half this, and a 100 Hz tone that is
/// cut off at its crest would thump; much more, and it would blunt a game's quick cuts.
const DECLICK_SECONDS: f32 = 0.005;

/// The frame count, and its division into blocks.
///
/// Fades and bookkeeping are worked out when a block starts, and a callback may end anywhere in
/// one. A block starts every [`BLOCK`] frames and whenever commands arrive, so the output depends
/// on when they arrive, and never on the sizes of the callbacks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    /// The next frame to render.
    pub now: u64,
    /// Frames a second.
    pub rate: u32,
    /// Frames until the next block starts.
    pub block_left: usize,
    /// The length of the shortest fade, in frames: a whole number of blocks.
    pub declick: u32,
}

impl Clock {
    pub fn new(now: u64, rate: u32) -> Self {
        let blocks = (DECLICK_SECONDS * rate as f32 / BLOCK as f32)
            .round()
            .max(1.0);
        Self {
            now,
            rate,
            block_left: 0,
            declick: blocks as u32 * BLOCK as u32,
        }
    }

    /// The frame on which a block that starts now would end.
    pub fn block_end(&self) -> u64 {
        self.now + BLOCK as u64
    }

    /// Moves a level from frame `start`, no faster than is free of clicks.
    pub fn fade(&self, level: &mut Glide, target: f32, start: u64, tween: Tween) {
        level.move_to(target, start, tween, self.rate);
        level.take_at_least(self.declick);
    }
}
