//! Monte Carlo estimates of how much sky a place has, and of its mean free path.

use std::ops::{Add, Mul};

use glam::Vec3;

use crate::{Hit, Scatter};

/// How many reflections of a ray are followed. They reach the rooms next door, and no further.
pub const BOUNCES: usize = 4;

/// The standard deviation of one ray's mean free path, as a fraction of it.
const SPREAD_OF_ONE_RAY: f32 = 0.5;

/// What some rays from a place found. Tallies can be added up, and weighted. Lengths are in the
/// ray caster's units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RayTally {
    /// How many of them went upward.
    pub upward: f32,
    /// How many of those reached the sky.
    pub escaped: f32,
    /// How many free paths from wall to wall followed.
    pub free_paths: f32,
    /// The length of those free paths together.
    pub length: f32,
}

impl RayTally {
    /// Follows one ray from `origin`, for some `bounces`: [`BOUNCES`], or none to find only sky.
    /// `cast` gives the wall that a ray hits, unless it escapes. For `clearance`, see
    /// [`Scatter::bounce`].
    pub fn follow(
        mut cast: impl FnMut(Vec3, Vec3) -> Option<Hit>,
        origin: Vec3,
        direction: Vec3,
        bounces: usize,
        clearance: f32,
        scatter: &mut Scatter,
    ) -> Self {
        let (mut from, mut direction, mut wall) = (origin, direction, cast(origin, direction));
        let mut tally = Self::first_leg(direction, wall.is_none());
        for _ in 0..bounces {
            let Some(hit) = wall.filter(|hit| hit.distance > 0.0) else { break };
            (from, direction) = scatter.bounce(from, direction, &hit, clearance);
            wall = cast(from, direction);
            if let Some(next) = wall.filter(|hit| hit.distance > 0.0) {
                tally.free_paths += 1.0;
                tally.length += next.distance;
            }
        }
        tally
    }

    /// What a ray has found when it hits its first wall, or has escaped.
    pub fn first_leg(direction: Vec3, has_escaped: bool) -> Self {
        let upward = f32::from(direction.z > 0.0);
        Self { upward, escaped: upward * f32::from(has_escaped), ..Self::default() }
    }

    /// The share of upward directions that reach the sky.
    pub fn sky(&self) -> f32 {
        if self.upward > 0.0 { self.escaped / self.upward } else { 0.0 }
    }

    /// The standard error of [`Self::sky`]. It is never 0, for a few rays can miss a window.
    pub fn sky_error(&self) -> f32 {
        let (rays, share) = (self.upward + 1.0, (self.escaped + 0.5) / (self.upward + 1.0));
        (share * (1.0 - share) / rays).sqrt()
    }

    /// How far sound goes from wall to wall on average.
    pub fn mean_free_path(&self) -> f32 {
        if self.free_paths > 0.0 { self.length / self.free_paths } else { 0.0 }
    }

    /// The standard error of [`Self::mean_free_path`], as a fraction of it.
    pub fn mean_free_path_error(&self) -> f32 {
        SPREAD_OF_ONE_RAY * (BOUNCES as f32 / self.free_paths.max(1.0)).sqrt()
    }
}

impl Add for RayTally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            upward: self.upward + other.upward,
            escaped: self.escaped + other.escaped,
            free_paths: self.free_paths + other.free_paths,
            length: self.length + other.length,
        }
    }
}

impl Mul<f32> for RayTally {
    type Output = Self;

    fn mul(self, weight: f32) -> Self {
        Self {
            upward: self.upward * weight,
            escaped: self.escaped * weight,
            free_paths: self.free_paths * weight,
            length: self.length * weight,
        }
    }
}
