//! Zones, and the listener's room.

use std::path::Path;
use std::sync::Arc;

use roomtone_mixer::Tween;
use roomtone_zones::{Location, Zone, Zones};

use super::Engine;
use crate::{Room, ZoneStatus};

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
        self.zone_status().zones()?.zones().get(self.location()?.zone)
    }

    /// Sets the room that is heard where no zone or [area](crate::Ambience::with_room) decides. It
    /// is [`Room::DRY`] at first.
    pub fn set_room(&mut self, room: Room, transition: impl Into<Tween>) {
        if let Some(room) = room.clamped() {
            self.places.outer_room = room;
            self.use_fallback_room(transition.into());
        }
    }

    pub(super) fn use_fallback_room(&mut self, transition: Tween) {
        let room = self.places.area_room.unwrap_or(self.places.outer_room);
        let (now, rate) = (self.remote.now(), self.rate());
        self.changes.scene |= self.surroundings.set_fallback(room, transition, now, rate);
    }

    /// The room that is heard, with its blends and transitions, as of the last update.
    pub fn room(&self) -> Room {
        *self.surroundings.heard()
    }
}
