//! Real spherical harmonics up to the third order.

use std::ops::{Mul, Sub};

/// The number of channels in a third-order ambisonic field.
pub const HARMONICS: usize = 16;

/// What each harmonic is multiplied by when left and right are swapped.
#[rustfmt::skip]
pub const MIRROR_SIGNS: [f32; HARMONICS] = [
                      1.0,
                -1.0, 1.0, 1.0,
          -1.0, -1.0, 1.0, 1.0, 1.0,
    -1.0, -1.0, -1.0, 1.0, 1.0, 1.0, 1.0,
];

/// The gain of each ambisonic channel for a sound from the unit vector `[x, y, z]`: x ahead, y left
/// and z up.
///
/// Channels are in ACN order with N3D scaling, so each has a mean square of 1 over the sphere.
/// `T` is `f32`, or a vector with one direction in each lane; `one` is its 1.
///
/// Every channel but the first is a homogeneous polynomial. So a shorter vector scales each order
/// by a power of its length, which widens the sound smoothly, and the zero vector gives
/// `[1, 0, 0, ...]`, a sound from no direction.
#[inline(always)]
pub fn harmonics<T>(one: T, [x, y, z]: [T; 3]) -> [T; HARMONICS]
where
    T: Copy + Sub<Output = T> + Mul<Output = T> + Mul<f32, Output = T>,
{
    const ROOT_3: f32 = 1.732_050_8;
    const ROOT_5: f32 = 2.236_068;
    const ROOT_7: f32 = 2.645_751_2;
    const ROOT_15: f32 = 3.872_983_5;
    const ROOT_105: f32 = 10.246_951;
    const ROOT_21_EIGHTHS: f32 = 1.620_185_1;
    const ROOT_35_EIGHTHS: f32 = 2.091_65;

    let (xx, yy, zz) = (x * x, y * y, z * z);
    let sine_2 = x * y;
    let cosine_2 = xx - yy;
    let tilt = (zz * 4.0 - xx - yy) * ROOT_21_EIGHTHS;
    [
        one,
        y * ROOT_3,
        z * ROOT_3,
        x * ROOT_3,
        sine_2 * ROOT_15,
        y * z * ROOT_15,
        (zz * 2.0 - xx - yy) * (ROOT_5 / 2.0),
        x * z * ROOT_15,
        cosine_2 * (ROOT_15 / 2.0),
        y * (xx * 3.0 - yy) * ROOT_35_EIGHTHS,
        z * sine_2 * ROOT_105,
        y * tilt,
        z * (zz * (2.0 / 3.0) - xx - yy) * (ROOT_7 * 1.5),
        x * tilt,
        z * cosine_2 * (ROOT_105 / 2.0),
        x * (xx - yy * 3.0) * ROOT_35_EIGHTHS,
    ]
}
