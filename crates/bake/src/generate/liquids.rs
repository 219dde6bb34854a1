//! Boxes for water, slime and lava.

use roomtone_level::{Brush, Level};
use roomtone_zones::Bounds;

use super::sites::Sites;
use super::slopes;

/// When there are too many, only this many of the largest are looked at.
const MOST_TRIED: usize = 2048;
/// Sloping liquids may have this many more boxes, in all.
const MOST_STEPS: usize = 64;

/// Boxes round the liquid brushes, joined where that loses nothing. There are at most `most`.
pub fn boxes(level: &Level, sites: &Sites, most: usize) -> Vec<Bounds> {
    let map = level.map();
    let is_wanted = |&brush: &&Brush| {
        let Brush { bounds, shader, .. } = brush;
        map.shader(*shader).is_liquid() && !bounds.is_flat() && bounds.overlaps(&level.bounds())
    };
    let brushes = || map.brushes().iter().filter(is_wanted);
    let spare = most.saturating_sub(joined(brushes().map(|brush| brush.bounds).collect()).len());
    let mut boxes = joined(slopes::steps(level, brushes(), spare.min(MOST_STEPS)));
    boxes.sort_by(|a, b| b.volume().total_cmp(&a.volume()));
    boxes.truncate(MOST_TRIED);
    let is_short = boxes.len() > most;
    let mut kept: Vec<Bounds> = Vec::new();
    for next in boxes {
        if kept.iter().any(|it| it.union(next) == *it) || is_short && widen(&mut kept, next, sites)
        {
            continue;
        }
        if kept.len() < most {
            kept.push(next);
        }
    }
    kept
}

fn joined(mut boxes: Vec<Bounds>) -> Vec<Bounds> {
    loop {
        let count = boxes.len();
        (0..3).for_each(|axis| join_along(&mut boxes, axis));
        if boxes.len() == count {
            return boxes;
        }
    }
}

/// Joins boxes that have the same cross-section, and touch or overlap.
fn join_along(boxes: &mut Vec<Bounds>, axis: usize) {
    let section = |it: &Bounds| {
        [1, 2]
            .map(|next| [it.min, it.max].map(|corner| (corner[(axis + next) % 3] + 0.0).to_bits()))
    };
    boxes.sort_by(|a, b| section(a).cmp(&section(b)).then(a.min[axis].total_cmp(&b.min[axis])));
    boxes.dedup_by(|next, kept| {
        let joins = section(next) == section(kept) && next.min[axis] <= kept.max[axis];
        if joins {
            *kept = kept.union(*next);
        }
        joins
    });
}

/// Widens the box that grows least by holding `next` too, unless it would flood a dry site.
fn widen(kept: &mut [Bounds], next: Bounds, sites: &Sites) -> bool {
    let growth = |it: &Bounds| it.union(next).volume() - it.volume();
    let Some(nearest) = kept.iter_mut().min_by(|a, b| growth(a).total_cmp(&growth(b))) else {
        return false;
    };
    let wider = nearest.union(next);
    let floods = |at: [f32; 3]| wider.contains(at) && !nearest.contains(at) && !next.contains(at);
    let is_safe = !sites.sites.iter().any(|site| floods(site.position.into()));
    if is_safe {
        *nearest = wider;
    }
    is_safe
}
