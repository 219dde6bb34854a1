//! A ray against a convex brush, eight sides at a time.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec3;

use super::{Hit, Ray};
use crate::Side;

/// Up to eight sides of one brush. Everything is behind those that are not used.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Sides {
    normals: [[f32; 8]; 3],
    distances: [f32; 8],
    shaders: [u32; 8],
}

impl Sides {
    pub const MOST: usize = 8;

    pub fn new(sides: &[Side]) -> Self {
        let mut packed = Self { normals: [[0.0; 8]; 3], distances: [1.0; 8], shaders: [0; 8] };
        for (lane, side) in sides.iter().enumerate() {
            (0..3).for_each(|axis| packed.normals[axis][lane] = side.normal[axis]);
            (packed.distances[lane], packed.shaders[lane]) = (side.distance, side.shader);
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

/// The ray is in the brush from the last side that it passes behind to the first that it leaves by.
/// This gives the hit at the one, and the distance of the other or else the reach.
#[inline(always)]
pub fn meet<S: Simd>(simd: S, brush: &[Sides], ray: Ray, reach: f32) -> Option<(Hit, f32)> {
    let (far_behind, far_ahead) = (f32x8::splat(simd, f32::MIN), f32x8::splat(simd, f32::MAX));
    let (mut entry, mut exit, mut entered_by) = (f32::MIN, reach, (brush.first()?, 0));
    for sides in brush {
        let depth = f32x8::from_slice(simd, &sides.distances) - sides.dot(simd, ray.from);
        let speed = sides.dot(simd, ray.direction);
        let crossing = depth / speed;
        let entries = speed.simd_lt(0.0).select(crossing, far_behind);
        let exits = speed.simd_gt(0.0).select(crossing, far_ahead);
        let passes_by = speed.simd_eq(0.0) & depth.simd_lt(0.0);
        exit = exit.min(passes_by.select(far_behind, exits).reduce_min());
        let last = entries.reduce_max();
        if last > entry {
            entry = last;
            entered_by = (sides, entries.simd_eq(last).to_bitmask().trailing_zeros() as usize % 8);
        }
    }
    let (distance, (sides, lane)) = (entry.max(0.0), entered_by);
    let normal = Vec3::new(sides.normals[0][lane], sides.normals[1][lane], sides.normals[2][lane]);
    (distance <= exit).then_some((Hit { distance, normal, surface: sides.shaders[lane] }, exit))
}
