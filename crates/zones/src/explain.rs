//! Why a point sounds as it does, in words.

use std::cmp::Ordering;
use std::fmt::{self, Display, Formatter};

use crate::lookup::{self, Location};
use crate::model::{Bounds, Flag, Zone};
use crate::zones::Zones;

impl Zones {
    /// Lines that tell which zone wins at a point, why each other zone there loses, and what
    /// each of the winner's portals does.
    pub fn explain(&self, point: [f32; 3]) -> impl Display {
        let explanation = Explanation { zones: self.zones(), point };
        fmt::from_fn(move |f| match self.locate(point) {
            Some(location) => explanation.write(f, location),
            None => explanation.write_nearest(f),
        })
    }
}

struct Explanation<'a> {
    zones: &'a [Zone],
    point: [f32; 3],
}

impl Explanation<'_> {
    fn write(&self, f: &mut Formatter, location: Location) -> fmt::Result {
        let winner = &self.zones[location.zone];
        writeln!(f, "{} wins: {}", self.title(location.zone), Self::character(winner))?;
        let Bounds { min: [a, b, c], max: [x, y, z] } = winner.bounds;
        writeln!(f, "  bounds {a} {b} {c}  {x} {y} {z}, priority {}", winner.priority)?;
        self.write_losers(f, location.zone)?;
        match location.blend {
            Some(blend) => {
                writeln!(f, "blend {:.3} toward {}", blend.amount, self.title(blend.target))?
            }
            None if winner.portals.is_empty() => writeln!(f, "no blend: the zone has no portals")?,
            None => writeln!(f, "no blend")?,
        }
        self.write_portals(f, location.zone)
    }

    fn write_losers(&self, f: &mut Formatter, winner: usize) -> fmt::Result {
        let is_loser =
            |&index: &usize| index != winner && self.zones[index].bounds.contains(self.point);
        let mut losers = Vec::from_iter((0..self.zones.len()).filter(is_loser));
        losers.sort_by(|&a, &b| lookup::precedence(&self.zones[a], &self.zones[b]));
        if losers.is_empty() {
            writeln!(f, "  it is the only zone that holds the point")?;
        }
        let winner = &self.zones[winner];
        for index in losers {
            let loser = &self.zones[index];
            write!(f, "  it beats {}, {}, ", self.title(index), loser.preset)?;
            if loser.priority != winner.priority {
                writeln!(f, "by its higher priority: {} to {}", winner.priority, loser.priority)?;
            } else if lookup::precedence(winner, loser) == Ordering::Less {
                let (own, other) = (winner.bounds.volume(), loser.bounds.volume());
                writeln!(f, "at the same priority, by its smaller volume: {own} to {other}")?;
            } else {
                writeln!(f, "at the same priority and volume, by coming first in the file")?;
            }
        }
        Ok(())
    }

    /// Nearest first. Of those that are out of reach, only the nearest is worth a line.
    fn write_portals(&self, f: &mut Formatter, zone: usize) -> fmt::Result {
        let portals = self.zones[zone].portals.iter();
        let mut portals = Vec::from_iter(portals.map(|it| (self.distance(it.bounds), it)));
        portals.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut far = 0;
        for (distance, portal) in portals {
            let is_far = distance >= f64::from(portal.blend_distance);
            far += usize::from(is_far);
            if is_far && far > 1 {
                continue;
            }
            write!(f, "  portal to {}, {distance:.1} away: ", self.title(portal.target))?;
            match lookup::blend_through(zone, portal, self.point) {
                Some(amount) if amount == portal.max_blend => {
                    writeln!(f, "{amount:.3}, its maxBlend")
                }
                Some(amount) => writeln!(f, "{amount:.3}"),
                None if portal.target == zone => writeln!(f, "it leads back into this zone"),
                None if portal.openness == 0.0 => writeln!(f, "shut, as its openness is 0"),
                None if portal.max_blend == 0.0 => writeln!(f, "shut, as its maxBlend is 0"),
                None if is_far => {
                    writeln!(f, "past its blendDistance of {}", portal.blend_distance)
                }
                None => writeln!(f, "not above its minBlend of {}", portal.min_blend),
            }?;
        }
        if far > 1 {
            writeln!(f, "  and {} more out of reach", far - 1)?;
        }
        Ok(())
    }

    fn write_nearest(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "no zone holds the point")?;
        let distances = self.zones.iter().map(|zone| self.distance(zone.bounds)).enumerate();
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Ok(()), |(index, distance)| {
            writeln!(f, "  the nearest is {}, {distance:.1} away", self.title(index))
        })
    }

    /// Names may repeat, so the index goes with them.
    fn title(&self, index: usize) -> String {
        format!("zone {index} {:?}", self.zones[index].name)
    }

    fn character(zone: &Zone) -> String {
        let flags = Flag::ALL.iter().filter(|&&flag| zone.flags.contains(flag));
        let flags = String::from_iter(flags.map(|flag| format!(", {flag}")));
        format!("preset {}, material {}{flags}", zone.preset, zone.material)
    }

    fn distance(&self, bounds: Bounds) -> f64 {
        let gap = |axis: usize| {
            let coordinate = self.point[axis];
            f64::from(coordinate.clamp(bounds.min[axis], bounds.max[axis])) - f64::from(coordinate)
        };
        gap(0).hypot(gap(1)).hypot(gap(2))
    }
}
