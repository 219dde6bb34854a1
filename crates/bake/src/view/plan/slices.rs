//! Where to cut through zones that have no level to stand in.

use glam::Vec2;
use roomtone_zones::{Bounds, Zones};

use super::polygon::footprint;
use crate::floors::EAR_HEIGHT;

const MOST_SLICES: usize = 9;
/// A zone is only a backdrop if it is this many times as wide as all the smaller ones together, and
/// wider than a room can be.
const BACKDROP: f32 = 6.0;
const WIDEST_ROOM: f32 = 12_288.0;

/// A few heights, in order, that between them pass through as many zones as they can.
pub fn heights(zones: &Zones) -> Vec<f32> {
    let spans = zones.zones().iter().map(|zone| zone.bounds.min[2]..=zone.bounds.max[2]);
    let mut missed = Vec::from_iter(spans);
    let mut heights = Vec::new();
    while heights.len() < MOST_SLICES {
        // A zone's bottom is likely to be a floor.
        let ears =
            missed.iter().map(|it| (it.start() + EAR_HEIGHT).min(it.start().midpoint(*it.end())));
        let hits = |ear: &f32| missed.iter().filter(|span| span.contains(ear)).count();
        let Some(ear) = ears.max_by_key(hits) else { break };
        missed.retain(|span| !span.contains(&ear));
        heights.push(ear);
    }
    heights.sort_by(f32::total_cmp);
    heights
}

/// The corners of what is worth drawing.
pub fn frame(zones: &Zones) -> [Vec2; 2] {
    let width = |bounds: &Bounds| bounds.size()[0].max(bounds.size()[1]);
    let mut boxes = Vec::from_iter(zones.zones().iter().map(|zone| zone.bounds));
    boxes.sort_by(|a, b| width(a).total_cmp(&width(b)));
    let (smaller, larger) = boxes.split_at(boxes.len().div_ceil(2));
    let mut frame = smaller.iter().copied().fold(boxes[0], Bounds::union);
    for &bounds in larger {
        let margin = width(&frame);
        let is_backdrop = width(&bounds) > WIDEST_ROOM.max(BACKDROP * margin);
        let seen = bounds.intersection(&frame.grown(margin / 4.0)).filter(|_| is_backdrop);
        frame = frame.union(seen.unwrap_or(bounds));
    }
    footprint(frame)
}
