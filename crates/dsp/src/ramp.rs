//! Linear ramps, one in each SIMD lane.

use fearless_simd::prelude::*;

use crate::BLOCK;
use crate::gain::{ELAPSED, Gain};

/// Up to one block of samples, with a signal in each lane.
pub type Signal<S> = [<S as Simd>::f32s; BLOCK];

/// A linear ramp in each lane. Its value is found from the frames that are left, and not by adding up steps. So it lands
/// exactly on its target, and is the same however the time is divided.
#[derive(Clone, Copy)]
pub struct Ramp<S: Simd> {
    /// Where it ends.
    pub target: S::f32s,
    /// What it lacks of its target for each frame that is left.
    pub lag: S::f32s,
}

/// How a set of ramps takes new targets.
#[derive(Clone, Copy)]
pub struct Turn<S: Simd> {
    /// The lanes that change.
    pub lanes: S::mask32s,
    /// The frames that were left.
    pub left: S::f32s,
    /// One over the frames to take, or zero for a lane that jumps.
    pub pace: S::f32s,
}

impl<S: Simd> Ramp<S> {
    /// At rest, at zero.
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        let zero = S::f32s::splat(simd, 0.0);
        Self { target: zero, lag: zero }
    }

    /// Its value with `left` frames to go.
    #[inline(always)]
    pub fn at(&self, left: S::f32s) -> S::f32s {
        self.lag.mul_add(left, self.target)
    }

    /// Heads for `target` from where it is, in the lanes that `turn` names.
    #[inline(always)]
    pub fn turn(&mut self, turn: &Turn<S>, target: S::f32s) {
        self.lag = turn.lanes.select((self.at(turn.left) - target) * turn.pace, self.lag);
        self.target = turn.lanes.select(target, self.target);
    }

    /// One lane's ramp, to be run along time.
    #[inline(always)]
    pub fn lane(&self, lane: usize, left: S::f32s) -> Gain {
        Gain::moving(self.target[lane], self.lag[lane], left[lane])
    }

    /// The lanes that are at zero, and will stay there.
    #[inline(always)]
    pub fn zeros(&self, left: S::f32s) -> S::mask32s {
        self.target.simd_eq(0.0) & (self.lag * left).simd_eq(0.0)
    }

    /// All of its state, so that a lane can be moved to another vector.
    pub fn rows(&mut self) -> [&mut S::f32s; 2] {
        [&mut self.target, &mut self.lag]
    }
}

/// Writes the frames that are left at each frame of `out`.
#[inline(always)]
pub fn count_down<S: Simd>(simd: S, left: S::f32s, out: &mut [S::f32s]) {
    let zero = S::f32s::splat(simd, 0.0);
    for (out, &elapsed) in out.iter_mut().zip(&ELAPSED) {
        *out = (left - elapsed).max(zero);
    }
}
