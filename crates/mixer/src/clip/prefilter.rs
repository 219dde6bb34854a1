//! The filters that make a sound fit for the spline.
//!
//! The spline needs the sound to lie in the lower half of the band. Ordinary clips get there by
//! doubling their rate. Clips at studio rates are there already, once what lies above hearing is
//! taken out, which also keeps it from aliasing.

use std::f64::consts::PI;
use std::sync::LazyLock;

use fearless_simd::prelude::*;

use super::shorts::pair;
use super::spline::NEIGHBOUR_WEIGHT;
use super::{ROUNDER, Scale};

/// The most taps that any prefilter has.
const MAX_TAPS: usize = 96;

/// Pairs of vectors that are summed side by side, so that each tap is loaded once for them all.
const UNROLL: usize = 4;

/// The most frames that are filtered side by side, at any vector width.
const GRANULE: usize = UNROLL * 32;

/// Frames computed beyond those asked for, for the spline's taps: one before, and two after.
const MARGIN: usize = 3;

// The last number of each is what its taps add up to, as integers: near the most that cannot
// overflow, and one at which their rounding does little harm.

/// Flat to 0.42 of the clip's rate, and 75 dB down from 0.58.
static DOUBLING: LazyLock<Prefilter> = LazyLock::new(|| Prefilter::design(1, 32, 0.25, 19_810.0));
/// At 96 kHz: flat to 18 kHz, and 75 dB down from 29.
static HALF_BAND: LazyLock<Prefilter> = LazyLock::new(|| Prefilter::design(0, 56, 0.245, 28_510.0));
/// At 192 kHz: flat to 18 kHz, and 75 dB down from 29.
static QUARTER_BAND: LazyLock<Prefilter> =
    LazyLock::new(|| Prefilter::design(0, MAX_TAPS, 0.122, 33_140.0));

/// A low-pass filter, with the inverse of the spline's droop folded in.
///
/// When it doubles, the taps give only the samples between frames. Each sample on a frame is then
/// whatever takes the spline through that frame's original.
#[derive(Debug)]
pub struct Prefilter {
    /// Each frame becomes `1 << shift` prefiltered samples.
    pub shift: u32,
    /// How many frames of input come before the first frame asked for: half of the taps.
    pub lead: usize,
    /// Pairs of taps: each as it weighs two samples for an even frame, and for the frame after.
    taps: Box<[[[i16; 2]; 2]]>,
    /// The sum of the taps.
    unit: f32,
    /// The most that an output can be, over the peak of the input.
    overshoot: f32,
}

/// Room to filter up to [`Self::FRAMES`] frames.
#[repr(align(64))]
pub struct Workspace {
    /// Starts [`Prefilter::lead`] frames before the first that is wanted.
    pub input: [i16; Self::FRAMES + MAX_TAPS + 2 * GRANULE],
    output: [i16; 2 * (Self::FRAMES + GRANULE)],
}

impl Workspace {
    pub const FRAMES: usize = 4 * GRANULE - MARGIN;

    pub fn new() -> Self {
        Self { input: [0; _], output: [0; _] }
    }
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
    fn design(shift: u32, length: usize, cutoff: f64, unit: f64) -> Self {
        let (factor, half) = (1_i32 << shift, length as i32 / 2);
        // The droop's inverse is a two-sided exponential; the sinc leaves it room to die away.
        let half_width = f64::from(half * factor - 3);
        let low_pass = |offset: i32| {
            let offset = f64::from(offset);
            let sinc = match offset {
                0.0 => 2.0 * cutoff,
                _ => (2.0 * PI * cutoff * offset).sin() / (PI * offset),
            };
            sinc * kaiser(offset / half_width)
        };
        let low_pass = Vec::from_iter((0..=half * factor + 16).map(low_pass));
        let weight = f64::from(NEIGHBOUR_WEIGHT);
        let pole = ((1.0 - 4.0 * weight).sqrt() - 1.0 + 2.0 * weight) / (2.0 * weight);
        let response = |offset: i32| -> f64 {
            let term = |lag: i32| low_pass[offset.abs_diff(lag) as usize] * pole.powi(lag.abs());
            (-16..=16).map(term).sum()
        };
        let exact =
            Vec::from_iter((1 - half..=half).map(|tap| response(factor - 1 - factor * tap)));
        let units = unit / exact.iter().sum::<f64>();
        let taps = Vec::from_iter(exact.iter().map(|tap| (tap * units).round() as i16));
        let unit: f32 = taps.iter().copied().map(f32::from).sum();
        let most: f32 = taps.iter().map(|tap| f32::from(tap.abs())).sum();
        assert!(most * 32_768.0 < i32::MAX as f32, "a sum could overflow");
        let padded = [&[0], &taps[..], &[0, 0]].concat();
        let pairs = padded.windows(3).step_by(2).map(|it| [[it[1], it[2]], [it[0], it[1]]]);
        let mut taps = Vec::from_iter(pairs);
        taps.pop_if(|last| *last == [[0; 2]; 2]);
        Self { shift, lead: length / 2, taps: taps.into(), unit, overshoot: most / unit }
    }

    /// Whether the spline, read on a frame, gives back that frame's original sample.
    pub fn is_reversible(&self) -> bool {
        self.shift > 0
    }

    /// Sound read within this many frames of a join depends on both sides of it.
    pub fn reach(&self) -> u32 {
        (self.lead + MARGIN) as u32
    }

    /// How much input bears on `frames` frames.
    pub fn support(&self, frames: usize) -> usize {
        frames + MARGIN + 2 * self.lead
    }

    /// How many prefiltered samples the spline needs to play `frames` frames.
    pub fn output_len(&self, frames: usize) -> usize {
        (frames << self.shift) + MARGIN
    }

    /// The amplitude of one unit of output that no input of this scale can overflow, even if its
    /// samples have been rounded afresh.
    pub fn safe_unit(&self, input: Scale) -> f32 {
        (1.001 * input.peak + input.original) * self.overshoot / f32::from(i16::MAX)
    }

    /// Filters `frames` frames of the workspace's input, and multiplies them by `gain`. In the
    /// result, the spline's taps for a position of `n` samples and a fraction are `n..n + 4`.
    ///
    /// Past its [support](Self::support), the input may hold anything.
    #[inline(always)]
    pub fn apply<'a, S: Simd>(
        &self,
        simd: S,
        space: &'a mut Workspace,
        frames: usize,
        gain: f32,
    ) -> &'a [i16] {
        let Workspace { input, output } = space;
        let (width, tile) = (S::i16s::LEN, UNROLL * S::i16s::LEN);
        let between = gain / self.unit;
        let on_frame = gain / (1.0 - 2.0 * NEIGHBOUR_WEIGHT);
        let neighbours = -NEIGHBOUR_WEIGHT * on_frame / self.unit;
        // A sample on a frame needs the one after it, so this goes from the end to the start.
        let mut later = S::f32s::splat(simd, 0.0);
        for start in (0..(frames + MARGIN).div_ceil(tile)).rev().map(|index| index * tile) {
            let sums = convolve(simd, &self.taps, &input[start..]);
            if !self.is_reversible() {
                let output = &mut output[start..][..tile];
                for (index, [even, odd]) in sums.into_iter().enumerate() {
                    let pairs =
                        pack::<S>(even.mul_add(between, ROUNDER), odd.mul_add(between, ROUNDER));
                    store::<S>(pairs, &mut output[index * width..]);
                }
                continue;
            }
            let originals = &input[start + self.lead..][..tile];
            let output = &mut output[2 * start..][..2 * tile];
            for index in 0..UNROLL {
                let [even, odd] = sums[index];
                let next_even = if index + 1 < UNROLL { sums[index + 1][0] } else { later };
                let originals: S::i32s =
                    S::i16s::from_slice(simd, &originals[index * width..][..width]).bitcast();
                let own_even = ((originals << 16) >> 16)
                    .to_float::<S::f32s>()
                    .mul_add(on_frame, (even + odd) * neighbours);
                let sides = odd + even.slide::<1>(next_even);
                let own_odd =
                    (originals >> 16).to_float::<S::f32s>().mul_add(on_frame, sides * neighbours);
                let (low, high) = pack::<S>(even.mul_add(between, ROUNDER), own_even + ROUNDER)
                    .interleave(pack::<S>(odd.mul_add(between, ROUNDER), own_odd + ROUNDER));
                store::<S>(low, &mut output[2 * index * width..]);
                store::<S>(high, &mut output[(2 * index + 1) * width..]);
            }
            later = sums[0][0];
        }
        &output[..self.output_len(frames)]
    }
}

/// The first few vectors of the filter's output: each as its even frames, and its odd ones.
#[inline(always)]
fn convolve<S: Simd>(simd: S, taps: &[[[i16; 2]; 2]], input: &[i16]) -> [[S::f32s; 2]; UNROLL] {
    let width = S::i16s::LEN;
    let mut sums = [[S::i32s::splat(simd, 0); 2]; UNROLL];
    for (&[even, odd], window) in taps.iter().zip(input.windows(UNROLL * width).step_by(2)) {
        let (even, odd) = (pair(simd, even), pair(simd, odd));

        for (index, sums) in sums.iter_mut().enumerate() {
            let samples = S::i16s::from_slice(simd, &window[index * width..][..width]);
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

/// Two 16-bit samples in each lane, from floats that have had [`ROUNDER`] added.
#[inline(always)]
fn pack<S: Simd>(first: S::f32s, second: S::f32s) -> S::u32s {
    (first.to_bits() & 0xFFFF) | (second.to_bits() << 16)
}

#[inline(always)]
fn store<S: Simd>(pairs: S::u32s, out: &mut [i16]) {
    pairs.bitcast::<S::i16s>().store_slice(&mut out[..S::i16s::LEN]);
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
