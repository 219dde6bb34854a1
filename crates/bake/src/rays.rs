//! Room measurements in a map, whose units are inches.

use glam::Vec3;
use roomtone_acoustics::{RayTally, Scatter};
use roomtone_level::{Level, UNITS_PER_METRE};
use roomtone_zones::{Acoustics, Doubt};

/// A reflected ray starts this far in front of its wall.
pub const CLEARANCE: f32 = 0.1;

/// Follows one ray for some diffuse reflections.
pub fn follow(
    level: &Level,
    origin: Vec3,
    direction: Vec3,
    bounces: usize,
    scatter: &mut Scatter,
) -> RayTally {
    let cast = |from, direction| level.wall(from, direction);
    RayTally::follow(cast, origin, direction, bounces, CLEARANCE, scatter)
}

pub fn acoustics(tally: &RayTally) -> Acoustics {
    Acoustics { sky: tally.sky(), free_path: tally.mean_free_path() / UNITS_PER_METRE }
}

pub fn standard_errors(tally: &RayTally) -> Doubt {
    Doubt { sky: tally.sky_error(), free_path: tally.mean_free_path_error() }
}
