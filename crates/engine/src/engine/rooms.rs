//! Zones, the listener's room, and the game's own reverbs.

use std::path::Path;
use std::sync::Arc;

use roomtone_mixer::{Command, ReverbParams, Tween};
use roomtone_zones::{Location, Zone, Zones};

use super::Engine;
use crate::{Reverb, Room, ZoneStatus, limits};

impl Engine {
    /// Loads a level's zones, from an `.azb` sidecar or `.audiozones` text, in place of the last.
    /// The file may be in an archive, as `ARCHIVE.pk3:maps/keep.azb`.
    ///
    /// From then on the listener's zone sets the reverb and the tone of positional voices. Zones
    /// are looked up in the game's own coordinates. A missing or invalid file is not an error: the
    /// status says what is wrong, and the game goes on with no zones.
    pub fn load_zones(&mut self, path: impl AsRef<Path>) -> &ZoneStatus {
        self.use_zones(Zones::load(path).into());
        self.zone_status()
    }

    /// Uses zones that the game has read or built itself.
    pub fn set_zones(&mut self, zones: impl Into<Arc<Zones>>) {
        self.use_zones(ZoneStatus::Loaded(zones.into()));
    }

    /// Goes on with no zones.
    pub fn clear_zones(&mut self) {
        self.use_zones(ZoneStatus::None);
    }

    fn use_zones(&mut self, status: ZoneStatus) {
        self.surroundings.set_zones(status);
        self.changes.scene = true;
    }

    /// Whether there are zones, and if not, why.
    pub fn zone_status(&self) -> &ZoneStatus {
        self.surroundings.status()
    }

    /// The index of the listener's zone and its blend toward another, as of the last update.
    pub fn location(&self) -> Option<Location> {
        self.surroundings.location()
    }

    /// The listener's zone, as of the last update.
    pub fn zone(&self) -> Option<&Zone> {
        let ZoneStatus::Loaded(zones) = self.zone_status() else {
            return None;
        };
        zones.zones().get(self.location()?.zone)
    }

    /// Sets the room that is heard where no zone or [area](crate::Ambience::with_room) decides. It
    /// is [`Room::DRY`] at first.
    pub fn set_room(&mut self, room: Room, transition: impl Into<Tween>) {
        if let Some(room) = room.held() {
            self.places.outer_room = room;
            self.use_fallback_room(transition.into());
        }
    }

    pub(super) fn use_fallback_room(&mut self, transition: Tween) {
        let room = self.places.area_room.unwrap_or(self.places.outer_room);
        let (now, rate) = (self.remote.now(), self.rate());
        self.changes.scene |= self.surroundings.set_fallback(room, transition, now, rate);
    }

    /// Turns all reverb on or off: the room's and the game's own. While it is off, nothing is sent
    /// to them, so their tails ring out and they then cost nothing. Rooms still shape the tone.
    pub fn set_reverb_enabled(&mut self, is_enabled: bool) {
        self.changes.scene |= limits::set(&mut self.reverbs.is_enabled, Some(is_enabled));
    }

    /// Whether reverb is on, as it is at first.
    pub fn is_reverb_enabled(&self) -> bool {
        self.reverbs.is_enabled
    }

    /// The room that is heard, with its blends and transitions, as of the last update.
    pub fn room(&self) -> Room {
        *self.surroundings.heard()
    }

    /// Starts a reverb for the game's own [sends](crate::Play::sends). There can be seven at once,
    /// beside the room's; after that this gives `None`. A silent reverb costs nothing.
    pub fn add_reverb(&mut self, params: ReverbParams) -> Option<Reverb> {
        // The level's rooms borrow what the game does not use.
        if self.reverbs.are_all_taken() {
            self.changes.scene |= self.hearing.next_rooms.give_way(&mut self.reverbs);
        }
        let reverb = self.reverbs.claim()?;
        self.set_reverb(reverb, params);
        self.set_reverb_gain(reverb, 1.0);
        Some(reverb)
    }

    /// Gives a reverb back. Its tail rings out.
    pub fn remove_reverb(&mut self, reverb: Reverb) {
        self.changes.scene |= self.reverbs.release(reverb);
    }

    /// Changes one of the game's reverbs, with no click. [`Reverb::ROOM`] follows the room instead.
    pub fn set_reverb(&mut self, reverb: Reverb, params: ReverbParams) {
        if reverb != Reverb::ROOM {
            self.send_reverb(reverb, params.clamped());
        }
    }

    /// A reverb's parameters.
    pub fn reverb(&self, reverb: Reverb) -> Option<ReverbParams> {
        self.reverbs.params(reverb).copied()
    }

    /// Sets the linear gain of a reverb's output, from 0 to 1,000. It is 1 at first.
    pub fn set_reverb_gain(&mut self, reverb: Reverb, gain: f32) {
        if let Some(gain) = limits::gain(gain)
            && self.reverbs.set_gain(reverb, gain)
        {
            self.remote.push(Command::ReverbGain(reverb.index.into(), gain));
        }
    }

    pub(super) fn send_reverb(&mut self, reverb: Reverb, params: ReverbParams) {
        if self.reverbs.set(reverb, params) {
            self.remote.push(Command::Reverb(reverb.index.into(), params));
            self.changes.scene = true;
        }
    }
}
