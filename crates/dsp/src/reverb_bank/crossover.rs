//! Joins three signals into one, taking the bass of the first, the middle of the second and the
//! treble of the third.
//!
//! Each crossover is a seventh-order Butterworth pair, made as the sum and the difference of two
//! allpass filters. Such a pair is doubly complementary: its bands add up to a flat response both
//! as amplitudes, when they go to one network, and as powers, when they go to two.

use std::f32::consts::PI;

use fearless_simd::prelude::*;

/// Midway between the bands' centres.
const HERTZ: [f32; 2] = [500.0, 2_000.0];

/// States under this (-200 dB) become zero between chunks, long before they could turn denormal.
const FLOOR: f32 = 1e-10;

/// The numbers that one signal's filters remember.
pub const STATES: usize = 18;

/// The coefficients of one crossover's two allpass branches.
#[derive(Clone, Copy)]
struct Branches {
    /// The third-order branch: a first-order section and a second-order one.
    odd: (f32, [f32; 2]),
    /// The fourth-order branch.
    even: [[f32; 2]; 2],
}

impl Branches {
    fn new(hertz: f32, rate: u32) -> Self {
        let warped = (PI * hertz / rate as f32).tan();
        let section = |pair: f32| {
            let (damping, square) = (2.0 * (pair * PI / 7.0).cos() * warped, warped * warped);
            [2.0 * (square - 1.0), 1.0 - damping + square].map(|it| it / (1.0 + damping + square))
        };
        let first_order = (warped - 1.0) / (warped + 1.0);
        Self { odd: (first_order, section(2.0)), even: [section(1.0), section(3.0)] }
    }

    #[inline(always)]
    fn even<S: Simd>(&self, input: S::f32s, states: &mut [S::f32s]) -> S::f32s {
        let between = allpass::<S>(self.even[0], input, &mut states[..2]);
        allpass::<S>(self.even[1], between, &mut states[2..4])
    }

    /// The low-pass of `low` plus the high-pass of `high`.
    #[inline(always)]
    fn join<S: Simd>(&self, low: S::f32s, high: S::f32s, states: &mut [S::f32s]) -> S::f32s {
        let difference = low - high;
        let between = difference.mul_add(self.odd.0, states[6]);
        states[6] = between.mul_add(-self.odd.0, difference);
        let odd = allpass::<S>(self.odd.1, between, &mut states[4..6]);
        (odd + self.even::<S>(low + high, states)) * 0.5
    }
}

/// A second-order allpass section in transposed direct form II.
#[inline(always)]
fn allpass<S: Simd>([first, second]: [f32; 2], input: S::f32s, states: &mut [S::f32s]) -> S::f32s {
    let output = input.mul_add(second, states[0]);
    states[0] = (input - output).mul_add(first, states[1]);
    states[1] = output.mul_add(-second, input);
    output
}

#[derive(Clone, Copy)]
pub struct Crossover([Branches; 2]);

impl Crossover {
    pub fn new(rate: u32) -> Self {
        Self(HERTZ.map(|hertz| Branches::new(hertz, rate)))
    }

    /// One frame, with a signal in each lane.
    #[inline(always)]
    pub fn join<S: Simd>(&self, bands: [S::f32s; 3], states: &mut [S::f32s; STATES]) -> S::f32s {
        let [lower, upper] = &self.0;
        let below = lower.join::<S>(bands[0], bands[1], &mut states[..7]);
        // The treble is given the phase that the lower crossover gave the middle.
        let above = lower.even::<S>(bands[2], &mut states[7..11]);
        upper.join::<S>(below, above, &mut states[11..])
    }

    /// Clears the states that have died away, and returns a bit for each lane that is left.
    #[inline(always)]
    pub fn settle<S: Simd>(simd: S, states: &mut [S::f32s; STATES]) -> u64 {
        let zero = S::f32s::splat(simd, 0.0);
        let mut peak = zero;
        for state in &*states {
            peak = peak.max(state.abs());
        }
        let is_ringing = peak.simd_gt(FLOOR);
        for state in states {
            *state = is_ringing.select(*state, zero);
        }
        is_ringing.to_bitmask()
    }
}
