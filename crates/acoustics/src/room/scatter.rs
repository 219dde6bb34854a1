//! Directions for rays.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::Vec3;

use crate::Hit;

const DIRECTIONS: usize = 2048;

/// The R2 low-discrepancy sequence on the sphere, so any run of these is spread evenly. Even ones
/// point up, and each odd one is the one before, reversed.
static SPREAD: LazyLock<[Vec3; DIRECTIONS]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let step = |ratio: f64| (0.5 + (index / 2) as f64 * ratio).fract() as f32;
        let (height, turn) = (step(0.754_877_666_246_692_7), step(0.569_840_290_998_053_2));
        let (sine, cosine) = (turn * TAU).sin_cos();
        let radius = (1.0 - height * height).sqrt();
        Vec3::new(radius * cosine, radius * sine, height) * if index % 2 == 0 { 1.0 } else { -1.0 }
    })
});

/// A seeded source of directions.
#[derive(Clone, Debug)]
pub struct Scatter {
    random: fastrand::Rng,
    spread: &'static [Vec3; DIRECTIONS],
    next: usize,
}

impl Scatter {
    /// The same seed gives the same directions.
    pub fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        Self { next: 2 * random.u16(..) as usize, random, spread: &SPREAD }
    }

    /// The next of a series that covers the sphere evenly, up and down in turn.
    pub fn direction(&mut self) -> Vec3 {
        self.next = (self.next + 1) % DIRECTIONS;
        self.spread[self.next]
    }

    /// Goes on from some point of the series.
    pub fn seek(&mut self, index: usize) {
        self.next = index % DIRECTIONS;
    }

    /// The next of the series that points up.
    pub fn upward(&mut self) -> Vec3 {
        self.next |= 1;
        self.direction()
    }

    /// The origin and direction of a ray after a diffuse reflection. It starts `clearance` in front
    /// of the wall, so that it cannot hit that wall again.
    pub fn bounce(
        &mut self,
        from: Vec3,
        direction: Vec3,
        hit: &Hit,
        clearance: f32,
    ) -> (Vec3, Vec3) {
        // A point on a sphere that rests on the wall lies in a direction that obeys Lambert's law.
        let on_sphere = self.spread[self.random.u32(..) as usize % DIRECTIONS];
        let onward = (hit.normal + on_sphere * 0.999).normalize();
        (from + direction * hit.distance + hit.normal * clearance, onward)
    }
}
