//! A ray against a convex solid, eight planes at a time.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec3;

use super::{Hit, Ray};

/// One face of a convex solid, which is all that lies behind its planes.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    /// A unit vector out of the solid.
    pub normal: Vec3,
    /// How far the plane is from the origin, along the normal.
    pub distance: f32,
    /// The [`Hit::surface`] of a ray that enters by it.
    pub surface: u32,
}

/// Up to eight planes of one solid. Every point is behind those that are not used.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Planes {
    normals: [[f32; 8]; 3],
    distances: [f32; 8],
    surfaces: [u32; 8],
}

impl Planes {
    pub const LANES: usize = 8;

    pub fn new(planes: &[Plane]) -> Self {
        let mut packed = Self { normals: [[0.0; 8]; 3], distances: [1.0; 8], surfaces: [0; 8] };
        for (lane, plane) in planes.iter().enumerate() {
            (0..3).for_each(|axis| packed.normals[axis][lane] = plane.normal[axis]);
            (packed.distances[lane], packed.surfaces[lane]) = (plane.distance, plane.surface);
        }
        packed
    }

    #[inline(always)]
    fn dot<S: Simd>(&self, simd: S, vector: Vec3) -> f32x8<S> {
        let [x, y, z] = &self.normals;
        f32x8::from_slice(simd, x) * vector.x
            + f32x8::from_slice(simd, y) * vector.y
            + f32x8::from_slice(simd, z) * vector.z
    }
}

/// Cyrus-Beck clipping. Returns the hit where the ray enters the solid, and the distance at which it
/// leaves, clamped to `reach`.
#[inline(always)]
pub fn intersect<S: Simd>(simd: S, solid: &[Planes], ray: Ray, reach: f32) -> Option<(Hit, f32)> {
    let (far_behind, far_ahead) = (f32x8::splat(simd, f32::MIN), f32x8::splat(simd, f32::MAX));
    let (mut entry, mut exit, mut entered_by) = (f32::MIN, reach, (solid.first()?, 0));
    for planes in solid {
        let depth = f32x8::from_slice(simd, &planes.distances) - planes.dot(simd, ray.from);
        let speed = planes.dot(simd, ray.direction);
        let crossing = depth / speed;
        let entries = speed.simd_lt(0.0).select(crossing, far_behind);
        let exits = speed.simd_gt(0.0).select(crossing, far_ahead);
        let passes_by = speed.simd_eq(0.0) & depth.simd_lt(0.0);
        exit = exit.min(passes_by.select(far_behind, exits).reduce_min());
        let last = entries.reduce_max();
        if last > entry {
            entry = last;
            entered_by = (planes, entries.simd_eq(last).to_bitmask().trailing_zeros() as usize % 8);
        }
    }
    let (distance, (planes, lane)) = (entry.max(0.0), entered_by);
    let normal =
        Vec3::new(planes.normals[0][lane], planes.normals[1][lane], planes.normals[2][lane]);
    (distance <= exit).then_some((Hit { distance, normal, surface: planes.surfaces[lane] }, exit))
}
