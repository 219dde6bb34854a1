//! Turns sound that lies along time into sound with a voice in each lane.

use fearless_simd::prelude::*;

use super::MAX_LANES;
use super::ramp::Signal;
use crate::source::Row;

/// Puts at least `frames` frames of each of `rows` in its lane of `signal`.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, rows: &[Row; MAX_LANES], frames: usize, signal: &mut Signal<S>) {
    let width = S::f32s::LEN;
    for (index, out) in signal
        .chunks_exact_mut(width)
        .take(frames.div_ceil(width))
        .enumerate()
    {
        let mut square = [S::f32s::splat(simd, 0.0); MAX_LANES];
        for lane in 0..width {
            square[lane] = S::f32s::from_slice(simd, &rows[lane].0[index * width..][..width]);
        }
        // A perfect shuffle moves one bit of the row's number into the column's.
        for _ in 0..width.ilog2() {
            let before = square;
            for row in 0..width / 2 {
                (square[2 * row], square[2 * row + 1]) =
                    before[row].interleave(before[row + width / 2]);
            }
        }
        out.copy_from_slice(&square[..width]);
    }
}
