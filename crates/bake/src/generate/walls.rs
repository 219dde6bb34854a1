//! Caches the free paths of rays that leave each patch of wall, for the mean free path.
//!
//! Scattering is diffuse, so they do not depend on where a ray came from. So a ray from a site
//! stops at its first wall, and takes the rest from all the rays that have left that patch.

use glam::{IVec2, IVec3, Vec2, Vec3};
use roomtone_acoustics::{BOUNCES, Hit, RayTally, Scatter};
use roomtone_level::Level;

use crate::rays;
use rustc_hash::FxHashMap;

const SEED: u64 = 0x0ba4_e5ed;
/// Larger patches reach under walls, and carry one room's sound into the next.
const STEPS_PER_PATCH: f32 = 2.0;
/// A district is two to the power of this many patches wide.
const DISTRICT_BITS: i32 = 3;
/// The rays that leave a patch number the square root of this times the weight that has arrived.
const RAY_DENSITY: f32 = 1.5;
/// The share of a ray's weight that goes on to the next patch.
const ONWARD: f32 = 0.8;

#[derive(Clone, Copy, Default)]
struct Patch {
    /// How many rays have arrived, each counted by its weight.
    arrivals: f32,
    departures: f32,
}

/// A ray from one patch to another.
struct FreePath {
    from: u32,
    to: u32,
    length: f32,
}

pub struct PathCache<'a> {
    level: &'a Level,
    patches_per_unit: f32,
    scatter: Scatter,
    /// By district, and then by cell and the direction that the wall faces. One table for a whole level
    /// would scatter a room's patches over more memory than the cache holds.
    indices: FxHashMap<IVec2, FxHashMap<IVec3, u32>>,
    patches: Vec<Patch>,
    free_paths: Vec<FreePath>,
}

impl<'a> PathCache<'a> {
    pub fn new(level: &'a Level, step: f32) -> Self {
        let (indices, patches, free_paths) = Default::default();
        let patches_per_unit = (step * STEPS_PER_PATCH).recip();

        Self { level, patches_per_unit, scatter: Scatter::new(SEED), indices, patches, free_paths }
    }

    /// The patch that a ray has hit. More rays leave a patch, the more `weight` has arrived.
    pub fn arrive(
        &mut self,
        mut from: Vec3,
        mut direction: Vec3,
        mut hit: Hit,
        mut weight: f32,
    ) -> u32 {
        let first = self.patch(from + direction * hit.distance, hit.normal);
        let mut at = first;
        for _ in 0..BOUNCES {
            let patch = &mut self.patches[at as usize];
            patch.arrivals += weight;
            if patch.departures * patch.departures >= RAY_DENSITY * patch.arrivals {
                break;
            }
            patch.departures += 1.0;
            (from, direction) = self.scatter.bounce(from, direction, &hit, rays::CLEARANCE);
            let Some(next) = self.level.wall(from, direction).filter(|hit| hit.distance > 0.0)
            else {
                break;
            };
            let to = self.patch(from + direction * next.distance, next.normal);
            self.free_paths.push(FreePath { from: at, to, length: next.distance });
            (at, hit, weight) = (to, next, weight * ONWARD);
        }
        first
    }

    fn patch(&mut self, point: Vec3, normal: Vec3) -> u32 {
        let axis = normal.abs().max_position();
        let facing = 2 * axis as i32 + i32::from(normal[axis] < 0.0);
        let mut key = ((point + normal) * self.patches_per_unit).floor().as_ivec3();
        key.z = key.z * 8 + facing;
        let district = self.indices.entry(key.truncate() >> DISTRICT_BITS).or_default();
        *district.entry(key).or_insert_with(|| {
            self.patches.push(Patch::default());
            self.patches.len() as u32 - 1
        })
    }

    /// For each patch, the number of free paths that a ray from it makes on average, and their length.
    pub fn tally(&self) -> Vec<RayTally> {
        // After n rounds, each holds the count and the length of the first n free paths.
        let mut ahead = vec![Vec2::ZERO; self.patches.len()];
        for _ in 0..BOUNCES {
            let mut sums = vec![Vec2::ZERO; ahead.len()];
            for &FreePath { from, to, length } in &self.free_paths {
                // A patch that no ray has left is taken to be like the one that sees it.
                let like = if self.patches[to as usize].departures > 0.0 { to } else { from };
                sums[from as usize] += Vec2::new(1.0, length) + ahead[like as usize];
            }
            for ((ahead, sum), patch) in ahead.iter_mut().zip(sums).zip(&self.patches) {
                *ahead = sum / patch.departures.max(1.0);
            }
        }
        let tally = |it: Vec2| RayTally { free_paths: it.x, length: it.y, ..RayTally::default() };
        ahead.into_iter().map(tally).collect()
    }
}
