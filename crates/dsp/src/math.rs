//! Functions of eight numbers at once.

use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};

/// The sine of an angle from -0.5 to 0.5 turns, within 0.00001.
#[inline(always)]
pub fn sine<S: Simd>(turns: f32x8<S>) -> f32x8<S> {
    turns * polynomial(turns * turns, [6.283_056, -41.331_215, 81.366_8, -74.477_9, 32.781_18])
}

/// Two to a power from -126 to 127, within three parts in a million.
#[inline(always)]
pub fn exp2<S: Simd>(power: f32x8<S>) -> f32x8<S> {
    use std::f32::consts::LN_2;
    let whole = power.round_ties_even();
    let series = [1.0, LN_2, 0.240_223_5, 0.055_504_11, 0.009_666_4, 0.001_338_1];
    let exponent: f32x8<S> = ((whole.to_int::<i32x8<S>>() + 127) << 23).bitcast();
    polynomial(power - whole, series) * exponent
}

/// A doubling of amplitude, in decibels.
pub const DECIBELS_PER_OCTAVE: f32 = 6.020_6;

/// The logarithm to base two of a positive, normal number, within 0.00002.
#[inline(always)]
pub fn log2<S: Simd>(x: f32x8<S>) -> f32x8<S> {
    let bits: i32x8<S> = x.bitcast();
    let mantissa: f32x8<S> = (bits & 0x007f_ffff | 0x3f80_0000).bitcast();
    // The series of the inverse hyperbolic tangent.
    let t = (mantissa - 1.0) / (mantissa + 1.0);
    let series = polynomial(t * t, [2.885_39, 0.961_796_7, 0.577_078, 0.45]);
    t.mul_add(series, ((bits >> 23) - 127).to_float::<f32x8<S>>())
}

/// `coefficients` start with the lowest power.
#[inline(always)]
fn polynomial<S: Simd, const N: usize>(x: f32x8<S>, coefficients: [f32; N]) -> f32x8<S> {
    let mut sum = f32x8::splat(x.simd, coefficients[N - 1]);
    for &coefficient in coefficients[..N - 1].iter().rev() {
        sum = sum.mul_add(x, coefficient);
    }
    sum
}

/// Clamped to the range from 0 to 1.
#[inline(always)]
pub fn unit<S: Simd>(x: f32x8<S>) -> f32x8<S> {
    x.max(0.0).min(1.0)
}

/// From 0 to 1 as `x` goes from 0 to 1, with no corner at either end.
#[inline(always)]
pub fn ease<S: Simd>(x: f32x8<S>) -> f32x8<S> {
    let x = unit(x);
    x * x * x.mul_add(-2.0, 3.0)
}

/// A phase, in which 2³² is a turn, as turns from -0.5 to 0.5.
#[inline(always)]
pub fn turns<S: Simd>(phase: u32x8<S>) -> f32x8<S> {
    phase.bitcast::<i32x8<S>>().to_float::<f32x8<S>>() * (1.0 / TURN)
}

/// One turn of a phase.
pub const TURN: f32 = (1_u64 << 32) as f32;

/// An even spread from -0.5 to 0.5, in which neighbouring counts have nothing in common.
#[inline(always)]
pub fn random<S: Simd>(count: u32x8<S>) -> f32x8<S> {
    let mixed = count * 0x9E37_79B1;
    let mixed = (mixed ^ (mixed >> 16)) * 0x85EB_CA6B;
    turns((mixed ^ (mixed >> 13)) * 0xC2B2_AE35)
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn the_sine_the_power_and_the_logarithm_are_as_close_as_they_say() {
        dispatch!(Level::new(), simd => for step in -500..=500 {
            let x = step as f32 / 1_000.0;
            let exact = (f64::from(x) * std::f64::consts::TAU).sin() as f32;
            assert!((sine(f32x8::splat(simd, x))[0] - exact).abs() < 1e-5, "{x}");
            let power = 41.0 * x;
            assert!((exp2(f32x8::splat(simd, power))[0] / power.exp2() - 1.0).abs() < 3e-6, "{x}");
            assert!((log2(f32x8::splat(simd, power.exp2()))[0] - power).abs() < 2e-5, "{x}");
        });
    }
}
