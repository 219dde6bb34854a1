//! Parts a level into storeys by height, so that on each one little is hidden from above.

use crate::floors::{EAR_HEIGHT, Floors};

/// About a stair's rise.
const THINNEST_LAYER: f32 = 16.0;
const MOST_LAYERS: f32 = 128.0;
/// Floors lie at multiples of 8, so layers meet between those.
const LAYER_PHASE: f32 = EAR_HEIGHT + 4.0;
/// A storey is worth having if it uncovers this share of the places, and at least a few.
const PRICE: f32 = 0.015;
const LEAST_PRICE: f32 = 8.0;
/// What it costs to part two neighbouring places, where hiding one costs 1.
const PRICE_OF_A_CUT: f32 = 0.5;

/// Even slices of the ear's height. What lies in one is drawn as if it were level.
#[derive(Clone, Copy)]
pub struct Layers {
    bottom: f32,
    thickness: f32,
    pub count: usize,
}

impl Layers {
    pub fn new(floors: &Floors) -> Self {
        let ears = floors.places.iter().map(|place| place.ear.z);
        let (low, high) = (ears.clone().fold(f32::MAX, f32::min), ears.fold(f32::MIN, f32::max));
        let thickness = THINNEST_LAYER * ((high - low + 1.0) / THINNEST_LAYER / MOST_LAYERS).ceil();
        let bottom = ((low - LAYER_PHASE) / thickness).floor() * thickness + LAYER_PHASE;
        Self { bottom, thickness, count: ((high - bottom) / thickness) as usize + 1 }
    }

    /// The first and the last also hold all that is beyond them.
    pub fn holding(&self, ear: f32) -> usize {
        (((ear - self.bottom) / self.thickness) as usize).min(self.count - 1)
    }

    pub fn top(&self, layer: usize) -> f32 {
        self.bottom + self.thickness * (layer + 1) as f32
    }

    /// The last layer of each storey, from the lowest up. The cheapest choice is found exactly.
    pub fn storeys(&self, floors: &Floors) -> Vec<usize> {
        let layer = |place: u32| self.holding(floors.places[place as usize].ear.z);
        let mut cuts_under = vec![0.0; self.count];
        for link in floors.links.iter().filter(|link| link.is_level) {
            let (from, to) = (layer(link.from), layer(link.to));
            (from.min(to)..from.max(to)).for_each(|layer| cuts_under[layer + 1] += PRICE_OF_A_CUT);
        }
        let places = floors.places.iter().map(|it| (it.cell.to_array(), self.holding(it.ear.z)));
        let mut places = Vec::from_iter(places);
        places.sort_unstable();
        // By the upper layer, then the lower.
        let mut hides = vec![vec![0.0; self.count]; self.count];
        for [lower, upper] in places.array_windows().filter(|[a, b]| a.0 == b.0) {
            hides[upper.1][lower.1] += 1.0;
        }

        let price = (PRICE * places.len() as f32).max(LEAST_PRICE);
        // For each number of layers, the least cost and where its last storey begins.
        let mut best = vec![(0.0, 0)];
        let mut hidden_from = vec![0.0; self.count];
        for (last, hides) in hides.iter().enumerate() {
            let (mut hidden, mut choice) = (0.0, (f32::INFINITY, 0));
            for first in (0..=last).rev() {
                hidden += hides[first];
                hidden_from[first] += hidden;
                let cost = best[first].0 + cuts_under[first] + hidden_from[first] + price;
                if cost < choice.0 {
                    choice = (cost, first);
                }
            }
            best.push(choice);
        }
        let below = |&last: &usize| best[last + 1].1.checked_sub(1);
        let mut lasts = Vec::from_iter(std::iter::successors(Some(self.count - 1), below));
        lasts.reverse();
        lasts
    }
}
