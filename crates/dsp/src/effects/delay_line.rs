//! One channel's recent past, to be read in runs at a whole delay.

use crate::BLOCK;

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
