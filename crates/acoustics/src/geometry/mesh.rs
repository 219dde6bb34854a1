//! A level made of triangles.

use std::sync::Arc;

use glam::Vec3;

use crate::{Bounds, Bvh, BvhBuilder, Finish, Hit, Material, RayCaster, Up};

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
    /// A triangle's material is past the materials.
    #[error("triangle {triangle} uses material {material}, but there are only {materials}")]
    NoSuchMaterial {
        /// The triangle's index.
        triangle: usize,
        /// The index that it gives.
        material: u32,
        /// How many materials there are.
        materials: usize,
    },
    /// There are more than 16,777,216 triangles.
    #[error("the mesh has more than the limit of {} triangles", Mesh::MOST_TRIANGLES)]
    TooLarge,
}

/// Triangles, prepared for rays. They need not be closed, joined or wound any one way.
#[derive(Clone)]
pub struct Mesh {
    walls: Bvh,
    water: Bvh,
    up: Vec3,
    finishes: Arc<[Finish]>,
}

impl Mesh {
    /// The most that it may have.
    pub const MOST_TRIANGLES: usize = 1 << 24;

    /// Whether a triangle has some area, and corners that are finite. Others are left out.
    #[inline]
    pub fn takes([a, b, c]: [Vec3; 3]) -> bool {
        // A corner that is not a number makes the area none.
        a.abs().max(b.abs()).max(c.abs()).max_element() < FURTHEST
            && (b - a).cross(c - a).length_squared().is_normal()
    }

    /// Triangles that have no area, or a corner that is not finite, are left out.
    pub fn new(vertices: &[[f32; 3]], triangles: &[Triangle], up: Up) -> Result<Self, MeshError> {
        let faces = triangles.iter().map(|it| (it.corners, it.material as u32));
        Self::with_finishes(vertices, faces, Finish::of_classes(), up)
    }

    /// The same, from each triangle's corners and the index of its finish.
    pub fn with_finishes(
        vertices: &[[f32; 3]],
        triangles: impl ExactSizeIterator<Item = ([u32; 3], u32)> + Clone,
        finishes: Vec<Finish>,
        up: Up,
    ) -> Result<Self, MeshError> {
        if triangles.len() > Self::MOST_TRIANGLES {
            return Err(MeshError::TooLarge);
        }
        for (triangle, (corners, material)) in triangles.clone().enumerate() {
            if let Some(&vertex) = corners.iter().find(|&&it| it as usize >= vertices.len()) {
                return Err(MeshError::NoSuchVertex { triangle, vertex, vertices: vertices.len() });
            } else if material as usize >= finishes.len() {
                return Err(MeshError::NoSuchMaterial {
                    triangle,
                    material,
                    materials: finishes.len(),
                });
            }
        }
        let is_valid =
            |it: &([u32; 3], u32)| Self::takes(it.0.map(|it| vertices[it as usize].into()));
        let [walls, water] = [false, true].map(|is_water| {
            let is_of_kind =
                |it: &(_, u32)| (finishes[it.1 as usize].class == Material::Liquid) == is_water;
            let of_kind = triangles.clone().filter(is_of_kind).filter(is_valid);
            let mut builder = BvhBuilder::default();
            if of_kind.clone().next().is_some() {
                builder.mesh(vertices.iter().copied().map(Vec3::from), of_kind);
            }
            builder.finish()
        });
        let up = if up == Up::Y { Vec3::Y } else { Vec3::Z };
        Ok(Self { walls, water, up, finishes: finishes.into() })
    }

    /// What a [`Hit`]'s surface is an index into.
    pub fn finishes(&self) -> &Arc<[Finish]> {
        &self.finishes
    }
}

impl RayCaster for Mesh {
    fn cast(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        self.walls.cast(from, direction, reach)
    }

    fn bounds(&self) -> Option<Bounds> {
        // A point under its water may be outside the box of its walls.
        self.water.is_empty().then(|| self.walls.bounds())
    }

    fn blocks(&self, from: Vec3, direction: Vec3, reach: f32) -> bool {
        self.walls.blocks(from, direction, reach)
    }

    /// A cave under a lake has rock over it first.
    fn is_liquid(&self, point: Vec3) -> bool {
        let surface = self.water.cast(point, self.up, FURTHEST);
        surface.is_some_and(|it| !self.walls.blocks(point, self.up, it.distance))
    }
}

impl std::fmt::Debug for Mesh {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Mesh").field("bounds", &self.walls.bounds()).finish_non_exhaustive()
    }
}
