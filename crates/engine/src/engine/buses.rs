//! The gain, mute, pause and meter of each bus.

use roomtone_mixer::{Bus, Command, Glide, Meter, Tween};

use super::Engine;
use crate::{Voice, limits};

pub(super) struct BusSettings {
    pub gain: Glide,
    /// The factor from a `config.ini`.
    pub ini_level: f32,
    is_muted: bool,
    is_paused: bool,
}

impl BusSettings {
    pub fn new() -> Self {
        Self { gain: Glide::steady(1.0), ini_level: 1.0, is_muted: false, is_paused: false }
    }
}

impl Engine {
    /// Moves a bus's linear gain, from 0 to 1,000. It acts on the bus's sends too.
    ///
    /// This is the game's own mix. The [player's levels](Self::set_preferences) multiply it.
    pub fn set_bus_gain(&mut self, bus: Bus, gain: f32, tween: impl Into<Tween>) {
        let (now, rate, tween) = (self.remote.now(), self.rate(), tween.into());
        let level = &mut self.buses[bus as usize].gain;
        if let Some(gain) = limits::gain(gain).filter(|&gain| level.needs_move(gain, now, tween)) {
            level.move_to(gain, now, tween, rate);
            self.remote.push(Command::BusGain(bus, gain, tween));
            self.changes.shift_until(level.end());
        }
    }

    /// The gain that a bus has, or is moving to.
    pub fn bus_gain(&self, bus: Bus) -> f32 {
        self.buses[bus as usize].gain.target()
    }

    /// Silences a bus, or brings it back. Its voices play on, and its gain is kept.
    pub fn set_bus_muted(&mut self, bus: Bus, is_muted: bool) {
        if limits::set(&mut self.buses[bus as usize].is_muted, Some(is_muted)) {
            self.send_trim(bus);
        }
    }

    /// Whether the game has muted a bus.
    pub fn is_bus_muted(&self, bus: Bus) -> bool {
        self.buses[bus as usize].is_muted
    }

    /// Holds every voice on a bus, new ones too, or lets them go on. Each keeps its own
    /// [state](Self::state), those that are stopping end within the fade, and reverb tails ring
    /// out.
    pub fn set_bus_paused(&mut self, bus: Bus, is_paused: bool, fade: impl Into<Tween>) {
        let fade = fade.into();
        if limits::set(&mut self.buses[bus as usize].is_paused, Some(is_paused)) {
            let is_under = |own| chain(own).any(|link| link == bus);
            let voices = self.voices.iter().filter(|(_, voice)| is_under(voice.bus));
            for voice in voices.map(|(key, _)| Voice(key)).collect::<Vec<_>>() {
                self.hold_or_release(voice, fade);
            }
        }
    }

    /// Whether a bus is paused.
    pub fn is_bus_paused(&self, bus: Bus) -> bool {
        self.buses[bus as usize].is_paused
    }

    /// The recent level of a bus, after its gain. Only the master's includes reverb.
    pub fn bus_meter(&self, bus: Bus) -> Meter {
        self.remote.bus_meter(bus)
    }

    /// The recent level of the output, after the limiter.
    pub fn output_meter(&self) -> Meter {
        self.remote.output_meter()
    }

    /// Changes [`Config::limiter`](crate::Config::limiter). The output's delay changes with it,
    /// which can click, so this is for an options screen.
    pub fn set_limiter(&mut self, is_on: bool) {
        self.remote.push(Command::Limiter(is_on));
    }

    /// Tells the mixer what multiplies a bus's gain.
    pub(super) fn send_trim(&mut self, bus: Bus) {
        self.remote.push(Command::BusTrim(bus, self.trim(bus)));
        self.changes.voices = true;
    }

    fn trim(&self, bus: Bus) -> f32 {
        let level = self.controls.level(bus) * self.buses[bus as usize].ini_level;
        if self.is_bus_muted(bus) { 0.0 } else { level }
    }

    pub(super) fn is_bus_held(&self, bus: Bus) -> bool {
        chain(bus).any(|bus| self.is_bus_paused(bus))
    }

    /// The gain from a bus to the output, now or soon.
    pub(super) fn whole_gain(&self, bus: Bus, now: u64) -> f32 {
        let gain = |bus| {
            let gain = &self.buses[bus as usize].gain;
            gain.at(now).max(gain.target()) * self.trim(bus)
        };
        chain(bus).map(gain).product()
    }
}

/// `bus`, and the master if that lies over it.
fn chain(bus: Bus) -> impl Iterator<Item = Bus> {
    let above = (!matches!(bus, Bus::Speech | Bus::Master)).then_some(Bus::Master);
    [bus].into_iter().chain(above)
}
