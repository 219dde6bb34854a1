//! Which presets suit a place that has been measured.

use roomtone_acoustics::eyring_rt60;

use crate::{Material, Preset};

/// Under this share of sky a place is indoors, and over [`OPEN_SKY`] it is outdoors. Between the
/// two, either will do.
const COVERED_SKY: f32 = 0.1;
const OPEN_SKY: f32 = 0.4;
/// A preset suits decay times within this factor of its own.
const DECAY_TOLERANCE: f32 = 1.35;
/// The decay times of the presets that are indoors, in their order.
const DECAYS: [f32; 5] = [0.9, 1.4, 2.2, 1.8, 3.1];
const SHORTEST_DECAY: f32 = DECAYS[Preset::SmallRoom as usize];
const LONGEST_DECAY: f32 = DECAYS[Preset::Hall as usize];

/// The openness and mean free path of a place in the air, as rays estimate them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Acoustics {
    /// The share of upward directions that reach the sky.
    pub sky: f32,
    /// The mean free path: how far sound goes from wall to wall on average, in metres.
    #[doc(alias = "mean_free_path")]
    pub free_path: f32,
}

/// Why a preset does not suit a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Misfit {
    /// It is `underwater` in the air, or any other in a liquid.
    Water,
    /// It is `outdoors` under less than 10% of sky, or any other under more than 40%.
    Sky,
    /// Its decay time is out by more than a factor of 1.35.
    Decay,
}

/// How far some [`Acoustics`] may be from the truth, as standard errors.
#[doc(alias = "StandardError")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Doubt {
    /// In the share of sky.
    pub sky: f32,
    /// In the mean free path, as a fraction of it.
    pub free_path: f32,
}

impl Acoustics {
    /// The presets that a place in the air can have: all but the last, [`Preset::Underwater`].
    pub const PRESETS: usize = 6;

    /// The RT60 in seconds, by Eyring's formula, clamped to the range that presets cover.
    #[doc(alias = "rt60")]
    pub fn decay(&self) -> f32 {
        eyring_rt60(self.free_path).clamp(SHORTEST_DECAY, LONGEST_DECAY)
    }

    /// What is wrong with a preset here, if anything.
    pub fn misfit(&self, preset: Preset) -> Option<Misfit> {
        match preset {
            Preset::Underwater => Some(Misfit::Water),
            Preset::Outdoors => (self.sky < COVERED_SKY).then_some(Misfit::Sky),
            _ if self.sky > OPEN_SKY => Some(Misfit::Sky),
            _ => {
                let ratio = DECAYS[preset as usize] / self.decay();
                (ratio.max(ratio.recip()) > DECAY_TOLERANCE).then_some(Misfit::Decay)
            }
        }
    }

    /// For each preset in its order, the chance that it is a [misfit](Self::misfit).
    pub fn risks(&self, error: Doubt) -> [f32; Self::PRESETS] {
        let decay = eyring_rt60(self.free_path);
        let exceeds = |a: f32, b: f32| chance(2.0 * (a - b) / (a + b) / error.free_path);
        let is_open = chance((self.sky - OPEN_SKY) / error.sky);
        let mut risks = [chance((COVERED_SKY - self.sky) / error.sky); Self::PRESETS];
        for (risk, own) in risks.iter_mut().zip(DECAYS) {
            let too_long = f32::from(own > SHORTEST_DECAY) * exceeds(own / DECAY_TOLERANCE, decay);
            let too_short = f32::from(own < LONGEST_DECAY) * exceeds(decay, own * DECAY_TOLERANCE);
            *risk = is_open + (1.0 - is_open) * (too_long + too_short);
        }
        risks
    }

    /// For each preset, a cost from 0 to about 1 that decides where several suit. It is least for
    /// the nearest decay time, and for `stone-room` among walls that are mostly `stone` (0 to 1).
    #[doc(alias = "costs")]
    pub fn dislikes(&self, stone: f32) -> [f32; Self::PRESETS] {
        let (decay, openness) = (self.decay(), (self.sky / OPEN_SKY).min(1.0));
        let mut costs = [1.0 - openness; Self::PRESETS];
        for (cost, own) in costs.iter_mut().zip(DECAYS) {
            *cost = openness / 2.0 + 2.0 * (own - decay).abs() / (own + decay);
        }
        costs[Preset::StoneRoom as usize] += 0.5 - stone;
        costs.map(|cost| cost.max(0.0))
    }

    /// The preset that suits best, among walls of some material.
    pub fn preset(&self, material: Material) -> Preset {
        let risks = self.risks(Doubt { sky: 0.05, free_path: 0.05 });
        let costs = self.dislikes(if material == Material::Stone { 0.8 } else { 0.2 });
        let cost = |index: &usize| risks[*index] + 0.1 * costs[*index];
        let best = (0..Self::PRESETS).min_by(|a, b| cost(a).total_cmp(&cost(b)));
        Preset::ALL[best.unwrap_or_default()]
    }
}

/// The chance that a quantity is above 0, when its estimate is so many standard errors above.
/// The tails are heavier than a normal curve's, as those of the errors are.
fn chance(errors: f32) -> f32 {
    let steep = errors * (0.8 + 0.15 * errors * errors);
    0.5 + 0.5 * steep / (1.0 + steep * steep).sqrt()
}
