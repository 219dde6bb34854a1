//! The gain, trims, mute and pause of each bus.

use roomtone_mixer::{Bus, Command, Tween};

use super::{Automation, Console, Time};

/// A factor on a bus's gain. Each has one owner, so none overwrites another.
#[derive(Clone, Copy)]
pub enum Trim {
    /// The game's mute: 0 or 1.
    Mute,
    /// The player's level and mute, and the mute for a live microphone.
    Player,
    /// The volume from a `config.ini`.
    #[cfg_attr(not(feature = "narration"), expect(dead_code))]
    Ini,
}

#[derive(Clone, Copy)]
pub(super) struct BusState {
    gain: Automation,
    /// By [`Trim`].
    trims: [f32; 3],
    is_paused: bool,
}

impl BusState {
    pub const UNITY: Self =
        Self { gain: Automation::steady(1.0), trims: [1.0; _], is_paused: false };

    fn trim(&self) -> f32 {
        self.trims.iter().product()
    }
}

impl Console {
    pub fn set_bus_gain(&mut self, bus: Bus, gain: f32, tween: Tween) {
        let mut state = self.buses[bus as usize];
        if state.gain.set(gain, tween, &self.clock()) {
            self.buses[bus as usize] = state;
            self.push(Command::BusGain(bus, gain, tween));
        }
    }

    /// The gain that a bus has, or is moving to.
    pub fn bus_gain(&self, bus: Bus) -> f32 {
        self.buses[bus as usize].gain.target()
    }

    pub fn set_trim(&mut self, bus: Bus, trim: Trim, factor: f32) {
        if factor != self.trim(bus, trim) {
            self.buses[bus as usize].trims[trim as usize] = factor;
            self.push(Command::BusTrim(bus, self.buses[bus as usize].trim()));
        }
    }

    pub fn trim(&self, bus: Bus, trim: Trim) -> f32 {
        self.buses[bus as usize].trims[trim as usize]
    }

    /// Only notes it, for it is each voice that pauses. Says whether that is a change.
    pub fn set_bus_paused(&mut self, bus: Bus, is_paused: bool) -> bool {
        crate::limits::set(&mut self.buses.untracked()[bus as usize].is_paused, Some(is_paused))
    }

    pub fn is_bus_paused(&self, bus: Bus) -> bool {
        self.buses[bus as usize].is_paused
    }

    /// Whether `bus` is paused, or one that it feeds.
    pub fn is_route_paused(&self, bus: Bus) -> bool {
        route(bus).any(|bus| self.is_bus_paused(bus))
    }

    /// The gain from a bus to the output, at its highest from `now` on.
    pub fn route_gain(&self, bus: Bus, now: Time) -> f32 {
        let states = route(bus).map(|bus| &self.buses[bus as usize]);
        states.map(|state| state.gain.peak_from(now) * state.trim()).product()
    }

    /// Counts the changes of gains and trims.
    pub fn bus_revision(&self) -> u64 {
        self.buses.revision()
    }

    /// When the last tween of a bus's gain ends.
    pub fn buses_settle(&self) -> Time {
        self.buses.iter().map(|state| state.gain.end()).fold(Time::START, Time::max)
    }
}

/// The buses that sound passes on its way to the output, from `bus` on.
pub fn route(bus: Bus) -> impl Iterator<Item = Bus> {
    let above = (!matches!(bus, Bus::Speech | Bus::Master)).then_some(Bus::Master);
    [bus].into_iter().chain(above)
}
