//! Creatures that call by themselves.

use mint::Vector3;

use super::Engine;
use crate::{Emitter, EmitterKind, limits};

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
    /// is an ordinary voice that follows the emitter, and gives an [`Event::Called`](crate::Event::Called). None is made
    /// on a paused bus. A position that is not finite is taken as out of earshot.
    pub fn add_emitter(
        &mut self,
        kind: impl Into<EmitterKind>,
        position: impl Into<Vector3<f32>>,
    ) -> Emitter {
        let (kind, clock) = (kind.into(), self.voices.console.clock());
        let calling = self.voices.sounds.get(kind.sound).map(|set| set.calling).unwrap_or_default();
        let emitter = self.world.emitters.add(kind, calling, limits::position(position), &clock);
        self.voices.events.allow_for_emitters(self.emitter_count());
        emitter
    }

    /// Removes a creature. A call that has begun plays to its end, where the creature last was.
    pub fn remove_emitter(&mut self, emitter: Emitter) {
        self.world.emitters.remove(emitter);
    }

    /// Removes every creature, as on leaving a level.
    pub fn clear_emitters(&mut self) {
        self.world.emitters.clear();
    }

    /// How many emitters there are.
    pub fn emitter_count(&self) -> usize {
        self.world.emitters.len()
    }

    /// Moves a creature, and any call that it is making.
    #[inline]
    pub fn set_emitter_position(&mut self, emitter: Emitter, position: impl Into<Vector3<f32>>) {
        if let Some(motion) = self.world.emitters.motion_mut(emitter)
            && let Some(position) = limits::vector(position)
        {
            motion.position = position;
        }
    }

    /// Where a creature is.
    pub fn emitter_position(&self, emitter: Emitter) -> Option<[f32; 3]> {
        Some(self.world.emitters.motion(emitter)?.position.into())
    }

    /// Sets a creature's velocity, in the game's units a second. It gives its calls their Doppler
    /// shift, and does not move it.
    #[inline]
    pub fn set_emitter_velocity(&mut self, emitter: Emitter, velocity: impl Into<Vector3<f32>>) {
        if let Some(motion) = self.world.emitters.motion_mut(emitter)
            && let Some(velocity) = limits::vector(velocity)
        {
            motion.velocity = velocity;
        }
    }
}
