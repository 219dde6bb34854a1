//! The four-tap curve that joins a clip's prefiltered samples: the resampler's inner loop.
//!
//! It is the cubic B-spline plus 1/32 of its own second derivative, which moves a zero of its
//! response onto the nearest image. On twice-oversampled sound, images are 80 dB down at 0.23 of
//! the clip's rate and 58 dB down at 0.4.

use fearless_simd::prelude::*;

use super::FRACTION_BITS;

/// The curve as a cubic in the distance from the midpoint of its middle taps. Each row is one
/// coefficient, lowest power first, as a weight for each tap, in units of 1 / [`UNIT`].
const WEIGHTS: [[i16; 4]; 4] =
    [[7, 89, 89, 7], [-30, -102, 102, 30], [48, -48, -48, 48], [-32, 96, -96, 32]];
const UNIT: f32 = 192.0;

/// The weight of each neighbour when the curve is read exactly on a sample.
pub const NEIGHBOUR_WEIGHT: f32 = 1.0 / 6.0 + 1.0 / 32.0;

/// [`read`] may write up to this many samples too many.
pub const OVERRUN: usize = 16;

/// The curve exactly on the middle one of three samples.
pub fn on_sample([before, sample, after]: [f32; 3]) -> f32 {
    sample + (before + after - 2.0 * sample) * NEIGHBOUR_WEIGHT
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
    if end >> FRACTION_BITS <= last as u64 && end < u64::MAX {
        // Checking each load makes the whole mixer a tenth slower.
        #[expect(unsafe_code)]
        // SAFETY: `evaluate` asks for one place for each element of `out`, and they run from
        // `position` to short of `end` with no overflow. So `first <= last`, and the four samples
        // from there are within `samples`.
        evaluate(simd, stride, out, |first| unsafe {
            samples.as_ptr().add(first).cast::<[i16; 4]>().read()
        });
    } else {
        evaluate(simd, stride, out, |first| {
            samples[first.min(last)..].first_chunk().copied().unwrap_or_default()
        });
    }
}

/// Asks for the start of what [`read`] will need. Rust has no stable way to on other processors.
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code)]
#[inline(always)]
pub fn prefetch(stride: Stride) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    /// In samples.
    const CACHE_LINE: usize = 32;
    /// The processor follows on by itself from this many, and asking for more measured slower.
    const LINES: usize = 3;
    let first = (stride.position >> FRACTION_BITS) as usize;
    for line in 0..LINES {
        let address = stride.samples.as_ptr().wrapping_add(first + line * CACHE_LINE);
        // SAFETY: every x86-64 processor has SSE, and a prefetch of any address is harmless.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) };
    }
}

/// Each place's taps are one 64-bit load, which costs the same at any pitch, and less than a
/// hardware gather.
#[inline(always)]
fn evaluate<S: Simd>(
    simd: S,
    stride: Stride,
    out: &mut [f32],
    taps_at: impl Fn(usize) -> [i16; 4],
) {
    let width = S::f32s::LEN;
    let Stride { mut position, step, gain, .. } = stride;
    // Read as signed, a fraction with its top bit flipped is the distance from the midpoint.
    let places = S::u32s::from_fn(simd, |lane| lane as u32) * step as u32;
    let mut fraction = places + (position as u32 ^ 1 << 31);
    let pair = |low: i16, high: i16| {
        S::i32s::splat(simd, i32::from(high) << 16 | i32::from(low as u16)).bitcast::<S::i16s>()
    };

    for out in out.chunks_exact_mut(width) {
        // The taps of the even lanes, and those of the odd ones.
        let mut quads = [S::u64s::splat(simd, 0); 2];
        for lane in 0..width {
            let place = position + lane as u64 * step;
            let [a, b, c, d] =
                taps_at((place >> FRACTION_BITS) as usize).map(|tap| u64::from(tap as u16));
            quads[lane % 2][lane / 2] = a | b << 16 | c << 32 | d << 48;
        }
        position += width as u64 * step;
        // Each lane's first two taps, and its last two.
        let [even, odd] = quads;
        let front: S::i16s = ((even & 0xFFFF_FFFF) | (odd << 32)).bitcast();
        let back: S::i16s = ((even >> 32) | (odd & 0xFFFF_FFFF_0000_0000)).bitcast();
        let coefficient = |power: usize| -> S::f32s {
            let [a, b, c, d] = WEIGHTS[power];
            (front.pairwise_dot_product(pair(a, b)) + back.pairwise_dot_product(pair(c, d)))
                .to_float()
        };
        let distance =
            fraction.bitcast::<S::i32s>().to_float::<S::f32s>() * (0.5 / (1_u32 << 31) as f32);
        let curve =
            coefficient(3).mul_add(distance, coefficient(2)).mul_add(distance, coefficient(1));
        (curve.mul_add(distance, coefficient(0)) * (gain * UNIT.recip())).store_slice(out);
        fraction += (step as u32).wrapping_mul(width as u32);
    }
}
