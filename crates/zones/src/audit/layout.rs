//! How the zones' boxes lie: their sizes, and their overlaps.

use crate::model::{Bounds, Zone};

/// With fewer zones than this, it is normal for one to fill most of the map.
const FEWEST_TO_SPAN: usize = 8;

/// The pairs of zones whose interiors meet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overlaps {
    /// How many pairs there are.
    pub total: usize,
    /// Those in which neither has the higher priority.
    pub equal_priority: Vec<(usize, usize)>,
}

impl Overlaps {
    pub(super) fn new(zones: &[Zone]) -> Self {
        let mut overlaps = Self::default();
        for (first, a) in zones.iter().enumerate() {
            for (second, b) in zones.iter().enumerate().skip(first + 1) {
                if a.bounds.overlaps(&b.bounds) {
                    overlaps.total += 1;
                    if a.priority == b.priority {
                        overlaps.equal_priority.push((first, second));
                    }
                }
            }
        }
        overlaps
    }
}

/// The zones' sizes. A zone's *fraction* is its share of `bounds_volume`.
#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    /// The box round all the zones.
    pub bounds: Bounds,
    /// The volume of that box.
    pub bounds_volume: f64,
    /// The sum of the zones' volumes, which counts overlaps more than once.
    pub summed_volume: f32,
    /// The middle zone's fraction.
    pub median_fraction: f64,
    /// The largest zone's fraction.
    pub max_fraction: f64,
    /// The greatest fraction at which a zone still describes a place, rather than the map.
    pub specific_fraction: f64,
    /// The zones with a fraction over a half, if there are at least eight zones.
    pub spanning: Vec<usize>,
}

impl Scale {
    pub(super) fn new(zones: &[Zone]) -> Self {
        let boxes = || zones.iter().map(|zone| zone.bounds);
        let bounds = boxes().reduce(Bounds::union).unwrap_or_default();
        let bounds_volume = bounds.size().map(f64::from).iter().product();
        let count = zones.len();

        let mut fractions: Vec<f64> = zones.iter().map(|z| fraction(z, bounds_volume)).collect();
        let spans = |&index: &usize| count >= FEWEST_TO_SPAN && fractions[index] > 0.5;
        let spanning = (0..count).filter(spans).collect();
        fractions.sort_by(f64::total_cmp);
        Self {
            bounds,
            bounds_volume,
            summed_volume: boxes().map(|bounds| bounds.volume()).sum(),
            median_fraction: fractions[count / 2],
            max_fraction: fractions[count - 1],
            specific_fraction: (4.0 / count as f64).clamp(0.1, 1.0),
            spanning,
        }
    }

    pub(super) fn is_specific(&self, zone: &Zone) -> bool {
        fraction(zone, self.bounds_volume) <= self.specific_fraction
    }
}

fn fraction(zone: &Zone, bounds_volume: f64) -> f64 {
    // The cap keeps a zone whose volume overflows from giving ∞ ÷ ∞.
    f64::from(zone.bounds.volume()) / bounds_volume.clamp(1.0, f64::MAX)
}
