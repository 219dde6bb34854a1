//! Finding the zone at a point, and the blend through its portals.

mod blend;
mod sieve;

use std::cmp::Ordering;

use fearless_simd::{Level, dispatch, f32x4, kernel, prelude::*};

use crate::model::{Bounds, Portal, Zone};
use blend::{Bid, Portals};
use sieve::Sieve;

/// Where a point is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Location {
    /// The index of the zone that wins there.
    pub zone: usize,
    /// The strongest blend through that zone's portals, if any reaches the point.
    pub blend: Option<Blend>,
}

/// How far the sound at a point has moved toward that of a neighbouring zone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blend {
    /// The index of the neighbour. It is never the point's own zone.
    pub target: usize,
    /// Above 0 and at most 1, where the point would sound wholly like the neighbour.
    pub amount: f32,
}

/// Puts first the zone that wins where both hold a point.
pub(crate) fn precedence(a: &Zone, b: &Zone) -> Ordering {
    b.priority.cmp(&a.priority).then(a.bounds.volume().total_cmp(&b.bounds.volume()))
}

/// Indices, by [`precedence`]. The sort is stable, so the first in the file wins a tie.
pub(crate) fn ranking(zones: &[Zone]) -> Vec<usize> {
    let mut ranking = Vec::from_iter(0..zones.len());
    ranking.sort_by(|&a, &b| precedence(&zones[a], &zones[b]));
    ranking
}

/// The blend that one portal out of a zone would give, if it were the only one.
pub(crate) fn blend_through(zone: usize, portal: &Portal, point: [f32; 3]) -> Option<f32> {
    let portals = Portals::new(zone, &[*portal]);
    let bid = dispatch!(Level::new(), simd => portals.strongest(simd, point));
    bid.blend().map(|blend| blend.amount)
}

/// The zones, ranked so that the first one to hold a point is the winner there.
#[derive(Clone)]
pub(crate) struct Index {
    sieve: Sieve,
    entries: Vec<Entry>,
    /// The zones of lower rank that did not fit in the sieve.
    rest: Option<Box<Self>>,
    level: Level,
}

#[derive(Clone)]
struct Entry {
    /// The corners of the zone, with a zero after each so that it fills a vector.
    min: [f32; 4],
    max: [f32; 4],
    zone: u16,
    portals: Portals,
}

/// The winner in one sieve, and its blend. A pair is returned in registers.
type Found<'a> = (Option<&'a Entry>, Bid);

impl Index {
    /// The zones must be valid.
    pub fn new(zones: &[Zone]) -> Self {
        Self::with_level(zones, Level::new())
    }

    fn with_level(zones: &[Zone], level: Level) -> Self {
        let ranked = ranking(zones).into_iter().map(|index| (index, &zones[index]));
        Self::from_ranked(&Vec::from_iter(ranked), level)
    }

    fn from_ranked(ranked: &[(usize, &Zone)], level: Level) -> Self {
        let (first, rest) = ranked.split_at(ranked.len().min(sieve::CAPACITY));
        let boxes: Vec<Bounds> = first.iter().map(|(_, zone)| zone.bounds).collect();
        let entry = |&(index, zone): &(usize, &Zone)| Entry {
            min: padded(zone.bounds.min),
            max: padded(zone.bounds.max),
            zone: index as u16,
            portals: Portals::new(index, &zone.portals),
        };
        Self {
            sieve: Sieve::new(&boxes),
            entries: first.iter().map(entry).collect(),
            rest: (!rest.is_empty()).then(|| Box::new(Self::from_ranked(rest, level))),
            level,
        }
    }

    #[inline]
    pub fn locate(&self, point: [f32; 3]) -> Option<Location> {
        let mut index = self;
        loop {
            if let (Some(entry), bid) = index.search(point) {
                let (zone, blend) = (entry.zone.into(), bid.blend());
                return Some(Location { zone, blend });
            }
            index = index.rest.as_ref()?;
        }
    }

    pub fn winner(&self, point: [f32; 3]) -> Option<usize> {
        let mut indices = std::iter::successors(Some(self), |index| index.rest.as_deref());
        let holder = |index: &Self| dispatch!(index.level, simd => Some(usize::from(index.holder(simd, point)?.zone)));
        indices.find_map(holder)
    }

    #[inline]
    fn search(&self, [x, y, z]: [f32; 3]) -> Found<'_> {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx2) = self.level.as_avx2() {
            return search_avx2(avx2, self, x, y, z);
        }
        self.search_dispatched(x, y, z)
    }

    #[inline(never)]
    fn search_dispatched(&self, x: f32, y: f32, z: f32) -> Found<'_> {
        dispatch!(self.level, simd => self.search_with(simd, [x, y, z]))
    }

    #[inline(always)]
    fn search_with<S: Simd>(&self, simd: S, point: [f32; 3]) -> Found<'_> {
        match self.holder(simd, point) {
            Some(entry) => (Some(entry), entry.portals.strongest(simd, point)),
            None => (None, Bid::default()),
        }
    }

    #[inline(always)]
    fn holder<S: Simd>(&self, simd: S, point: [f32; 3]) -> Option<&Entry> {
        let place = f32x4::load_array(simd, padded(point));
        let holds_point =
            |entry: &&Entry| (place.simd_ge(entry.min) & place.simd_le(entry.max)).all_true();
        self.sieve.find_map(simd, point, |rank| self.entries.get(rank).filter(holds_point))
    }
}

fn padded([x, y, z]: [f32; 3]) -> [f32; 4] {
    [x, y, z, 0.0]
}

// `dispatch!` passes its arguments through memory, which adds a sixth to so short a search.
kernel!(
    #[inline]
    fn search_avx2(avx2: Avx2, index: &Index, x: f32, y: f32, z: f32) -> Found<'_> {
        index.search_with(avx2, [x, y, z])
    }
);

#[cfg(test)]
mod tests;
