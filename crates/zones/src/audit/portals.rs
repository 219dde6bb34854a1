use std::collections::BTreeMap;

use super::tally;
use crate::model::{Curve, Portal, Zone};

/// Figures for all the portals together.
#[derive(Clone, Debug, PartialEq)]
pub struct Portals {
    /// How many there are.
    pub total: usize,
    /// The most that any one zone has.
    pub max_per_zone: usize,
    /// Their openness.
    pub openness: Spread,
    /// Their blend distances.
    pub blend_distance: Spread,
    /// Their greatest blends.
    pub max_blend: Spread,
    /// How many have each curve. Those that none has are left out.
    pub curves: BTreeMap<Curve, usize>,
    /// The zone of each portal that leads back into the same zone.
    pub to_self: Vec<usize>,
    /// The zone and target of each portal whose target has no portal back.
    pub one_way: Vec<(usize, usize)>,
}

/// The range and mean of some numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    /// The least.
    pub min: f32,
    /// The mean.
    pub mean: f32,
    /// The greatest.
    pub max: f32,
}

impl Portals {
    pub(super) fn new(zones: &[Zone]) -> Option<Self> {
        let all: Vec<&Portal> = zones.iter().flat_map(|zone| &zone.portals).collect();
        let mut to_self = Vec::new();
        let mut one_way = Vec::new();
        for (index, zone) in zones.iter().enumerate() {
            for &Portal { target, .. } in &zone.portals {
                if target == index {
                    to_self.push(index);
                } else if !zones[target].portals.iter().any(|back| back.target == index) {
                    one_way.push((index, target));
                }
            }
        }
        Some(Self {
            total: all.len(),
            max_per_zone: zones.iter().map(|zone| zone.portals.len()).max()?,
            openness: Spread::of(&all, |portal| portal.openness)?,
            blend_distance: Spread::of(&all, |portal| portal.blend_distance)?,
            max_blend: Spread::of(&all, |portal| portal.max_blend)?,
            curves: tally(all.iter().map(|portal| portal.curve)),
            to_self,
            one_way,
        })
    }
}

impl Spread {
    fn of(portals: &[&Portal], field: fn(&Portal) -> f32) -> Option<Self> {
        let values = || portals.iter().copied().map(field);
        Some(Self {
            min: values().min_by(f32::total_cmp)?,
            // `sum` would start from −0, and print `-0.000` where C prints `0.000`.
            mean: values().fold(0.0, |sum, value| sum + value) / portals.len() as f32,
            max: values().max_by(f32::total_cmp)?,
        })
    }
}
