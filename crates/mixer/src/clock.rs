//! The mixer's time.

use crate::{BLOCK, Glide, Tween};

/// How long a block lasts at the most, and a change of level at the least: 5.3 ms. With half this,
/// a 100 Hz tone that is cut off at its crest would thump; with much more, quick cuts would be
/// blunt.
const DECLICK_SECONDS: f64 = BLOCK as f64 / 48_000.0;

/// The frame count, and its division into blocks.
///
/// Fades and bookkeeping are worked out when a block starts, and a callback may end anywhere in
/// one. A block starts when the last runs out and whenever commands arrive, so the output depends
/// on when they arrive, and never on the sizes of the callbacks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    /// The next frame to render.
    pub now: u64,
    /// Frames a second.
    pub rate: u32,
    /// Frames until the next block starts.
    pub block_left: usize,
    /// The length of the shortest fade, in frames.
    pub declick: u32,
}

impl Clock {
    pub fn new(now: u64, rate: u32) -> Self {
        let declick = (DECLICK_SECONDS * f64::from(rate)).round() as u32;
        Self { now, rate, block_left: 0, declick }
    }

    /// The frames in a whole block.
    pub fn block(&self) -> u32 {
        self.declick.min(BLOCK as u32)
    }

    /// The frame on which a block that starts now would end.
    pub fn block_end(&self) -> u64 {
        self.now + u64::from(self.block())
    }

    /// Moves a level from frame `start`, no faster than is free of clicks.
    pub fn fade(&self, level: &mut Glide, target: f32, start: u64, tween: Tween) {
        level.move_to(target, start, tween, self.rate);
        level.take_at_least(self.declick);
    }
}
