//! Where a point that is in or on a surface is heard from.
//!
//! Games put sounds at a foot, an impact or a lamp's origin, which may be just inside a wall.

use glam::Vec3A;

use crate::scene::Scene;

/// A point that is inside something solid is looked for so many metres away in the open.
const DEPTHS: [f32; 4] = [0.05, 0.15, 0.35, 0.7];
/// A source is kept this far off a surface.
const CLEARANCE: f32 = 0.02;
/// A mesh has no inside, so a gap of under this between two faces is taken for that of a wall.
const THICKEST_WALL: f32 = 0.45;
/// A source is taken to have sunk through a lone face if it is this near, with no floor under it.
const DEEPEST_SUNK: f32 = 0.2;

/// The point itself if it is in the open. If it is just inside something solid, one of the nearest
/// points outside, on the side that is most `toward` another.
pub fn in_the_open(scene: &Scene, point: Vec3A, toward: Vec3A) -> Option<Vec3A> {
    if !scene.is_solid(point) {
        return Some(point);
    }
    let up = scene.up();
    let (east, north) = up.any_orthonormal_pair();
    let mut ways = [up, east, north, -east, -north, -up];
    ways.sort_by(|a, b| b.dot(toward - point).total_cmp(&a.dot(toward - point)));
    // The foot of a wall is left only upward and outward at once.
    let ways = [ways, ways.map(|way| way + up)];
    let at = |depth: f32| ways.as_flattened().iter().map(move |&way| point + way * depth);
    DEPTHS.into_iter().flat_map(at).find(|&it| !scene.is_solid(it) && !scene.is_void(it))
}

/// Where a source is heard to be. One on a floor is above it, whoever listens. One on a wall is on
/// the listener's side.
pub fn place_source(scene: &Scene, source: Vec3A, listener: Vec3A) -> Vec3A {
    let source = in_the_open(scene, source, listener).unwrap_or(source);
    let up = scene.up();
    let floor = scene.cast_at_walls(source + up * CLEARANCE, -up, 2.0 * CLEARANCE);
    let source = floor.map_or(source, |it| source + up * (2.0 * CLEARANCE - it.distance));
    let (toward, distance) = (listener - source).normalize_and_length();
    if distance < CLEARANCE {
        return source;
    }
    let nearby =
        scene.cast_at_walls(source - toward * 1e-3, toward, distance.min(8.0 * DEEPEST_SUNK));
    let Some(face) = nearby.filter(|it| it.distance > 0.0) else { return source + toward * 2e-3 };

    let depth = -face.distance * toward.dot(face.normal);
    let in_front = source - face.normal * (depth + CLEARANCE);
    let is_set_in = || match scene.cast_at_walls(source, face.normal, THICKEST_WALL - depth) {
        Some(back) => back.distance > depth && back.normal.dot(face.normal) < -0.9,
        None => {
            let has_floor = |point| scene.cast_at_walls(point, -up, f32::MAX).is_some();
            depth < DEEPEST_SUNK && !has_floor(source) && has_floor(in_front)
        }
    };
    let is_on_it = depth < CLEARANCE / 2.0 && face.normal.dot(up) < 0.7;
    if is_on_it || depth < THICKEST_WALL && is_set_in() { in_front } else { source }
}
