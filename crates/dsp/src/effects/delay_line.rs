//! One channel's recent past, to be read in runs at a whole delay.

use super::Block;
use crate::{BLOCK, Gain};

/// How long a change of a tap's delay takes, in seconds.
const CROSS_FADE: f32 = 0.03;

/// A ring, addressed by a count of frames that may wrap.
#[derive(Clone, Default)]
pub struct DelayLine(Box<[f32]>);

impl DelayLine {
    /// One that holds `frames` frames and a block.
    pub fn new(frames: usize) -> Self {
        Self(vec![0.0; (frames + BLOCK).next_power_of_two()].into())
    }

    #[inline(always)]
    fn wrap(&self, frame: usize) -> usize {
        frame & (self.0.len() - 1)
    }

    /// Stores `samples` from `frame` on.
    #[inline(always)]
    pub fn write(&mut self, frame: usize, samples: &[f32]) {
        let start = self.wrap(frame);
        let (before, after) = samples.split_at(samples.len().min(self.0.len() - start));
        self.0[start..][..before.len()].copy_from_slice(before);
        self.0[..after.len()].copy_from_slice(after);
    }

    /// Fills `out` from `frame` on.
    #[inline(always)]
    pub fn read(&self, frame: usize, out: &mut [f32]) {
        let start = self.wrap(frame);
        let (before, after) = out.split_at_mut(out.len().min(self.0.len() - start));
        before.copy_from_slice(&self.0[start..][..before.len()]);
        after.copy_from_slice(&self.0[..after.len()]);
    }
}

/// A tap whose changes of delay cross-fade, so that they bend no pitch.
#[derive(Clone, Copy, Default)]
pub struct FadingTap {
    /// The delay in frames, and the one that is fading out. They are 0 before the first block.
    delays: [usize; 2],
    /// The gain of the one that is fading out.
    fade: Gain,
}

impl FadingTap {
    /// Heads for a delay, if this block starts a period and the last change is over.
    #[inline(always)]
    pub fn follow(&mut self, block: &Block, seconds: f32) {
        let wanted = (seconds * block.rate as f32).round().max(1.0) as usize;
        if self.delays[0] == 0 {
            self.delays = [wanted; 2];
        } else if block.elapsed == 0 && self.fade.at(0) == 0.0 {
            self.delays = [wanted, self.delays[0]];
            if wanted != self.delays[1] {
                self.fade = Gain::steady(1.0);
                self.fade.aim(0.0, (CROSS_FADE * block.rate as f32) as u32);
            }
        }
    }

    /// The most frames that can be read before what they feed back must be written.
    #[inline(always)]
    pub fn longest_run(&self) -> usize {
        self.delays[0].min(self.delays[1]).min(BLOCK)
    }

    /// Fills `out` with what it gives from frame `now` on. `spare` is as long, and is overwritten.
    #[inline(always)]
    pub fn read(&self, line: &DelayLine, now: usize, out: &mut [f32], spare: &mut [f32]) {
        line.read(now.wrapping_sub(self.delays[0]), out);
        if self.fade.at(0) != 0.0 {
            line.read(now.wrapping_sub(self.delays[1]), spare);
            self.fade.blend(spare, out);
        }
    }

    #[inline(always)]
    pub fn elapse(&mut self, frames: usize) {
        self.fade.elapse(frames);
    }
}
