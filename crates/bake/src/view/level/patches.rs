//! The ground that each probe stands for.

use glam::{Vec2, Vec3, Vec3Swizzles};
use roomtone_level::Level;

use crate::AcousticMap;
use crate::floors::{PLAYER_RADIUS, Place};
use crate::view::plan::Polygon;

/// A rectangle for each place, with its probe. It is the place's cell, stretched to any wall that
/// kept the walk from the next one. So the cost does not grow with the level's triangles.
pub fn of_probes(
    level: &Level,
    map: &AcousticMap,
) -> impl Iterator<Item = (Option<usize>, Polygon)> {
    let step = map.floors.step;
    map.floors.places.iter().zip(&map.probe_of).map(move |(&Place { ear, .. }, &probe)| {
        let wall = |way: Vec3| level.cast(ear, way, step + PLAYER_RADIUS);
        let reach = |way: Vec3| wall(way).map_or(step / 2.0, |hit| hit.distance);
        let [back, forth] =
            [-1.0, 1.0].map(|sign| Vec2::new(reach(Vec3::X * sign), reach(Vec3::Y * sign)));
        (Some(probe), Polygon::rectangle(ear.xy() - back, ear.xy() + forth, ear.z))
    })
}
