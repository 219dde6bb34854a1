//! What a source's propagation paths do to its voice.

use glam::{Vec3, Vec3A};
use roomtone_mixer::{Filter, SENDS};

use crate::space::Ears;
use crate::{Reverb, ReverbSend};

/// Smoothing ends once nothing is further than this from its target.
const ARRIVED: f32 = 1e-3;

/// For a source in another room: the gain on that room's reverb, and on the listener's.
const THROUGH_THE_OPENING: f32 = 0.8;
const SPILL: f32 = 0.4;

/// How a voice differs from an unobstructed one in the same room: occlusion and obstruction alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Occlusion {
    /// On the direct path, and on each send.
    pub filter: Filter,
    /// Added to the unit vector toward the source, in the game's axes.
    pub turn: Vec3,
    /// How far the sound reverberates in its own room, and not in the listener's, from 0 to 1.
    pub elsewhere: f32,
    /// The reverb of its own room, and that room's send into it.
    pub own_room: Option<(Reverb, Filter)>,
}

impl Occlusion {
    pub const NONE: Self =
        Self { filter: Filter::OPEN, turn: Vec3::ZERO, elsewhere: 0.0, own_room: None };

    /// Applies to a voice's direct path, and to its sends. If those are `left_to_the_level`, the
    /// second goes to its own room.
    pub fn apply(
        &self,
        direction: &mut Option<Vec3>,
        direct: &mut Filter,
        sends: &mut [Option<ReverbSend>; SENDS],
        left_to_the_level: bool,
        ears: &Ears,
    ) {
        *direct = direct.then(self.filter);
        if let Some(direction) = direction.as_mut().filter(|_| self.turn != Vec3::ZERO) {
            *direction = (*direction + ears.from_world * self.turn).normalize_or(*direction);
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

    /// Moves some `amount` toward a target. Returns whether that changed anything, and whether it
    /// has arrived.
    #[inline]
    pub fn approach(&mut self, target: Self, amount: f32) -> (bool, bool) {
        let numbers = |it: &Self| Vec3A::new(it.filter.gain, it.filter.high, it.elsewhere);
        let (from, to) = (numbers(self), numbers(&target));
        // Gains are compared as ratios, for a wall's may be far under the tolerance.
        let is_far = (to - from)
            .abs()
            .cmpgt(from.max(to).with_z(1.0).max(Vec3A::splat(1e-9)) * ARRIVED)
            .any()
            || (target.turn - self.turn).abs().max_element() > ARRIVED;
        if !is_far || amount >= 1.0 {
            return (std::mem::replace(self, target) != target, true);
        }
        [self.filter.gain, self.filter.high, self.elsewhere] = from.lerp(to, amount).into();
        self.turn = self.turn.lerp(target.turn, amount);
        let own_room = target.own_room.or(self.own_room);
        (std::mem::replace(&mut self.own_room, own_room) != own_room || amount > 0.0, false)
    }
}
