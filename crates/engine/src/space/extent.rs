//! The size of a source, and how wide that makes it sound.

use glam::{Quat, Vec3};
use mint::{Quaternion, Vector3};

use crate::limits::{self, COORDINATE};

/// A line or a box counts as at least this many metres off, so that it surrounds a listener who
/// steps into it by degrees.
const SOFTNESS: f32 = 0.3;

/// The size of a source, round its position and in the game's units.
///
/// A source with size widens as it comes near, and surrounds a listener who is inside it. A line or
/// a box also fades with distance from its nearest point, and is occluded from there.
///
/// ```
/// use roomtone::{Extent, Play};
///
/// let fire = Play::at([3.0, 0.0, 0.0]).extent(Extent::sphere(0.8));
/// let river = Play::at([0.0, 0.0, -20.0]).extent(Extent::line([400.0, 0.0, 0.0]).with_radius(4.0));
/// let crowd = Play::at([0.0, 0.0, 30.0]).extent(Extent::cuboid([40.0, 2.0, 15.0]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "spread", alias = "volumetric")]
pub struct Extent {
    /// Half of its size along each of its own axes.
    half: Vec3,
    radius: f32,
    /// A quaternion that turns those axes into the game's.
    rotation: [f32; 4],
}

impl Default for Extent {
    fn default() -> Self {
        Self::POINT
    }
}

impl Extent {
    /// No size, which is the default.
    pub const POINT: Self = Self { half: Vec3::ZERO, radius: 0.0, rotation: [0.0, 0.0, 0.0, 1.0] };

    /// A sphere. It fades with distance from its centre, as a point does.
    pub fn sphere(radius: f32) -> Self {
        Self::POINT.with_radius(radius)
    }

    /// A line, such as a river or a road. `span` leads from one end to the other.
    pub fn line(span: impl Into<Vector3<f32>>) -> Self {
        let (direction, length) = limits::vector(span).unwrap_or_default().normalize_and_length();
        Self::cuboid([length, 0.0, 0.0])
            .rotated(Quat::from_rotation_arc(Vec3::X, direction).to_array())
    }

    /// A box of some size along each of the game's axes, such as a crowd or a lake.
    pub fn cuboid(size: impl Into<Vector3<f32>>) -> Self {
        Self { half: limits::vector(size).unwrap_or_default().abs() / 2.0, ..Self::POINT }
    }

    /// The same, widened by a radius all round.
    #[must_use]
    pub fn with_radius(self, radius: f32) -> Self {
        Self { radius: limits::clamped(radius, 0.0..=COORDINATE).unwrap_or(self.radius), ..self }
    }

    /// The same, turned by a quaternion. As an array, that is x, y, z and w.
    #[must_use]
    pub fn rotated(self, rotation: impl Into<Quaternion<f32>>) -> Self {
        let turned = Quat::from_array(rotation.into().into()) * Quat::from_array(self.rotation);
        let unit = glam::Vec4::from(turned).try_normalize();
        Self { rotation: unit.map_or(self.rotation, Into::into), ..self }
    }

    #[inline]
    pub(crate) fn is_point(&self) -> bool {
        self.radius == 0.0 && self.half == Vec3::ZERO
    }

    /// The way from a listener to its nearest point, given the way to its centre.
    #[inline]
    pub(crate) fn nearest(&self, centre: Vec3) -> Vec3 {
        if self.half == Vec3::ZERO {
            return centre;
        }
        let rotation = Quat::from_array(self.rotation);
        let centre = rotation.inverse() * centre;
        rotation * Vec3::ZERO.clamp(centre - self.half, centre + self.half)
    }

    /// The mean direction of its sound, for a listener from whom its centre lies at `centre`. That is
    /// a unit vector for a point, and zero for sound from all round.
    pub(crate) fn mean_direction(&self, centre: Vec3, metres_per_unit: f32) -> Vec3 {
        let (direction, distance) = self.nearest(centre).normalize_and_length();
        // Smooth, and 2/3 at the surface, as for a ball that is full of sources.
        let focus =
            if self.radius > 0.0 { distance / distance.hypot(1.118 * self.radius) } else { 1.0 };
        if self.half == Vec3::ZERO {
            return direction * focus;
        }

        // By the inverse-square law, a line's energy is spread evenly over the angle that it
        // subtends. So each axis gives its own part of the mean, and narrows the other two.
        let rotation = Quat::from_array(self.rotation);
        let centre = rotation.inverse() * centre;
        let (low, high) = (centre - self.half, centre + self.half);
        let (nearest, softness) = (Vec3::ZERO.clamp(low, high), SOFTNESS / metres_per_unit);
        let (mut along, mut across) = (Vec3::ZERO, Vec3::ONE);
        for axis in 0..3 {
            let off = nearest[(axis + 1) % 3].hypot(nearest[(axis + 2) % 3]).hypot(softness);
            let [first, last] = [low, high].map(|end| end[axis].atan2(off));
            let (half_angle, (sine, cosine)) =
                ((last - first) / 2.0, first.midpoint(last).sin_cos());
            let sinc = if half_angle > 1e-3 { half_angle.sin() / half_angle } else { 1.0 };
            along[axis] = sine * sinc;
            across[axis] = (cosine * sinc * off.hypot(nearest[axis]) / off).clamp(0.0, 1.0);
        }
        let narrowing = Vec3::new(across.y * across.z, across.z * across.x, across.x * across.y);
        (rotation * (along * narrowing)).clamp_length_max(1.0) * focus
    }
}
