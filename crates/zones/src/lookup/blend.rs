//! The portal blend, laid out so that the compiler works out several portals at once.

use std::array;

use super::Blend;
use crate::model::{Curve, Portal};

const LANES: usize = 4;
type Lanes<T> = [T; LANES];

/// Some of a zone's portals, one in each lane. Spare lanes hold shut portals.
#[derive(Clone)]
pub struct PortalGroup {
    min: [Lanes<f32>; 3],
    max: [Lanes<f32>; 3],
    openness: Lanes<f32>,
    blend_distance: Lanes<f32>,
    min_blend: Lanes<f32>,
    max_blend: Lanes<f32>,
    curve: Lanes<Curve>,
    target: Lanes<u16>,
}

impl PortalGroup {
    /// Groups, in order, the portals that lead out of the zone of this index.
    pub fn pack(zone: usize, portals: &[Portal]) -> Vec<Self> {
        let outward: Vec<&Portal> = portals.iter().filter(|p| p.target != zone).collect();
        outward.chunks(LANES).map(Self::new).collect()
    }

    fn new(portals: &[&Portal]) -> Self {
        let shut = Portal::new(0, Default::default());
        let lanes: Lanes<&Portal> = array::from_fn(|lane| *portals.get(lane).unwrap_or(&&shut));
        Self {
            min: array::from_fn(|axis| lanes.map(|portal| portal.bounds.min[axis])),
            max: array::from_fn(|axis| lanes.map(|portal| portal.bounds.max[axis])),
            openness: lanes.map(|portal| portal.openness),
            blend_distance: lanes.map(|portal| portal.blend_distance),
            min_blend: lanes.map(|portal| portal.min_blend),
            max_blend: lanes.map(|portal| portal.max_blend),
            curve: lanes.map(|portal| portal.curve),
            target: lanes.map(|portal| portal.target as u16),
        }
    }

    #[inline]
    fn amount(&self, lane: usize, point: [f32; 3]) -> f32 {
        let [x, y, z] = array::from_fn(|axis| {
            let below = self.min[axis][lane] - point[axis];
            let above = point[axis] - self.max[axis][lane];
            below.max(above).max(0.0)
        });
        let distance = (x * x + y * y + z * z).sqrt();
        let near = (1.0 - distance / self.blend_distance[lane]).max(0.0);
        let curved = match self.curve[lane] {
            Curve::Smooth => near * near * (3.0 - 2.0 * near),
            Curve::Linear => near,
            Curve::EaseIn => near * near,
            Curve::EaseOut => 1.0 - (1.0 - near) * (1.0 - near),
        };
        let amount = curved * self.openness[lane];
        if amount > self.min_blend[lane] {
            amount.min(self.max_blend[lane])
        } else {
            0.0
        }
    }
}

/// The greatest blend above 0 at a finite point, and the first of those that tie.
#[inline]
pub fn strongest(groups: &[PortalGroup], point: [f32; 3]) -> Option<Blend> {
    let mut best = Blend {
        target: 0,
        amount: 0.0,
    };
    for group in groups {
        for lane in 0..LANES {
            let amount = group.amount(lane, point);
            if amount > best.amount {
                best = Blend {
                    target: group.target[lane].into(),
                    amount,
                };
            }
        }
    }
    (best.amount > 0.0).then_some(best)
}
