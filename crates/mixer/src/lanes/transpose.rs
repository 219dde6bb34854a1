//! Turns sound that lies along time into sound with a voice in each lane.

use fearless_simd::{f32x4, prelude::*};
use roomtone_dsp::ramp::Signal;
use roomtone_dsp::transpose_four;

use super::MAX_LANES;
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

/// As [`transpose`], for the first four rows alone. The other lanes become zero.
#[inline(always)]
pub fn transpose_first_four<S: Simd>(
    simd: S,
    rows: &[Row; MAX_LANES],
    frames: usize,
    signal: &mut Signal<S>,
) {
    for (index, out) in
        signal.as_chunks_mut::<4>().0.iter_mut().take(frames.div_ceil(4)).enumerate()
    {
        let row = |row: usize| f32x4::from_slice(simd, &rows[row].0[4 * index..][..4]);
        for (out, frame) in out.iter_mut().zip(transpose_four([row(0), row(1), row(2), row(3)])) {
            *out = S::f32s::splat(simd, 0.0);
            frame.store_slice(&mut out.as_mut_slice()[..4]);
        }
    }
}

/// The reverse of [`transpose`].
#[inline(always)]
pub fn untranspose<S: Simd>(
    simd: S,
    signal: &Signal<S>,
    frames: usize,
    rows: &mut [Row; MAX_LANES],
) {
    for (index, four) in signal.as_chunks::<4>().0.iter().take(frames.div_ceil(4)).enumerate() {
        for lane in (0..S::f32s::LEN).step_by(4) {
            let frame =
                |frame: usize| f32x4::from_slice(simd, &four[frame].as_slice()[lane..][..4]);
            let parts = transpose_four([frame(0), frame(1), frame(2), frame(3)]);
            for (row, part) in rows[lane..].iter_mut().zip(parts) {
                part.store_slice(&mut row.0[4 * index..][..4]);
            }
        }
    }
}
