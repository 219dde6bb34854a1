//! Quake III maps.

mod entities;
mod error;
mod lumps;
mod of_mesh;
mod patch;
mod read;
pub(crate) mod records;
pub(crate) mod shader;

use std::ops::Range;

pub use entities::Entity;
pub use error::{MAX_MAP_BYTES, MapError};
use glam::Vec3;
use roomtone_acoustics::Bounds;
pub use shader::Shader;

pub(crate) const WORLD_MODEL: usize = 0;
/// A sound tree is some tens deep. A damaged one may be a ring.
const MOST_DEPTH: usize = 1024;

/// A Quake III map (IBSP 46 or 47), with every index in it checked.
#[derive(Clone, Debug, Default)]
pub struct Map {
    entities: String,
    shaders: Vec<Shader>,
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
    /// The first is the world, and the rest are doors, lifts and triggers.
    models: Vec<Model>,
    brushes: Vec<Brush>,
    sides: Vec<Side>,
    surfaces: Vec<Surface>,
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    pub(crate) provenance: Option<of_mesh::Provenance>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    normal: Vec3,
    distance: f32,
    /// In front of the plane, then behind it. A negative child *c* is the leaf −1 − *c*.
    children: [i32; 2],
}

/// A convex piece of space, as the map's compiler cut it.
#[derive(Clone, Copy, Debug)]
pub struct Leaf {
    /// A box round it.
    pub bounds: Bounds,
    /// Whether it belongs to a cluster, as all do but those in walls or outside the level.
    pub is_open: bool,
    /// Leaves with a closed door between them are in different areas.
    pub area: i32,
}

#[derive(Clone, Debug)]
struct Model {
    brushes: Range<usize>,
    surfaces: Range<usize>,
}

/// A convex body: what is behind all its [`Side`]s.
#[derive(Clone, Debug)]
pub struct Brush {
    /// The smallest box round it.
    pub bounds: Bounds,
    /// What it is made of, among [`Map::shaders`].
    pub shader: u32,
    sides: Range<usize>,
}

/// A plane that bounds a [`Brush`].
#[derive(Clone, Copy, Debug)]
pub struct Side {
    /// Points out of the brush.
    pub normal: Vec3,
    /// How far the plane is from the origin, along the normal.
    pub distance: f32,
    /// What it looks like, among [`Map::shaders`].
    pub shader: u32,
}

/// Triangles that are drawn with one shader.
#[derive(Clone, Debug)]
pub struct Surface {
    /// Among [`Map::shaders`].
    pub shader: u32,
    /// Whether it is a curve that things collide with. Behind any other, a brush does that.
    pub collides: bool,
    triangles: Range<usize>,
}

impl Map {
    /// Reads a `.bsp` file.
    pub fn parse(file: &[u8]) -> Result<Self, MapError> {
        read::map(file)
    }

    /// Its entities, of which the first is the world.
    pub fn entities(&self) -> impl Iterator<Item = Entity<'_>> {
        entities::split(&self.entities)
    }

    /// Its shaders. One name may stand several times, with different flags.
    pub fn shaders(&self) -> &[Shader] {
        &self.shaders
    }

    /// The shader that a brush, a side, a surface or a hit names.
    pub fn shader(&self, index: u32) -> &Shader {
        &self.shaders[index as usize]
    }

    /// The brushes of the world, without those of doors and other movers.
    pub fn brushes(&self) -> &[Brush] {
        self.brushes_of(WORLD_MODEL)
    }

    /// There are none for a model that the map lacks.
    pub(crate) fn brushes_of(&self, model: usize) -> &[Brush] {
        self.models.get(model).map_or(&[], |model| &self.brushes[model.brushes.clone()])
    }

    /// The sides of one of its brushes.
    pub fn sides(&self, brush: &Brush) -> &[Side] {
        &self.sides[brush.sides.clone()]
    }

    /// The surfaces of the world, without those of doors and other movers.
    pub fn surfaces(&self) -> &[Surface] {
        self.surfaces_of(WORLD_MODEL)
    }

    /// The surfaces of the world, and those of doors and other movers.
    pub fn all_surfaces(&self) -> &[Surface] {
        &self.surfaces
    }

    pub(crate) fn surfaces_of(&self, model: usize) -> &[Surface] {
        self.models.get(model).map_or(&[], |model| &self.surfaces[model.surfaces.clone()])
    }

    /// The triangles of one of its surfaces. Seen from the front, their corners run clockwise.
    pub fn triangles(&self, surface: &Surface) -> impl Iterator<Item = [Vec3; 3]> {
        let triangles = self.triangles[surface.triangles.clone()].iter();
        triangles.map(|corners| corners.map(|corner| self.vertices[corner as usize]))
    }

    /// How many brushes and surfaces all its models have.
    pub(crate) fn part_count(&self) -> usize {
        self.brushes.len() + self.surfaces.len()
    }

    /// All its leaves.
    pub fn leaves(&self) -> &[Leaf] {
        &self.leaves
    }

    /// The leaf that holds a point, unless the map has no tree.
    pub fn leaf_at(&self, point: Vec3) -> Option<&Leaf> {
        let mut at = 0;
        for _ in 0..MOST_DEPTH {
            let Ok(node) = usize::try_from(at) else {
                return self.leaves.get(!at as usize);
            };
            let node = self.nodes.get(node)?;
            at = node.children[usize::from(node.normal.dot(point) < node.distance)];
        }
        None
    }
}
