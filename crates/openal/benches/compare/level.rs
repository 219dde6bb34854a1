//! A crowd that runs about the map that `ROOMTONE_MAP` names.

use std::f32::consts::TAU;
use std::path::PathBuf;

use fastrand::Rng;
use roomtone_level::{Level, Map, UNITS_PER_METRE, Vec3};

/// Takes metres with Y up to the map's coordinates.
pub const TO_MAP: [[f32; 4]; 3] = [
    [UNITS_PER_METRE, 0.0, 0.0, 0.0],
    [0.0, 0.0, -UNITS_PER_METRE, 0.0],
    [0.0, UNITS_PER_METRE, 0.0, 0.0],
];

/// A running player's, in inches a second.
const SPEED: f32 = 320.0;

pub fn map() -> Option<PathBuf> {
    std::env::var_os("ROOMTONE_MAP").map(PathBuf::from)
}

/// Where each runner is on each frame of the game, in metres. They start where the map's players
/// go, run straight, and turn at walls. It is worked out beforehand, to keep it out of the timing.
pub fn runs(
    runners: usize,
    frames: usize,
    frames_a_second: f32,
    random: &mut Rng,
) -> Vec<Vec<[f32; 3]>> {
    let level = Level::new(Map::load(map().unwrap()).unwrap());
    let origins = level.map().entities().filter(|it| it.is_visited()).filter_map(|it| it.origin());
    let starts = Vec::from_iter(origins.map(|it| it + Vec3::Z * 26.0));
    let run = |_| {
        let mut position = starts[random.usize(..starts.len())];
        let mut heading = Vec3::X.rotate_z(random.f32() * TAU);
        let step = |_| {
            if level.is_clear(position, position + heading * 24.0) {
                position += heading * SPEED / frames_a_second;
            } else {
                heading = heading.rotate_z(random.f32() * TAU);
            }
            [position.x, position.z, -position.y].map(|inches| inches / UNITS_PER_METRE)
        };
        (0..frames).map(step).collect()
    };
    (0..runners).map(run).collect()
}
