//! What each shader says about the zones that it is in.

use std::array::from_fn;
use std::ops::{Add, Mul};

use glam::Vec3;
use roomtone_level::{Clue, Shader};
use roomtone_zones::{Flag, Material, MaterialMap, Preset};

/// The weights of what a map says of itself. A rule's is 4, unless it gives another.
const FLAG_WEIGHT: f32 = 2.0;
const WORD_WEIGHT: f32 = 1.0;
const FOLDER_WEIGHT: f32 = 0.5;
/// A surface of no known material is some evidence of a neutral one.
const BLANK_WEIGHT: f32 = 0.15;

/// Votes on a zone's material, and on what the rules say of its preset and flags.
#[derive(Clone, Copy, Default)]
pub struct Votes {
    materials: [f32; Material::ALL.len()],
    presets: [f32; Preset::ALL.len()],
    flags: [f32; Flag::ALL.len()],
}

impl Votes {
    /// The votes of one unit of a shader's area.
    pub fn new(shader: &Shader, rules: &MaterialMap) -> Self {
        let mut votes = Self::default();
        match shader.clue() {
            Some(clue) => votes.materials[clue.material() as usize] = weight(clue),
            None if shader.is_drawn() => votes.materials[Material::Neutral as usize] = BLANK_WEIGHT,
            None => {}
        }
        for rule in rules.matching(&shader.name) {
            votes.materials[rule.material as usize] += rule.weight;
            rule.preset.inspect(|&preset| votes.presets[preset as usize] += rule.weight);
            for &flag in Flag::ALL.iter().filter(|&&flag| rule.flags.contains(flag)) {
                votes.flags[flag as usize] += rule.weight;
            }
        }
        votes
    }

    pub fn total(&self) -> f32 {
        self.materials.iter().sum()
    }

    /// The material with most votes. It is unknown if there are none.
    pub fn material(&self) -> Material {
        Material::ALL[most(&self.materials)]
    }

    /// The preset with most votes, if the votes that name a preset are over half of all.
    pub fn preset(&self) -> Option<Preset> {
        let is_carried = self.presets.iter().sum::<f32>() > self.total() / 2.0;
        is_carried.then(|| Preset::ALL[most(&self.presets)])
    }

    /// Whether over half of all the votes name the flag.
    pub fn has(&self, flag: Flag) -> bool {
        self.flags[flag as usize] > self.total() / 2.0
    }
}

impl Add for Votes {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            materials: from_fn(|it| self.materials[it] + other.materials[it]),
            presets: from_fn(|it| self.presets[it] + other.presets[it]),
            flags: from_fn(|it| self.flags[it] + other.flags[it]),
        }
    }
}

impl Mul<f32> for Votes {
    type Output = Self;

    fn mul(self, weight: f32) -> Self {
        Self {
            materials: self.materials.map(|it| it * weight),
            presets: self.presets.map(|it| it * weight),
            flags: self.flags.map(|it| it * weight),
        }
    }
}

/// The first of the greatest.
fn most(votes: &[f32]) -> usize {
    (0..votes.len()).fold(0, |best, next| if votes[next] > votes[best] { next } else { best })
}

pub fn weight(clue: Clue) -> f32 {
    match clue {
        Clue::Flag(_) | Clue::Contents => FLAG_WEIGHT,
        Clue::Word(..) => WORD_WEIGHT,
        Clue::Folder(..) => FOLDER_WEIGHT,
    }
}

/// A triangle's normal, with its area for a length.
pub fn facing_area([a, b, c]: [Vec3; 3]) -> Vec3 {
    (c - a).cross(b - a) / 2.0
}
