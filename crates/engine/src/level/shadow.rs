//! What the ways from a source do to its voice.

use glam::Vec3;
use roomtone_level::{Loss, UNITS_PER_METRE, Ways};
use roomtone_mixer::{Filter, Mix, SENDS};
use roomtone_zones::Preset;

use crate::space::Ears;
use crate::{Reverb, ReverbSend};

/// A shadow has arrived once nothing in it is further than this from where it is going.
const ARRIVED: f32 = 1e-3;
/// A source whose best way has lost this much treble, in dB, is heard as wholly in another room.
const WELL_HIDDEN: f32 = 9.0;

/// For a source in another room: the gain on that room's reverb, and on the listener's.
const THROUGH_THE_OPENING: f32 = 0.8;
const SPILL: f32 = 0.4;

/// How a voice differs from one in plain sight, in the same room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    /// On the straight way, and on each send.
    pub filter: Filter,
    /// Added to the unit vector toward the source, in the game's axes.
    pub turn: Vec3,
    /// How far the sound rings in its own room, and not in the listener's, from 0 to 1.
    pub elsewhere: f32,
    /// The reverb of its own room, and that room's way into it.
    pub own_room: Option<(Reverb, Filter)>,
}

impl Shadow {
    pub const NONE: Self =
        Self { filter: Filter::OPEN, turn: Vec3::ZERO, elsewhere: 0.0, own_room: None };

    /// Falls on a voice's straight way, and on its sends. If those are `left_to_the_level`, the
    /// second goes to its own room.
    pub fn cast(
        &self,
        mix: &mut Mix,
        sends: &mut [Option<ReverbSend>; SENDS],
        left_to_the_level: bool,
        ears: &Ears,
    ) {
        mix.direct = mix.direct.then(self.filter);
        if let Some(direction) = mix.direction.as_mut().filter(|_| self.turn != Vec3::ZERO) {
            let straight = Vec3::from(*direction);
            *direction = (straight + ears.from_world * self.turn).normalize_or(straight).into();
        }
        if let (true, Some((to, filter)), [Some(here), there]) =
            (left_to_the_level, self.own_room, &mut *sends)
        {
            here.filter.gain *= 1.0 - (1.0 - SPILL) * self.elsewhere;
            let gain = filter.gain * THROUGH_THE_OPENING * self.elsewhere;
            *there = Some(ReverbSend { to, filter: Filter { gain, ..filter } });
        }
        sends.iter_mut().flatten().for_each(|send| send.filter = send.filter.then(self.filter));
    }

    /// Goes some `amount` of the way to another, and says whether that changed anything.
    pub fn approach(&mut self, target: Self, amount: f32) -> bool {
        let numbers = |it: &Self| Vec3::new(it.filter.gain, it.filter.high, it.elsewhere);
        let (before, from, to) = (*self, numbers(self), numbers(&target));
        *self = target;
        // Gains are compared as ratios, for a wall's may be far under the tolerance.
        let gaps = (to - from).abs() / from.max(to).with_z(1.0).max(Vec3::splat(1e-9));
        if gaps.max((target.turn - before.turn).abs()).max_element() > ARRIVED {
            [self.filter.gain, self.filter.high, self.elsewhere] = from.lerp(to, amount).into();
            self.turn = before.turn.lerp(target.turn, amount);
            self.own_room = target.own_room.or(before.own_room);
        }
        *self != before
    }
}

/// What rays last found for a voice. Positions are the tracer's.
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
}

impl Trace {
    /// From 0 in plain sight to 1.
    pub fn hiddenness(&self) -> f32 {
        let Ways { straight, detour, .. } = self.ways;
        let least = detour.map_or(straight.treble, |it| it.loss.treble.min(straight.treble));
        (least / WELL_HIDDEN).min(1.0)
    }

    /// Blends the two ways by their energy, between where the listener and the source now are.
    ///
    /// `occlusion` multiplies each loss in decibels, and `gain_at` gives the gain of some metres.
    /// The turn is in the tracer's axes.
    pub fn blend(
        &self,
        [ear, source]: [Vec3; 2],
        occlusion: f32,
        gain_at: impl Fn(f32) -> f32,
    ) -> (Filter, Vec3) {
        let Ways { straight, detour, surface, .. } = self.ways;
        if straight == Loss::NONE && surface == Loss::NONE {
            return (Filter::OPEN, Vec3::ZERO);
        }
        let share = |decibels: f32| (decibels * occlusion * -std::f32::consts::LN_10 / 10.0).exp();
        let mut energy = share(straight.level);
        let (mut treble, mut turn) = (energy * share(straight.treble), Vec3::ZERO);
        if let Some(detour) = detour {
            let (ahead, distance) = (source - ear).normalize_and_length();
            let (round, near_part) = (detour.first - ear).normalize_and_length();
            let length = near_part + detour.between + detour.last.distance(source);
            let [there, here] = [length, distance].map(|it| gain_at(it / UNITS_PER_METRE));
            let further = if here > 0.0 { (there / here).min(1.0) } else { 0.0 };
            // Only what the wall turns back is left to go round, so the two never add up to more
            // than was there in plain sight.
            let open = (1.0 - energy) * further * further * share(detour.loss.level);
            turn = (ahead * energy + round * open).normalize_or(ahead) - ahead;
            (energy, treble) = (energy + open, treble + open * share(detour.loss.treble));
        }
        let high = (treble / energy.max(f32::MIN_POSITIVE) * share(surface.treble)).sqrt();
        (
            Filter { gain: (energy * share(surface.level)).sqrt(), high: high.min(1.0), low: 1.0 },
            turn,
        )
    }
}
