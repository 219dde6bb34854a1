//! Scores zones against their level: where a player can stand, do they say what rays say?

mod mend;
mod trouble;

use glam::{Vec2, Vec3};
use roomtone_acoustics::{BOUNCES, RayTally, Scatter};
use roomtone_level::Level;
use roomtone_zones::{Acoustics, Misfit, Preset, Zones};
pub use trouble::Trouble;

use crate::floors::{EAR_HEIGHT, Floors, Place};
use crate::rays;

const PLACES: usize = 600;
/// The bake's grid and seed are others, so that none of its places or rays is used again.
const PHASE: Vec2 = Vec2::new(0.13, 0.83);
const SEED: u64 = 0xf1de_117e;
/// Swimming fills a volume and walking only a floor, so liquids would outnumber all else.
const MOST_SUBMERGED: f32 = 0.1;
/// Rays are cast in batches, until the verdict is [`SURE`] or there have been [`MOST_RAYS`].
const BATCH: usize = 16;
const MOST_RAYS: usize = 128;
const SURE: f32 = 0.97;

/// What is wrong at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// No zone holds it.
    Uncovered,
    /// The zone that wins there has a preset that does not suit it.
    Misfit(Misfit),
}

impl Fault {
    /// Every fault, in the order that reports give them.
    pub const ALL: [Self; 4] = [
        Self::Uncovered,
        Self::Misfit(Misfit::Water),
        Self::Misfit(Misfit::Sky),
        Self::Misfit(Misfit::Decay),
    ];

    /// `uncovered`, `water`, `sky` or `decay`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Uncovered => "uncovered",
            Self::Misfit(Misfit::Water) => "water",
            Self::Misfit(Misfit::Sky) => "sky",
            Self::Misfit(Misfit::Decay) => "decay",
        }
    }
}

/// A place that was tried.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// Where the listener's ear was.
    pub position: [f32; 3],
    /// The index of the zone that wins there.
    pub zone: Option<usize>,
    /// What rays found, unless it is in a liquid. The free path is measured only where it matters:
    /// in a zone that is indoors, and wherever there is a fault.
    pub acoustics: Option<Acoustics>,
    /// What is wrong, if anything.
    pub fault: Option<Fault>,
}

/// How well some zones describe a level. The same level and zones give the same result.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fidelity {
    /// The places that were tried. There are none if the level has nowhere to stand.
    pub places: Vec<Verdict>,
    /// The percentage of steps, each about a player's width, on which the preset changes.
    pub flicker: f32,
}

impl Fidelity {
    /// Tries 600 places, which finds a small percentage to within about half a point.
    pub fn measure(level: &Level, zones: &Zones) -> Self {
        Self::measure_at(level, zones, PLACES)
    }

    /// Tries some number of places, spread evenly over where players walk and swim.
    pub fn measure_at(level: &Level, zones: &Zones, places: usize) -> Self {
        let floors = Floors::walked(level, PHASE);
        let verdict = |ear: Vec3| {
            let zone = zones.winner(ear.into());
            let (fault, acoustics) = judge(level, ear, zone.map(|it| zones.zones()[it].preset));
            Verdict { position: ear.into(), zone, acoustics, fault }
        };
        let places = choose(&floors, places).into_iter().map(verdict).collect();
        Self { places, flicker: flicker(&floors, zones) }
    }

    /// The percentage of places with any fault.
    pub fn wrong(&self) -> f32 {
        self.percentage(self.places.iter().filter(|place| place.fault.is_some()).count())
    }

    /// The percentage of places with one fault.
    pub fn wrong_by(&self, fault: Fault) -> f32 {
        self.percentage(self.places.iter().filter(|place| place.fault == Some(fault)).count())
    }

    fn percentage(&self, places: usize) -> f32 {
        100.0 * places as f32 / self.places.len().max(1) as f32
    }
}

fn choose(floors: &Floors, count: usize) -> Vec<Vec3> {
    let mut random = fastrand::Rng::with_seed(SEED);
    let dry = floors.places.iter().filter(|place| place.surface.is_none());
    let dry: Vec<Vec3> = dry.map(|place| place.ear).collect();
    let swimming = |&Place { ear, surface, .. }: &Place| {
        let bottom = ear.z - EAR_HEIGHT + floors.step * PHASE.y;
        let heights = (0..64).map(move |level| bottom + floors.step * level as f32);
        heights.take_while(move |&it| Some(it) < surface).map(move |height| ear.with_z(height))
    };
    let wet: Vec<Vec3> = floors.places.iter().flat_map(swimming).collect();
    let share = wet.len() as f32 / (wet.len() + dry.len()).max(1) as f32;
    let share = if dry.is_empty() { share } else { share.min(MOST_SUBMERGED) };
    let submerged = (count as f32 * share).round() as usize;
    let mut ears = Vec::new();
    for (pool, count) in [(dry, count - submerged), (wet, submerged)] {
        // One from each of so many equal parts of the pool.
        let pick = |part| pool.get((part * pool.len() + random.usize(..pool.len().max(1))) / count);
        ears.extend((0..count).filter_map(pick));
    }
    ears
}

/// Each place has rays of its own, so no zone but the one that wins there can change its verdict.
fn judge(level: &Level, ear: Vec3, preset: Option<Preset>) -> (Option<Fault>, Option<Acoustics>) {
    let mix =
        |seed: u64, axis: f32| fastrand::Rng::with_seed(seed ^ u64::from(axis.to_bits())).u64(..);
    let scatter = &mut Scatter::new(ear.to_array().into_iter().fold(SEED, mix));
    let mut acoustics = (!level.is_liquid(ear)).then(|| listen(level, ear, preset, scatter));
    let fault = match (preset, acoustics) {
        (None, _) => Some(Fault::Uncovered),
        (Some(preset), Some(acoustics)) => acoustics.misfit(preset).map(Fault::Misfit),
        (Some(preset), None) => {
            (preset != Preset::Underwater).then_some(Fault::Misfit(Misfit::Water))
        }
    };
    if let Some(acoustics) = &mut acoustics
        && fault.is_some()
        && preset == Some(Preset::Outdoors)
    {
        acoustics.free_path = listen(level, ear, None, scatter).free_path;
    }
    (fault, acoustics)
}

/// Casts as many rays as it takes to tell whether `preset` suits.
fn listen(level: &Level, ear: Vec3, preset: Option<Preset>, scatter: &mut Scatter) -> Acoustics {
    let bounces = if preset == Some(Preset::Outdoors) { 0 } else { BOUNCES };
    let mut tally = RayTally::default();
    for rays in 1..=MOST_RAYS {
        let direction = scatter.direction();
        if bounces > 0 || direction.z > 0.0 {
            tally = tally + rays::follow(level, ear, direction, bounces, scatter);
        }
        if rays % BATCH == 0 {
            let risks = rays::acoustics(&tally).risks(rays::standard_errors(&tally));
            match preset.and_then(|preset| risks.get(preset as usize)) {
                Some(risk) if (1.0 - SURE..SURE).contains(risk) => {}
                _ => break,
            }
        }
    }
    rays::acoustics(&tally)
}

fn flicker(floors: &Floors, zones: &Zones) -> f32 {
    let preset = |place: &Place| Some(zones.zones()[zones.winner(place.ear.into())?].preset);
    let presets: Vec<_> = floors.places.iter().map(preset).collect();
    let (mut steps, mut changes) = (0, 0);
    for link in &floors.links {
        let directions = 1 + usize::from(link.is_level);
        steps += directions;
        changes +=
            directions * usize::from(presets[link.from as usize] != presets[link.to as usize]);
    }
    100.0 * changes as f32 / steps.max(1) as f32
}
