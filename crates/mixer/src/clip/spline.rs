//! The four-tap curve that joins a clip's prefiltered samples: the resampler's inner loop.
//!
//! It is the cubic B-spline plus 1/32 of its own second derivative, which moves a zero of its
//! response onto the nearest image. On twice-oversampled sound, images are 80 dB down at 0.23 of
//! the clip's rate and 58 dB down at 0.4.

use fearless_simd::prelude::*;

use super::FRACTION_BITS;
use super::simd_i16::{fours, high_product, packed, pair, reverse_fours};

/// The weight of a tap is a cubic in the distance from the midpoint of the middle taps. Each row is
/// one coefficient, lowest power first, for each tap. The last two mirror the first two.
const WEIGHTS: [[i16; 4]; 4] = [
    [1_195, 15_189, 15_189, 1_195],
    [-5_120, -17_408, -17_408, -5_120],
    [8_192, -8_192, -8_192, 8_192],
    [-5_461, 16_384, 16_384, -5_461],
];

/// What the four weights add up to.
const UNIT: f32 = 32_768.0;

/// The weight of each neighbour when the curve is read exactly on a sample: 1/6 + 1/32.
pub const NEIGHBOUR_WEIGHT: f32 = 6_486.0 / UNIT;

/// [`read`] may write up to this many samples too many.
pub const OVERRUN: usize = 16;

/// Fills `out` with the curve at each frame of doubled `samples`, multiplied by `gain` and passed
/// through `store`. That undoes the doubling.
#[inline(always)]
pub fn read_on_frames<S: Simd, T>(
    simd: S,
    samples: &[i16],
    gain: f32,
    out: &mut [T],
    store: impl Fn(f32) -> T,
) {
    const SIDE: i16 = (NEIGHBOUR_WEIGHT * UNIT) as i16;
    const MIDDLE: i16 = (UNIT as i32 - 2 * SIDE as i32) as i16;
    let (width, gain) = (S::f32s::LEN, gain / UNIT);
    let done = out.len() / width * width;
    let (vectors, rest) = out.split_at_mut(done);
    // Each frame is two samples: the one before its own, and its own.
    let windows = samples.windows(2 * width + 2).step_by(2 * width);
    for (out, window) in vectors.chunks_exact_mut(width).zip(windows) {
        let taps = |first: usize| S::i16s::from_slice(simd, &window[first..][..2 * width]);
        let sums = taps(0).pairwise_dot_product(pair(simd, [SIDE, MIDDLE]))
            + taps(2).pairwise_dot_product(pair(simd, [SIDE, 0]));
        let curve = sums.to_float::<S::f32s>() * gain;
        for (lane, out) in out.iter_mut().enumerate() {
            *out = store(curve[lane]);
        }
    }
    for (out, taps) in rest.iter_mut().zip(samples[2 * done..].windows(3).step_by(2)) {
        let weighed = |tap: usize, weight: i16| i32::from(taps[tap]) * i32::from(weight);
        *out = store((weighed(0, SIDE) + weighed(1, MIDDLE) + weighed(2, SIDE)) as f32 * gain);
    }
}

/// Evenly spaced places on the curve through `samples`. At the place `n` and a fraction, the taps
/// are `n..n + 4`.
#[derive(Clone, Copy)]
pub struct Stride<'a> {
    pub samples: &'a [i16],
    /// The first place, with [`FRACTION_BITS`] of fraction.
    pub position: u64,
    pub step: u64,
    /// Multiplies the result.
    pub gain: f32,
    pub prefetch: Prefetch,
}

/// Writes the curve at `frames` places to `out`, and junk up to the end of the last vector.
#[inline(always)]
pub fn read<S: Simd>(simd: S, stride: Stride, frames: usize, out: &mut [f32]) {
    let Stride { samples, position, step, .. } = stride;
    let out = &mut out[..frames.next_multiple_of(S::f32s::LEN)];
    let Some(last) = samples.len().checked_sub(4) else {
        return;
    };
    let end = position.saturating_add(step.saturating_mul(out.len() as u64));
    let has_room = |samples: usize| (end >> FRACTION_BITS) + samples as u64 <= last as u64;
    if can_permute::<S>(step) && has_room(2 * S::i16s::LEN) {
        permute(simd, stride, out);
    } else if has_room(0) && end < u64::MAX {
        // Checking each load makes the whole mixer a tenth slower.
        #[expect(unsafe_code)]
        // SAFETY: `gather` asks for one place for each element of `out`, and they run from
        // `position` to short of `end` with no overflow. So `first <= last`, and the four samples
        // from there are within `samples`.
        gather(simd, stride, out, |first| unsafe {
            samples.as_ptr().add(first).cast::<[i16; 4]>().read()
        });
    } else {
        gather(simd, stride, out, |first| {
            samples[first.min(last)..].first_chunk().copied().unwrap_or_default()
        });
    }
}

/// Prefetches samples that are soon to be read. With thousands of voices none of them is in the
/// cache, so each voice's are fetched bit by bit while the voice before it is resampled.
#[derive(Clone, Copy)]
pub struct Prefetch {
    address: *const i16,
    /// The samples for each output frame, with [`FRACTION_BITS`] of fraction.
    step: u64,
}

impl Prefetch {
    pub const NOTHING: Self = Self { address: [0].as_ptr(), step: 0 };

    pub fn new(samples: &[i16], position: u64, step: u64) -> Self {
        Self { address: samples.as_ptr().wrapping_add((position >> FRACTION_BITS) as usize), step }
    }

    /// Asks for all that `frames` frames need, where there is no long loop to spread that over.
    #[inline(always)]
    pub fn fetch_all(mut self, frames: usize) {
        /// At the recorded speed, this many frames of prefiltered samples fill a cache line.
        const LINE: usize = 16;
        (0..frames.div_ceil(LINE)).for_each(|_| self.fetch(LINE));
    }

    /// Asks for what the next `frames` frames need. Stable Rust can prefetch only on x86.
    #[inline(always)]
    fn fetch(&mut self, frames: usize) {
        #[cfg(target_arch = "x86_64")]
        #[expect(unsafe_code)]
        // SAFETY: every x86-64 processor has SSE, and a prefetch of any address is harmless.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(self.address.cast());
        }
        let samples = ((self.step * frames as u64) >> FRACTION_BITS) + 1;
        self.address = self.address.wrapping_add(samples as usize);
    }
}

/// Whether the taps of a vector of places lie within two vectors of samples, and one instruction
/// can pick them out. Only AVX-512 has that.
#[inline(always)]
fn can_permute<S: Simd>(step: u64) -> bool {
    let widest = (2 * S::i16s::LEN as u64 - 4) << FRACTION_BITS;
    S::i16s::LEN == 32 && step < widest / (S::f32s::LEN as u64 - 1)
}

/// Takes the taps of a whole vector of places from two loads. It gives what [`gather`] does, in half
/// the time.
#[inline(always)]
fn permute<S: Simd>(simd: S, stride: Stride, out: &mut [f32]) {
    /// Moves each of a lane's four byte indices on by a sample.
    const SAMPLE: u32 = 0x0202_0202;
    let Stride { samples, step, .. } = stride;
    // Each lane's place relative to the first, in whole samples and a fraction.
    let wholes = S::u32s::from_fn(simd, |lane| ((lane as u64 * step) >> FRACTION_BITS) as u32);
    let fractions = S::u32s::from_fn(simd, |lane| lane as u32) * step as u32;
    let indices = |bytes: u64| wholes * SAMPLE + S::u64s::splat(simd, bytes).bitcast::<S::u32s>();
    let (own, mirrored) = (indices(0x0706_0504_0302_0100), indices(0x0100_0302_0504_0706));
    evaluate(
        simd,
        stride,
        out,
        #[inline(always)]
        |position| {
            let width = S::i16s::LEN;
            let near = &samples[(position >> FRACTION_BITS) as usize..][..2 * width];
            let low = S::i16s::from_slice(simd, &near[..width]);
            let high = S::i16s::from_slice(simd, &near[width..]);
            let carries = (fractions + position as u32).simd_lt(fractions);
            let own: S::u8s = carries.select(own + SAMPLE, own).bitcast();
            let mirrored: S::u8s = carries.select(mirrored + SAMPLE, mirrored).bitcast();
            [low.concat_swizzle_dyn(high, own), low.concat_swizzle_dyn(high, mirrored)]
        },
    );
}

/// Each place's taps are one 64-bit load, which costs the same at any pitch, and less than a
/// hardware gather.
#[inline(always)]
fn gather<S: Simd>(simd: S, stride: Stride, out: &mut [f32], taps_at: impl Fn(usize) -> [i16; 4]) {
    let (step, is_even) = (stride.step, S::mask32s::from_bitmask(simd, 0x5555));
    evaluate(
        simd,
        stride,
        out,
        #[inline(always)]
        |position| {
            // The taps of the even lanes, and those of the odd ones.
            let mut quads = [S::u64s::splat(simd, 0); 2];
            for lane in 0..S::f32s::LEN {
                let place = position + lane as u64 * step;
                quads[lane % 2][lane / 2] = packed(taps_at((place >> FRACTION_BITS) as usize));
            }
            let (even, odd): (S::u32s, S::u32s) = (quads[0].bitcast(), quads[1].bitcast());
            let mirrored = reverse_fours::<S>(simd, is_even.select(odd, even).bitcast());
            [is_even.select(even, odd).bitcast(), mirrored]
        },
    );
}

/// `taps` gives two taps of each lane's place, from the place of the first lane, and then their
/// mirror images: taps 0, 1 and then 3, 2 in even lanes, and taps 2, 3 and then 1, 0 in odd ones.
#[inline(always)]
fn evaluate<S: Simd>(simd: S, stride: Stride, out: &mut [f32], taps: impl Fn(u64) -> [S::i16s; 2]) {
    let width = S::f32s::LEN;
    let Stride { mut position, step, gain, mut prefetch, .. } = stride;
    // Read as signed, a fraction with its top bit flipped is the distance from the midpoint.
    let places = S::u32s::from_fn(simd, |lane| lane as u32) * step as u32;
    let mut fraction = places + (position as u32 ^ 1 << 31);

    for out in out.chunks_exact_mut(width) {
        let [own, mirrored] = taps(position);
        position += width as u64 * step;
        prefetch.fetch(width);
        let [symmetric, opposite] = weights::<S>(simd, fraction);
        let curve = own.pairwise_dot_product(symmetric + opposite)
            + mirrored.pairwise_dot_product(symmetric - opposite);
        (curve.to_float::<S::f32s>() * (gain / UNIT)).store_slice(out);
        fraction += (step as u32).wrapping_mul(width as u32);
    }
}

/// The even and the odd powers of the weights of each lane's two taps, at a distance from the
/// midpoint in units of 2^-32.
///
/// They are worked out in 16 bits. The four weights always add up to exactly [`UNIT`], so their
/// rounding adds noise only to treble, at about -90 dB.
#[inline(always)]
fn weights<S: Simd>(simd: S, distance: S::u32s) -> [S::i16s; 2] {
    let distance: S::i16s = ((distance >> 16) | (distance & 0xFFFF_0000)).bitcast();
    let [constant, linear, quadratic, cubic] = WEIGHTS;
    let square = high_product::<S>(simd, distance, distance);
    // With the last bits of the square cleared, this product is exact.
    let even = high_product::<S>(simd, square & !7, fours(simd, quadratic)) + fours(simd, constant);
    let slope = high_product::<S>(simd, square, fours(simd, cubic)) + fours(simd, linear);
    // The sign comes last, so that a place is rounded alike in whichever lane it falls.
    [even, high_product::<S>(simd, slope, distance) * fours(simd, [1, 1, -1, -1])]
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::Vectors;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), ..Config::default() })]

        #[test]
        fn each_simd_level_reads_the_same_curve(
            samples in prop::collection::vec(any::<i16>(), 330..450),
            position in 0_u64..4 << FRACTION_BITS,
            step in 1_u64..5 << FRACTION_BITS,
        ) {
            let prefetch = Prefetch::NOTHING;
            let stride = Stride { samples: &samples, position, step, gain: 1.0, prefetch };
            let mut curves = [[0.0; 64]; 3];
            let levels = [Vectors::Widest, Vectors::Avx2, Vectors::Baseline];
            for (vectors, curve) in levels.into_iter().zip(&mut curves) {
                dispatch!(vectors.level(), simd => read(simd, stride, 64, curve));
            }
            prop_assert!(curves[0] == curves[2] && curves[1] == curves[2]);
        }
    }
}
