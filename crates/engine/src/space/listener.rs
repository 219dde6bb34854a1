//! The listener, and the game's coordinates.

use glam::{Mat3, Vec3};

use super::Doppler;
use crate::limits;

/// The game's handedness and up axis.
///
/// The handedness tells left from right. The rest says how the listener faces until the game turns
/// it, which is also the frame of [listener-relative](crate::Play::relative) positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Axes {
    /// Facing −Z, with +X on the right: OpenAL, OpenGL, Bevy and Godot.
    #[default]
    RightHandedYUp,
    /// Facing +X, with +Y on the left: Quake and Source.
    RightHandedZUp,
    /// Facing +Z, with +X on the right: Direct3D and Unity.
    LeftHandedYUp,
    /// Facing +X, with +Y on the right: Unreal.
    LeftHandedZUp,
}

impl Axes {
    /// Ahead, left and up, as columns.
    fn rest(self) -> Mat3 {
        match self {
            Self::RightHandedYUp => Mat3::from_cols(Vec3::NEG_Z, Vec3::NEG_X, Vec3::Y),
            Self::RightHandedZUp => Mat3::from_cols(Vec3::X, Vec3::Y, Vec3::Z),
            Self::LeftHandedYUp => Mat3::from_cols(Vec3::Z, Vec3::NEG_X, Vec3::Y),
            Self::LeftHandedZUp => Mat3::from_cols(Vec3::X, Vec3::NEG_Y, Vec3::Z),
        }
    }
}

/// Where the player's ears are, in the game's own coordinates.
///
/// `V` is an array, or any vector type that converts into [`mint::Vector3`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listener<V = [f32; 3]> {
    /// The middle of the head.
    pub position: V,
    /// The way that the nose points, at any length. If it is zero, the head keeps its direction.
    pub forward: V,
    /// The way that the top of the head points, roughly. If it is zero or in line with `forward`,
    /// the head keeps its tilt.
    pub up: V,
    /// In the game's units a second. It gives the Doppler shift, and does not move the listener.
    pub velocity: V,
}

/// The listener, in the form that placing a voice needs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Ears {
    pub position: Vec3,
    pub velocity: Vec3,
    /// Turns a world vector into one of ahead, left and up.
    pub from_world: Mat3,
    /// The same for a listener-relative vector.
    pub from_relative: Mat3,
    pub metres_per_unit: f32,
    pub doppler: Doppler,
    /// Where distance is measured from, if not from `position`.
    pub attenuation_point: Option<Vec3>,
}

impl Ears {
    pub fn new(axes: Axes) -> Self {
        let rest = axes.rest().transpose();
        Self {
            position: Vec3::ZERO,
            velocity: Vec3::ZERO,
            from_world: rest,
            from_relative: rest,
            metres_per_unit: 1.0,
            doppler: Doppler::default(),
            attenuation_point: None,
        }
    }

    pub fn listener(&self) -> Listener {
        Listener {
            position: self.position.into(),
            forward: self.from_world.row(0).into(),
            up: self.from_world.row(2).into(),
            velocity: self.velocity.into(),
        }
    }

    /// These ears, after taking all that is usable from `listener`.
    pub fn moved(&self, listener: Listener<impl Into<mint::Vector3<f32>>>) -> Self {
        let unit = |vector| limits::vector(vector).and_then(Vec3::try_normalize);
        let [old_ahead, old_left, old_up] = [0, 1, 2].map(|row| self.from_world.row(row));
        let ahead = unit(listener.forward).unwrap_or(old_ahead);
        let handedness = self.from_relative.determinant();
        // Within this sine of `ahead`, rounding would decide which way a vector leans.
        let across = |vector: Vec3| (vector.length() > 1e-4).then(|| vector.normalize());
        let left = unit(listener.up)
            .and_then(|up| across(up.cross(ahead) * handedness))
            .or_else(|| across(old_left.reject_from_normalized(ahead)))
            .unwrap_or_else(|| old_up.cross(ahead).normalize() * handedness);
        Self {
            position: limits::vector(listener.position).unwrap_or(self.position),
            velocity: limits::vector(listener.velocity).unwrap_or(self.velocity),
            from_world: Mat3::from_cols(ahead, left, ahead.cross(left) * handedness).transpose(),
            ..*self
        }
    }
}
