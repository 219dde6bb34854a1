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
pub(crate) use leaves::in_morton_order;
pub use primitives::{Bvh, BvhBuilder};

/// Where a ray stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit<Surface = u32> {
    /// How far it went. It is 0 for one that starts inside a solid.
    pub distance: f32,
    /// A unit vector out of the surface, on the ray's side.
    pub normal: Vec3,
    /// What it hit. From a [`Bvh`], this is the number that the plane or triangle was added with.
    pub surface: Surface,
}

#[derive(Clone, Copy)]
struct Ray {
    from: Vec3,
    direction: Vec3,
}
