//! What each shader says about the zones that it is in.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Add, Mul};

use glam::Vec3;
use roomtone_level::{Clue, Map, Shader};
use roomtone_zones::{Flag, Material, MaterialMap, Preset, Rule};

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
        for rule in matching(rules, shader) {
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

fn weight(clue: Clue) -> f32 {
    match clue {
        Clue::Flag(_) | Clue::Contents => FLAG_WEIGHT,
        Clue::Word(..) => WORD_WEIGHT,
        Clue::Folder(..) => FOLDER_WEIGHT,
    }
}

fn matching<'a>(rules: &'a MaterialMap, shader: &Shader) -> impl Iterator<Item = &'a Rule> {
    rules.rules().iter().filter(|rule| rule.matches(&shader.name))
}

/// A triangle's normal, with its area for a length.
pub fn facing_area([a, b, c]: [Vec3; 3]) -> Vec3 {
    (c - a).cross(b - a) / 2.0
}

/// One of a map's shaders, as the bake sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct ShaderUse {
    /// As a material map would match it.
    pub name: String,
    /// Its share of the area that is drawn, from 0 to 1.
    pub share: f32,
    /// What it votes for most.
    pub material: Material,
    /// Why.
    pub evidence: Evidence,
}

/// All that votes for a shader. It prints as a list, with each one's material and weight.
#[derive(Clone, Debug, PartialEq)]
pub struct Evidence {
    /// The rules of the material map that match it.
    pub rules: Vec<Rule>,
    /// What the map itself says.
    pub clue: Option<Clue>,
}

impl fmt::Display for Evidence {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.rules.iter().map(|Rule { line, pattern, material, weight, .. }| {
            format!("rule `{}` on line {line} ({material} {weight})", pattern.escape_debug())
        });
        let clue = self.clue.map(|clue| format!("{clue} ({} {})", clue.material(), weight(clue)));
        match Vec::from_iter(rules.chain(clue)).join(", ").as_str() {
            "" => formatter.write_str("no evidence"),
            all => formatter.write_str(all),
        }
    }
}

/// Each shader of a map once, from the largest share of its surface to the smallest.
pub fn survey_shaders(map: &Map, rules: &MaterialMap) -> Vec<ShaderUse> {
    let mut areas = vec![0.0; map.shaders().len()];
    for surface in map.surfaces() {
        let triangles = map.triangles(surface).map(|it| f64::from(facing_area(it).length()));
        areas[surface.shader as usize] += triangles.sum::<f64>();
    }
    let whole = areas.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    // A name may stand several times with other flags. The most used one speaks for it.
    let mut by_area: Vec<_> = map.shaders().iter().zip(areas).collect();
    by_area.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let mut uses = BTreeMap::new();
    for (shader, area) in by_area {
        let first = || ShaderUse {
            name: shader.name.clone(),
            share: 0.0,
            material: Votes::new(shader, rules).material(),
            evidence: Evidence {
                rules: matching(rules, shader).cloned().collect(),
                clue: shader.clue(),
            },
        };
        uses.entry(&shader.name).or_insert_with(first).share += (area / whole) as f32;
    }
    let mut uses: Vec<_> = uses.into_values().collect();
    uses.sort_by(|a, b| b.share.total_cmp(&a.share));
    uses
}
