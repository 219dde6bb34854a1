//! Measures a place with rays: how much sky it has, and how far sound goes between walls.

use std::ops::{Add, Mul};

use glam::Vec3;
use roomtone_zones::{Acoustics, Doubt};

use crate::{Hit, Scatter, UNITS_PER_METRE};

/// How many flights from wall to wall are followed. They reach the rooms next door, and no further.
pub const BOUNCES: usize = 4;

/// How the mean flight of one ray varies, as a fraction of it.
const SPREAD_OF_ONE_RAY: f32 = 0.5;

/// What some rays from a place found. They can be added up, and weighted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Echoes {
    /// How many of them went upward.
    pub upward: f32,
    /// How many of those reached the sky.
    pub escaped: f32,
    /// How many flights from wall to wall followed.
    pub flights: f32,
    /// The length of those flights together.
    pub length: f32,
}

impl Echoes {
    /// Follows one ray from `ear`, for some `bounces`: [`BOUNCES`], or none to look for sky alone.
    /// `cast` gives the wall that a ray meets, unless it escapes: see
    /// [`Level::wall`](crate::Level::wall).
    pub fn follow<S: Copy>(
        mut cast: impl FnMut(Vec3, Vec3) -> Option<Hit<S>>,
        ear: Vec3,
        direction: Vec3,
        bounces: usize,
        scatter: &mut Scatter,
    ) -> Self {
        let (mut from, mut direction, mut wall) = (ear, direction, cast(ear, direction));
        let mut echoes = Self::first_leg(direction, wall.is_none());
        for _ in 0..bounces {
            let Some(hit) = wall.filter(|hit| hit.distance > 0.0) else { break };
            (from, direction) = scatter.bounce(from, direction, &hit);
            wall = cast(from, direction);
            if let Some(next) = wall.filter(|hit| hit.distance > 0.0) {
                echoes.flights += 1.0;
                echoes.length += next.distance;
            }
        }
        echoes
    }

    /// What a ray has found when it meets its first wall, or has escaped.
    pub fn first_leg(direction: Vec3, has_escaped: bool) -> Self {
        let upward = f32::from(direction.z > 0.0);
        Self { upward, escaped: upward * f32::from(has_escaped), ..Self::default() }
    }

    /// How far what they say may be from the truth.
    pub fn doubt(&self) -> Doubt {
        // The sky's is never 0, for a few rays can miss a window.
        let (rays, share) = (self.upward + 1.0, (self.escaped + 0.5) / (self.upward + 1.0));
        let free_path = SPREAD_OF_ONE_RAY * (BOUNCES as f32 / self.flights.max(1.0)).sqrt();
        Doubt { sky: (share * (1.0 - share) / rays).sqrt(), free_path }
    }

    /// What they say of the place.
    pub fn acoustics(&self) -> Acoustics {
        let share = |part: f32, whole: f32| if whole > 0.0 { part / whole } else { 0.0 };
        Acoustics {
            sky: share(self.escaped, self.upward),
            free_path: share(self.length, self.flights) / UNITS_PER_METRE,
        }
    }
}

impl Add for Echoes {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            upward: self.upward + other.upward,
            escaped: self.escaped + other.escaped,
            flights: self.flights + other.flights,
            length: self.length + other.length,
        }
    }
}

impl Mul<f32> for Echoes {
    type Output = Self;

    fn mul(self, weight: f32) -> Self {
        Self {
            upward: self.upward * weight,
            escaped: self.escaped * weight,
            flights: self.flights * weight,
            length: self.length * weight,
        }
    }
}
