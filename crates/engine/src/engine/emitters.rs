//! Creatures that call by themselves.

use std::time::Duration;

use fastrand::Rng;
use mint::Vector3;
use roomtone_mixer::Tween;

use super::Engine;
use crate::world::{Call, Emitters, Motion};
use crate::{Emitter, EmitterKind, Event, Frame, Voice, limits};

/// Calls are planned no further ahead than this, as each holds a voice from then on.
pub(super) const FURTHEST_AHEAD: Duration = Duration::from_secs(2);

pub(super) struct Creatures {
    pub emitters: Emitters,
    /// The calls that are sounding or about to, and some that have ended.
    calls: Vec<(Voice, Emitter)>,
    pub lookahead: Duration,
}

impl Creatures {
    pub fn new(seeds: Rng, lookahead: Duration) -> Self {
        let lookahead = lookahead.min(FURTHEST_AHEAD);
        Self { emitters: Emitters::new(seeds), calls: Vec::new(), lookahead }
    }
}

impl Engine {
    /// Adds a creature, which calls at random intervals while the listener is within its range.
    ///
    /// ```no_run
    /// # use roomtone::{Config, EmitterKind, Engine};
    /// # let mut audio = Engine::open(Config::default());
    /// let goats = EmitterKind::new(audio.load("goat.wav")?).every(5.0, 9.0).range(60.0);
    /// let goat = audio.add_emitter(goats, [12.0, 0.0, 3.0]);
    /// // Each frame:
    /// audio.set_emitter_position(goat, [12.1, 0.0, 3.0]);
    /// # Ok::<(), roomtone::SoundError>(())
    /// ```
    ///
    /// The first call comes anywhere within the first interval, so a herd is never in unison. Each
    /// is an ordinary voice that follows the emitter, and gives an [`Event::Called`]. None is made
    /// on a paused bus. A position that is not finite is taken as out of earshot.
    pub fn add_emitter(
        &mut self,
        kind: impl Into<EmitterKind>,
        position: impl Into<Vector3<f32>>,
    ) -> Emitter {
        let (kind, now, rate) = (kind.into(), self.remote.now(), self.rate());
        let calling = self.sounds.get(kind.sound.0).map(|it| it.set.calling).unwrap_or_default();
        let emitters = &mut self.creatures.emitters;
        let emitter = emitters.add(kind, calling, limits::position(position), now, rate);
        self.events.allow_for_emitters(emitters.len());
        self.changes.world = true;
        emitter
    }

    /// Removes a creature. A call that has begun plays to its end, where the creature last was.
    pub fn remove_emitter(&mut self, emitter: Emitter) {
        self.creatures.emitters.remove(emitter);
        self.changes.world = true;
    }

    /// Removes every creature, as on leaving a level.
    pub fn clear_emitters(&mut self) {
        self.creatures.emitters.clear();
        self.changes.world = true;
    }

    /// How many emitters there are.
    pub fn emitter_count(&self) -> usize {
        self.creatures.emitters.len()
    }

    /// Moves a creature, and any call that it is making.
    #[inline]
    pub fn set_emitter_position(&mut self, emitter: Emitter, position: impl Into<Vector3<f32>>) {
        if let Some(motion) = self.creatures.emitters.motion_mut(emitter)
            && let Some(position) = limits::vector(position)
        {
            (motion.position, self.changes.world) = (position, true);
        }
    }

    /// Where a creature is.
    pub fn emitter_position(&self, emitter: Emitter) -> Option<[f32; 3]> {
        Some(self.creatures.emitters.motion(emitter)?.position.into())
    }

    /// Sets a creature's velocity, in the game's units a second. It gives its calls their Doppler
    /// shift, and does not move it.
    #[inline]
    pub fn set_emitter_velocity(&mut self, emitter: Emitter, velocity: impl Into<Vector3<f32>>) {
        if let Some(motion) = self.creatures.emitters.motion_mut(emitter)
            && let Some(velocity) = limits::vector(velocity)
        {
            (motion.velocity, self.changes.world) = (velocity, true);
        }
    }

    /// Brings calls to where their emitters are, and plays those that are due by `horizon`.
    /// `locate` may first move each emitter that is due.
    pub(super) fn follow_emitters(
        &mut self,
        horizon: u64,
        mut locate: impl FnMut(Emitter, Frame, &mut Motion),
    ) {
        let (now, rate) = (self.remote.now(), self.rate());
        let mut calls = std::mem::take(&mut self.creatures.calls);
        calls.retain(|&(voice, emitter)| self.follow_emitter(voice, emitter, now));
        while let Some(Call { emitter, sound, play }) =
            self.creatures.emitters.next_call(self.ears.position, now, horizon, rate, &mut locate)
        {
            // Calls would pile up on a paused bus, and all begin when it went on.
            if !self.is_bus_held(play.bus) {
                let voice = self.try_play(sound, play);
                calls.extend(voice.map(|voice| (voice, emitter)));
                self.events.push(Event::Called { emitter, sound, at: play.start, voice });
            }
        }
        self.creatures.calls = calls;
    }

    /// Says whether both are still there.
    fn follow_emitter(&mut self, voice: Voice, emitter: Emitter, now: u64) -> bool {
        let Some(record) = self.voices.get(voice.0) else {
            return false;
        };
        let Some(motion) = self.creatures.emitters.motion(emitter) else {
            if record.start > now {
                self.stop(voice, Tween::INSTANT);
            }
            return false;
        };
        self.set_position(voice, motion.position.to_array());
        self.set_velocity(voice, motion.velocity.to_array());
        true
    }
}
