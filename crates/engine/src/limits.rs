//! The ranges that a game's numbers are clamped to.
//!
//! All of them pass through here on the way in, so the code behind can trust them. A finite number
//! is clamped. NaN or infinity is not a request at all, and leaves the setting as it was.

use std::ops::RangeInclusive;

use glam::Vec3;
use roomtone_mixer::Filter;

/// Up to +60 dB.
pub const GAIN: RangeInclusive<f32> = 0.0..=1_000.0;
/// Ten octaves down, to six up.
pub const PITCH: RangeInclusive<f32> = 1.0 / 1_024.0..=64.0;
pub const BUS_SPEED: RangeInclusive<f32> = 1.0 / 64.0..=8.0;
pub const UNIT: RangeInclusive<f32> = 0.0..=1.0;
/// Scales, distances and speeds. With [`COORDINATE`], no square of a product overflows.
pub const POSITIVE: RangeInclusive<f32> = 1e-6..=1e6;
pub const FACTOR: RangeInclusive<f32> = 0.0..=1e6;

pub const COORDINATE: f32 = 1e12;

/// `value` clamped to `range`, unless it is not finite.
pub fn clamped(value: f32, range: RangeInclusive<f32>) -> Option<f32> {
    value.is_finite().then(|| value.clamp(*range.start(), *range.end()))
}

/// A linear gain. One under -180 dB is zero, which keeps its products clear of denormals.
pub fn gain(value: f32) -> Option<f32> {
    clamped(value, GAIN).map(|gain| if gain < 1e-9 { 0.0 } else { gain })
}

pub fn vector(vector: impl Into<mint::Vector3<f32>>) -> Option<Vec3> {
    let vector = Vec3::from_array(vector.into().into());
    vector.is_finite().then(|| vector.clamp(Vec3::splat(-COORDINATE), Vec3::splat(COORDINATE)))
}

/// With no usable position, a sound is better far away than in the player's ear.
pub fn position(position: impl Into<mint::Vector3<f32>>) -> Vec3 {
    vector(position).unwrap_or(Vec3::splat(COORDINATE))
}

pub fn filter(filter: Filter) -> Option<Filter> {
    Some(Filter {
        gain: gain(filter.gain)?,
        high: clamped(filter.high, UNIT)?,
        low: clamped(filter.low, UNIT)?,
    })
}

/// Stores `value` if it is usable, and says whether that changed anything.
pub fn set<T: PartialEq>(setting: &mut T, value: Option<T>) -> bool {
    match value {
        Some(value) if value != *setting => {
            *setting = value;
            true
        }
        _ => false,
    }
}
