//! How a level sounds all over its floors, by the simulator that the engine runs.
//!
//! ```text
//! regions     parts the floors into patches, each with a probe
//! simulation  the reverb at a probe, and how loud a source is at each
//! enclosure   what a probe's rays meet first: unknown materials, and the way out
//! leaks       where rays leave a room
//! ```

mod enclosure;
mod leaks;
mod regions;
mod simulation;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use enclosure::Enclosure;
use glam::{Affine3A, IVec3, Vec3};
pub(crate) use leaks::Leak;
use rayon::prelude::*;
use regions::Regions;
use roomtone_acoustics::{Scene, Units};
use roomtone_level::Level;
use simulation::Simulator;

use crate::floors::Floors;

/// So many sources are spread over the floors, besides those that are asked for. If there
/// are ceilings, all but a few are under them.
const SPREAD_SOURCES: usize = 12;
const OUTDOOR_SOURCES: usize = 3;
/// A source takes about as long as this many probes.
const PROBES_PER_SOURCE: usize = 40;

/// What to measure.
pub struct Survey<'a> {
    /// The level, for its floors.
    pub level: &'a Level,
    /// The same level with its materials, as the simulator takes it.
    pub scene: &'a Scene,
    /// Those of the level's own coordinates, which are the scene's but for their scale.
    pub units: Units,
    /// Whether the scene's doors are open.
    pub are_doors_open: bool,
    /// For each of the level's shaders, whether nothing is known of its material.
    pub is_unknown: &'a [bool],
    /// Sources whose loudness is wanted, in the level's own coordinates.
    pub sources: &'a [[f32; 3]],
}

/// Decay time, wetness and loudness over a level's floors, with its leaks and unknown materials.
///
/// The same survey gives the same map. [`LevelView`](crate::LevelView) draws it.
pub struct AcousticMap {
    pub(crate) floors: Floors,
    /// The probe that stands for each of the floors' places.
    pub(crate) probe_of: Vec<usize>,
    pub(crate) probes: Vec<Probe>,
    pub(crate) sources: Vec<Coverage>,
    /// The largest first.
    pub(crate) leaks: Vec<Leak>,
    /// The most heard first.
    pub(crate) unknown: Vec<UnknownSurface>,
    pub(crate) units: Units,
}

/// Positions here are in the map's inches.
pub(crate) struct Probe {
    pub ear: Vec3,
    /// RT60 by band, in seconds, if there is any late reverb.
    pub decay_time: Option<[f32; 3]>,
    /// Reflected energy at 1 kHz, where direct sound from 1 m is 1.
    pub wetness: f32,
    /// The share of its rays' first hits that are on unknown materials.
    pub unknown: f32,
}

/// How one source is heard.
pub(crate) struct Coverage {
    pub position: Vec3,
    /// At each probe and at 1 kHz, where its direct sound from 1 m is 1.
    pub energy: Vec<f32>,
}

pub(crate) struct UnknownSurface {
    pub name: String,
    /// Of all the rays' first hits.
    pub share: f32,
    /// Where those are, to the nearest foot.
    pub points: Vec<IVec3>,
}

impl AcousticMap {
    /// Measures on every core. `progress` is told the share that is done, from any of their threads.
    /// There is no map of a level that has no floor.
    pub fn measure(survey: &Survey, progress: impl Fn(f32) + Sync) -> Option<Self> {
        let Survey { level, scene, units, .. } = *survey;
        let floors = Floors::to_draw(level)?;
        let enclosure = Enclosure::new(level, survey.are_doors_open);
        let Regions { probe_of, ears } = Regions::new(&floors, &enclosure);
        let to_own = level.map().to_own();
        let simulator = Simulator {
            scene,
            to_scene: Affine3A::from_scale(Vec3::splat(units.per_metre.recip())) * to_own,
        };
        let asked = survey.sources.iter().map(|&it| to_own.inverse().transform_point3(it.into()));
        let (indoors, outdoors): (Vec<_>, Vec<_>) =
            ears.iter().partition(|&&ear| level.wall(ear, Vec3::Z).is_some());
        let indoors =
            regions::spread(&indoors, SPREAD_SOURCES - outdoors.len().min(OUTDOOR_SOURCES));
        let outdoors = regions::spread(&outdoors, SPREAD_SOURCES - indoors.len());
        let sources = Vec::from_iter(asked.chain(indoors).chain(outdoors));

        let (done, work) = (AtomicUsize::new(0), ears.len() + PROBES_PER_SOURCE * sources.len());
        let count =
            |more| progress((done.fetch_add(more, Ordering::Relaxed) + more) as f32 / work as f32);
        let coverage =
            |&position: &Vec3| Coverage { position, energy: simulator.coverage(position, &ears) };
        let sources =
            sources.par_iter().map(coverage).inspect(|_| count(PROBES_PER_SOURCE)).collect();
        let probe = |(index, &ear): (usize, &Vec3)| {
            let (decay_time, wetness) = simulator.reverb(ear);
            let sight = enclosure.look(ear, index, survey.is_unknown);
            let unknown = sight.unknown.len() as f32 / sight.hits.max(1) as f32;
            count(1);
            (Probe { ear, decay_time, wetness, unknown }, sight)
        };
        let (probes, sights): (_, Vec<_>) = ears.par_iter().enumerate().map(probe).unzip();
        let leaks = leaks::gather(sights.iter().map(|sight| &sight.exits[..]));
        let unknown = unknown_surfaces(level, &sights);
        Some(Self { floors, probe_of, probes, sources, leaks, unknown, units })
    }

    /// The middle of each opening by which sound leaves a room for the outside, in the map's
    /// coordinates. The largest comes first.
    pub fn leaks(&self) -> impl ExactSizeIterator<Item = Vec3> {
        self.leaks.iter().map(|leak| leak.position)
    }

    /// The names of the unknown materials that are heard, the most heard first.
    pub fn unknown_materials(&self) -> impl ExactSizeIterator<Item = &str> {
        self.unknown.iter().map(|surface| &*surface.name)
    }
}

fn unknown_surfaces(level: &Level, sights: &[enclosure::Sight]) -> Vec<UnknownSurface> {
    let mut by_name = std::collections::BTreeMap::<&str, (usize, BTreeSet<[i32; 3]>)>::new();
    for (shader, point) in sights.iter().flat_map(|sight| &sight.unknown) {
        let (hits, points) = by_name.entry(&level.map().shader(*shader).name).or_default();
        *hits += 1;
        points.insert(((point / 12.0).round().as_ivec3() * 12).into());
    }
    let all: usize = sights.iter().map(|sight| sight.hits).sum();
    let mut surfaces =
        Vec::from_iter(by_name.into_iter().map(|(name, (hits, points))| UnknownSurface {
            name: name.into(),
            share: hits as f32 / all as f32,
            points: points.into_iter().map(IVec3::from).collect(),
        }));
    surfaces.sort_by(|a, b| b.share.total_cmp(&a.share));
    surfaces
}
