//! When each creature calls.
//!
//! An emitter keeps its own schedule from the moment that it is added, whether it is heard or not,
//! and its range only decides whether a call is played. So a herd has nothing to fall into step
//! with when the listener arrives, and an update looks only at the emitters that are due.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use glam::Vec3;
use roomtone_mixer::retime;
use slotmap::{DefaultKey, SecondaryMap, SlotMap};

use super::{Calling, EmitterKind};
use crate::{Anchor, Emitter, Frame, Play, Sound};

/// Calls that are later than this, in seconds, are dropped. After a stall, all that had fallen due
/// would otherwise start together.
const LATEST: f32 = 0.2;

/// Kept apart from the rest of an emitter, as a game writes thousands in each frame.
#[derive(Clone, Copy)]
pub struct Motion {
    pub position: Vec3,
    pub velocity: Vec3,
}

struct Habit {
    sound: Sound,
    play: Play,
    calling: Calling,
    random: Rng,
}

impl Habit {
    /// In frames.
    fn interval(&mut self, rate: u32) -> u64 {
        let [least, most] = self.calling.every.map(f64::from);
        ((least + (most - least) * self.random.f64()) * f64::from(rate)).round() as u64
    }

    /// The wait for a creature that is met partway through an interval.
    fn first_wait(&mut self, rate: u32) -> u64 {
        let interval = self.interval(rate);
        self.random.u64(..=interval)
    }
}

/// A call to be played.
pub struct Call {
    pub emitter: Emitter,
    pub sound: Sound,
    pub play: Play,
}

pub struct Emitters {
    motions: SlotMap<DefaultKey, Motion>,
    habits: SecondaryMap<DefaultKey, Habit>,
    /// The frame of each one's next call, soonest first, and of some that have been removed.
    schedule: BinaryHeap<Reverse<(u64, DefaultKey)>>,
    seeds: Rng,
}

impl Emitters {
    pub fn new(seeds: Rng) -> Self {
        Self {
            motions: SlotMap::new(),
            habits: SecondaryMap::new(),
            schedule: BinaryHeap::new(),
            seeds,
        }
    }

    pub fn len(&self) -> usize {
        self.motions.len()
    }

    /// `calling` is the sound's own.
    pub fn add(
        &mut self,
        kind: EmitterKind,
        calling: Calling,
        position: Vec3,
        now: u64,
        rate: u32,
    ) -> Emitter {
        let mut habit = Habit {
            sound: kind.sound,
            play: kind.template(),
            calling: kind.calling(calling),
            random: self.seeds.fork(),
        };
        let key = self.motions.insert(Motion { position, velocity: Vec3::ZERO });
        let due = now.max(habit.play.start.0).saturating_add(habit.first_wait(rate));
        self.schedule.push(Reverse((due, key)));
        self.habits.insert(key, habit);
        Emitter(key)
    }

    pub fn remove(&mut self, emitter: Emitter) {
        self.motions.remove(emitter.0);
        self.habits.remove(emitter.0);
        if self.schedule.len() > 2 * self.len() {
            self.schedule.retain(|&Reverse((_, key))| self.motions.contains_key(key));
        }
    }

    pub fn clear(&mut self) {
        self.motions.clear();
        self.habits.clear();
        self.schedule.clear();
    }

    pub fn motion(&self, emitter: Emitter) -> Option<Motion> {
        self.motions.get(emitter.0).copied()
    }

    #[inline]
    pub fn motion_mut(&mut self, emitter: Emitter) -> Option<&mut Motion> {
        self.motions.get_mut(emitter.0)
    }

    /// Takes the next call that is due by `horizon` and has `listener` in its range.
    /// `locate` may first move each emitter that is due.
    pub fn next_call(
        &mut self,
        listener: Vec3,
        now: u64,
        horizon: u64,
        rate: u32,
        locate: &mut impl FnMut(Emitter, Frame, &mut Motion),
    ) -> Option<Call> {
        loop {
            let Reverse((due, key)) = *self.schedule.peek().filter(|it| it.0.0 <= horizon)?;
            self.schedule.pop();
            let (Some(habit), Some(motion)) = (self.habits.get_mut(key), self.motions.get_mut(key))
            else {
                continue;
            };
            let is_missed = now.saturating_sub(due) > (LATEST * rate as f32) as u64;
            let next =
                if is_missed { now + habit.first_wait(rate) } else { due + habit.interval(rate) };
            self.schedule.push(Reverse((next, key)));

            locate(Emitter(key), Frame(due), motion);
            if !is_missed && motion.position.distance(listener) <= habit.calling.range {
                let mut play = habit.play.start_at(Frame(due.max(now)));
                (play.spatial.anchor, play.is_left_behind) = (Anchor::World, false);
                (play.spatial.position, play.spatial.velocity) = (motion.position, motion.velocity);
                return Some(Call { emitter: Emitter(key), sound: habit.sound, play });
            }
        }
    }

    /// Keeps the waits as long in seconds when the rate changes by `ratio` at `now`.
    pub fn retime(&mut self, now: u64, ratio: f64) {
        let retimed = |Reverse((due, key))| Reverse((retime(due, now, ratio), key));
        self.schedule = self.schedule.drain().map(retimed).collect();
    }
}
