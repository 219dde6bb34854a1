//! Fits steps to a liquid brush whose own box would take in the air beside it.

use glam::Vec3;
use roomtone_level::{Brush, Level, Side};
use roomtone_zones::Bounds;

/// A box may reach this far out of its liquid.
const SLACK: f32 = 8.0;
/// A box is searched for air at this many points along each axis.
const PROBES: usize = 4;

/// A box round part of a brush.
struct Step<'a> {
    bounds: Bounds,
    sides: &'a [Side],
    /// About how much air it holds, and the axis along which to halve it for that.
    flood: Option<(f32, usize)>,
}

/// Boxes that together hold the brushes. Those that hold most air are halved, up to `cuts` times.
pub fn steps<'a>(
    level: &'a Level,
    brushes: impl Iterator<Item = &'a Brush>,
    cuts: usize,
) -> Vec<Bounds> {
    let whole = |brush: &Brush| Step::new(level, brush.bounds, level.map().sides(brush));
    let mut steps = Vec::from_iter(brushes.map(whole));
    for _ in 0..cuts {
        let floods = steps.iter().enumerate().filter_map(|(index, it)| Some((index, it.flood?)));
        let Some((index, (_, axis))) = floods.max_by(|a, b| a.1.0.total_cmp(&b.1.0)) else { break };
        let Step { bounds, sides, .. } = steps.swap_remove(index);
        let (mut low, mut high, middle) = (bounds, bounds, bounds.centre()[axis].round());
        (low.max[axis], high.min[axis]) = (middle, middle);
        let halves = [low, high].map(|half| shrunk(half, sides));
        steps.extend(halves.into_iter().flatten().map(|half| Step::new(level, half, sides)));
    }
    steps.iter().map(|step| step.bounds).collect()
}

impl<'a> Step<'a> {
    fn new(level: &Level, bounds: Bounds, sides: &'a [Side]) -> Self {
        let (min, size) = (Vec3::from(bounds.min), Vec3::from(bounds.size()));
        let probe = |index: usize| {
            let cell = [index % PROBES, index / PROBES % PROBES, index / PROBES / PROBES];
            let share = Vec3::from(cell.map(|it| it as f32)) / (PROBES - 1) as f32;
            min + size * share.clamp(Vec3::splat(0.02), Vec3::splat(0.98))
        };
        let flood = |point: Vec3| {
            let beyond = sides.iter().map(|it| (it.normal.dot(point) - it.distance, it.normal));
            let (height, normal) = beyond.max_by(|a, b| a.0.total_cmp(&b.0))?;
            let is_air = height > SLACK && level.is_open(point) && !level.is_liquid(point);
            let fall = normal.abs() * size;
            is_air.then(|| (height * size.x * size.y, usize::from(fall.y > fall.x)))
        };
        let floods = (0..PROBES.pow(3)).map(probe).filter_map(flood);
        Self { bounds, sides, flood: floods.max_by(|a, b| a.0.total_cmp(&b.0)) }
    }
}

/// Moves each face of a box in, as far as any one side allows. There is none if nothing is left.
fn shrunk(bounds: Bounds, sides: &[Side]) -> Option<Bounds> {
    let (mut min, mut max) = (Vec3::from(bounds.min), Vec3::from(bounds.max));
    for &Side { normal, distance, .. } in sides {
        let deepest = Vec3::select(normal.cmpgt(Vec3::ZERO), min, max);
        let reach = deepest + (distance - normal.dot(deepest)) / normal;
        max = Vec3::select(normal.cmpgt(Vec3::splat(1e-3)), max.min(reach.ceil()), max);
        min = Vec3::select(normal.cmplt(Vec3::splat(-1e-3)), min.max(reach.floor()), min);
    }
    min.cmplt(max).all().then(|| Bounds { min: min.into(), max: max.into() })
}
