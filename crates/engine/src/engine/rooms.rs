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
    /// From then on the listener's zone sets the reverb and the tone of positional voices. It
    /// overrules every other [room](Self::set_room), but in a level only if it is hand-written. Zones are looked up in the game's own
    /// coordinates, after any [transform](Self::set_level_transform). A missing or invalid file is
    /// not an error: the status says what is wrong, and the game goes on with no zones.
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

    fn use_zones(&mut self, zones: ZoneStatus) {
        self.environment.all_rooms().for_each(|it| it.set_zones(zones.clone()));
    }

    /// Whether there are zones, and if not, why.
    pub fn zone_status(&self) -> &ZoneStatus {
        self.environment.rooms().zones()
    }

    /// The index of the listener's zone and its blend toward another, as of the last update.
    pub fn location(&self) -> Option<Location> {
        self.environment.rooms().location()
    }

    /// The listener's zone, as of the last update.
    pub fn zone(&self) -> Option<&Zone> {
        self.environment.rooms().zone()
    }

    /// Sets the room that is heard where nothing else decides. It is [`Room::DRY`] at first.
    ///
    /// The listener's room is the first of these that there is:
    ///
    /// 1. its [zone](Self::load_zones), unless that is generated and there is a level;
    /// 2. the room of an [area](crate::Ambience::with_room) that it is in;
    /// 3. the simulation of the [level](Self::set_level);
    /// 4. this one.
    ///
    /// A voice's own [sends](crate::Play::sends) overrule them all.
    pub fn set_room(&mut self, room: Room, transition: impl Into<Tween>) {
        if let Some(room) = room.clamped() {
            let clock = self.voices.console.clock();
            let transition = transition.into();
            self.environment
                .all_rooms()
                .for_each(|it| it.set_default_room(room, transition, &clock));
        }
    }

    /// The room that is heard, with its blends and transitions, as of the last update. Where a level
    /// is simulated, this is the nearest preset, and only the game's own sends to it are heard.
    pub fn room(&self) -> Room {
        *self.environment.rooms().heard()
    }
}
