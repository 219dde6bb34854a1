//! Turns sound that lies along time into sound with a voice in each lane.

use fearless_simd::{f32x4, prelude::*};

use super::MAX_LANES;
use super::ramp::Signal;
use crate::source::Row;

/// Puts at least `frames` frames of each of `rows` in its lane of `signal`.
///
/// It goes four by four at every width, since shuffles that cross 128 bits cost more than they
/// save.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, rows: &[Row; MAX_LANES], frames: usize, signal: &mut Signal<S>) {
    for (index, out) in
        signal.as_chunks_mut::<4>().0.iter_mut().take(frames.div_ceil(4)).enumerate()
    {
        for lane in (0..S::f32s::LEN).step_by(4) {
            let row = |row: usize| f32x4::from_slice(simd, &rows[lane + row].0[4 * index..][..4]);
            let frames = transpose_four([row(0), row(1), row(2), row(3)]);
            for (out, frame) in out.iter_mut().zip(frames) {
                frame.store_slice(&mut out.as_mut_slice()[lane..][..4]);
            }
        }
    }
}

/// Turns rows into columns.
#[inline(always)]
pub fn transpose_four<S: Simd>(rows: [f32x4<S>; 4]) -> [f32x4<S>; 4] {
    let (early_even, late_even) = rows[0].interleave(rows[2]);
    let (early_odd, late_odd) = rows[1].interleave(rows[3]);
    let (first, second) = early_even.interleave(early_odd);
    let (third, fourth) = late_even.interleave(late_odd);
    [first, second, third, fourth]
}
