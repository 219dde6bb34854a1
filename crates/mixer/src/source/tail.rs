//! What follows a sound that breaks off away from zero.

use fearless_simd::Simd;

use super::{Span, fixed};

/// However low the pitch, a tail gives up its lane within 1,024 frames.
const SLOWEST_PACE: f32 = 1.0 / 1_024.0;

/// The last frame of a clip, on its way smoothly to silence.
///
/// A voice ends on time, with its last frame. So its tail is kept by its lane.
#[derive(Clone, Copy, Debug)]
pub struct Tail {
    amplitude: f32,
    /// The share of the fall that is left at its first frame, and the share that each frame takes.
    left: f32,
    pace: f32,
    elapsed: u32,
}

impl Tail {
    /// The tail of one channel, if there is one, read at `step` from `beyond` the end of the clip.
    #[inline(always)]
    pub fn of<S: Simd>(
        simd: S,
        span: &Span,
        channel: usize,
        beyond: u64,
        step: u64,
    ) -> Option<Self> {
        let length = Some(span.tail_frames()).filter(|&frames| frames > 0)?;
        let (clip, mut last) = (span.clip, [0.0]);
        clip.read_originals(simd, channel, clip.frames() as usize - 1, 1.0, &mut last, |it| it);
        let share = |distance: u64| distance as f32 / fixed(length.into()) as f32;
        let left = 1.0 - share(beyond + fixed(1));
        Some(Self { amplitude: last[0], left, pace: share(step).max(SLOWEST_PACE), elapsed: 0 })
    }

    /// Whether it has reached silence.
    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.pace * self.elapsed as f32 >= self.left
    }

    /// Fills `out` with what comes next, multiplied by `gain` and passed through `store`.
    #[inline(always)]
    pub fn play<T>(&mut self, gain: f32, out: &mut [T], store: impl Fn(f32) -> T) {
        for (frame, out) in out.iter_mut().enumerate() {
            let elapsed = self.elapsed.saturating_add(frame as u32);
            let left = (self.left - self.pace * elapsed as f32).max(0.0);
            *out = store(self.amplitude * gain * left * left * (3.0 - 2.0 * left));
        }
        self.elapsed = self.elapsed.saturating_add(out.len() as u32);
    }
}
