//! Static geometry, in its own units: a mesh, or any ray caster.

mod bounds;
mod mesh;

pub use bounds::Bounds;
pub use mesh::{Mesh, MeshError, Triangle};

use glam::Vec3;

use crate::{Hit, Material, RayCaster};

/// The walls of a level, as a game's own ray caster finds them, in the game's own coordinates.
///
/// It should answer only for what stays put, since rays are kept while nothing is known to change.
/// A worker thread casts some hundred thousand of them a second, and the game's thread a few.
pub trait Geometry: Send + Sync {
    /// The first wall within `reach` along a unit vector, whichever way the wall faces. A ray that
    /// starts inside something solid should hit at a distance of 0, if that is known.
    fn cast(&self, from: [f32; 3], direction: [f32; 3], reach: f32) -> Option<Wall>;

    /// A box round the walls. The simulation has no need of it.
    fn bounds(&self) -> Bounds {
        Bounds::default()
    }

    /// Whether [`cast`](Self::cast) would hit anything. Write it if that can be found sooner.
    fn blocks(&self, from: [f32; 3], direction: [f32; 3], reach: f32) -> bool {
        self.cast(from, direction, reach).is_some()
    }

    /// How far a ray that starts inside something solid is sure to stay inside. Without it, no
    /// reverb passes a solid wall.
    fn depth(&self, _from: [f32; 3], _direction: [f32; 3]) -> f32 {
        0.0
    }

    /// Whether a point is under water. By default, none is.
    fn is_liquid(&self, _point: [f32; 3]) -> bool {
        false
    }

    /// Whether a point is known to be no part of the level, as is the outside of a sealed one.
    fn is_void(&self, _point: [f32; 3]) -> bool {
        false
    }
}

/// What a ray hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    /// How far along the ray it is.
    pub distance: f32,
    /// At right angles to it, on either side and of any length.
    pub normal: [f32; 3],
    /// What it is made of. Sound that reaches [`Material::Sky`] is gone.
    pub material: Material,
}

/// A [`Geometry`] as a [`RayCaster`]. Its surfaces are those of [`Finish::of_classes`](crate::Finish::of_classes).
pub struct GeometryCaster<G>(pub G);

impl<G: Geometry> RayCaster for GeometryCaster<G> {
    /// Whatever the game says, the hit is within reach, and its normal is a unit vector that faces
    /// the ray.
    fn cast(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        let wall = self.0.cast(from.into(), direction.into(), reach)?;
        let normal = Vec3::from(wall.normal).normalize_or(direction);
        let normal = if normal.dot(direction) > 0.0 { -normal } else { normal };
        let distance = wall.distance.clamp(0.0, reach);
        distance.is_finite().then_some(Hit { distance, normal, surface: wall.material as u32 })
    }

    fn blocks(&self, from: Vec3, direction: Vec3, reach: f32) -> bool {
        self.0.blocks(from.into(), direction.into(), reach)
    }

    fn depth(&self, from: Vec3, direction: Vec3) -> f32 {
        self.0.depth(from.into(), direction.into())
    }

    fn is_liquid(&self, point: Vec3) -> bool {
        self.0.is_liquid(point.into())
    }

    fn is_void(&self, point: Vec3) -> bool {
        self.0.is_void(point.into())
    }
}

/// The axis that points at the sky.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Up {
    /// As in OpenGL, Bevy, Godot and Unity.
    Y,
    /// As in Quake, Source and Unreal.
    Z,
}

/// The scale of some geometry, and which way is up in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Units {
    /// How many of its units make a metre.
    pub per_metre: f32,
    /// Where its sky is.
    pub up: Up,
}

impl Units {
    /// Inches, with Z up.
    pub const QUAKE: Self = Self { per_metre: 39.37, up: Up::Z };

    /// Metres.
    pub const fn metres(up: Up) -> Self {
        Self { per_metre: 1.0, up }
    }
}
