//! When each creature calls.
//!
//! An emitter keeps its own schedule from the moment that it is added, whether it is heard or not,
//! and its range only decides whether a call is played. So a herd has nothing to fall into step
//! with when the listener arrives, and an update looks only at the emitters that are due.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use arrayvec::ArrayVec;
use fastrand::Rng;
use glam::Vec3;
use roomtone_mixer::Tween;
use slotmap::{DefaultKey, SecondaryMap, SlotMap};

use super::{Calling, EmitterKind};
use crate::console::{Clock, Time};
use crate::environment::Environment;
use crate::voices::Voices;
use crate::{Anchor, Emitter, Event, Frame, Loss, MAX_LISTENERS, Play, Sound, Voice, limits};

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

pub struct Emitters {
    motions: SlotMap<DefaultKey, Motion>,
    habits: SecondaryMap<DefaultKey, Habit>,
    /// The time of each one's next call, soonest first, and of some that have been removed.
    schedule: BinaryHeap<Reverse<(Time, DefaultKey)>>,
    /// The calls that are sounding or about to, and some that have ended.
    calls: Vec<(Voice, Emitter)>,
    seeds: Rng,
}

impl Emitters {
    pub fn new(seeds: Rng) -> Self {
        Self {
            motions: SlotMap::new(),
            habits: SecondaryMap::new(),
            schedule: BinaryHeap::new(),
            calls: Vec::new(),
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
        clock: &Clock,
    ) -> Emitter {
        let mut habit = Habit {
            sound: kind.sound,
            play: kind.template(),
            calling: kind.calling(calling),
            random: self.seeds.fork(),
        };
        let key = self.motions.insert(Motion { position, velocity: Vec3::ZERO });
        let due = clock.add_frames(clock.time_of(habit.play.start), habit.first_wait(clock.rate));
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

    /// Brings calls to where their emitters are, and plays those that are due by `horizon`.
    /// `locate` may first move each emitter that is due.
    pub fn play_calls(
        &mut self,
        horizon: Time,
        mut locate: impl FnMut(Emitter, Frame, &mut Motion),
        voices: &mut Voices,
        environment: &mut Environment,
    ) {
        let (clock, mut listeners) = (voices.console.clock(), ArrayVec::<_, MAX_LISTENERS>::new());
        listeners.extend(
            environment
                .listeners
                .iter()
                .map(|it| it.ears.attenuation_point.unwrap_or(it.ears.position)),
        );
        self.calls.retain(|&(voice, emitter)| {
            follow_emitter(voice, self.motions.get(emitter.0), clock.now, voices)
        });
        while let Some((emitter, sound, play)) =
            self.next_call(&listeners, horizon, &clock, &mut locate)
        {
            // Calls would pile up on a paused bus, and all begin when it went on.
            let bus = voices.sounds.get(sound).map_or(play.spatial.bus, |set| set.bus_for(&play));
            if !voices.console.is_route_paused(bus) {
                let voice = voices.play(sound, play, environment);
                voice
                    .err()
                    .into_iter()
                    .for_each(|why| voices.note_loss(Some(sound), Loss::Refused(why)));
                self.calls.extend(voice.map(|voice| (voice, emitter)));
                voices.events.push(Event::Called { emitter, sound, at: play.start, voice });
            }
        }
    }

    /// Takes the next call that is due by `horizon` and has one of `listeners` in its range.
    fn next_call(
        &mut self,
        listeners: &[Vec3],
        horizon: Time,
        clock: &Clock,
        locate: &mut impl FnMut(Emitter, Frame, &mut Motion),
    ) -> Option<(Emitter, Sound, Play)> {
        loop {
            let Reverse((due, key)) = *self.schedule.peek().filter(|it| it.0.0 <= horizon)?;
            self.schedule.pop();
            let (Some(habit), Some(motion)) = (self.habits.get_mut(key), self.motions.get_mut(key))
            else {
                continue;
            };
            let is_missed = clock.seconds_between(due, clock.now) > LATEST;
            let next = if is_missed {
                clock.add_frames(clock.now, habit.first_wait(clock.rate))
            } else {
                clock.add_frames(due, habit.interval(clock.rate))
            };
            self.schedule.push(Reverse((next, key)));

            let frame = clock.frame_of(due);
            locate(Emitter(key), frame, motion);
            if !is_missed
                && listeners.iter().any(|&it| motion.position.distance(it) <= habit.calling.range)
            {
                let mut play = habit.play.start_at(frame.max(clock.frame));
                let pose = &mut play.spatial.pose;
                (pose.position, pose.velocity) = (motion.position, motion.velocity);
                (pose.anchor, play.is_left_behind) = (Anchor::World, false);
                return Some((Emitter(key), habit.sound, play));
            }
        }
    }
}

/// Moves a call with its emitter, and says whether both are still there. A call that has not begun
/// goes with its emitter.
fn follow_emitter(voice: Voice, motion: Option<&Motion>, now: Time, voices: &mut Voices) -> bool {
    let Some(record) = voices.get(voice) else { return false };
    match motion {
        Some(motion) => voices.edit(voice, |spatial| {
            limits::set(&mut spatial.pose.position, Some(motion.position))
                | limits::set(&mut spatial.pose.velocity, Some(motion.velocity))
        }),
        None if record.start > now => voices.stop(voice, Tween::INSTANT),
        None => {}
    }
    motion.is_some()
}
