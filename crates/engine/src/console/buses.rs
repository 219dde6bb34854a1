//! The tree of buses, and the gain, trims, speed and pause of each.

use roomtone_mixer::{Bus, BusChange, Command, MAX_BUS_LINKS, MAX_BUSES, MAX_EFFECTS, Tween};

use super::effects::InsertState;
use super::{Automation, Console, Time};
use crate::{Frame, Tempo};

/// The names of [`Bus::ALL`].
pub const BUILT_IN_NAMES: [&str; 5] = ["effects", "ambience", "music", "speech", "master"];

/// Why a bus, an effect or a link was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BusError {
    /// A handle is stale.
    #[error("the bus or the effect has been removed")]
    Stale,
    /// Another bus has that name, in some case.
    #[error("there is a bus of that name already")]
    NameTaken,
    /// The five buses that are built in cannot be moved.
    #[error("a bus that is built in cannot be moved")]
    BuiltIn,
    /// Sound would come back to a bus that it had left. All sound reaches the master in the end, so
    /// that can send to no bus, and be no side-chain.
    #[error("that would make a cycle of buses")]
    Cycle,
    /// There are [`MAX_BUSES`].
    #[error("past the limit of {MAX_BUSES} buses")]
    TooManyBuses,
    /// There are [`MAX_EFFECTS`].
    #[error("past the limit of {MAX_EFFECTS} effects")]
    TooManyEffects,
    /// The bus has [`MAX_BUS_LINKS`] sends, or is ducked by as many.
    #[error("past the limit of {MAX_BUS_LINKS} sends or duckers on one bus")]
    TooManyLinks,
}

/// A factor on a bus's gain. Each has one owner, so none overwrites another.
#[derive(Clone, Copy)]
pub enum Trim {
    /// The game's mute: 0 or 1.
    Mute,
    /// The player's level and mute, and the mute for a live microphone.
    Player,
    /// The player's level for the bus's name.
    Named,
    /// The volume from a `config.ini`.
    #[cfg_attr(not(feature = "narration"), expect(dead_code))]
    Ini,
}

pub struct BusState {
    pub bus: Bus,
    pub name: Box<str>,
    pub parent: Option<Bus>,
    pub gain: Automation,
    pub speed: Automation,
    /// By [`Trim`].
    trims: [f32; 4],
    pub is_paused: bool,
    /// With the number of times that its clock has been started.
    pub tempo: Option<(Tempo, u32)>,
    /// The frame that it was last told to start on.
    pub(super) clock_starts: Frame,
    pub(super) sends: Vec<(Bus, Automation)>,
    pub(super) ducked_by: Vec<Bus>,
    pub(super) inserts: Vec<InsertState>,
}

impl BusState {
    pub(super) fn new(bus: Bus, name: &str, parent: Option<Bus>) -> Self {
        let ([gain, speed], trims) = ([Automation::steady(1.0); 2], [1.0; _]);
        let (is_paused, tempo, clock_starts, sends, ducked_by, inserts) = Default::default();
        Self {
            bus,
            name: name.into(),
            parent,
            gain,
            speed,
            trims,
            is_paused,
            tempo,
            clock_starts,
            sends,
            ducked_by,
            inserts,
        }
    }

    pub fn trim(&self) -> f32 {
        self.trims.iter().product()
    }
}

impl Console {
    #[inline]
    pub fn bus(&self, bus: Bus) -> Option<&BusState> {
        self.buses.get(bus.index())?.as_ref().filter(|it| it.bus == bus)
    }

    pub(super) fn bus_mut(&mut self, bus: Bus) -> Option<&mut BusState> {
        self.buses.untracked().get_mut(bus.index())?.as_mut().filter(|it| it.bus == bus)
    }

    pub fn buses(&self) -> impl Iterator<Item = &BusState> + Clone {
        self.buses.iter().flatten()
    }

    pub fn bus_named(&self, name: &str) -> Option<Bus> {
        self.buses().find(|it| it.name.eq_ignore_ascii_case(name.trim())).map(|it| it.bus)
    }

    /// Tells the mixer of a change, and has the voices weighed afresh.
    pub fn change_bus(&mut self, bus: Bus, change: BusChange) {
        self.buses.touch();
        self.push(Command::Bus(bus, change));
    }

    pub fn add_bus(&mut self, name: &str, parent: Bus) -> Result<Bus, BusError> {
        self.bus(parent).ok_or(BusError::Stale)?;
        self.bus_named(name).map_or(Ok(()), |_| Err(BusError::NameTaken))?;
        let strip = self.remote().make_strip(parent).ok_or(BusError::TooManyBuses)?;
        let (bus, count) = (strip.bus(), self.buses.len());
        self.buses.resize_with(count.max(bus.index() + 1), || None);
        self.buses[bus.index()] = Some(BusState::new(bus, name.trim(), Some(parent)));
        self.push(Command::AddBus(strip));
        if self.is_route_paused(bus) {
            self.change_bus(bus, BusChange::Paused(true, Tween::INSTANT));
        }
        Ok(bus)
    }

    /// Removes one bus after a `fade`. Its voices and the buses under it are for the caller to see to.
    /// If its parent has gone first, that fades it.
    pub fn remove_bus(&mut self, bus: Bus, fade: Tween) {
        let Some(state) = self.bus(bus) else { return };
        if state.parent.and_then(|it| self.bus(it)).is_some() {
            self.change_bus(bus, BusChange::Gain(0.0, fade));
        } else {
            let sends =
                Vec::from_iter(state.sends.iter().map(|it| BusChange::Send(it.0, 0.0, fade)));
            sends.into_iter().for_each(|it| self.change_bus(bus, it));
        }
        // Its echoes must run out before the mixer can let it go.
        self.change_bus(bus, BusChange::Paused(false, fade));
        self.change_bus(bus, BusChange::Remove(fade.duration));
        self.buses[bus.index()] = None;
        for state in self.buses.iter_mut().flatten() {
            state.sends.retain(|it| it.0 != bus);
            state.ducked_by.retain(|&it| it != bus);
            state.inserts.iter_mut().for_each(|it| _ = it.key.take_if(|key| *key == bus));
        }
    }

    pub fn set_bus_gain(&mut self, bus: Bus, gain: f32, tween: Tween) {
        let clock = self.clock();
        if self.bus_mut(bus).is_some_and(|it| it.gain.set(gain, tween, &clock)) {
            self.change_bus(bus, BusChange::Gain(gain, tween));
        }
    }

    /// The gain that a bus has, or is moving to.
    pub fn bus_gain(&self, bus: Bus) -> f32 {
        self.bus(bus).map_or(0.0, |it| it.gain.target())
    }

    pub fn set_bus_speed(&mut self, bus: Bus, speed: f32, tween: Tween) {
        let clock = self.clock();
        if self.bus_mut(bus).is_some_and(|it| it.speed.set(speed, tween, &clock)) {
            self.change_bus(bus, BusChange::Speed(speed, tween));
        }
    }

    pub fn set_trim(&mut self, bus: Bus, trim: Trim, factor: f32) {
        if let Some(state) = self.bus_mut(bus)
            && crate::limits::set(&mut state.trims[trim as usize], Some(factor))
        {
            let trim = state.trim();
            self.change_bus(bus, BusChange::Trim(trim));
        }
    }

    pub fn trim(&self, bus: Bus, trim: Trim) -> f32 {
        self.bus(bus).map_or(1.0, |it| it.trims[trim as usize])
    }

    /// Only notes it, for it is each voice that pauses. Says whether that is a change.
    pub fn set_bus_paused(&mut self, bus: Bus, is_paused: bool) -> bool {
        self.bus_mut(bus).is_some_and(|it| crate::limits::set(&mut it.is_paused, Some(is_paused)))
    }

    /// The buses that sound passes on its way to the output, from `bus` on.
    pub fn route(&self, bus: Bus) -> impl Iterator<Item = &BusState> {
        std::iter::successors(self.bus(bus), |state| self.bus(state.parent?))
    }

    fn is_under(&self, bus: Bus, above: Bus) -> bool {
        self.route(bus).any(|it| it.bus == above)
    }

    /// A bus and all that are under it, each after its parent.
    pub fn subtree(&self, top: Bus) -> Vec<Bus> {
        let mut buses =
            Vec::from_iter(self.buses().map(|it| it.bus).filter(|&it| self.is_under(it, top)));
        buses.sort_by_key(|&it| self.route(it).count());
        buses
    }

    /// The nearest bus on a route that is built in.
    #[inline]
    pub fn family(&self, bus: Bus) -> Bus {
        let is_built_in = |bus: &Bus| !matches!(bus, Bus::Custom(_));
        if is_built_in(&bus) {
            bus
        } else {
            self.route(bus).map(|it| it.bus).find(is_built_in).unwrap_or_default()
        }
    }

    /// Whether `bus` is paused, or one that it is under.
    pub fn is_route_paused(&self, bus: Bus) -> bool {
        self.route(bus).any(|it| it.is_paused)
    }

    /// The gain from a bus to the output, or into a send if that is more, at its highest from `now` on.
    pub fn route_gain(&self, bus: Bus, now: Time) -> f32 {
        let (mut gain, mut sent) = (1.0_f32, 0.0_f32);
        for state in self.route(bus) {
            gain = (gain * state.gain.peak_from(now) * state.trim()).min(1e9);
            sent = state.sends.iter().fold(sent, |sent, it| sent.max(gain * it.1.peak_from(now)));
        }
        gain.max(sent)
    }

    /// The speed of a bus, with those that it is under.
    pub fn route_speed(&self, bus: Bus, now: Time) -> f32 {
        self.route(bus).fold(1.0, |speed, it| (speed * it.speed.at(now)).clamp(1e-3, 64.0))
    }

    /// Counts the changes to buses.
    pub fn bus_revision(&self) -> u64 {
        self.buses.revision()
    }

    /// When the last tween of a bus's gain or of an effect ends.
    pub fn buses_settle(&self) -> Time {
        let inserts = self.buses().flat_map(|it| &it.inserts).map(InsertState::settles);
        self.buses().map(|it| it.gain.end()).chain(inserts).fold(Time::START, Time::max)
    }
}
