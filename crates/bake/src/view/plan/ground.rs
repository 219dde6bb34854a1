//! Picks out the surfaces that players walk on, which roofs and scenery are not.

use glam::{Vec3, Vec3Swizzles};
use roomtone_level::{FAR, Level, Shader};

use super::polygon::Polygon;
use crate::floors::{EAR_HEIGHT, Floors, STEEPEST};
use crate::votes::facing_area;

/// A surface is this near in height to what really bears a player, such as a clip over stairs.
const SLACK: f32 = 24.0;
/// A smaller triangle may be part of a model, which nothing collides with whatever its shader.
const LEAST_TRUSTED_AREA: f32 = 512.0;

/// The ground under every place, raised to the height of the ear.
pub fn at_ear_height(level: &Level, floors: &Floors) -> Vec<Polygon> {
    let mut ears = Vec::from_iter(floors.places.iter().map(|place| (place.ear, false)));
    ears.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    let map = level.map();
    let mut ground = Vec::new();
    for surface in map.surfaces() {
        let shader = map.shader(surface.shader);
        if shader.is_sky() || shader.is_liquid() {
            continue;
        }
        for corners @ [a, b, c] in map.triangles(surface) {
            let (normal, area) = facing_area(corners).normalize_and_length();
            let is_in_range = corners.iter().all(|it| it.abs().max_element() < FAR);
            if normal.z > STEEPEST && is_in_range && bears(level, shader, (a + b + c) / 3.0, area) {
                let triangle = Polygon([a, c, b].map(|it| it + Vec3::Z * EAR_HEIGHT).into());
                if claim(&triangle, normal, floors.step, &mut ears) {
                    ground.push(triangle);
                }
            }
        }
    }
    // What is left stands on something that is not drawn.
    let (unseen, half) = (ears.iter().filter(|(_, is_claimed)| !is_claimed), floors.step / 2.0);
    ground.extend(unseen.map(|(it, _)| Polygon::rectangle(it.xy() - half, it.xy() + half, it.z)));
    ground
}

fn bears(level: &Level, shader: &Shader, centre: Vec3, area: f32) -> bool {
    let above = centre + Vec3::Z;
    shader.is_solid() && area >= LEAST_TRUSTED_AREA
        || level.cast(above, -Vec3::Z, SLACK).is_some()
        || level.cast_at_clips(above + Vec3::Z * SLACK, -Vec3::Z, 2.0 * SLACK).is_some()
}

/// Whether any ear is about a step from the triangle. Those that are over it are marked.
fn claim(triangle: &Polygon, normal: Vec3, step: f32, ears: &mut [(Vec3, bool)]) -> bool {
    let reach = 1.5 * step;
    let near = triangle.bounds().grown(reach);
    let [first, last] = [near.min[0], near.max[0]].map(|x| ears.partition_point(|it| it.0.x < x));
    let mut is_walked = false;
    for (ear, is_claimed) in ears[first..last].iter_mut().filter(|it| near.contains(it.0.into())) {
        let beyond = |(from, to): (Vec3, Vec3)| {
            (*ear - from).xy().perp_dot((to - from).xy().normalize_or_zero())
        };
        let outside = triangle.edges().map(beyond).fold(0.0, f32::max);
        let above = normal.dot(*ear - triangle.0[0]).abs();
        is_walked |= outside <= reach && above <= SLACK + outside / 2.0;
        *is_claimed |= outside <= 1.0 && above <= SLACK;
    }
    is_walked
}
