//! The effects on each bus.

use roomtone_mixer::effects::Effect;
use roomtone_mixer::{Bus, Tween};

use super::Engine;
use crate::{BusError, Insert};

impl Engine {
    /// Inserts an [effect](crate::effects) on a bus, after those that it has and before its gain.
    ///
    /// It acts on the bus's sends to the reverbs too, and on the master it acts on the reverbs' output.
    /// It fades in, and costs nothing while the bus is silent.
    ///
    /// ```
    /// use roomtone::effects::{Pass, ResonantFilter};
    /// use roomtone::{Bus, Config, Engine, Tween};
    ///
    /// let mut audio = Engine::offline(Config::default());
    /// let muffle = audio.add_effect(Bus::Master, ResonantFilter::new(Pass::Low, 24_000.0))?;
    /// // As the pause menu opens:
    /// audio.set_parameter(muffle, "cutoff", 400.0, Tween::seconds(0.3));
    /// # Ok::<(), roomtone::BusError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the bus has been removed, or there are [`MAX_EFFECTS`](crate::MAX_EFFECTS).
    pub fn add_effect(&mut self, bus: Bus, effect: impl Effect) -> Result<Insert, BusError> {
        self.voices.console.add_effect(bus, Box::new(effect))
    }

    /// Fades an effect out, and frees it on this thread.
    pub fn remove_effect(&mut self, insert: Insert) {
        self.voices.console.remove_effect(insert);
    }

    /// The effects on a bus, in the order that sound passes through them.
    pub fn effects(&self, bus: Bus) -> impl Iterator<Item = Insert> {
        self.voices.console.effects(bus)
    }

    /// Moves one of an effect's parameters, by its name. One that it does not have is ignored.
    ///
    /// The value is clamped to its range, and a frequency moves by equal ratios. While there is
    /// sound, the move takes at least 20 ms, so that it does not click.
    pub fn set_parameter(
        &mut self,
        insert: Insert,
        name: &str,
        value: f32,
        tween: impl Into<Tween>,
    ) {
        if value.is_finite() {
            self.voices.console.set_parameter(insert, name, value, tween.into());
        }
    }

    /// The value that a parameter has, or is moving to.
    pub fn parameter(&self, insert: Insert, name: &str) -> Option<f32> {
        self.voices.console.parameter(insert, name)
    }

    /// Fades an effect out of the signal, or back in. It costs nothing while it is out.
    pub fn set_bypassed(&mut self, insert: Insert, is_bypassed: bool) {
        self.voices.console.set_bypassed(insert, is_bypassed);
    }

    /// Has an effect listen to the output of another bus, so that a
    /// [compressor](crate::effects::Compressor) on the music can make way for explosions.
    ///
    /// # Errors
    ///
    /// If a handle is stale, or sound from the effect's bus reaches `key`.
    pub fn set_side_chain(&mut self, insert: Insert, key: Option<Bus>) -> Result<(), BusError> {
        self.voices.console.set_side_chain(insert, key)
    }
}
