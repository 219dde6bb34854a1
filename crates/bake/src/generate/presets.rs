//! Chooses each site's preset, so that few are wrong and few steps change it.
//!
//! The ranges that presets suit overlap, so a good choice at one site depends on sites far away.
//! This is a Potts model, solved by Kolmogorov's sequential tree-reweighted message passing.

use std::array::from_fn;

use glam::Vec4;
use roomtone_zones::{Acoustics, Doubt, Preset};

use super::sites::{Kind, Site, Sites};
use super::survey::Reading;
use crate::rays;

/// A cost for each preset, padded to a length that vectorises.
type Costs = [f32; 8];
const NEVER: f32 = 1e9;

// The unit of cost is one place that has the wrong preset.
/// A step on which the preset changes. One through a door or down a drop costs half.
const CHANGE: f32 = 0.45;
/// The weight of [`Acoustics::dislikes`], which decides between presets that all suit.
const TIE_BREAK: f32 = 0.05;
/// A zone with another preset than the one chosen here, which would make changes of its own.
const HYSTERESIS: f32 = 0.15;
/// A zone with another material than all that is round the site.
const WRONG_MATERIAL: f32 = 0.06;

/// How far a walked site's reading may be from what a listener's own rays would find.
const STANDARD_ERROR: Doubt = Doubt { sky: 0.06, free_path: 0.07 };
const SWEEPS: usize = 4;

/// A site, with the preset chosen for it and the cost of putting it in each other kind of zone.
#[derive(Clone, Copy)]
pub struct Sample {
    pub position: [f32; 3],
    pub weight: f32,
    pub preset: usize,
    pub preset_costs: [f32; Acoustics::PRESETS],
    /// The share of each material round it, times the cost of being given another.
    pub materials: Vec4,
}

/// A preset that is `ruled` for a site is taken to be the only one that suits it.
pub fn choose(sites: &Sites, readings: &[Reading], ruled: &[Option<Preset>]) -> Vec<Sample> {
    let costs = sites.sites.iter().zip(readings).zip(ruled).map(|((site, reading), ruled)| {
        match ruled.filter(|&preset| preset != Preset::Underwater) {
            Some(preset) => padded(|it| site.weight * f32::from(it != preset as usize)),
            None => costs(site, reading),
        }
    });
    let costs: Vec<Costs> = costs.collect();
    let presets = Field::new(sites, &costs).solve();
    let sample = |(index, (site, reading)): (usize, (&Site, &Reading))| {
        let preset = presets[index];
        let hysteresis = if site.kind == Kind::Air { 0.0 } else { HYSTERESIS * site.weight };
        let is_indoors = preset != Preset::Outdoors as usize;
        Sample {
            position: site.position.into(),
            weight: site.weight,
            preset,
            preset_costs: from_fn(|it| costs[index][it] + hysteresis * f32::from(it != preset)),
            materials: shares(reading) * WRONG_MATERIAL * site.weight * f32::from(is_indoors),
        }
    };
    sites.sites.iter().zip(readings).enumerate().map(sample).collect()
}

fn shares(reading: &Reading) -> Vec4 {
    reading.materials / reading.materials.element_sum().max(1e-6)
}

fn costs(site: &Site, reading: &Reading) -> Costs {
    let acoustics = rays::acoustics(&reading.tally);
    // The other kinds have fewer rays, and a share near 0 is surer than one near a half.
    let scale = if site.kind == Kind::Walked { 1.0 } else { 1.5 };
    let sky = STANDARD_ERROR.sky * (0.3 + 2.8 * acoustics.sky).min(1.0);
    let risks =
        acoustics.risks(Doubt { sky: sky * scale, free_path: STANDARD_ERROR.free_path * scale });
    let tie_breaks = acoustics.dislikes(shares(reading).x);
    padded(|it| (risks[it] + TIE_BREAK * tie_breaks[it]) * site.weight)
}

fn padded(cost: impl Fn(usize) -> f32) -> Costs {
    from_fn(|preset| if preset < Acoustics::PRESETS { cost(preset) } else { NEVER })
}

struct Field<'a> {
    costs: &'a [Costs],
    /// Where each site's [`Self::ends`] begin. Those toward earlier sites come first.
    starts: Vec<[u32; 2]>,
    /// A neighbour, and the edge to it.
    ends: Vec<(u32, u32)>,
    /// What each edge costs if its sites differ.
    penalties: Vec<f32>,
    /// The latest message along each edge. A sweep turns it round.
    messages: Vec<Costs>,
}

impl<'a> Field<'a> {
    fn new(sites: &Sites, costs: &'a [Costs]) -> Self {
        let mut starts = vec![[0_u32; 2]; costs.len() + 1];
        for &[earlier, later] in sites.pairs.iter().map(|pair| &pair.sites) {
            starts[later as usize][0] += 1;
            starts[earlier as usize][1] += 1;
        }
        let mut total = 0;
        for start in starts.as_flattened_mut() {
            total += *start;
            *start = total;
        }
        let mut ends = vec![(0, 0); total as usize];
        let mut penalties = Vec::with_capacity(sites.pairs.len());

        for (edge, pair) in (0..).zip(&sites.pairs) {
            let [earlier, later] = pair.sites;
            for (site, side, other) in [(later, 0, earlier), (earlier, 1, later)] {
                let start = &mut starts[site as usize][side];
                *start -= 1;
                ends[*start as usize] = (other, edge);
            }
            let weight = sites.sites[later as usize].weight;
            penalties.push(CHANGE * weight * if pair.is_alike { 1.0 } else { 0.5 });
        }
        Self { costs, starts, ends, messages: vec![[0.0; 8]; penalties.len()], penalties }
    }

    /// A site's ends toward earlier sites, and toward later ones.
    fn sides(&self, site: usize) -> [std::ops::Range<usize>; 2] {
        let ([first, middle], [end, _]) = (self.starts[site], self.starts[site + 1]);
        [first as usize..middle as usize, middle as usize..end as usize]
    }

    fn belief(&self, site: usize, ends: std::ops::Range<usize>) -> Costs {
        self.ends[ends].iter().fold(self.costs[site], |sum, &(_, edge)| {
            let message = &self.messages[edge as usize];
            from_fn(|preset| sum[preset] + message[preset])
        })
    }

    fn send(&mut self, site: usize, side: usize) {
        let sides = self.sides(site);
        let belief = self.belief(site, sides[0].start..sides[1].end);
        let share = 1.0 / sides[0].len().max(sides[1].len()) as f32;
        for &(_, edge) in &self.ends[sides[side].clone()] {
            let message = &mut self.messages[edge as usize];
            let [low, high] = [0, 4].map(|it| {
                Vec4::from_slice(&belief[it..]) * share - Vec4::from_slice(&message[it..])
            });
            let (least, most) = (low.min(high).min_element(), self.penalties[edge as usize]);
            (low - least).min(Vec4::splat(most)).write_to_slice(&mut message[..4]);
            (high - least).min(Vec4::splat(most)).write_to_slice(&mut message[4..]);
        }
    }

    fn solve(mut self) -> Vec<usize> {
        let sites = 0..self.costs.len();
        for _ in 0..SWEEPS {
            sites.clone().for_each(|site| self.send(site, 1));
            sites.clone().rev().for_each(|site| self.send(site, 0));
        }
        let mut presets: Vec<usize> = Vec::with_capacity(sites.len());
        for site in sites {
            let [earlier, later] = self.sides(site);
            let mut costs = self.belief(site, later);
            for &(other, edge) in &self.ends[earlier] {
                costs[presets[other as usize]] -= self.penalties[edge as usize];
            }
            let cheaper = |best: usize, it: usize| if costs[it] < costs[best] { it } else { best };
            presets.push((0..Acoustics::PRESETS).fold(0, cheaper));
        }
        presets
    }
}
