//! Likely mistakes in what a designer gave the bake.

use roomtone_level::{Level, Map};
use roomtone_zones::{Bounds, MaterialMap, Name};
use rustc_hash::FxHashSet;

use super::Recipe;

/// Something in a recipe that has no effect, or not the one that was meant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BakeWarning {
    /// An authored portal is away from both the zones that it joins.
    #[error("the portal from {zone:?} to {target:?} touches neither of them")]
    StrayPortal {
        /// The zone that has it.
        zone: Name,
        /// The zone that it leads to.
        target: Name,
    },
    /// An authored zone holds none of the map's open space.
    #[error("the zone {zone:?} is outside the map")]
    ZoneOutside {
        /// Its name.
        zone: Name,
    },
    /// A rule of the material map matches none of the map's shaders.
    #[error("the material rule `{}` on line {line} matches no shader of the map", pattern.escape_debug())]
    IdleRule {
        /// The rule's pattern.
        pattern: String,
        /// Its line, from 1.
        line: usize,
    },
    /// The authored zones took room that generated ones needed, so those changed all over the map.
    #[error(
        "{generated} generated zones and {authored} merged ones are over the limit of {limit}, so \
         fewer are generated, and zones change outside the merged ones"
    )]
    Crowded {
        /// How many there would be with none merged.
        generated: usize,
        /// How many are merged.
        authored: usize,
        /// The recipe's limit.
        limit: usize,
    },
}

impl BakeWarning {
    /// One material map serves many maps, so a rule that one has no use for says nothing in a sweep.
    pub(crate) fn is_of_one_map(&self) -> bool {
        !matches!(self, Self::IdleRule { .. })
    }
}

pub fn find(level: &Level, recipe: &Recipe) -> Vec<BakeWarning> {
    let mut warnings = Vec::new();
    let authored = recipe.authored.map_or(&[][..], |zones| zones.zones());
    for zone in authored {
        if !level.open_boxes().any(|open| open.overlaps(&zone.bounds)) {
            warnings.push(BakeWarning::ZoneOutside { zone: zone.name.clone() });
        }
        for portal in &zone.portals {
            let target = &authored[portal.target];
            let touches = |bounds: &Bounds| bounds.intersection(&portal.bounds).is_some();
            if !touches(&zone.bounds) && !touches(&target.bounds) {
                let (zone, target) = (zone.name.clone(), target.name.clone());
                warnings.push(BakeWarning::StrayPortal { zone, target });
            }
        }
    }
    warnings.extend(idle_rules(level.map(), recipe.materials));
    warnings
}

/// A [warning](BakeWarning::IdleRule) for each rule that matches none of a map's shaders.
pub fn idle_rules(map: &Map, rules: &MaterialMap) -> impl Iterator<Item = BakeWarning> {
    let used = map.shaders().iter().flat_map(|shader| rules.matching(&shader.name));
    let used = FxHashSet::from_iter(used.map(|rule| rule.line));
    let idle = rules.rules().iter().filter(move |rule| !used.contains(&rule.line));
    idle.map(|rule| BakeWarning::IdleRule { pattern: rule.pattern.clone(), line: rule.line })
}
