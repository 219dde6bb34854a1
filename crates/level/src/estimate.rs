//! Tells what kind of room a place is from a few rays at a time, where no zone says.

use glam::Vec3;
use roomtone_zones::{Acoustics, Material, Preset};

use crate::{BOUNCES, Echoes, Scatter, Space};

/// What was found this far away counts for 1/e as much.
const MEMORY: f32 = 64.0;
/// A place with fewer rays than this is made up to them at once, and one with more than the most
/// gets no more.
pub(crate) const FEWEST_RAYS: f32 = 24.0;
const MOST_RAYS: f32 = 384.0;
/// The preset changes only for one that is this much less likely to be wrong.
const RELUCTANCE: f32 = 0.15;

/// What kind of room a place is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The preset that suits it.
    pub preset: Preset,
    /// What most of the walls in sight are made of.
    pub material: Material,
    /// What the rays found, unless it is in a liquid.
    pub acoustics: Option<Acoustics>,
}

/// Follows a listener, and remembers the rays that were cast nearby.
#[derive(Clone, Debug)]
pub struct Estimator {
    scatter: Scatter,
    position: Vec3,
    echoes: Echoes,
    /// How many rays first met each material.
    materials: [f32; Material::ALL.len()],
    last: Option<Estimate>,
}

impl Default for Estimator {
    fn default() -> Self {
        let (position, echoes, materials) = Default::default();
        Self { scatter: Scatter::new(0), position, echoes, materials, last: None }
    }
}

impl Estimator {
    /// Moves to a point, and follows up to about `rays` more from it. There is no room outside the
    /// level.
    pub fn listen(&mut self, space: &Space, ear: Vec3, rays: usize) -> Option<Estimate> {
        if space.is_void(ear) {
            return None;
        } else if space.is_liquid(ear) {
            let (preset, material) = (Preset::Underwater, Material::Liquid);
            return Some(Estimate { preset, material, acoustics: None });
        }
        let kept = (-std::mem::replace(&mut self.position, ear).distance(ear) / MEMORY).exp();
        self.echoes = self.echoes * kept;
        self.materials = self.materials.map(|count| count * kept);
        let had: f32 = self.materials.iter().sum();
        for _ in 0..((had + rays as f32).clamp(FEWEST_RAYS, MOST_RAYS) - had).round() as usize {
            let mut first = None;
            let cast = |from, direction| {
                let wall = space.wall(from, direction);
                first.get_or_insert(wall.map_or(Material::Sky, |hit| hit.surface));
                wall
            };
            let direction = self.scatter.direction();
            self.echoes =
                self.echoes + Echoes::follow(cast, ear, direction, BOUNCES, &mut self.scatter);
            self.materials[first.unwrap_or_default() as usize] += 1.0;
        }
        self.last = Some(self.judge());
        self.last
    }

    /// For each preset, the chance that it does not suit where it last listened in the air.
    pub(crate) fn risks(&self) -> [f32; Acoustics::PRESETS] {
        self.echoes.acoustics().risks(self.echoes.doubt())
    }

    fn judge(&self) -> Estimate {
        // Any evidence outweighs several times as much of none, and the last answer is favoured.
        let votes = |material: &Material| match *material {
            Material::Unknown => self.materials[0] / 8.0,
            it if Some(it) == self.last.map(|last| last.material) => {
                self.materials[it as usize] * 1.3
            }
            it => self.materials[it as usize],
        };
        let material = Material::ALL.iter().copied().max_by(|a, b| votes(a).total_cmp(&votes(b)));
        let (material, acoustics) = (material.unwrap_or_default(), self.echoes.acoustics());
        let best = acoustics.preset(material);
        let (last, risks) = (self.last.map(|last| last.preset), self.risks());
        let preset = last.filter(|&last| risks[last as usize] < risks[best as usize] + RELUCTANCE);
        Estimate { preset: preset.unwrap_or(best), material, acoustics: Some(acoustics) }
    }
}
