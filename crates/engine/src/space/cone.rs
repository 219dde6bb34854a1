//! Sounds that are louder in front than behind.

use roomtone_mixer::Filter;

use crate::limits::{self, UNIT};

/// How a sound changes away from the direction that it faces.
///
/// It is unchanged within the inner cone, has the outer gains beyond the outer cone, and moves
/// evenly with the angle between the two. Angles are the whole width of a cone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    /// From 0 to 360.
    pub inner_degrees: f32,
    /// From 0 to 360.
    pub outer_degrees: f32,
    /// The linear gain outside, from 0 to 1.
    pub outer_gain: f32,
    /// The further gain at 5 kHz outside, from 0 to 1.
    pub outer_high: f32,
}

impl Cone {
    /// The same in all directions.
    pub const NONE: Self =
        Self { inner_degrees: 360.0, outer_degrees: 360.0, outer_gain: 1.0, outer_high: 1.0 };

    pub(crate) fn clamped(self) -> Option<Self> {
        Some(Self {
            inner_degrees: limits::clamped(self.inner_degrees, 0.0..=360.0)?,
            outer_degrees: limits::clamped(self.outer_degrees, 0.0..=360.0)?,
            outer_gain: limits::clamped(self.outer_gain, UNIT)?,
            outer_high: limits::clamped(self.outer_high, UNIT)?,
        })
    }

    /// The share of an omnidirectional source's power that it radiates, near enough.
    pub(crate) fn radiated(&self) -> f32 {
        let half_angle = self.inner_degrees.midpoint(self.outer_degrees).to_radians() / 2.0;
        let inside = if self.inner_degrees < 360.0 { (1.0 - half_angle.cos()) / 2.0 } else { 1.0 };
        inside + (1.0 - inside) * self.outer_gain.powi(2)
    }

    /// What a listener hears, given the cosine of its angle from the cone's axis.
    pub(crate) fn filter(&self, cosine: f32) -> Filter {
        let degrees = 2.0 * cosine.clamp(-1.0, 1.0).acos().to_degrees();
        let outside = if degrees > self.outer_degrees && self.inner_degrees < 360.0 {
            1.0
        } else if degrees <= self.inner_degrees {
            0.0
        } else {
            (degrees - self.inner_degrees) / (self.outer_degrees - self.inner_degrees)
        };
        let toward = |outer: f32| 1.0 + (outer - 1.0) * outside;
        Filter { gain: toward(self.outer_gain), high: toward(self.outer_high), low: 1.0 }
    }
}

impl Default for Cone {
    fn default() -> Self {
        Self::NONE
    }
}
