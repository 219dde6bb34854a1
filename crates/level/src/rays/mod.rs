//! Rays against brushes and triangles.

mod bodies;
mod brush;
mod extent;
mod grow;
mod leaves;
mod tree;

pub(crate) use bodies::{Bodies, BodiesBuilder};
pub(crate) use extent::Extent;
use glam::Vec3;
pub(crate) use leaves::in_order;

/// Where a ray stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit<Surface = u32> {
    /// How far it went. It is 0 for one that starts inside a brush.
    pub distance: f32,
    /// A unit vector out of the surface, on the ray's side.
    pub normal: Vec3,
    /// What it met. For a [`Level`](crate::Level), that is one of its map's shaders.
    pub surface: Surface,
}

#[derive(Clone, Copy)]
struct Ray {
    from: Vec3,
    direction: Vec3,
}
