//! The tree of buses, and the gain, mute, pause, speed, sends, ducking and meter of each.

use roomtone_mixer::{Bus, Command, Duck, Meter, Tween};

use super::Engine;
use crate::console::Trim;
use crate::{BusError, limits};

impl Engine {
    /// Adds a bus of the game's own, under another. Banks and the player's [levels](Self::set_bus_levels)
    /// know it by its name, in any case.
    ///
    /// Under [`Bus::Music`] or [`Bus::Speech`], its voices take nothing from the room, as theirs do
    /// not. So dialogue that is to be in the room, and under the master, goes under [`Bus::Master`].
    ///
    /// ```
    /// use roomtone::{Bus, Config, Decibels, Duck, Engine};
    ///
    /// let mut audio = Engine::offline(Config::default());
    /// let dialogue = audio.add_bus("dialogue", Bus::Master)?;
    /// audio.set_duck(Bus::Music, dialogue, Some(Duck { gain: Decibels(-9.0).gain(), ..Duck::default() }))?;
    /// # Ok::<(), roomtone::BusError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the name is taken, the parent has been removed, or there are [`MAX_BUSES`](crate::MAX_BUSES).
    pub fn add_bus(&mut self, name: &str, parent: Bus) -> Result<Bus, BusError> {
        let bus = self.voices.console.add_bus(name, parent)?;
        self.controls.trim_named_buses(&mut self.voices.console);
        Ok(bus)
    }

    /// Fades out one of the game's buses and all that are under it, with their voices and effects, and
    /// removes them. Their handles are stale at once.
    pub fn remove_bus(&mut self, bus: Bus, fade: impl Into<Tween>) {
        self.voices.remove_bus(bus, fade.into());
    }

    /// Moves one of the game's buses under another. Any change of level that makes is not faded.
    ///
    /// # Errors
    ///
    /// If a handle is stale, the bus is built in, or that would make a cycle.
    pub fn set_bus_parent(&mut self, bus: Bus, parent: Bus) -> Result<(), BusError> {
        self.voices.set_bus_parent(bus, parent)
    }

    /// The bus that one is under. The master and speech are under none.
    pub fn bus_parent(&self, bus: Bus) -> Option<Bus> {
        self.voices.console.bus(bus)?.parent
    }

    /// Every bus, with its name. The five that are built in come first.
    pub fn buses(&self) -> impl Iterator<Item = (Bus, &str)> {
        self.voices.console.buses().map(|it| (it.bus, &*it.name))
    }

    /// The bus of some name. Those that are built in are `master`, `effects`, `ambience`, `music` and
    /// `speech`.
    pub fn bus_named(&self, name: &str) -> Option<Bus> {
        self.voices.console.bus_named(name)
    }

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

    /// Pauses every voice on or under a bus, new ones too, or lets them go on. Each keeps its own
    /// [state](Self::state), those that are stopping end within the fade, and reverb tails ring
    /// out.
    pub fn set_bus_paused(&mut self, bus: Bus, is_paused: bool, fade: impl Into<Tween>) {
        self.voices.set_bus_paused(bus, is_paused, fade.into());
    }

    /// Whether a bus is paused.
    pub fn is_bus_paused(&self, bus: Bus) -> bool {
        self.voices.console.bus(bus).is_some_and(|it| it.is_paused)
    }

    /// Moves the speed of every voice on or under a bus, and of its [clock](Self::start_clock), from
    /// 1/64 to 8. Their pitch goes with it, as in slow motion. Effects and tweens keep their own time.
    pub fn set_bus_speed(&mut self, bus: Bus, speed: f32, tween: impl Into<Tween>) {
        if let Some(speed) = limits::clamped(speed, limits::BUS_SPEED) {
            self.voices.console.set_bus_speed(bus, speed, tween.into());
        }
    }

    /// The speed that a bus has, or is moving to.
    pub fn bus_speed(&self, bus: Bus) -> f32 {
        self.voices.console.bus(bus).map_or(1.0, |it| it.speed.target())
    }

    /// Moves the linear gain at which a bus is also sent `to` another, after its effects and its own
    /// gain. A gain of 0 ends the send.
    ///
    /// # Errors
    ///
    /// If a handle is stale, that would make a cycle, or the bus has
    /// [`MAX_BUS_LINKS`](crate::MAX_BUS_LINKS) sends.
    pub fn set_bus_send(
        &mut self,
        bus: Bus,
        to: Bus,
        gain: f32,
        tween: impl Into<Tween>,
    ) -> Result<(), BusError> {
        limits::gain(gain)
            .map_or(Ok(()), |gain| self.voices.console.set_bus_send(bus, to, gain, tween.into()))
    }

    /// The gain that a send has, or is moving to.
    pub fn bus_send(&self, bus: Bus, to: Bus) -> f32 {
        self.voices.console.bus_send(bus, to)
    }

    /// Has a bus turned down while another is heard, or with `None` no longer. That other should not
    /// be under it, or it is turned down too. The gains of several duckers multiply.
    ///
    /// # Errors
    ///
    /// If a handle is stale, the two are the same, or the bus has
    /// [`MAX_BUS_LINKS`](crate::MAX_BUS_LINKS) duckers.
    pub fn set_duck(&mut self, bus: Bus, by: Bus, duck: Option<Duck>) -> Result<(), BusError> {
        let clamped = |it: Duck| {
            let (gain, threshold) =
                (limits::clamped(it.gain, limits::UNIT)?, limits::gain(it.threshold)?);
            Some(Some(Duck { gain: limits::gain(gain)?, threshold, ..it }))
        };
        duck.map_or(Some(None), clamped)
            .map_or(Ok(()), |duck| self.voices.console.set_duck(bus, by, duck))
    }

    /// The recent level of a bus, after its gain. Only the master's includes reverb.
    pub fn bus_meter(&self, bus: Bus) -> Meter {
        let console = &self.voices.console;
        console.bus(bus).map(|_| console.readings().bus(bus).meter).unwrap_or_default()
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
