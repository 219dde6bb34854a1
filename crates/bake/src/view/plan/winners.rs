//! Parts polygons exactly where one zone gives way to another.

use roomtone_zones::{Bounds, Zones};

use super::polygon::{Polygon, overlap};

/// The zones' boxes, from the one that wins over all the others down.
pub struct Winners(Vec<(usize, Bounds)>);

impl Winners {
    pub fn new(zones: &Zones) -> Self {
        Self(zones.ranking().into_iter().map(|zone| (zone, zones.zones()[zone].bounds)).collect())
    }

    /// Calls `take` with each piece, and the zone that wins all over it.
    pub fn part(&self, whole: Polygon, mut take: impl FnMut(Option<usize>, Polygon)) {
        let mut waiting = vec![(0, whole)];
        let mut rest = Vec::new();
        while let Some((first, polygon)) = waiting.pop() {
            let own = polygon.bounds();
            let ranks = self.0.iter().enumerate().skip(first);
            let reaches = |it: &Bounds| it.min[2] <= own.max[2] && own.min[2] <= it.max[2];
            let mut near = ranks.filter(|(_, (_, it))| overlap(it, &own) && reaches(it));
            let winner = near.find_map(|(rank, &(zone, bounds))| {
                Some((rank, zone, polygon.within(bounds, &mut rest)?))
            });
            match winner {
                Some((rank, zone, piece)) => {
                    waiting.extend(rest.drain(..).map(|polygon| (rank + 1, polygon)));
                    take(Some(zone), piece);
                }
                None => take(None, polygon),
            }
        }
    }
}
