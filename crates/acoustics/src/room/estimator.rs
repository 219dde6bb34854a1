//! Estimates the room round a moving point, from a few rays at a time.

use glam::Vec3;

use super::{BOUNCES, RayTally, RoomEstimate, Scatter, Surroundings};
use crate::{AcousticScene, Material};

/// What was found this many metres away counts for 1/e as much.
const MEMORY: f32 = 1.6256;
/// A place with fewer rays than this is made up to them at once, and one with more than the most
/// gets no more.
pub const FEWEST_RAYS: f32 = 24.0;
const MOST_RAYS: f32 = 384.0;
/// A reflected ray starts this many metres in front of its wall.
const CLEARANCE: f32 = 0.002_54;
/// The votes for the last estimate's material are multiplied by this.
const HYSTERESIS: f32 = 1.3;

/// Follows a point, and remembers the rays that were cast nearby.
pub struct Estimator {
    scatter: Scatter,
    position: Vec3,
    tally: RayTally,
    /// How many rays first hit each material.
    materials: [f32; Material::ALL.len()],
    material: Material,
}

impl Default for Estimator {
    fn default() -> Self {
        let (position, tally, materials, material) = Default::default();
        Self { scatter: Scatter::new(0), position, tally, materials, material }
    }
}

impl Estimator {
    /// Moves to a point, and follows up to about `rays` more from it.
    pub fn estimate(&mut self, scene: &AcousticScene, point: Vec3, rays: usize) -> Surroundings {
        if scene.is_void(point) {
            return Surroundings::Void;
        } else if scene.is_liquid(point) {
            return Surroundings::Liquid;
        }
        let kept = (-std::mem::replace(&mut self.position, point).distance(point) / MEMORY).exp();
        self.tally = self.tally * kept;
        self.materials = self.materials.map(|count| count * kept);
        let had: f32 = self.materials.iter().sum();
        for _ in 0..((had + rays as f32).clamp(FEWEST_RAYS, MOST_RAYS) - had).round() as usize {
            let mut first = None;
            let cast = |from, direction| {
                let wall = scene.wall(from, direction);
                first.get_or_insert(wall.map_or(Material::Sky, |hit| hit.surface));
                wall
            };
            let direction = self.scatter.direction();
            self.tally = self.tally
                + RayTally::follow(cast, point, direction, BOUNCES, CLEARANCE, &mut self.scatter);
            self.materials[first.unwrap_or_default() as usize] += 1.0;
        }
        self.material = self.commonest_material();
        Surroundings::Air(RoomEstimate {
            sky: self.tally.sky(),
            sky_error: self.tally.sky_error(),
            mean_free_path: self.tally.mean_free_path(),
            mean_free_path_error: self.tally.mean_free_path_error(),
            material: self.material,
        })
    }

    fn commonest_material(&self) -> Material {
        let votes = |material: Material| match self.materials[material as usize] {
            // One wall of a known material outweighs several of unknown ones.
            count if material == Material::Unknown => count / 8.0,
            count if material == self.material => count * HYSTERESIS,
            count => count,
        };
        let materials = Material::ALL.iter().copied();
        materials.max_by(|&a, &b| votes(a).total_cmp(&votes(b))).unwrap_or_default()
    }
}
