//! A gain on whole channels that moves in a straight line.

/// Like a lane's ramp, it is found from the frames that are left, so that it does not depend on
/// how the time is divided.
#[derive(Clone, Copy, Debug)]
pub struct Gain {
    target: f32,
    /// What it lacks of its target for each frame that is left.
    lag: f32,
    left: u32,
}

impl Gain {
    pub const fn steady(gain: f32) -> Self {
        Self { target: gain, lag: 0.0, left: 0 }
    }

    /// One that is `left` frames short of `target`, and lacks `lag` for each.
    #[inline(always)]
    pub fn moving(target: f32, lag: f32, left: f32) -> Self {
        Self { target, lag, left: if lag == 0.0 { 0 } else { left as u32 } }
    }

    /// Heads for `target`, to arrive in `frames` frames; with none, jumps.
    pub fn aim(&mut self, target: f32, frames: u32) {
        if frames == 0 {
            *self = Self::steady(target);
        } else if target != self.target {
            *self = Self { target, lag: (self.at(0) - target) / frames as f32, left: frames };
        }
    }

    pub fn elapse(&mut self, frames: usize) {
        self.left = self.left.saturating_sub(frames as u32);
    }

    #[inline(always)]
    fn at(&self, frame: usize) -> f32 {
        self.target + self.lag * (self.left as i32 - frame as i32).max(0) as f32
    }

    /// Multiplies `samples` by the gain.
    #[inline(always)]
    pub fn apply(self, samples: &mut [f32]) {
        if self.left > 0 {
            for (frame, sample) in samples.iter_mut().enumerate() {
                *sample *= self.at(frame);
            }
        } else if self.target != 1.0 {
            samples.iter_mut().for_each(|sample| *sample *= self.target);
        }
    }

    /// Adds `samples` times the gain to `sums`.
    #[inline(always)]
    pub fn add(self, samples: &[f32], sums: &mut [f32]) {
        let frames = sums.iter_mut().zip(samples);
        if self.left > 0 {
            for (frame, (sum, sample)) in frames.enumerate() {
                *sum += sample * self.at(frame);
            }
        } else if self.target != 0.0 {
            for (sum, sample) in frames {
                *sum += sample * self.target;
            }
        }
    }
}
