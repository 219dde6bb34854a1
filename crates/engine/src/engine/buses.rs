//! The gain, mute, pause and meter of each bus.

use roomtone_mixer::{Bus, Command, Meter, Tween};

use super::Engine;
use crate::console::Trim;
use crate::limits;

impl Engine {
    /// Moves a bus's linear gain, from 0 to 1,000. It acts on the bus's sends too.
    ///
    /// This is the game's own mix. The [player's levels](Self::set_preferences) multiply it.
    pub fn set_bus_gain(&mut self, bus: Bus, gain: f32, tween: impl Into<Tween>) {
        if let Some(gain) = limits::gain(gain) {
            self.voices.console.set_bus_gain(bus, gain, tween.into());
        }
    }

    /// The gain that a bus has, or is moving to.
    pub fn bus_gain(&self, bus: Bus) -> f32 {
        self.voices.console.bus_gain(bus)
    }

    /// Silences a bus, or brings it back. Its voices play on, and its gain is kept.
    pub fn set_bus_muted(&mut self, bus: Bus, is_muted: bool) {
        self.voices.console.set_trim(bus, Trim::Mute, f32::from(!is_muted));
    }

    /// Whether the game has muted a bus.
    pub fn is_bus_muted(&self, bus: Bus) -> bool {
        self.voices.console.trim(bus, Trim::Mute) == 0.0
    }

    /// Pauses every voice on a bus, new ones too, or lets them go on. Each keeps its own
    /// [state](Self::state), those that are stopping end within the fade, and reverb tails ring
    /// out.
    pub fn set_bus_paused(&mut self, bus: Bus, is_paused: bool, fade: impl Into<Tween>) {
        self.voices.set_bus_paused(bus, is_paused, fade.into());
    }

    /// Whether a bus is paused.
    pub fn is_bus_paused(&self, bus: Bus) -> bool {
        self.voices.console.is_bus_paused(bus)
    }

    /// The recent level of a bus, after its gain. Only the master's includes reverb.
    pub fn bus_meter(&self, bus: Bus) -> Meter {
        self.voices.console.readings().bus_meter(bus)
    }

    /// The recent level of the output, after the limiter.
    pub fn output_meter(&self) -> Meter {
        self.voices.console.readings().output_meter()
    }

    /// Changes [`Config::limiter`](crate::Config::limiter). The output's delay changes with it,
    /// which can click, so this is for an options screen.
    pub fn set_limiter(&mut self, is_on: bool) {
        self.voices.console.push(Command::Limiter(is_on));
    }
}
