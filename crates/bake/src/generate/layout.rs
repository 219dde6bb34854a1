//! Chooses which nodes of the k-d tree become zones, by cost-complexity pruning.
//!
//! A piece sounds like the nearest zone that holds it, so an alcove in a hall takes two zones and
//! not seven. Given a price for a zone, dynamic programming finds the cheapest choice exactly.

use std::array::from_fn;

use glam::Vec4;
use roomtone_zones::{Acoustics, Bounds, Preset};

use super::cuts::Piece;

/// A cost for each sound: a preset, with one of four materials.
type Costs = [Vec4; Acoustics::PRESETS];

/// A zone is worth having if it puts this many places right.
const PRICE: f32 = 1.0;

/// The audit never calls a zone too large if it has no more than this share of the level's box,
/// however many zones there are. It also takes its material from nearby, and is of a size to
/// override.
pub const SMALL_SHARE: f32 = 0.099;

/// At most `most` boxes, which cover all the open space. One that lies in another comes after it.
/// `others` is the number of generated zones that are not chosen here.
pub fn lay_out(pieces: &[Piece], most: usize, others: usize) -> Vec<(Bounds, Preset)> {
    let mut boxes = solve(pieces, PRICE, 1.0);
    if boxes.len() > most {
        return within(pieces, most);
    }
    // The audit allows each of n zones 4 ÷ n of the box, and making them smaller makes them more.
    let mut share = 1.0;
    while share > SMALL_SHARE && share * (boxes.len() + others) as f32 > 4.0 {
        share = (3.9 / (boxes.len() + others) as f32).max(SMALL_SHARE);
        match solve(pieces, PRICE, share) {
            smaller if smaller.len() <= most => boxes = smaller,
            _ => break,
        }
    }
    boxes
}

/// Finds about the lowest price at which there are no more than `most`.
fn within(pieces: &[Piece], most: usize) -> Vec<(Bounds, Preset)> {
    let (mut cheap, mut dear) = (PRICE, 1e6_f32);
    let mut boxes = solve(pieces, dear, 1.0);
    while dear > cheap * 1.02 && boxes.len() < most {
        let price = (cheap * dear).sqrt();
        match solve(pieces, price, 1.0) {
            fewer if fewer.len() <= most => (dear, boxes) = (price, fewer),
            _ => cheap = price,
        }
    }
    boxes
}

struct Plan {
    /// The least cost of the piece, if it is no zone itself, for each sound that it may be left
    /// with.
    left: Costs,
    /// The same, if it is left in no zone.
    bare: f32,
    /// The cost as a zone of its best sound, with that zone's price.
    own: f32,
}

/// `price` is in wrong places, and no zone has more than `share` of the whole if it can be cut.
fn solve(pieces: &[Piece], price: f32, share: f32) -> Vec<(Bounds, Preset)> {
    let largest = pieces.last().map_or(0.0, |whole| whole.bounds.volume()) * share;
    let mut plans: Vec<Plan> = Vec::with_capacity(pieces.len());
    for piece in pieces {
        let is_cut = piece.parts != [None; 2];
        let (mut left, mut bare) = (Costs::default(), 0.0);
        if !is_cut {
            let materials = piece.materials.element_sum() - piece.materials;
            (left, bare) = (piece.preset_costs.map(|cost| cost + materials), f32::INFINITY);
        }
        for part in piece.parts.iter().flatten().map(|&part| &plans[part]) {
            left = from_fn(|preset| left[preset] + part.left[preset].min(Vec4::splat(part.own)));
            bare += part.bare.min(part.own);
        }
        let is_too_large = is_cut && piece.bounds.volume() > largest;
        let least = left.into_iter().fold(Vec4::INFINITY, Vec4::min).min_element();
        plans.push(Plan {
            left,
            bare,
            own: if is_too_large { f32::INFINITY } else { least + price },
        });
    }
    let mut boxes = Vec::new();
    let mut waiting = Vec::from_iter(pieces.len().checked_sub(1).map(|whole| (whole, None)));
    while let Some((index, mut sound)) = waiting.pop() {
        let (piece, plan) = (&pieces[index], &plans[index]);
        let cost = |sound: usize| plan.left[sound / 4][sound % 4];
        if plan.own < sound.map_or(plan.bare, cost) {
            let cheaper = |best, next| if cost(next) < cost(best) { next } else { best };
            let best = (0..4 * Acoustics::PRESETS).fold(0, cheaper);
            sound = Some(best);
            boxes.push((piece.bounds, Preset::ALL[best / 4]));
        }
        waiting.extend(piece.parts.iter().rev().flatten().map(|&part| (part, sound)));
    }
    boxes
}
