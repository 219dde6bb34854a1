//! A shape, placed in a scene.

use glam::{Affine3A, Mat3A, Vec3, Vec3A};

use crate::bands::Bands;
use crate::bvh::Aabb;
use crate::{Shape, Surface};

/// A part of a [`Scene`](crate::Scene): a shape, and where it is.
#[derive(Clone)]
pub struct Piece {
    shape: Shape,
    to_scene: Affine3A,
    /// The inverse, which rays go by, and the same without its move and its scale.
    to_own: Affine3A,
    turn_to_own: Mat3A,
    /// Its own units in a metre.
    units_per_metre: f32,
    /// The share of it that lets sound by, from 0 to 1, as of a door that is ajar.
    pub openness: f32,
    /// Whether it is a door, a crate or a vehicle, and not a part of the building. A blocker does
    /// not hide a source or a listener that is inside it.
    pub is_blocker: bool,
}

/// Where a ray met a piece.
#[derive(Clone, Copy)]
pub(crate) struct Contact<'a> {
    /// In metres. It is 0 for a ray that starts inside something solid.
    pub distance: f32,
    /// A unit vector out of the surface, on the ray's side.
    pub normal: Vec3A,
    pub surface: &'a Surface,
    pub piece: &'a Piece,
}

impl Piece {
    /// `to_scene` turns the shape's coordinates into the scene's metres. It may turn, mirror, move,
    /// and scale alike along each axis.
    pub fn new(shape: Shape, to_scene: Affine3A) -> Self {
        let to_own = to_scene.inverse();
        let units_per_metre = to_own.matrix3.x_axis.length();
        let turn_to_own = to_own.matrix3 / units_per_metre;
        Self {
            shape,
            to_scene,
            to_own,
            turn_to_own,
            units_per_metre,
            openness: 0.0,
            is_blocker: false,
        }
    }

    /// The same piece in another place.
    #[must_use]
    pub fn placed(&self, to_scene: Affine3A) -> Self {
        let (openness, is_blocker) = (self.openness, self.is_blocker);
        Self { openness, is_blocker, ..Self::new(self.shape.clone(), to_scene) }
    }

    /// From the shape's coordinates to the scene's.
    pub fn to_scene(&self) -> Affine3A {
        self.to_scene
    }

    /// Whether it is anywhere, and in sound's way.
    pub(crate) fn is_present(&self) -> bool {
        self.openness < 1.0 && self.to_own.is_finite() && self.units_per_metre.is_normal()
    }

    /// Whether sound may pass it, in place of going round.
    pub(crate) fn is_door(&self) -> bool {
        self.is_blocker || self.openness > 0.0
    }

    /// The box round it in the scene, if its shape has one.
    pub(crate) fn bounds(&self) -> Option<Aabb> {
        let (own, turn) = (self.shape.caster.bounds()?, self.to_scene.matrix3);
        let own = Aabb { min: own.min.into(), max: own.max.into() };
        let (centre, half) =
            (self.to_scene.transform_point3a(own.centre()), turn.abs() * (own.max - own.min) / 2.0);
        Some(Aabb { min: centre - half, max: centre + half })
    }

    #[inline]
    fn own(&self, point: Vec3A) -> Vec3 {
        self.to_own.transform_point3a(point).into()
    }

    #[inline]
    pub(crate) fn cast(&self, from: Vec3A, direction: Vec3A, reach: f32) -> Option<Contact<'_>> {
        let (direction, reach) = (self.turn_to_own * direction, reach * self.units_per_metre);
        let hit = self.shape.caster.cast(self.own(from), direction.into(), reach)?;
        (hit.distance > 0.0 || !self.is_blocker).then_some(Contact {
            distance: hit.distance / self.units_per_metre,
            normal: self.turn_to_own.transpose_mul_vec3a(hit.normal.into()),
            surface: self.shape.surface(&hit)?,
            piece: self,
        })
    }

    /// Whether it is on a line.
    #[inline]
    pub(crate) fn blocks(&self, from: Vec3A, direction: Vec3A, reach: f32) -> bool {
        let own_direction = (self.turn_to_own * direction).into();
        self.shape.caster.blocks(self.own(from), own_direction, reach * self.units_per_metre)
    }

    pub(crate) fn contains(&self, point: Vec3A) -> bool {
        self.shape.caster.blocks(self.own(point), Vec3::Z, 0.0)
    }

    /// How far a ray that starts inside it stays inside.
    pub(crate) fn depth(&self, from: Vec3A, direction: Vec3A) -> f32 {
        self.shape.caster.depth(self.own(from), (self.turn_to_own * direction).into())
            / self.units_per_metre
    }

    pub(crate) fn is_liquid(&self, point: Vec3A) -> bool {
        self.shape.caster.is_liquid(self.own(point))
    }

    pub(crate) fn is_void(&self, point: Vec3A) -> bool {
        self.shape.caster.is_void(self.own(point))
    }
}

impl Contact<'_> {
    /// The share of energy that passes. The open part of a doorway lets all of it by.
    pub fn transmission(&self) -> Bands {
        self.surface.transmission * (1.0 - self.piece.openness) + self.piece.openness
    }

    /// A point on the surface, moved just far enough in front that a ray from it is clear of it.
    #[inline]
    pub fn off(&self, point: Vec3A) -> Vec3A {
        point + self.normal * (1e-3 + 4e-7 * point.abs().max_element())
    }
}
