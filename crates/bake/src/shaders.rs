//! A map's shaders, for a designer to write a material map from.

use std::collections::BTreeMap;

use roomtone_level::{Map, Shader};
use roomtone_zones::{Material, MaterialMap, Rule};

use crate::votes::{Votes, facing_area, weight};

/// One of a map's shaders, as the bake sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct ShaderUse {
    /// As a material map would match it.
    pub name: String,
    /// Its share of the area that is drawn, from 0 to 1.
    pub share: f32,
    /// What it votes for most.
    pub material: Material,
    /// Why: a list of the rules that match it and what the map says, each with its vote.
    pub evidence: String,
}

impl ShaderUse {
    fn new(shader: &Shader, rules: &MaterialMap) -> Self {
        let ruled =
            rules.matching(&shader.name).map(|Rule { line, pattern, material, weight, .. }| {
                format!("rule `{}` on line {line} ({material} {weight})", pattern.escape_debug())
            });
        let clue = shader.clue().map(|it| format!("{it} ({} {})", it.material(), weight(it)));
        let evidence = ruled.chain(clue).reduce(|all, next| all + ", " + &next);
        Self {
            name: shader.name.clone(),
            share: 0.0,
            material: Votes::new(shader, rules).material(),
            evidence: evidence.unwrap_or_else(|| "no evidence".into()),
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
        let known = uses.entry(&shader.name).or_insert_with(|| ShaderUse::new(shader, rules));
        known.share += (area / whole) as f32;
    }
    let mut uses: Vec<_> = uses.into_values().collect();
    uses.sort_by(|a, b| b.share.total_cmp(&a.share));
    uses
}
