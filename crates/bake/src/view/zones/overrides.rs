//! Text for a designer to paste into an override file.

use roomtone_zones::{Flag, Zones};

/// Each zone as an override, with the priority that it is given there.
///
/// A generated zone's copy gets an odd priority from −1 down, by its rank. So copies win over all that
/// the bake generates, keep their order among themselves, and yield to what the designer wrote.
///
/// The even priority under each is for the page's unchanged copy of that zone, which it puts inside
/// the copy of a larger one. If the designer later pastes the smaller zone too, that wins.
pub fn copies(zones: &Zones) -> Vec<(String, i32)> {
    let mut copies = vec![Default::default(); zones.zones().len()];
    let mut last = 1;
    for index in zones.ranking() {
        let zone = &zones.zones()[index];
        let is_generated = zone.flags.contains(Flag::Generated);
        last -= 2 * i32::from(is_generated);
        let priority = if is_generated { last } else { zone.priority };
        copies[index] = (zone.override_text(priority), priority);
    }
    copies
}
