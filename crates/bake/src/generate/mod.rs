//! Generates zones.
//!
//! ```text
//! sites      the points that zones must be right at: floors, and the air over them
//! survey     rays from each site, helped by `walls`, which caches the free paths after a first hit
//! presets    a preset for each site, which changes as seldom as it can
//! cuts       a k-d tree that separates the sites by preset and material
//! layout     the fewest boxes of that tree, one inside another, that give the same
//! liquids    boxes from the liquid brushes, in steps where `slopes` finds that one holds air
//! character  each zone's material, gains and name
//! portals    openings, where sites in different zones are a step apart
//! ```

mod character;
mod cuts;
mod layout;
mod liquids;
mod portals;
mod presets;
mod sites;
mod slopes;
mod survey;
mod walls;
mod warnings;

use std::sync::LazyLock;

use glam::Vec2;
use roomtone_level::Level;
use roomtone_zones::limits::MAX_ZONES;
use roomtone_zones::{InvalidZones, MaterialMap, Preset, Zones};
pub use warnings::{BakeWarning, idle_rules};

use crate::floors::Floors;
use crate::votes::Votes;

/// Just off the middle of each cell. Walls stand on round numbers, and so do the zones' faces.
const PHASE: Vec2 = Vec2::splat(0.507);

/// How to bake a level.
#[derive(Clone, Copy, Debug)]
pub struct Recipe<'a> {
    /// The most zones, generated and authored together. It is clamped to 1,024, the default.
    pub max_zones: usize,
    /// Rules that say what shaders are made of. There are none by default.
    pub materials: &'a MaterialMap,
    /// Zones to put after the generated ones.
    pub authored: Option<&'a Zones>,
}

impl Default for Recipe<'_> {
    fn default() -> Self {
        static NO_RULES: LazyLock<MaterialMap> = LazyLock::new(MaterialMap::default);
        Self { max_zones: MAX_ZONES, materials: &NO_RULES, authored: None }
    }
}

/// What a bake made.
#[derive(Clone, Debug)]
pub struct Baked {
    /// The generated zones, and then the authored ones.
    pub zones: Zones,
    /// What looks like a mistake in the recipe.
    pub warnings: Vec<BakeWarning>,
}

/// Why a level has no zones.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BakeError {
    /// The map has no open leaf and no brush.
    #[error("the map has no open space to put zones in")]
    NoSpace,
    /// The authored zones take up all that are allowed.
    #[error("{authored} authored zones leave no room for generated ones, under a limit of {limit}")]
    NoRoom {
        /// How many there are.
        authored: usize,
        /// The recipe's limit.
        limit: usize,
    },
    /// The zones would not make a valid sidecar.
    #[error(transparent)]
    Invalid(#[from] InvalidZones),
}

/// Generates a level's zones, on the calling thread. The same input gives the same zones.
pub fn bake(level: &Level, recipe: &Recipe) -> Result<Baked, BakeError> {
    let (authored, limit) = (recipe.authored.map_or(0, |it| it.zones().len()), recipe.max_zones);
    let room = limit.min(MAX_ZONES).saturating_sub(authored);
    if room == 0 {
        return Err(BakeError::NoRoom { authored, limit });
    }
    if level.bounds().is_flat() {
        return Err(BakeError::NoSpace);
    }
    let shaders = level.map().shaders().iter();
    let votes: Vec<Votes> = shaders.map(|shader| Votes::new(shader, recipe.materials)).collect();

    let floors = Floors::all(level, PHASE);
    let sites = sites::Sites::new(level, &floors);
    let (readings, ruled) = survey::survey(level, &sites, &votes);
    let samples = presets::choose(&sites, &readings, &ruled);
    let pieces = cuts::cut(level, &sites, samples);
    let lay_out = |most: usize| {
        let liquids = liquids::boxes(level, &sites, (most + 1) / 3);
        let mut boxes = layout::lay_out(&pieces, most - liquids.len(), liquids.len());
        boxes.extend(liquids.into_iter().map(|bounds| (bounds, Preset::Underwater)));
        boxes
    };
    // The generated zones are the same whatever is merged, unless the limit leaves no room for both.
    let (mut boxes, mut warnings) = (lay_out(room + authored), warnings::find(level, recipe));
    if boxes.len() > room {
        warnings.push(BakeWarning::Crowded {
            generated: boxes.len(),
            authored,
            limit: room + authored,
        });
        boxes = lay_out(room);
    }

    let generated = Zones::new(character::zones(level.map(), &boxes, &votes)?)?;
    let mut zones = portals::join(level, &floors, &generated);
    if let Some(authored) = recipe.authored {
        zones = portals::join_authored(level, &floors, &authored.merged_after(zones)?, boxes.len());
    }
    let zones = Zones::new(zones)?;
    Ok(Baked { zones, warnings })
}
