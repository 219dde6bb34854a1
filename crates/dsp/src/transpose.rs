//! Moves signals between lying along time and lying one in each SIMD lane.

use fearless_simd::{f32x4, prelude::*};

/// Transposes a 4 × 4 matrix.
#[inline(always)]
pub fn transpose_four<S: Simd>(rows: [f32x4<S>; 4]) -> [f32x4<S>; 4] {
    let (early_even, late_even) = rows[0].interleave(rows[2]);
    let (early_odd, late_odd) = rows[1].interleave(rows[3]);
    let (first, second) = early_even.interleave(early_odd);
    let (third, fourth) = late_even.interleave(late_odd);
    [first, second, third, fourth]
}
