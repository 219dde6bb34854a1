//! A linear gain ramp on whole channels.

use crate::BLOCK;

/// The number of each frame of a block. Loading it costs less than converting a counter.
pub(crate) const ELAPSED: [f32; BLOCK] = {
    let (mut frames, mut index) = ([0.0; BLOCK], 0);
    while index < BLOCK {
        frames[index] = index as f32;
        index += 1;
    }
    frames
};

/// A gain that ramps linearly to its target. It is found from the frames that are left, so that it
/// does not depend on how the time is divided.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gain {
    target: f32,
    /// What it lacks of its target for each frame that is left.
    lag: f32,
    left: u32,
}

impl Gain {
    /// One that stands at `gain`.
    #[inline]
    pub const fn steady(gain: f32) -> Self {
        Self { target: gain, lag: 0.0, left: 0 }
    }

    /// One that is `left` frames short of `target`, and lacks `lag` for each.
    #[inline(always)]
    pub(crate) fn moving(target: f32, lag: f32, left: f32) -> Self {
        Self { target, lag, left: if lag == 0.0 { 0 } else { left as u32 } }
    }

    /// Heads for `target`, to arrive in `frames` frames; with none, jumps.
    #[inline]
    pub fn aim(&mut self, target: f32, frames: u32) {
        if frames == 0 {
            *self = Self::steady(target);
        } else if target != self.target {
            let now = self.target + self.lag * self.left as f32;
            *self = Self { target, lag: (now - target) / frames as f32, left: frames };
        }
    }

    /// Moves the ramp on, which applying it does not.
    #[inline]
    pub fn elapse(&mut self, frames: usize) {
        self.left = self.left.saturating_sub(frames as u32);
    }

    /// Its value so many frames from now.
    #[inline(always)]
    pub fn at(self, frame: usize) -> f32 {
        self.target + self.lag * self.left.saturating_sub(frame as u32) as f32
    }

    /// Whether it leaves sound as it is.
    #[inline(always)]
    pub fn is_unity(self) -> bool {
        self.left == 0 && self.target == 1.0
    }

    /// Multiplies `samples` by the gain.
    #[inline(always)]
    pub fn apply(self, samples: &mut [f32]) {
        self.for_each(samples.iter_mut(), |sample, gain| *sample *= gain);
    }

    /// Writes `samples` times the gain to `out`.
    #[inline(always)]
    pub fn write(self, samples: &[f32], out: &mut [f32]) {
        self.for_each(out.iter_mut().zip(samples), |(out, sample), gain| *out = sample * gain);
    }

    /// Adds `samples` times the gain to `sums`.
    #[inline(always)]
    pub fn add(self, samples: &[f32], sums: &mut [f32]) {
        if self.left > 0 || self.target != 0.0 {
            self.for_each(sums.iter_mut().zip(samples), |(sum, sample), gain| {
                *sum += sample * gain
            });
        }
    }

    /// Adds the gain itself to `values`.
    #[inline(always)]
    pub fn offset(self, values: &mut [f32]) {
        self.for_each(values.iter_mut(), |value, gain| *value += gain);
    }

    /// Cross-fades `samples` toward `others`, all the way at a gain of 1.
    #[inline(always)]
    pub fn blend(self, others: &[f32], samples: &mut [f32]) {
        self.for_each(samples.iter_mut().zip(others), |(sample, other), share| {
            *sample += (other - *sample) * share
        });
    }

    /// Visits up to a block of `frames`, each with its gain.
    #[inline(always)]
    fn for_each<T>(self, frames: impl Iterator<Item = T>, mut visit: impl FnMut(T, f32)) {
        if self.left == 0 {
            return frames.for_each(|frame| visit(frame, self.target));
        }
        for (frame, elapsed) in frames.zip(&ELAPSED) {
            let left = self.left as f32 - elapsed;
            // Unlike `max`, which looks for NaN, this is one instruction.
            visit(frame, self.target + self.lag * if left > 0.0 { left } else { 0.0 });
        }
    }
}
