//! Finding the zone at a point, and the blend through its portals.

mod blend;
mod sieve;

use std::ops::Range;

use crate::model::{Bounds, Zone};
use blend::PortalGroup;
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

/// The zones ranked so that the first one to hold a point is the winner there.
#[derive(Clone)]
pub(crate) struct Index {
    ranked: Vec<Entry>,
    sieve: Sieve,
    portals: Vec<PortalGroup>,
}

#[derive(Clone)]
struct Entry {
    bounds: Bounds,
    zone: u16,
    /// The zone's part of [`Index::portals`].
    portals: Range<u16>,
}

impl Index {
    /// The zones must be valid.
    pub fn new(zones: &[Zone]) -> Self {
        let mut order: Vec<(usize, &Zone)> = zones.iter().enumerate().collect();
        order.sort_by(|(_, a), (_, b)| {
            let smaller = a.bounds.volume().total_cmp(&b.bounds.volume());
            b.priority.cmp(&a.priority).then(smaller)
        });

        let mut ranked = Vec::with_capacity(zones.len());
        let mut portals = Vec::new();
        for (index, zone) in order {
            let first = portals.len();
            portals.extend(PortalGroup::pack(index, &zone.portals));
            ranked.push(Entry {
                bounds: zone.bounds,
                zone: index as u16,
                portals: first as u16..portals.len() as u16,
            });
        }
        let boxes: Vec<Bounds> = ranked.iter().map(|entry| entry.bounds).collect();
        Self {
            sieve: Sieve::new(&boxes),
            ranked,
            portals,
        }
    }

    pub fn locate(&self, point: [f32; 3]) -> Option<Location> {
        let holds_point = |rank: usize| self.ranked[rank].bounds.contains(point);
        let Entry { zone, portals, .. } = &self.ranked[self.sieve.find(point, holds_point)?];
        let portals = &self.portals[portals.start.into()..portals.end.into()];
        Some(Location {
            zone: usize::from(*zone),
            blend: blend::strongest(portals, point),
        })
    }
}
