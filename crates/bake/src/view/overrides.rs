//! Text for a designer to paste into an override file.

use roomtone_zones::{Bounds, Flag, Name, Preset, Zone, Zones};

use crate::Trouble;
use crate::floors::EAR_HEIGHT;

/// The places that were tried are sparse, so a fault is likely to reach this far past them.
const REACH: f32 = 64.0;

/// Each zone as an override.
///
/// A generated zone's copy gets a priority from −1 down, by its rank. So copies win over all that
/// the bake generates, keep their order among themselves, and yield to what the designer wrote.
pub fn copies(zones: &Zones) -> Vec<String> {
    let mut texts = vec![String::new(); zones.zones().len()];
    let mut last = 0;
    for index in zones.ranking() {
        let zone = &zones.zones()[index];
        let is_generated = zone.flags.contains(Flag::Generated);
        last -= i32::from(is_generated);
        texts[index] = zone.override_text(if is_generated { last } else { zone.priority });
    }
    texts
}

/// For each trouble spot, a zone round it with the preset that would suit. Each has a priority
/// over all the zones, and over those for larger spots, which may hold it.
pub fn remedies(troubles: &[Trouble], zones: &Zones) -> Vec<String> {
    let highest = zones.zones().iter().map(|zone| zone.priority).fold(0, i32::max);
    let remedy = |(trouble, step): (&Trouble, i32)| {
        let ([x, y, z], suits) = (trouble.position.map(|it| it.round() as i32), trouble.suits);
        let name = Name::new(format!("{suits} at {x} {y} {z}")).expect("it is under 63 bytes");
        let mut zone = match trouble.zone.map(|index| &zones.zones()[index]) {
            // In and out of a liquid, the material and its gains would be another's.
            Some(it) if suits != Preset::Underwater && !it.is_underwater() => it.clone(),
            _ => Zone::new(name.clone(), trouble.bounds),
        };
        (zone.name, zone.bounds, zone.preset) = (name, room_round(trouble), suits);
        zone.flags.set(Flag::Outdoor, suits == Preset::Outdoors);
        zone.override_text(highest.saturating_add(step))
    };
    troubles.iter().zip(1..).map(remedy).collect()
}

fn room_round(trouble: &Trouble) -> Bounds {
    let Bounds { mut min, mut max } = trouble.bounds.grown(REACH);
    min[2] = trouble.bounds.min[2] - EAR_HEIGHT;
    if trouble.suits == Preset::Underwater {
        // The surface may be just overhead.
        max[2] = trouble.bounds.max[2];
    }
    Bounds { min: min.map(f32::floor), max: max.map(f32::ceil) }
}
