//! The portal blend, with one portal in each lane of a vector.
//!
//! Each step rounds exactly as the format's formula does, so the result is the same to the bit
//! on every processor. A reciprocal, or a fused sum of squares, would change it.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x4, u32x8, u64x4};

use super::Blend;
use crate::limits::MAX_PORTALS;
use crate::model::{Bounds, Curve, Portal};

const LANES: usize = 8;
const _: () = assert!(MAX_PORTALS <= 2 * LANES);

type Lanes<T> = [T; LANES];

/// The portals that lead out of one zone.
#[derive(Clone)]
pub struct Portals {
    first: Group,
    /// Few zones need a second group.
    second: Option<Box<Group>>,
}

impl Portals {
    /// Leaves out those that lead back into the zone of this index.
    pub fn new(zone: usize, portals: &[Portal]) -> Self {
        let outward: Vec<&Portal> = portals.iter().filter(|p| p.target != zone).collect();
        Self {
            first: Group::new(&outward, 0),
            second: (outward.len() > LANES).then(|| Box::new(Group::new(&outward, LANES))),
        }
    }

    /// The greatest blend at a finite point, and the first of those that tie.
    #[inline(always)]
    pub fn strongest<S: Simd>(&self, simd: S, point: [f32; 3]) -> Bid {
        let squared = self.first.squared_distances(simd, point);
        let Some(second) = &self.second else {
            return Bid(self.first.bids(simd, squared).reduce_max().to_bits());
        };
        // Such a zone is mostly a large one, where most places are far from all of its portals.
        let further = second.squared_distances(simd, point);
        if (squared.simd_gt(self.first.beyond) & further.simd_gt(second.beyond)).all_true() {
            return Bid::default();
        }
        let bids = self.first.bids(simd, squared).max(second.bids(simd, further));
        Bid(bids.reduce_max().to_bits())
    }
}

/// A portal's blend, packed so that the greatest bid is the winner: from the top, 32 bits of
/// amount, 16 that fall with the portal's place in its zone, and 16 of target.
#[derive(Clone, Copy, Default)]
pub struct Bid(u64);

impl Bid {
    #[inline]
    pub fn blend(self) -> Option<Blend> {
        let amount = f32::from_bits((self.0 >> 32) as u32);
        let target = usize::from(self.0 as u16);
        (amount > 0.0).then_some(Blend { target, amount })
    }
}

#[derive(Clone)]
#[repr(align(32))]
struct Group {
    min: [Lanes<f32>; 3],
    max: [Lanes<f32>; 3],
    blend_distance: Lanes<f32>,
    /// A squared distance that is surely out of reach, however it rounds.
    beyond: Lanes<f32>,
    curve: Lanes<u32>,
    openness: Lanes<f32>,
    min_blend: Lanes<f32>,
    max_blend: Lanes<f32>,
    /// The lower half of each [`Bid`].
    tag: Lanes<u32>,
}

impl Group {
    /// Takes the portals from `first` on, and fills any spare lanes with shut ones.
    fn new(portals: &[&Portal], first: usize) -> Self {
        let shut = &Portal::new(0, Bounds::default());
        let lanes: Lanes<&Portal> =
            array::from_fn(|lane| *portals.get(first + lane).unwrap_or(&shut));
        Self {
            min: array::from_fn(|axis| lanes.map(|portal| portal.bounds.min[axis])),
            max: array::from_fn(|axis| lanes.map(|portal| portal.bounds.max[axis])),
            blend_distance: lanes.map(|portal| portal.blend_distance),
            beyond: lanes.map(|portal| {
                if portal.openness > 0.0 { portal.blend_distance.powi(2) * 1.001 } else { -1.0 }
            }),
            curve: lanes.map(|portal| portal.curve as u32),
            openness: lanes.map(|portal| portal.openness),
            min_blend: lanes.map(|portal| portal.min_blend),
            max_blend: lanes.map(|portal| portal.max_blend),
            tag: array::from_fn(|lane| {
                ((MAX_PORTALS - first - lane) << 16 | lanes[lane].target) as u32
            }),
        }
    }

    #[inline(always)]
    fn squared_gap<S: Simd>(&self, simd: S, axis: usize, point: [f32; 3]) -> f32x8<S> {
        let coordinate = f32x8::splat(simd, point[axis]);
        let gap = coordinate.max(self.min[axis]).min(self.max[axis]) - coordinate;
        gap * gap
    }

    #[inline(always)]
    fn squared_distances<S: Simd>(&self, simd: S, point: [f32; 3]) -> f32x8<S> {
        self.squared_gap(simd, 0, point)
            + self.squared_gap(simd, 1, point)
            + self.squared_gap(simd, 2, point)
    }

    /// The better bid of each pair of portals. Read as `f64`, bids keep their order and are
    /// quicker to compare.
    #[inline(always)]
    fn bids<S: Simd>(&self, simd: S, squared: f32x8<S>) -> f64x4<S> {
        // Out of reach, nearness is 0, and so is every curve.
        let reach = f32x8::load_array(simd, self.blend_distance);
        let near = 1.0 - squared.sqrt().min(reach) / reach;
        let far = 1.0 - near;

        let curve = u32x8::load_array(simd, self.curve);
        let mut curved = near;
        for (kind, value) in [
            (Curve::EaseIn, near * near),
            (Curve::Smooth, near * near * (3.0 - 2.0 * near)),
            (Curve::EaseOut, 1.0 - far * far),
        ] {
            curved = curve.simd_eq(kind as u32).select(value, curved);
        }

        let amount = curved * f32x8::load_array(simd, self.openness);
        let counts = amount.simd_gt(self.min_blend);
        let amount = counts.select(amount.min(self.max_blend), f32x8::splat(simd, 0.0));

        // Each amount goes above its tag, with shifts because a shuffle across halves is slower.
        let pairs: u64x4<S> = amount.bitcast();
        let tags: u64x4<S> = u32x8::load_array(simd, self.tag).bitcast();
        let even = (pairs << 32) | (tags & 0xffff_ffff);
        let odd = (pairs & !0xffff_ffff) | (tags >> 32);
        even.bitcast::<f64x4<S>>().max(odd.bitcast::<f64x4<S>>())
    }
}
