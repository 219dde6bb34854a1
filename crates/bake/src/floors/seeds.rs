//! Points from which to look for floors, in a level that has no spawns.

use glam::{Vec2, Vec3, Vec3Swizzles};
use roomtone_acoustics::{Bvh, BvhBuilder};
use roomtone_level::{FAR, Level};

use super::{EAR_HEIGHT, LONGEST_DROP, PLAYER_HEIGHT, PLAYER_RADIUS, STEEPEST};
use crate::votes::facing_area;

/// A mesh is searched in columns that are so far apart, or further if that would make more than so
/// many along a side.
const COLUMN_SPACING: f32 = 48.0;
const MOST_COLUMNS: f32 = 192.0;
const MOST_LAYERS: usize = 64;
/// Faces that are this near are in one plane.
const TOUCHING: f32 = 0.1;

/// Points that are likely to be over a floor.
pub fn seeds(level: &Level) -> Box<dyn Iterator<Item = Vec3> + '_> {
    if level.map().is_mesh() {
        Box::new(in_mesh(level).into_iter())
    } else {
        Box::new(in_map(level))
    }
}

/// The middles of leaves, and the tops of brushes.
fn in_map(level: &Level) -> impl Iterator<Item = Vec3> {
    let map = level.map();
    let leaves = level.open_boxes();
    let brushes = map.brushes().iter().filter(|brush| map.shader(brush.shader).is_solid());
    let over_brushes = brushes.map(|it| (it.bounds, it.bounds.max[2] + PLAYER_HEIGHT / 2.0));
    let in_leaves = leaves.map(|it| (it, it.centre()[2].min(it.min[2] + LONGEST_DROP / 2.0)));
    let is_roomy = |size: [f32; 3]| size[0].min(size[1]) >= 2.0 * PLAYER_RADIUS;
    let boxes = over_brushes.chain(in_leaves).filter(move |(it, _)| is_roomy(it.size()));
    let points = boxes.map(|(bounds, height)| Vec3::from(bounds.centre()).with_z(height));
    points.filter(|&point| level.is_open(point))
}

/// Over each floor that has a ceiling, and then over the open ground. Roofs are left out.
///
/// So is the inside of a block, which is known by the backs of faces. A room may be made that way too,
/// so those count if there is nothing else.
fn in_mesh(level: &Level) -> Vec<Vec3> {
    let (tops, bounds) = (upward_faces(level), level.bounds());
    let size = Vec3::from(bounds.size()).xy();
    let counts = (size / COLUMN_SPACING).ceil().clamp(Vec2::ONE, Vec2::splat(MOST_COLUMNS));
    let (mut indoors, mut outdoors, mut in_blocks) = (Vec::new(), Vec::new(), Vec::new());
    for index in 0..counts.element_product() as usize {
        let cell = Vec2::new(index as f32 % counts.x, (index as f32 / counts.x).floor());
        let column = Vec3::from(bounds.min).xy() + size * (cell + 0.47) / counts;
        let mut ears = ears_under(level, column.extend(bounds.max[2])).peekable();
        while let Some(ear) = ears.next() {
            let is_free = |way: Vec3| level.cast(ear, way, PLAYER_RADIUS).is_none();
            if ![Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y].into_iter().all(is_free) {
                continue;
            }
            match level.wall(ear, Vec3::Z) {
                Some(over) if tops.blocks(ear, Vec3::Z, over.distance + TOUCHING) => {
                    in_blocks.push(ear)
                }
                Some(_) => indoors.push(ear),
                None => outdoors.extend(ears.peek().is_none().then_some(ear)),
            }
        }
    }
    indoors.append(&mut outdoors);
    if indoors.is_empty() { in_blocks } else { indoors }
}

/// Where an ear would be over each floor under a point, from the top down.
fn ears_under(level: &Level, mut point: Vec3) -> impl Iterator<Item = Vec3> {
    let layers = std::iter::from_fn(move || {
        let hit = level.cast(point, Vec3::NEG_Z, FAR)?;
        let ear = point + Vec3::Z * (EAR_HEIGHT - hit.distance);
        point.z -= hit.distance + TOUCHING;
        let is_floor = hit.normal.z > STEEPEST && !level.map().shader(hit.surface).is_sky();
        Some((is_floor && hit.distance > PLAYER_HEIGHT).then_some(ear))
    });
    layers.take(MOST_LAYERS).flatten()
}

fn upward_faces(level: &Level) -> Bvh {
    let all = level.map().surfaces().iter().flat_map(|surface| level.map().triangles(surface));
    let upward = Vec::from_iter(all.filter(|&corners| facing_area(corners).z > 0.0));
    let mut builder = BvhBuilder::default();
    let faces = (0..upward.len() as u32).map(|it| ([3 * it, 3 * it + 1, 3 * it + 2], 0));
    builder.mesh(upward.iter().flatten().copied(), faces);
    builder.finish()
}
