//! What becomes of voices when their buses pause, move or go.

use roomtone_mixer::{Bus, BusChange, Tween};

use super::Voices;
use crate::BusError;

impl Voices {
    pub fn set_bus_paused(&mut self, bus: Bus, is_paused: bool, fade: Tween) {
        if self.console.set_bus_paused(bus, is_paused) {
            self.follow_route(bus, fade);
        }
    }

    pub fn set_bus_parent(&mut self, bus: Bus, parent: Bus) -> Result<(), BusError> {
        if self.console.set_bus_parent(bus, parent)? {
            self.follow_route(bus, Tween::INSTANT);
        }
        Ok(())
    }

    /// Brings all that is on or under a bus into line with what is above it.
    fn follow_route(&mut self, top: Bus, fade: Tween) {
        let buses = self.console.subtree(top);
        for &bus in &buses {
            self.console
                .change_bus(bus, BusChange::Paused(self.console.is_route_paused(bus), fade));
        }
        for voice in self.select(|record| buses.contains(&record.spatial.bus)) {
            let family = self.console.family(self.records[voice.0].spatial.bus);
            self.edit(voice, |spatial| {
                crate::limits::set(&mut spatial.family, Some(family.into()))
            });
            self.sync_pause(voice, fade);
        }
    }

    pub fn remove_bus(&mut self, top: Bus, fade: Tween) {
        let buses = if matches!(top, Bus::Custom(_)) { self.console.subtree(top) } else { return };
        let silent = self.console.clock();
        let silent = silent.frame_of(silent.after(fade.duration));
        for voice in self.select(|record| buses.contains(&record.spatial.bus)) {
            // The bus itself fades, with the tails of its effects.
            match self.records[voice.0].paused_from {
                None if !fade.duration.is_zero() => self.stop_at(voice, silent, Tween::INSTANT),
                _ => self.stop(voice, Tween::INSTANT),
            }
        }
        self.drop_aux_sends(&buses);
        for bus in buses {
            self.shift_scores(bus, f64::NEG_INFINITY);
            self.console.remove_bus(bus, fade);
        }
    }
}
