//! Gives each box its material, the gains that follow from that, a name and a priority.

use glam::{Vec2, Vec3};
use roomtone_level::Map;
use roomtone_zones::{Bounds, Flag, InvalidZones, Material, Name, Preset, Zone, Zones};

use crate::votes::{Votes, facing_area};

/// So far below 0 that an authored zone with any likely priority wins.
const FIRST_PRIORITY: i32 = -10_000;
/// What a unit of area counts for, by how surely it is what sound meets.
const SURFACE_WEIGHT: f32 = 4.0;
const BRUSH_WEIGHT: f32 = 1.0;
const SIDE_WEIGHT: f32 = 0.25;
/// A face votes in the zone that is this far in front of it.
const IN_FRONT: f32 = 2.0;
/// A large triangle may reach into several zones, so it votes at a point for each so much area.
const AREA_PER_POINT: f32 = 96.0 * 96.0;
const MOST_POINTS: f32 = 64.0;

/// A later box wins over an earlier one.
pub fn zones(
    map: &Map,
    boxes: &[(Bounds, Preset)],
    votes: &[Votes],
) -> Result<Vec<Zone>, InvalidZones> {
    let plain = boxes
        .iter()
        .enumerate()
        .map(|(index, &(bounds, preset))| zone(index, bounds, preset, &Votes::default()));
    let counts = count(map, &Zones::new(plain.collect())?, votes);
    let counted = boxes.iter().zip(&counts).enumerate();
    Ok(counted
        .map(|(index, (&(bounds, preset), votes))| zone(index, bounds, preset, votes))
        .collect())
}

fn count(map: &Map, zones: &Zones, votes: &[Votes]) -> Vec<Votes> {
    let mut counts = vec![Votes::default(); zones.zones().len()];
    let mut vote = |point: Vec3, shader: u32, weight: f32| {
        let votes = &votes[shader as usize];
        if votes.total() > 0.0
            && let Some(zone) = zones.winner(point.into())
        {
            counts[zone] = counts[zone] + *votes * weight;
        }
    };
    for surface in map.surfaces() {
        for corners @ [a, b, c] in map.triangles(surface) {
            let (normal, area) = facing_area(corners).normalize_and_length();
            let points = (area / AREA_PER_POINT).ceil().min(MOST_POINTS);
            for Vec2 { x, y } in (0..points as usize).map(within_triangle) {
                let point = a + (b - a) * x + (c - a) * y + normal * IN_FRONT;
                vote(point, surface.shader, SURFACE_WEIGHT * area / points);
            }
        }
    }
    for brush in map.brushes().iter().filter(|brush| !map.shader(brush.shader).is_player_clip()) {
        let (centre, size) = (Vec3::from(brush.bounds.centre()), Vec3::from(brush.bounds.size()));
        let areas = Vec3::new(size.y * size.z, size.z * size.x, size.x * size.y);
        vote(centre, brush.shader, BRUSH_WEIGHT * areas.max_element());
        // Its first six sides are those of its box, and most of the rest are bevels with no area.
        for side in map.sides(brush).iter().take(6) {
            let point = centre + side.normal * (size / 2.0 + IN_FRONT);
            vote(point, side.shader, SIDE_WEIGHT * side.normal.abs().dot(areas));
        }
    }
    counts
}

/// Evenly spread steps along two edges of a triangle. The first leads to its centre.
fn within_triangle(index: usize) -> Vec2 {
    let point = Vec2::new(0.754_877_7, 0.569_840_3) * index as f32 + 1.0 / 3.0;
    let point = point - point.as_ivec2().as_vec2();
    if point.element_sum() > 1.0 { 1.0 - point } else { point }
}

fn zone(index: usize, bounds: Bounds, measured: Preset, votes: &Votes) -> Zone {
    let (preset, material) = match (measured, votes.material()) {
        (Preset::Underwater, _) => (measured, Material::Liquid),
        (Preset::Outdoors, Material::Unknown) => (measured, Material::Sky),
        (_, material) => (votes.preset().unwrap_or(measured), material),
    };
    let name = Name::new(format!("{preset}-{index}")).expect("a preset's name is short");
    let mut zone = Zone::measured(name, bounds, preset, material);
    zone.priority = FIRST_PRIORITY + index as i32;
    zone.flags.set(Flag::Generated, true);
    zone.flags.set(Flag::Outdoor, preset == Preset::Outdoors || votes.has(Flag::Outdoor));
    zone.flags.set(Flag::Underwater, preset == Preset::Underwater || votes.has(Flag::Underwater));
    zone
}
