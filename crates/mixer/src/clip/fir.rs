//! FIR filters on 16-bit samples: their design by the Kaiser window method, and their convolution.
//!
//! Frequencies are in cycles a sample.

use std::f64::consts::PI;

use fearless_simd::prelude::*;

use super::simd_i16::pair;

/// Pairs of vectors that are summed side by side, so that each tap is loaded once for them all.
pub const UNROLL: usize = 4;

/// The most samples that [`Fir::convolve`] gives at once, at any SIMD level.
pub const MAX_TILE: usize = UNROLL * 32;

/// Taps as 16-bit integers.
#[derive(Debug)]
pub struct Fir {
    /// Pairs of taps: each as it weighs two samples for an even output, and for the one after.
    pairs: Box<[[[i16; 2]; 2]]>,
    /// The sum of the taps, which is the gain at 0 Hz.
    pub sum: f32,
    /// The sum of their magnitudes, which is the most that the gain can be.
    pub magnitude: f32,
}

impl Fir {
    pub fn new(taps: &[i16]) -> Self {
        let sum = taps.iter().copied().map(f32::from).sum();
        let magnitude: f32 = taps.iter().map(|tap| f32::from(tap.abs())).sum();
        assert!(magnitude * 32_768.0 < i32::MAX as f32, "a sum could overflow");
        let padded = [&[0], taps, &[0, 0]].concat();
        let pairs = padded.windows(3).step_by(2).map(|it| [[it[1], it[2]], [it[0], it[1]]]);
        let mut pairs = Vec::from_iter(pairs);
        pairs.pop_if(|last| *last == [[0; 2]; 2]);
        Self { pairs: pairs.into(), sum, magnitude }
    }

    /// The first [`UNROLL`] vectors of output: each as its even samples, and its odd ones.
    #[inline(always)]
    pub fn convolve<S: Simd>(&self, simd: S, input: &[i16]) -> [[S::f32s; 2]; UNROLL] {
        let width = S::i16s::LEN;
        let mut sums = [[S::i32s::splat(simd, 0); 2]; UNROLL];
        let tiles = input.windows(UNROLL * width).step_by(2);
        for (&[even, odd], tile) in self.pairs.iter().zip(tiles) {
            let (even, odd) = (pair(simd, even), pair(simd, odd));
            for (index, sums) in sums.iter_mut().enumerate() {
                let samples = S::i16s::from_slice(simd, &tile[index * width..][..width]);
                sums[0] += samples.pairwise_dot_product(even);
                sums[1] += samples.pairwise_dot_product(odd);
            }
        }
        let mut floats = [[S::f32s::splat(simd, 0.0); 2]; UNROLL];
        for (float, sum) in floats.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
            *float = sum.to_float();
        }
        floats
    }

    /// Replaces the first `count` samples, and up to a tile more, with every other sample of the
    /// output divided by 2^15. The magnitude of the taps must be less than that.
    #[inline(always)]
    pub fn decimate<S: Simd>(&self, simd: S, samples: &mut [i16], count: usize) {
        let width = S::i16s::LEN;
        for start in (0..count).step_by(UNROLL / 2 * width) {
            let mut sums = [S::i32s::splat(simd, 1 << 14); UNROLL];
            let tiles = samples[2 * start..].windows(UNROLL * width).step_by(2);
            for (&[even, _], tile) in self.pairs.iter().zip(tiles) {
                for (index, sum) in sums.iter_mut().enumerate() {
                    let samples = S::i16s::from_slice(simd, &tile[index * width..][..width]);
                    *sum += samples.pairwise_dot_product(pair(simd, even));
                }
            }
            for (index, &[low, high]) in sums.as_chunks().0.iter().enumerate() {
                let narrow: S::i16s = (low >> 15).narrow(high >> 15);
                narrow.store_slice(&mut samples[start + index * width..][..width]);
            }
        }
    }
}

/// Scales taps up until their magnitudes sum to just under `most`, and rounds them with first-order
/// noise shaping, which keeps the error out of the bass. Gives them, and the scale.
pub fn quantise(taps: &[f64], most: f64) -> (Vec<i16>, f64) {
    let magnitudes = taps.iter().map(|tap| tap.abs());
    let scale = ((most - taps.len() as f64) / magnitudes.clone().sum::<f64>())
        .min(f64::from(i16::MAX - 1) / magnitudes.fold(0.0, f64::max));
    let rounded = taps.iter().scan(0.0, |error, tap| {
        let wanted = tap * scale + *error;
        *error = wanted - wanted.round();
        Some(wanted.round() as i16)
    });
    (rounded.collect(), scale)
}

/// A Kaiser window, for the design of low-pass filters.
#[derive(Clone, Copy)]
pub struct Kaiser {
    beta: f64,
    peak: f64,
    /// The window's half width, times the width of the transition band that it gives.
    resolution: f64,
}

impl Kaiser {
    /// Ripple and side lobes are 75 dB down.
    pub const SHORT: Self = Self::new(7.4, 2.32);
    /// They are 83 dB down.
    pub const FLAT: Self = Self::new(8.3, 2.5);

    const fn new(beta: f64, resolution: f64) -> Self {
        Self { beta, peak: bessel_i0(beta * beta), resolution }
    }

    /// The half width, in samples, that gives a transition band of `width`.
    pub fn half_width_for(self, width: f64) -> f64 {
        self.resolution / width
    }

    /// The tap of a windowed sinc that is `offset` from its centre.
    pub fn low_pass(self, cutoff: f64, half_width: f64, offset: i32) -> f64 {
        let offset = f64::from(offset);
        if offset.abs() > half_width {
            return 0.0;
        }
        let sinc = match offset {
            0.0 => 2.0 * cutoff,
            _ => (2.0 * PI * cutoff * offset).sin() / (PI * offset),
        };
        sinc * bessel_i0(self.beta.powi(2) * (1.0 - (offset / half_width).powi(2))) / self.peak
    }
}

/// The modified Bessel function of order zero, from the square of its argument.
const fn bessel_i0(square: f64) -> f64 {
    let (mut sum, mut order) = (1.0, 18.0);
    while order > 0.0 {
        sum = 1.0 + sum * (square * (0.25 / (order * order)));
        order -= 1.0;
    }
    sum
}
