//! Shelf filters, with one signal in each SIMD lane.
//!
//! Each is the usual second-order shelf of slope 1, written as the input plus a correction. So a
//! shelf at unity passes its input bit for bit, and can be skipped with no trace.

use std::f32::consts::{SQRT_2, TAU};

use fearless_simd::prelude::*;

use crate::ramp::{Ramp, Turn};

/// The lowest gain at the reference frequency: -60 dB.
const MIN_GAIN: f32 = 0.001;

/// Added to every correction, so that it decays to this and never into denormals.
const BIAS: f32 = 1e-18;

/// A correction under this (-160 dB) has died away.
const QUIET: f32 = 1e-8;

/// The part of the spectrum that a shelf turns down, at one sample rate.
#[derive(Clone, Copy)]
pub struct Band {
    /// 1 for treble and -1 for bass, which is the same filter mirrored about a quarter of the rate.
    pub(crate) sign: f32,
    cosine: f32,
    sine: f32,
}

impl Band {
    /// Treble and bass, whose reference frequencies are 5 kHz and 250 Hz.
    pub fn both(rate: u32) -> [Self; 2] {
        [(1.0, 5_000.0), (-1.0, 250.0)].map(|(sign, hertz): (f32, f32)| {
            let (sine, cosine) = (TAU * (hertz / rate as f32).min(0.4)).sin_cos();
            Self { sign, cosine: cosine * sign, sine }
        })
    }
}

/// A biquad shelf in each lane, whose coefficients ramp.
#[derive(Clone, Copy)]
pub struct Shelf<S: Simd> {
    /// The weights of the last two changes of input, and then of the last two corrections.
    weights: [Ramp<S>; 4],
    input: S::f32s,
    change: S::f32s,
    corrections: [S::f32s; 2],
}

impl<S: Simd> Shelf<S> {
    /// At unity.
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = S::f32s::splat(simd, 0.0);
        Self { weights: [Ramp::zero(simd); 4], input: zero, change: zero, corrections: [zero; 2] }
    }

    /// Heads for `gain` at the band's reference frequency. Every filter on the straight line
    /// between two stable ones is stable, and leaves the far end of the spectrum at unity.
    #[inline(always)]
    pub fn turn(&mut self, simd: S, turn: &Turn<S>, band: Band, gain: S::f32s) {
        let gain = gain.clamp(MIN_GAIN, 1.0);
        let (sum, difference) = (gain + 1.0, gain - 1.0);
        let width = gain.sqrt() * (SQRT_2 * band.sine);
        let zeros = sum + difference * band.cosine;
        let poles = sum - difference * band.cosine;
        let scale = S::f32s::splat(simd, 1.0) / (poles + width);
        let targets = [
            gain * (zeros + width) - (poles + width),
            (gain * (zeros - width) - (poles - width)) * -band.sign,
            (difference - sum * band.cosine) * (-2.0 * band.sign),
            width - poles,
        ];
        for (weight, target) in self.weights.iter_mut().zip(targets) {
            weight.turn(turn, target * scale);
        }
    }

    /// Heads for any stable biquad that is at unity at the far end of the spectrum.
    #[inline(always)]
    pub(crate) fn turn_weights(&mut self, turn: &Turn<S>, targets: [S::f32s; 4]) {
        // A lane that has never been turned is flat whatever its poles, so they can start in place.
        let is_unset = turn.lanes & self.weights[3].zeros(turn.left);
        for (index, (weight, target)) in self.weights.iter_mut().zip(targets).enumerate() {
            if index >= 2 {
                weight.target = is_unset.select(target, weight.target);
            }
            weight.turn(turn, target);
        }
    }

    #[inline(always)]
    pub(crate) fn weights_at(&self, left: S::f32s) -> [S::f32s; 4] {
        let [a, b, c, d] = self.weights;
        [a.at(left), b.at(left), c.at(left), d.at(left)]
    }

    #[inline(always)]
    pub(crate) fn target_weights(&self) -> [S::f32s; 4] {
        let [a, b, c, d] = self.weights;
        [a.target, b.target, c.target, d.target]
    }

    /// Whether any lane's filter is other than unity, or on its way there.
    #[inline(always)]
    pub fn is_cutting(&self, left: S::f32s) -> bool {
        !(self.weights[0].zeros(left) & self.weights[1].zeros(left)).all_true()
    }

    /// Whether any lane's correction has yet to die away.
    #[inline(always)]
    pub fn is_ringing(&self) -> bool {
        self.corrections[0].abs().max(self.corrections[1].abs()).simd_gt(QUIET).any_true()
    }

    /// Filters `input`, and gives each frame's number and output to `sink`. `left` holds the frames
    /// left of the ramps at each frame, if any of them is moving.
    ///
    /// Each frame waits on the last, so a little work in `sink` is free.
    #[inline(always)]
    pub fn run(
        &mut self,
        band: Band,
        input: &[S::f32s],
        left: Option<&[S::f32s]>,
        mut sink: impl FnMut(usize, S::f32s),
    ) {
        // A copy lives in registers.
        let mut shelf = *self;
        let [a, b, c, d] = shelf.weights;
        match left {
            Some(left)
                if !(a.lag.abs() + b.lag.abs() + c.lag.abs() + d.lag.abs())
                    .simd_eq(0.0)
                    .all_true() =>
            {
                for (frame, (&input, &left)) in input.iter().zip(left).enumerate() {
                    sink(
                        frame,
                        shelf.next(band, input, [a.at(left), b.at(left), c.at(left), d.at(left)]),
                    );
                }
            }
            _ => {
                for (frame, &input) in input.iter().enumerate() {
                    sink(frame, shelf.next(band, input, [a.target, b.target, c.target, d.target]));
                }
            }
        }
        (self.input, self.change, self.corrections) =
            (shelf.input, shelf.change, shelf.corrections);
    }

    #[inline(always)]
    pub(crate) fn next(&mut self, band: Band, input: S::f32s, weights: [S::f32s; 4]) -> S::f32s {
        let change = self.input.mul_add(-band.sign, input);
        let [last, before] = self.corrections;
        let driven = weights[0].mul_add(change, weights[1].mul_add(self.change, BIAS));
        let correction = weights[2].mul_add(last, weights[3].mul_add(before, driven));
        (self.input, self.change, self.corrections) = (input, change, [correction, last]);
        input + correction
    }

    /// The last two frames of output, in order.
    #[inline(always)]
    pub fn last_outputs(&self, band: Band) -> [S::f32s; 2] {
        [
            (self.input - self.change) * band.sign + self.corrections[1],
            self.input + self.corrections[0],
        ]
    }

    /// Keeps up with `input` while at unity, so that the filter can start again with no click.
    #[inline(always)]
    pub fn skip(&mut self, simd: S, band: Band, input: &[S::f32s]) {
        for &input in &input[input.len().saturating_sub(2)..] {
            self.change = input - self.input * band.sign;
            self.input = input;
        }
        self.corrections = [S::f32s::splat(simd, 0.0); 2];
    }

    /// All of its state, so that a lane can be moved to another vector.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut S::f32s> {
        let weights = self.weights.iter_mut().flat_map(Ramp::rows);
        weights.chain([&mut self.input, &mut self.change]).chain(&mut self.corrections)
    }
}
