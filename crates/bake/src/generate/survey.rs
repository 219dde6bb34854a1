//! Measures every site with a few rays of its own, and with those of its neighbours.

use std::ops::{Add, Mul, Range};

use glam::Vec4;
use roomtone_acoustics::{RayTally, Scatter};
use roomtone_level::{FAR, Level};
use roomtone_zones::{Material, Preset};

use super::sites::{Kind, Site, Sites};
use super::walls::PathCache;
use crate::rays;
use crate::votes::Votes;

/// The materials that zones are parted by. The others make little difference to the sound.
pub const MATERIALS: [Material; 3] = [Material::Stone, Material::Metal, Material::Soft];

/// Upward rays for each [`Kind`] of site: at first, and where the sky is then unclear. A site in
/// the air has one neighbour to share with, at most.
const GLANCE: [usize; 3] = [1, 1, 5];
const SECOND_LOOK: [usize; 3] = [3, 1, 10];
const UNCLEAR_SKY: Range<f32> = 0.02..0.6;
/// The walked sites share about this many rays at walls.
const WALL_RAYS: usize = 10_000;
/// Each site then has the rays of some thirty others, from up to about three steps away.
const ROUNDS: usize = 5;

/// What rays found at a site. A share of each neighbour's rays counts as its own.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub tally: RayTally,
    /// How many first hit each of [`MATERIALS`], and then any other.
    pub materials: Vec4,
}

impl Add for Reading {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { tally: self.tally + other.tally, materials: self.materials + other.materials }
    }
}

impl Mul<f32> for Reading {
    type Output = Self;

    fn mul(self, weight: f32) -> Self {
        Self { tally: self.tally * weight, materials: self.materials * weight }
    }
}

/// Each site's reading, and the preset that the material map asks for there, if any.
pub fn survey(
    level: &Level,
    sites: &Sites,
    votes: &[Votes],
) -> (Vec<Reading>, Vec<Option<Preset>>) {
    let mut readings = vec![Reading::default(); sites.sites.len()];
    let covered = look_for_sky(level, sites, &mut readings);
    look_at_walls(level, sites, &covered, votes, &mut readings);
    (share(sites, readings), ruled_presets(level, sites, votes))
}

/// Rules vote at each site as they do in a whole zone, so that a room whose walls ask for a preset
/// is parted from its neighbours.
fn ruled_presets(level: &Level, sites: &Sites, votes: &[Votes]) -> Vec<Option<Preset>> {
    const RAYS: usize = 4;
    if votes.iter().all(|votes| votes.preset().is_none()) {
        return vec![None; sites.sites.len()];
    }
    let mut scatter = Scatter::new(0);
    let look = |site: &Site| {
        scatter.seek(site.turn * RAYS);
        let hits = (0..RAYS).filter_map(|_| level.cast(site.position, scatter.direction(), FAR));
        hits.fold(Votes::default(), |all, hit| all + votes[hit.surface as usize])
    };
    share(sites, sites.sites.iter().map(look).collect()).iter().map(Votes::preset).collect()
}

/// Gives the indices of the sites that may be indoors. The others need no more rays.
fn look_for_sky(level: &Level, sites: &Sites, readings: &mut [Reading]) -> Vec<usize> {
    let mut scatter = Scatter::new(0);
    let mut look_up = |site: &Site, reading: &mut Reading, rays: [usize; 3], first: usize| {
        let rays = rays[site.kind as usize];
        scatter.seek(2 * (first + site.turn * rays));
        for _ in 0..rays {
            let ray = rays::follow(level, site.position, scatter.upward(), 0, &mut scatter);
            reading.tally = reading.tally + ray;
        }
    };
    for (site, reading) in sites.sites.iter().zip(&mut *readings) {
        look_up(site, reading, GLANCE, 0);
    }
    let mut covered = Vec::new();
    for (index, glance) in share(sites, readings.to_vec()).into_iter().enumerate() {
        let sky = rays::acoustics(&glance.tally).sky;
        if UNCLEAR_SKY.contains(&sky) {
            look_up(&sites.sites[index], &mut readings[index], SECOND_LOOK, 500);
        }
        covered.extend((sky < UNCLEAR_SKY.end).then_some(index));
    }
    covered
}

fn look_at_walls(
    level: &Level,
    Sites { sites, step, .. }: &Sites,
    covered: &[usize],
    votes: &[Votes],
    readings: &mut [Reading],
) {
    let material = |votes: &Votes| MATERIALS.iter().position(|&it| it == votes.material());
    let materials: Vec<_> =
        votes.iter().map(|it| material(it).unwrap_or(MATERIALS.len())).collect();
    let walked = covered.iter().filter(|&&index| sites[index].kind == Kind::Walked).count();
    let rays = [(WALL_RAYS / walked.max(1)).clamp(2, 12), 1, 6];
    let (mut scatter, mut walls, mut hits) =
        (Scatter::new(0), PathCache::new(level, *step), Vec::new());
    for &index in covered {
        let (site, reading) = (&sites[index], &mut readings[index]);
        let rays = rays[site.kind as usize];
        scatter.seek(300 + site.turn * rays);
        for _ in 0..rays {
            let direction = scatter.direction();
            let wall = level.wall(site.position, direction);
            reading.tally = reading.tally + RayTally::first_leg(direction, wall.is_none());
            if let Some(hit) = wall {
                reading.materials[materials[hit.surface as usize]] += 1.0;
                hits.push((index, walls.arrive(site.position, direction, hit, site.weight)));
            }
        }
    }
    let onward = walls.tally();
    for (site, patch) in hits {
        readings[site].tally = readings[site].tally + onward[patch as usize];
    }
}

/// Lets readings diffuse between neighbours, which never takes them through a wall.
fn share<T>(sites: &Sites, mut readings: Vec<T>) -> Vec<T>
where
    T: Copy + Add<Output = T> + Mul<f32, Output = T>,
{
    /// A site has about four neighbours, and keeps as much as it gives each.
    const FLOW: f32 = 0.2;
    let pairs = sites.pairs.iter().filter(|pair| pair.is_alike);
    let pairs: Vec<_> = pairs.map(|pair| pair.sites).collect();
    let mut before = Vec::new();
    for _ in 0..ROUNDS {
        before.clone_from(&readings);
        for [a, b] in pairs.iter().map(|pair| pair.map(|site| site as usize)) {
            let flow = (before[b] + before[a] * -1.0) * FLOW;
            readings[a] = readings[a] + flow;
            readings[b] = readings[b] + flow * -1.0;
        }
    }
    readings
}
