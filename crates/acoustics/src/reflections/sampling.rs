//! Directions and points that cover a sphere evenly.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::Vec3A;

/// Maps the unit square onto the unit sphere, and keeps areas in proportion.
fn on_sphere(u: f32, v: f32) -> Vec3A {
    let (z, (sine, cosine)) = (2.0 * u - 1.0, (TAU * v).sin_cos());
    let radius = (1.0 - z * z).max(0.0).sqrt();
    Vec3A::new(radius * cosine, radius * sine, z)
}

/// A point of the R2 low-discrepancy sequence. Any run of them covers the unit square evenly.
pub fn low_discrepancy(index: u32) -> [f32; 2] {
    // The reciprocals of the plastic number and of its square, in 32-bit fixed point.
    [0xc13f_a9a9_u32, 0x91e1_0da5].map(|step| index.wrapping_mul(step) as f32 / u32::MAX as f32)
}

/// The same sequence, as unit vectors.
pub fn even_direction(index: u32) -> Vec3A {
    let [u, v] = low_discrepancy(index);
    on_sphere(u, v)
}

/// A direction away from a surface, by Lambert's cosine law.
#[inline]
pub fn lambertian(normal: Vec3A, random: &mut Rng) -> Vec3A {
    // Marsaglia's method gives a point on the sphere with no trigonometry.
    loop {
        let [u, v] = [random.f32(), random.f32()].map(|it| 2.0 * it - 1.0);
        let square = u * u + v * v;
        if square < 1.0 {
            let scale = 2.0 * (1.0 - square).sqrt();
            return (normal + Vec3A::new(u * scale, v * scale, 1.0 - 2.0 * square))
                .normalize_or(normal);
        }
    }
}
