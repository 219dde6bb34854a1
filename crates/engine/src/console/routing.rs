//! The links between buses: parents, sends and duckers.

use roomtone_mixer::{Bus, BusChange, Duck, MAX_BUS_LINKS, Tween};

use super::{Automation, BusError, Console};

/// Whether a link `from` one node `to` another would close a cycle among some others.
pub fn closes_cycle<T: Copy + PartialEq>(links: &[[T; 2]], [from, to]: [T; 2]) -> bool {
    let (mut reached, mut next) = (vec![to], 0);
    while let Some(&node) = reached.get(next) {
        for &[_, onward] in links.iter().filter(|it| it[0] == node) {
            if !reached.contains(&onward) {
                reached.push(onward);
            }
        }
        next += 1;
    }
    reached.contains(&from)
}

impl Console {
    /// Checks that sound can go `from` one bus `to` another.
    pub(super) fn check_link(&self, from: Bus, to: Bus) -> Result<(), BusError> {
        self.bus(from).and(self.bus(to)).ok_or(BusError::Stale)?;
        // Speech is no child of the master, but its sends go to the master's reverbs.
        let mut links = vec![[Bus::Speech, Bus::Master]];
        for state in self.buses() {
            let onward = state.parent.into_iter().chain(state.sends.iter().map(|it| it.0));
            links.extend(onward.map(|to| [state.bus, to]));
            links.extend(state.inserts.iter().filter_map(|it| Some([it.key?, state.bus])));
        }
        if closes_cycle(&links, [from, to]) { Err(BusError::Cycle) } else { Ok(()) }
    }

    /// Says whether that is a change.
    pub fn set_bus_parent(&mut self, bus: Bus, parent: Bus) -> Result<bool, BusError> {
        self.check_link(bus, parent)?;
        let state = self.bus_mut(bus).ok_or(BusError::Stale)?;
        if state.parent == Some(parent) {
            return Ok(false);
        } else if !matches!(bus, Bus::Custom(_)) {
            return Err(BusError::BuiltIn);
        }
        state.parent = Some(parent);
        self.change_bus(bus, BusChange::Parent(parent));
        Ok(true)
    }

    /// A gain of 0 ends the send.
    pub fn set_bus_send(
        &mut self,
        bus: Bus,
        to: Bus,
        gain: f32,
        tween: Tween,
    ) -> Result<(), BusError> {
        let (clock, sends) = (self.clock(), &self.bus(bus).ok_or(BusError::Stale)?.sends);
        let mut level = match sends.iter().find(|it| it.0 == to) {
            Some(&(_, level)) => level,
            None if gain == 0.0 => return Ok(()),
            None if sends.len() == MAX_BUS_LINKS => return Err(BusError::TooManyLinks),
            None => self.check_link(bus, to).map(|()| Automation::steady(0.0))?,
        };
        if level.set(gain, tween, &clock)
            && let Some(state) = self.bus_mut(bus)
        {
            state.sends.retain(|it| it.0 != to);
            state.sends.extend((gain != 0.0).then_some((to, level)));
            self.change_bus(bus, BusChange::Send(to, gain, tween));
        }
        Ok(())
    }

    pub fn bus_send(&self, bus: Bus, to: Bus) -> f32 {
        let send = self.bus(bus).and_then(|state| state.sends.iter().find(|it| it.0 == to));
        send.map_or(0.0, |it| it.1.target())
    }

    pub fn set_duck(&mut self, bus: Bus, by: Bus, duck: Option<Duck>) -> Result<(), BusError> {
        self.bus(by).ok_or(BusError::Stale)?;
        let ducked_by = &mut self.bus_mut(bus).ok_or(BusError::Stale)?.ducked_by;
        ducked_by.retain(|&it| it != by);
        match duck {
            Some(_) if bus == by => return Err(BusError::Cycle),
            Some(_) if ducked_by.len() == MAX_BUS_LINKS => return Err(BusError::TooManyLinks),
            _ => ducked_by.extend(duck.map(|_| by)),
        }
        self.change_bus(bus, BusChange::Duck(by, duck));
        Ok(())
    }
}
