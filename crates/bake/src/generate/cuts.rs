//! Builds a k-d tree over the level, split until the sites in each leaf want one preset and material.

use glam::{Vec3, Vec4};
use roomtone_level::Level;
use roomtone_zones::{Acoustics, Bounds};

use super::layout::SMALL_SHARE;
use super::presets::Sample;
use super::sites::Sites;
use crate::floors::EAR_HEIGHT;

const MOST_BINS: usize = 64;
const MOST_DEPTH: usize = 48;
/// A piece is left whole when its minority of sites weighs less than this.
const LEAST_OUTVOTED: f32 = 0.5;
/// Sites this close in height are not parted.
const HEIGHT_STEP: f32 = 16.0;
/// Leaves' bounds are rounded to whole numbers.
const LEAF_MARGIN: f32 = 1.0;

/// A node of the tree, shrunk to the open space in it.
pub struct Piece {
    pub bounds: Bounds,
    /// The pieces that it is cut into, which come before it. One may have no open space, and so not
    /// be there.
    pub parts: [Option<usize>; 2],
    /// What each preset would cost here, in places that would sound wrong.
    pub preset_costs: [f32; Acoustics::PRESETS],
    /// What each material would save.
    pub materials: Vec4,
}

/// The weight of the sites that want each preset, and for each material.
#[derive(Clone, Copy, Default)]
struct Tally {
    presets: [Vec4; 2],
    materials: Vec4,
}

impl Tally {
    fn count(&mut self, sample: &Sample) {
        self.presets[sample.preset / 4][sample.preset % 4] += sample.weight;
        self.materials += sample.materials;
    }

    fn plus(self, other: Self, sign: f32) -> Self {
        let presets = [0, 1].map(|half| self.presets[half] + other.presets[half] * sign);
        Self { presets, materials: self.materials + other.materials * sign }
    }

    fn weight(&self) -> f32 {
        (self.presets[0] + self.presets[1]).element_sum()
    }

    /// Greater as the sites agree more. Unlike a count of those outvoted, it rewards a cut that
    /// only gathers them on one side, for a later cut to finish.
    fn purity(&self) -> f32 {
        let [low, high] = self.presets;
        (low * low + high * high).element_sum() / self.weight()
            + self.materials.length_squared() / self.materials.element_sum().max(1e-6)
    }
}

struct Cutter {
    step: f32,
    largest: f32,
    pieces: Vec<Piece>,
    bins: Vec<[Tally; MOST_BINS]>,
}

/// The last piece is the whole.
pub fn cut(level: &Level, sites: &Sites, mut samples: Vec<Sample>) -> Vec<Piece> {
    let space: Vec<Bounds> = level.open_boxes().map(|it| it.grown(LEAF_MARGIN)).collect();
    let whole = level.bounds();
    let mut cutter = Cutter {
        step: sites.step,
        largest: whole.volume() * SMALL_SHARE,
        pieces: Vec::new(),
        bins: vec![[Tally::default(); MOST_BINS]; 3],
    };
    cutter.piece(whole, &space, &mut samples, 0);
    cutter.pieces
}

impl Cutter {
    fn piece(
        &mut self,
        cell: Bounds,
        space: &[Bounds],
        samples: &mut [Sample],
        depth: usize,
    ) -> Option<usize> {
        let space = space.iter().filter(|it| it.overlaps(&cell));
        let space: Vec<Bounds> = space.filter_map(|it| it.intersection(&cell)).collect();
        let bounds = space.iter().copied().reduce(Bounds::union)?;
        let mut piece = Piece {
            bounds,
            parts: [None; 2],
            preset_costs: Default::default(),
            materials: Vec4::ZERO,
        };
        let plane = self.best_plane(samples, bounds).or_else(|| self.halving_plane(bounds));
        if let Some((axis, at)) = plane.filter(|_| depth < MOST_DEPTH) {
            let (mut low, mut high) = (bounds, bounds);
            (low.max[axis], high.min[axis]) = (at, at);
            let (below, above) = partition(samples, axis, at);
            piece.parts =
                [(low, below), (high, above)].map(|it| self.piece(it.0, &space, it.1, depth + 1));
        } else {
            for sample in samples {
                piece.materials += sample.materials;
                piece
                    .preset_costs
                    .iter_mut()
                    .zip(sample.preset_costs)
                    .for_each(|(sum, it)| *sum += it);
            }
        }
        self.pieces.push(piece);
        Some(self.pieces.len() - 1)
    }

    fn halving_plane(&self, bounds: Bounds) -> Option<(usize, f32)> {
        let axis = Vec3::from(bounds.size()).max_position();
        let is_large = bounds.volume() > self.largest && bounds.size()[axis] > 4.0 * self.step;
        is_large.then(|| (axis, (bounds.centre()[axis] / self.step).round() * self.step))
    }

    fn best_plane(&mut self, samples: &[Sample], bounds: Bounds) -> Option<(usize, f32)> {
        let (mut all, mut min, mut max) = (Tally::default(), Vec3::MAX, Vec3::MIN);
        for sample in samples {
            all.count(sample);
            (min, max) = (min.min(sample.position.into()), max.max(sample.position.into()));
        }
        let outvoted = all.weight() - all.presets[0].max(all.presets[1]).max_element()
            + all.materials.element_sum()
            - all.materials.max_element();
        if outvoted < LEAST_OUTVOTED {
            return None;
        }
        // Bins are whole steps wide, with their borders halfway between the places of the grid.
        let unit = Vec3::new(self.step, self.step, HEIGHT_STEP);
        let origin = (min / unit).floor() * unit;
        let width = (((max - origin) / unit / MOST_BINS as f32).floor() + 1.0) * unit;
        let bin = |point: Vec3| {
            ((point - origin) / width).to_array().map(|it| (it as usize).min(MOST_BINS - 1))
        };
        let last = bin(max);
        (0..3).for_each(|axis| self.bins[axis][..=last[axis]].fill(Tally::default()));
        for sample in samples {
            for (bins, bin) in self.bins.iter_mut().zip(bin(sample.position.into())) {
                bins[bin].count(sample);
            }
        }

        let mut best = (all.purity() + 0.01, None);
        for (axis, bins) in self.bins.iter().enumerate() {
            let (mut below, mut gap) = (bins[0], 1);
            for (index, bin) in bins[..=last[axis]].iter().enumerate().skip(1) {
                if bin.weight() == 0.0 {
                    continue;
                }
                let purity = below.purity() + all.plus(below, -1.0).purity();
                let [low, high] = [gap, index].map(|it| origin[axis] + width[axis] * it as f32);
                let at = place_plane(axis, low, high);
                if purity > best.0 && bounds.min[axis] < at && at < bounds.max[axis] {
                    best = (purity, Some((axis, at)));
                }
                (below, gap) = (below.plus(*bin, 1.0), index + 1);
            }
        }
        best.1
    }
}

/// Where to cut an empty gap. Between storeys that is at the upper floor, which leaves the lower
/// its headroom.
fn place_plane(axis: usize, low: f32, high: f32) -> f32 {
    let middle = low.midpoint(high);
    if axis == 2 { middle.max(high - EAR_HEIGHT + 2.0) } else { middle }
}

fn partition(samples: &mut [Sample], axis: usize, at: f32) -> (&mut [Sample], &mut [Sample]) {
    let mut below = 0;
    for index in 0..samples.len() {
        let is_below = samples[index].position[axis] < at;
        samples.swap(below, index);
        below += usize::from(is_below);
    }
    samples.split_at_mut(below)
}
