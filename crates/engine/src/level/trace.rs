//! What rays last found for a voice, and the gain, tone and direction that follow from it.

use glam::{Vec3, Vec3A};
use roomtone_level::{Loss, UNITS_PER_METRE, Ways};
use roomtone_mixer::Filter;
use roomtone_zones::Preset;

use super::Shadow;

/// A source whose best way has lost this much treble, in dB, is heard as wholly in another room.
const WELL_HIDDEN: f32 = 9.0;

/// Positions are the tracer's.
#[derive(Clone, Debug)]
pub struct Trace {
    pub ways: Ways,
    /// Where the listener and the source were then.
    pub ends: [Vec3; 2],
    /// The versions of the routes and of the obstacles, unless there was no time to go round.
    pub versions: Option<[u32; 2]>,
    /// The source's room and the way into its reverb, if that is known.
    pub room: Option<(Preset, Filter)>,
    /// How narrow the opening is that it is heard through, from 0 to 1.
    pub narrowness: f32,
    /// What is heard now. It follows the ways smoothly.
    pub shadow: Shadow,
    /// Whether the shadow has caught up.
    pub is_settled: bool,
    /// Whether it was made between updates, only to weigh a new voice against another.
    pub is_draft: bool,
    /// What the straight way, the detour and a liquid's surface each let by, and the multiplier on
    /// losses that gave that. A trace serves for many updates, so they are worked out once.
    passed: ([Passed; 3], f32),
}

/// A [`Loss`] as shares of energy.
#[derive(Clone, Copy, Debug)]
struct Passed {
    level: f32,
    treble: f32,
}

impl Trace {
    /// With no room and no shadow yet.
    pub fn new(ways: Ways, ends: [Vec3; 2], occlusion: f32) -> Self {
        Self {
            passed: passed(&ways, occlusion),
            ways,
            ends,
            versions: None,
            room: None,
            narrowness: 0.0,
            shadow: Shadow::NONE,
            is_settled: false,
            is_draft: false,
        }
    }

    /// How far the source rings in a room of its own, for a listener in a room of some preset.
    pub fn elsewhere(&self, here: Option<Preset>) -> f32 {
        let Ways { straight, detour, surface, .. } = &self.ways;
        match self.room {
            // What rings under water does not get out, and what gets in is lost in its sound.
            _ if *surface != Loss::NONE || here == Some(Preset::Underwater) => 0.0,
            Some((there, _)) if Some(there) != here => 1.0,
            Some(_) => {
                let least =
                    detour.map_or(straight.treble, |it| it.loss.treble.min(straight.treble));
                (least / WELL_HIDDEN).min(1.0)
            }
            None => 0.0,
        }
    }

    /// Blends the two ways by their energy, between where the listener and the source now are.
    ///
    /// `occlusion` multiplies each loss in decibels, and `gain_at` gives the gain of some metres.
    /// The turn is in the tracer's axes.
    #[inline]
    pub fn blend(
        &mut self,
        [ear, source]: [Vec3A; 2],
        occlusion: f32,
        gain_at: impl Fn(f32) -> f32,
    ) -> (Filter, Vec3A) {
        if self.ways.straight == Loss::NONE && self.ways.surface == Loss::NONE {
            return (Filter::OPEN, Vec3A::ZERO);
        } else if self.passed.1 != occlusion {
            self.passed = passed(&self.ways, occlusion);
        }
        let [straight, round, surface] = &self.passed.0;
        let mut energy = straight.level;
        let (mut treble, mut turn) = (energy * straight.treble, Vec3A::ZERO);
        if let Some(detour) = &self.ways.detour {
            let (ahead, distance) = (source - ear).normalize_and_length();
            let (corner, near_part) = (Vec3A::from(detour.first) - ear).normalize_and_length();
            let length = near_part + detour.between + source.distance(detour.last.into());
            let gain_at = |inches: f32| gain_at(inches * UNITS_PER_METRE.recip());
            let (there, here) = (gain_at(length), gain_at(distance));
            let further = if here > 0.0 { (there / here).min(1.0) } else { 0.0 };
            // Only what the wall turns back is left to go round, so the two never add up to more
            // than was there in plain sight.
            let open = (1.0 - energy) * further * further * round.level;
            turn = (ahead * energy + corner * open).normalize_or(ahead) - ahead;
            (energy, treble) = (energy + open, treble + open * round.treble);
        }
        let high = (treble / energy.max(f32::MIN_POSITIVE) * surface.treble).sqrt();
        (Filter { gain: (energy * surface.level).sqrt(), high: high.min(1.0), low: 1.0 }, turn)
    }
}

fn passed(ways: &Ways, occlusion: f32) -> ([Passed; 3], f32) {
    let share = |decibels: f32| (decibels * occlusion * -std::f32::consts::LN_10 / 10.0).exp();
    let losses = [ways.straight, ways.detour.map_or(Loss::NONE, |it| it.loss), ways.surface];
    (losses.map(|it| Passed { level: share(it.level), treble: share(it.treble) }), occlusion)
}
