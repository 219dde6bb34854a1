//! The start of a sound whose first frame is away from zero.
//!
//! Band-limited, such a sound rises from zero over the frame *before* its first. Read from its first
//! frame on at a higher rate, it would jump instead, with treble that it does not contain. So the
//! reading starts up to a frame behind the playhead. That *lag* is then made up at a slightly higher
//! speed, so the attack is whole, and all that follows is on time.

use super::{Playhead, VoiceSource, fixed};

/// A whole frame of lag is made up over this many frames of the clip: 27 cents sharp, for 3 ms at
/// 22 kHz.
const CATCH_UP_FRAMES: u32 = 64;

/// How much lag each frame of output makes up.
#[inline(always)]
pub fn catch_up_step(step: u64) -> u64 {
    step / u64::from(CATCH_UP_FRAMES)
}

/// What is left of `lag` after `frames` frames of output.
#[inline(always)]
pub fn lag_after(lag: u32, frames: u64, step: u64) -> u32 {
    u64::from(lag).saturating_sub(frames * catch_up_step(step)) as u32
}

impl VoiceSource {
    /// The lag for a voice that comes out of silence at `head`, as a fraction of a frame.
    #[cold]
    pub(crate) fn onset_lag(&self, head: Playhead, step: u64) -> u32 {
        let Some(span) = self.span(head, 0).filter(|_| head.position == 0) else {
            return 0;
        };
        let has_time = span.frames() >= CATCH_UP_FRAMES || self.span(head, 1).is_some();
        let is_needed = span.clip.edges().starts_off_zero && !span.is_tail && has_time;
        if is_needed { fixed(1).saturating_sub(step) as u32 } else { 0 }
    }
}
