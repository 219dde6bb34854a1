//! The filters that make a clip fit for the spline.
//!
//! The spline needs the sound to lie in the lower half of the band. Ordinary clips get there by
//! doubling their rate. Clips at studio rates are there already, once what lies above hearing is
//! taken out, which also keeps it from aliasing.

use std::f64::consts::PI;
use std::sync::LazyLock;

use fearless_simd::prelude::*;

use super::spline::NEIGHBOUR_WEIGHT;

/// The most taps that any prefilter has.
pub const MAX_TAPS: usize = 96;

/// Vectors of output computed side by side, to hide the latency of each sum.
const UNROLL: usize = 4;

/// Buffers are a multiple of this many frames, so that no vector width leaves a remainder.
pub const GRANULE: usize = UNROLL * 16;

/// Frames computed beyond those asked for, for the spline's taps: one before, and two after.
const MARGIN: usize = 3;

/// Flat to 0.42 of the clip's rate, and 75 dB down from 0.58.
static DOUBLING: LazyLock<Prefilter> = LazyLock::new(|| Prefilter::design(1, 32, 0.25));
/// At 96 kHz: flat to 18 kHz, and 75 dB down from 29.
static HALF_BAND: LazyLock<Prefilter> = LazyLock::new(|| Prefilter::design(0, 56, 0.245));
/// At 192 kHz: flat to 18 kHz, and 75 dB down from 29.
static QUARTER_BAND: LazyLock<Prefilter> = LazyLock::new(|| Prefilter::design(0, MAX_TAPS, 0.122));

/// A low-pass filter, with the inverse of the spline's droop folded in.
#[derive(Clone, Copy, Debug)]
pub struct Prefilter {
    /// Each frame becomes `1 << shift` prefiltered samples.
    pub shift: u32,
    /// How many taps each of those samples has.
    length: u32,
    /// The taps of the first, and then those of the second, if there is one.
    taps: &'static [f32],
}

impl Prefilter {
    pub fn for_rate(rate: u32) -> &'static Self {
        match rate {
            ..80_000 => &DOUBLING,
            80_000..160_000 => &HALF_BAND,
            160_000.. => &QUARTER_BAND,
        }
    }

    /// `cutoff` is in cycles per prefiltered sample.
    fn design(shift: u32, taps: usize, cutoff: f64) -> Self {
        let factor = 1_i32 << shift;
        // The droop's inverse is a two-sided exponential; the sinc leaves it room to die away.
        let half_width = f64::from(taps as i32 / 2 * factor - 3);
        let low_pass = |offset: i32| {
            let offset = f64::from(offset);
            let sinc = match offset {
                0.0 => 2.0 * cutoff,
                _ => (2.0 * PI * cutoff * offset).sin() / (PI * offset),
            };
            f64::from(factor) * sinc * kaiser(offset / half_width)
        };
        let weight = f64::from(NEIGHBOUR_WEIGHT);
        let root = (1.0 - 4.0 * weight).sqrt();
        let pole = (root - 1.0 + 2.0 * weight) / (2.0 * weight);
        let response = |offset: i32| -> f64 {
            (-16..=16_i32).map(|lag| low_pass(offset - lag) * pole.powi(lag.abs()) / root).sum()
        };
        let phases = (0..factor).flat_map(|phase| {
            let offsets = (0..taps as i32).map(|tap| phase - factor * (tap + 1 - taps as i32 / 2));
            let taps: Vec<f64> = offsets.map(response).collect();
            let sum: f64 = taps.iter().sum();
            taps.into_iter().map(move |tap| (tap / sum) as f32)
        });
        Self { shift, length: taps as u32, taps: phases.collect::<Vec<_>>().leak() }
    }

    /// Whether the spline, read on a frame, gives back that frame's original sample.
    pub fn is_reversible(&self) -> bool {
        self.shift > 0
    }

    /// How many frames of input come before the first frame asked for.
    pub fn lead(&self) -> usize {
        self.length as usize / 2
    }

    /// Sound read within this many frames of a join depends on both sides of it.
    pub fn reach(&self) -> u32 {
        (self.lead() + MARGIN) as u32
    }

    /// How much input bears on `frames` frames.
    pub fn support(&self, frames: usize) -> usize {
        frames + MARGIN + self.length as usize
    }

    /// The room that [`Self::apply`] needs in its input; past the support, any finite values do.
    pub fn input_len(&self, frames: usize) -> usize {
        self.support(frames) + GRANULE
    }

    /// The room that [`Self::apply`] needs in its output.
    pub fn output_len(&self, frames: usize) -> usize {
        (frames + MARGIN).next_multiple_of(GRANULE) << self.shift
    }

    /// Filters `frames` frames, which start at `input[self.lead()]`. In the result, the spline's
    /// taps for a position of `n` prefiltered samples and a fraction are `n..n + 4`.
    #[inline(always)]
    pub fn apply<'a, S: Simd>(
        &self,
        simd: S,
        input: &[f32],
        frames: usize,
        output: &'a mut [f32],
    ) -> &'a [f32] {
        let width = S::f32s::LEN;
        let (even, odd) = self.taps.split_at(self.length as usize);
        for first in (0..frames + MARGIN).step_by(UNROLL * width) {
            let output = &mut output[first << self.shift..][..(UNROLL * width) << self.shift];
            if odd.is_empty() {
                let [sums] = convolve(simd, [even], &input[first..]);
                for (sum, output) in sums.iter().zip(output.chunks_exact_mut(width)) {
                    sum.store_slice(output);
                }
            } else {
                let [even, odd] = convolve(simd, [even, odd], &input[first..]);
                for (index, output) in output.chunks_exact_mut(2 * width).take(UNROLL).enumerate() {
                    let (low, high) = even[index].interleave(odd[index]);
                    low.store_slice(&mut output[..width]);
                    high.store_slice(&mut output[width..]);
                }
            }
        }
        &output[self.shift as usize..][..(frames << self.shift) + MARGIN]
    }
}

/// The first few vectors of each filter's output. The filters share each load of the input.
#[inline(always)]
fn convolve<S: Simd, const N: usize>(
    simd: S,
    filters: [&[f32]; N],
    input: &[f32],
) -> [[S::f32s; UNROLL]; N] {
    let width = S::f32s::LEN;
    let mut sums = [[S::f32s::splat(simd, 0.0); UNROLL]; N];
    for (tap, window) in input.windows(UNROLL * width).take(filters[0].len()).enumerate() {
        for index in 0..UNROLL {
            let samples = S::f32s::from_slice(simd, &window[index * width..][..width]);
            for (sums, filter) in sums.iter_mut().zip(filters) {
                sums[index] = samples.mul_add(filter[tap], sums[index]);
            }
        }
    }
    sums
}

/// The Kaiser window over -1 to 1, for side lobes 75 dB down.
fn kaiser(position: f64) -> f64 {
    const BETA: f64 = 7.4;
    let bessel = |x: f64| {
        (1..24).rev().fold(1.0, |sum, order| 1.0 + sum * (x / f64::from(2 * order)).powi(2))
    };
    if position.abs() > 1.0 {
        return 0.0;
    }
    bessel(BETA * (1.0 - position * position).sqrt()) / bessel(BETA)
}
