//! A bounding volume hierarchy (BVH) of convex solids and triangles, and ray queries against it.

mod aabb;
mod convex;
mod leaves;
mod primitives;
mod sah;
mod tree;

pub(crate) use aabb::Aabb;
pub use convex::Plane;
use glam::Vec3;
pub(crate) use leaves::{gather, in_morton_order};
pub use primitives::{Bvh, BvhBuilder};
pub(crate) use sah::build;
pub(crate) use tree::Tree;

/// Where a ray stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How far it went. It is 0 for one that starts inside a solid.
    pub distance: f32,
    /// A unit vector out of the surface, on the ray's side.
    pub normal: Vec3,
    /// What it hit. From a [`Bvh`], this is the number that the plane or triangle was added with.
    pub surface: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Ray {
    pub from: Vec3,
    pub direction: Vec3,
}
