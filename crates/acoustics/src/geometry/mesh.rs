//! A level made of triangles.

use std::sync::Arc;

use glam::Vec3;

use crate::{Bounds, Bvh, BvhBuilder, Geometry, Material, Up, Wall};

const MOST_TRIANGLES: usize = 1 << 24;
/// A vertex further out than this, in any units, is taken for rubbish.
const FURTHEST: f32 = 1e9;

/// One triangle of a mesh. It stops sound from both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Triangle {
    /// Indices of its vertices.
    pub corners: [u32; 3],
    /// What it is made of. A [`Material::Liquid`] one is no wall, but the surface of some water.
    pub material: Material,
}

/// Why some triangles are no mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// A corner is past the vertices.
    #[error("triangle {triangle} uses vertex {vertex}, but there are only {vertices}")]
    NoSuchVertex {
        /// The triangle's index.
        triangle: usize,
        /// The corner.
        vertex: u32,
        /// How many vertices there are.
        vertices: usize,
    },
    /// There are more than 16,777,216 triangles.
    #[error("the mesh has more than the limit of {MOST_TRIANGLES} triangles")]
    TooLarge,
}

/// Triangles, prepared for rays. They need not be closed, joined or wound any one way.
#[derive(Clone)]
pub struct Mesh {
    pub(crate) walls: Arc<Bvh>,
    water: Bvh,
    bounds: Bounds,
    up: Vec3,
}

impl Mesh {
    /// Triangles that have no area, or a corner that is not finite, are left out.
    pub fn new(vertices: &[[f32; 3]], triangles: &[Triangle], up: Up) -> Result<Self, MeshError> {
        if triangles.len() > MOST_TRIANGLES {
            return Err(MeshError::TooLarge);
        }
        for (triangle, Triangle { corners, .. }) in triangles.iter().enumerate() {
            if let Some(&vertex) = corners.iter().find(|&&it| it as usize >= vertices.len()) {
                return Err(MeshError::NoSuchVertex { triangle, vertex, vertices: vertices.len() });
            }
        }
        let is_valid = |&&Triangle { corners: [a, b, c], .. }: &&Triangle| {
            let corner = |it: u32| Vec3::from(vertices[it as usize]);
            let (a, b, c) = (corner(a), corner(b), corner(c));
            // A corner that is not a number makes the area none.
            a.abs().max(b.abs()).max(c.abs()).max_element() < FURTHEST
                && (b - a).cross(c - a).length_squared().is_normal()
        };
        let of_kind = |is_water: bool| {
            let kind =
                triangles.iter().filter(move |it| (it.material == Material::Liquid) == is_water);
            kind.filter(is_valid)
        };
        let [walls, water] = [false, true].map(|is_water| {
            let mut builder = BvhBuilder::default();
            if of_kind(is_water).next().is_some() {
                let triangles = of_kind(is_water).map(|it| (it.corners, it.material as u32));
                builder.mesh(vertices.iter().copied().map(Vec3::from), triangles);
            }
            builder.finish()
        });
        let up = if up == Up::Y { Vec3::Y } else { Vec3::Z };
        Ok(Self { bounds: walls.bounds(), walls: walls.into(), water, up })
    }
}

impl Geometry for Mesh {
    fn cast(&self, from: [f32; 3], direction: [f32; 3], reach: f32) -> Option<Wall> {
        let hit = self.walls.cast(from.into(), direction.into(), reach)?;
        let material = Material::ALL[hit.surface as usize];
        Some(Wall { distance: hit.distance, normal: hit.normal.into(), material })
    }

    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn blocks(&self, from: [f32; 3], direction: [f32; 3], reach: f32) -> bool {
        self.walls.blocks(from.into(), direction.into(), reach)
    }

    /// A point is under water if the first thing above it is a liquid surface, and not a wall.
    fn is_liquid(&self, point: [f32; 3]) -> bool {
        let surface = self.water.cast(point.into(), self.up, FURTHEST);
        surface.is_some_and(|it| !self.walls.blocks(point.into(), self.up, it.distance))
    }
}

impl std::fmt::Debug for Mesh {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Mesh").field("bounds", &self.bounds).finish_non_exhaustive()
    }
}
