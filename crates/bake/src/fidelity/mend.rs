//! Finds zones that put a trouble spot right, and make nothing else wrong.

use glam::Vec3;
use roomtone_level::Level;
use roomtone_zones::{Bounds, Flag, Name, Preset, Zone, Zones};

use super::{Fidelity, Trouble, judge};
use crate::floors::{EAR_HEIGHT, Floors};

/// The places that were tried are sparse, so a fault is likely to reach past them. The first of these
/// margins that does no harm is taken.
const MARGINS: [f32; 3] = [64.0, 32.0, 12.0];
/// A spot that no one box will do for is halved, so many times at most.
const MOST_HALVINGS: usize = 4;
/// A box is also checked at so many places that the audit did not try.
const WITNESSES: usize = 16;

struct Mender<'a> {
    level: &'a Level,
    zones: &'a Zones,
    fidelity: &'a Fidelity,
    floors: Floors,
}

impl Fidelity {
    /// For each of its [`troubles`](Self::troubles), zones that mend it if they are merged. There are
    /// none for a spot that cannot be mended with a few boxes.
    ///
    /// Every place that was tried in such a zone is right, and the places between are no worse on the
    /// whole. The priorities are over those of all other zones, and no two are equal.
    pub fn mends(&self, troubles: &[Trouble], level: &Level, zones: &Zones) -> Vec<Vec<Zone>> {
        if troubles.is_empty() {
            return Vec::new();
        }
        let mender =
            Mender { level, zones, fidelity: self, floors: Floors::walked(level, super::PHASE) };
        let mut priority = zones.zones().iter().map(|zone| zone.priority).fold(0, i32::max);
        let mend = |trouble: &Trouble| {
            let mut ears =
                Vec::from_iter(self.places_of(trouble).map(|it| Vec3::from(it.position)));
            let boxes = mender.cover(&mut ears, trouble.suits, MOST_HALVINGS).unwrap_or_default();
            let zone = |(bounds, preset)| {
                priority = priority.checked_add(1)?;
                Some(Zone { priority, ..zone(zones, trouble, bounds, preset) })
            };
            boxes.into_iter().map(zone).collect::<Option<_>>().unwrap_or_default()
        };
        troubles.iter().map(mend).collect()
    }
}

impl Mender<'_> {
    fn cover(
        &self,
        ears: &mut [Vec3],
        suits: Preset,
        halvings: usize,
    ) -> Option<Vec<(Bounds, Preset)>> {
        let tight =
            ears.iter().map(|&it| Bounds::new(it.into(), it.into())).reduce(Bounds::union)?;
        let others = Preset::ALL.iter().copied().filter(|&it| it != suits);
        let choices = [suits].into_iter().chain(others);
        let mut choices =
            choices.flat_map(|it| MARGINS.map(|margin| (room_round(tight, margin, it), it)));
        if let Some(choice) = choices.find(|&(bounds, preset)| self.is_sound(bounds, preset)) {
            return Some(vec![choice]);
        }
        let (axis, halvings) = (Vec3::from(tight.size()).max_position(), halvings.checked_sub(1)?);
        ears.sort_by(|a, b| a[axis].total_cmp(&b[axis]));
        let (low, high) = ears.split_at_mut(ears.len() / 2);
        Some([self.cover(low, suits, halvings)?, self.cover(high, suits, halvings)?].concat())
    }

    fn is_sound(&self, bounds: Bounds, preset: Preset) -> bool {
        let is_wrong = |ear, preset| judge(self.level, ear, preset).0.is_some();
        let mut tried = self.fidelity.places.iter().filter(|it| bounds.contains(it.position));
        if tried.any(|it| is_wrong(it.position.into(), Some(preset))) {
            return false;
        }
        let ears = self.floors.places.iter().map(|place| place.ear);
        let ears = Vec::from_iter(ears.filter(|&ear| bounds.contains(ear.into())));
        let harm = |&ear: &Vec3| {
            let before = self.zones.winner(ear.into()).map(|it| self.zones.zones()[it].preset);
            i32::from(is_wrong(ear, Some(preset))) - i32::from(is_wrong(ear, before))
        };
        ears.iter().step_by(ears.len().div_ceil(WITNESSES).max(1)).map(harm).sum::<i32>() <= 0
    }
}

fn room_round(ears: Bounds, margin: f32, preset: Preset) -> Bounds {
    let Bounds { mut min, mut max } = ears.grown(margin);
    min[2] = ears.min[2] - EAR_HEIGHT.min(margin);
    if preset == Preset::Underwater {
        // The surface may be just overhead.
        max[2] = ears.max[2];
    }
    Bounds { min: min.map(f32::floor), max: max.map(f32::ceil) }
}

fn zone(zones: &Zones, trouble: &Trouble, bounds: Bounds, preset: Preset) -> Zone {
    let [x, y, z] = bounds.centre().map(|it| it.round() as i32);
    let name = Name::new(format!("{preset} at {x} {y} {z}")).expect("it is under 63 bytes");
    let mut zone = match trouble.zone.map(|index| &zones.zones()[index]) {
        // In and out of a liquid, the material and its gains would be another's.
        Some(it) if preset != Preset::Underwater && !it.is_underwater() => it.clone(),
        _ => Zone::new(name.clone(), bounds),
    };
    (zone.name, zone.bounds, zone.preset, zone.portals) = (name, bounds, preset, Vec::new());
    zone.flags.set(Flag::Outdoor, preset == Preset::Outdoors);
    zone.flags.set(Flag::Generated, false);
    zone
}
