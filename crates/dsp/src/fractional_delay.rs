//! A long delay line, read at delays that need not be whole and may slide.

use fearless_simd::{f32x16, prelude::*};

use crate::{BLOCK, prefetch};

/// The samples that each output is interpolated from, by Lagrange's polynomial. Halfway between two
/// samples, where it is dullest, it loses 0.07 dB at a fifth of the sample rate.
const POINTS: usize = 8;

/// The frames that share one whole part of the delay. Runs are counted from the line's first frame.
const RUN: usize = 16;

/// The shortest delay, in frames. It keeps the interpolator off samples that have yet to come.
pub const MIN_DELAY: f64 = (POINTS / 2 + 1) as f64;

/// The fastest that a delay may slide, in frames for each frame. Within a run, it then strays no
/// more than half a frame from the middle of the interpolator.
pub const MAX_SLOPE: f64 = 1.0 / RUN as f64;

/// One over the product of each point's distances from the others.
const SCALES: [f32; POINTS] = [
    -1.0 / 5_040.0,
    1.0 / 720.0,
    -1.0 / 240.0,
    1.0 / 144.0,
    -1.0 / 144.0,
    1.0 / 240.0,
    -1.0 / 720.0,
    1.0 / 5_040.0,
];

/// The samples that one run reads.
const WINDOW: usize = RUN + POINTS;

/// A delay in frames that slides in a straight line, by the clock of a [`FractionalDelay`].
#[derive(Clone, Copy, Debug)]
pub struct Slide {
    /// Where it ends: at least [`MIN_DELAY`].
    pub target: f64,
    /// What it lacks of its target for each frame that is left: at most [`MAX_SLOPE`] either way.
    pub lag: f64,
    /// The frame on which it gets there.
    pub end: u64,
}

impl Slide {
    /// One that stands at `delay`.
    pub const fn steady(delay: f64) -> Self {
        Self { target: delay, lag: 0.0, end: 0 }
    }

    /// The delay on `frame`.
    #[inline(always)]
    pub fn at(&self, frame: u64) -> f64 {
        self.target + self.lag * self.end.saturating_sub(frame) as f64
    }
}

/// A signal's recent past.
pub struct FractionalDelay {
    /// A ring, and then a copy of its start, so that no run has to wrap.
    samples: Box<[f32]>,
    length: usize,
    now: u64,
}

impl FractionalDelay {
    /// A silent line, for delays of up to `longest` frames.
    pub fn new(longest: usize) -> Self {
        let length = longest + BLOCK + 2 * WINDOW;
        Self { samples: vec![0.0; length + WINDOW].into(), length, now: 0 }
    }

    /// How many frames have been written.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// Makes it as new.
    pub fn clear(&mut self) {
        let written = std::mem::take(&mut self.now).min(self.length as u64) as usize;
        self.samples[..written].fill(0.0);
        self.samples[self.length..].fill(0.0);
    }

    /// Appends up to a block.
    #[inline(always)]
    pub fn write(&mut self, samples: &[f32]) {
        let head = (self.now % self.length as u64) as usize;
        let (before, after) = samples.split_at(samples.len().min(self.length - head));
        self.samples[head..][..before.len()].copy_from_slice(before);
        self.samples[..after.len()].copy_from_slice(after);
        if head < WINDOW || !after.is_empty() {
            self.samples.copy_within(..WINDOW, self.length);
        }
        self.now += samples.len() as u64;
    }

    /// Starts to load what [`Self::read`] will need for `frames` frames.
    #[inline(always)]
    pub fn prefetch(&self, delay: Slide, frames: usize) {
        let back = (delay.at(self.now) as usize + frames + WINDOW).min(self.length);
        let start = ((self.now + (self.length - back) as u64) % self.length as u64) as usize;
        let ahead = &self.samples[start..];
        prefetch(&ahead[..ahead.len().min(frames + 2 * WINDOW)]);
    }

    /// Fills `out` with the frames that were just written, delayed.
    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, delay: Slide, out: &mut [f32]) {
        let first = self.now - out.len() as u64;
        let skipped = (first % RUN as u64) as usize;
        let (mut frame, mut runs) = (first - skipped as u64, [[0.0; RUN]; BLOCK / RUN + 1]);
        let mut head = (frame % self.length as u64) as usize;
        let elapsed = f32x16::from_fn(simd, |frame| frame as f32);
        let steady =
            lagrange(simd, f32x16::splat(simd, (delay.target.ceil() - delay.target) as f32));
        for run in runs.iter_mut().take((skipped + out.len()).div_ceil(RUN)) {
            let whole = delay.at(frame + RUN as u64 / 2).ceil();
            let weights = if frame < delay.end {
                let left = (delay.end - frame) as f32;
                let moved = elapsed.min(left) * delay.lag as f32;
                lagrange(simd, moved + (whole - delay.at(frame)) as f32)
            } else {
                steady
            };
            let back = (whole as usize + POINTS / 2 - 1).min(self.length);
            let start = if back > head { head + self.length - back } else { head - back };
            let window = &self.samples[start..][..WINDOW];
            let mut sum = f32x16::splat(simd, 0.0);
            for (point, weight) in weights.into_iter().enumerate() {
                sum = f32x16::from_slice(simd, &window[point..point + RUN]).mul_add(weight, sum);
            }
            sum.store_slice(run);
            frame += RUN as u64;
            head = if head + RUN >= self.length { head + RUN - self.length } else { head + RUN };
        }
        out.copy_from_slice(&runs.as_flattened()[skipped..][..out.len()]);
    }
}

/// The weight of each point, for a place `fraction` of a frame past the earlier of the middle two.
#[inline(always)]
fn lagrange<S: Simd>(simd: S, fraction: f32x16<S>) -> [f32x16<S>; POINTS] {
    let one = f32x16::splat(simd, 1.0);
    let (mut weights, mut before, mut after) = ([one; POINTS], one, one);
    for (point, weight) in weights.iter_mut().enumerate() {
        *weight = before * SCALES[point];
        before *= fraction + ((POINTS / 2 - 1) as f32 - point as f32);
    }
    for (point, weight) in weights.iter_mut().enumerate().rev() {
        *weight *= after;
        after *= fraction + ((POINTS / 2 - 1) as f32 - point as f32);
    }
    weights
}
