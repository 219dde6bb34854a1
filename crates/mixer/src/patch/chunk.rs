//! The stretch of a voice that is made in one go, and values that move across it.

use fearless_simd::{f32x8, prelude::*};

use super::MAX_CONTROLS;
use crate::BLOCK;
use crate::clock::Clock;

/// The points of a chunk, and the frames in a vector of its samples.
pub const WIDTH: usize = 8;

/// 0, 1, 2...
pub const COUNT: [f32; WIDTH] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

/// Room for a chunk's samples, or for its phases.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Samples<T = f32>(pub [[T; WIDTH]; BLOCK / WIDTH]);

impl Samples {
    pub const SILENCE: Self = Self([[0.0; _]; _]);
}

/// How chunks are divided at an output rate. A *segment* is the frames from one point to the next,
/// and lasts a millisecond at the most.
#[derive(Clone, Copy)]
pub struct Grid {
    /// Frames a second.
    pub rate: f32,
    /// The vectors in a segment: 1 to 4.
    pub segment: usize,
    /// The seconds in a frame.
    pub period: f32,
    /// The segments in a frame.
    pub pace: f32,
}

impl Grid {
    /// A chunk is no shorter than a block, so that one is always enough.
    pub fn new(clock: &Clock) -> Self {
        let (rate, segment) = (clock.rate as f32, (clock.block() as usize).div_ceil(WIDTH * WIDTH));
        Self { rate, segment, period: rate.recip(), pace: ((segment * WIDTH) as f32).recip() }
    }

    #[inline(always)]
    pub fn segment_frames(self) -> usize {
        self.segment * WIDTH
    }

    /// Gives `visit` the index of each vector of a segment.
    #[inline(always)]
    pub fn for_each_vector(self, segment: usize, mut visit: impl FnMut(usize)) {
        const LONGEST: usize = BLOCK / WIDTH / WIDTH;
        // Written out, as a loop this short would cost as much as its work.
        let first = (segment * self.segment).min(BLOCK / WIDTH - LONGEST);
        for offset in 0..LONGEST {
            if offset == 0 || offset < self.segment {
                visit(first + offset);
            }
        }
    }

    /// The vectors in a chunk.
    #[inline(always)]
    pub fn vectors(self) -> usize {
        (self.segment * WIDTH).min(BLOCK / WIDTH)
    }

    /// The frames in a chunk.
    #[inline(always)]
    pub fn frames(self) -> usize {
        self.vectors() * WIDTH
    }
}

/// How things stand with a voice at each point of a chunk.
#[derive(Clone, Copy)]
pub struct Points<S: Simd> {
    /// Seconds of output since the chunk began.
    pub elapsed: f32x8<S>,
    /// Seconds of the patch's own time.
    pub time: f32x8<S>,
    /// Seconds of that time since the release began, or 0.
    pub released: f32x8<S>,
    /// The voice's pitch and Doppler shift.
    pub speed: f32x8<S>,
    pub controls: [f32x8<S>; MAX_CONTROLS],
}

/// A value at the start and the end of each segment.
#[derive(Clone, Copy, Default)]
pub struct Line {
    pub from: [f32; WIDTH],
    pub to: [f32; WIDTH],
}

impl Line {
    /// Goes on from `last` through `points`, and leaves the last of them there.
    #[inline(always)]
    pub fn through<S: Simd>(last: &mut f32, points: f32x8<S>) -> Self {
        let before = f32x8::splat(points.simd, std::mem::replace(last, points[WIDTH - 1]));
        Self { from: before.slide::<{ WIDTH - 1 }>(points).into(), to: points.into() }
    }

    /// Gives `visit` the index of each vector of the chunk, and the value on its frames.
    #[inline(always)]
    pub fn trace<S: Simd>(&self, simd: S, grid: Grid, mut visit: impl FnMut(usize, f32x8<S>)) {
        let rise = f32x8::load_array(simd, self.to) - f32x8::load_array(simd, self.from);
        let pace = grid.pace * WIDTH as f32;
        let first = f32x8::load_array(simd, COUNT) * grid.pace;
        for (segment, (&from, rise)) in self.from.iter().zip(rise.to_array()).enumerate() {
            let rise = f32x8::splat(simd, rise);
            let mut value = first.mul_add(rise, from);
            grid.for_each_vector(
                segment,
                #[inline(always)]
                |index| {
                    visit(index, value);
                    value = rise.mul_add(pace, value);
                },
            );
        }
    }

    /// Adds `samples`, times this line, to `sum`.
    #[inline(always)]
    pub fn add_scaled<S: Simd>(&self, simd: S, grid: Grid, samples: &Samples, sum: &mut Samples) {
        self.trace(
            simd,
            grid,
            #[inline(always)]
            |index, gain| {
                let so_far = f32x8::load_array(simd, sum.0[index]);
                sum.0[index] =
                    gain.mul_add(f32x8::load_array(simd, samples.0[index]), so_far).into();
            },
        );
    }
}
