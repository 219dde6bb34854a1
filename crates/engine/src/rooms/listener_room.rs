//! Decides which room the listener hears, and cross-fades from one to the next.

use std::time::Duration;

use glam::Vec3;
use roomtone_mixer::{Filter, Tween};
use roomtone_zones::{Bounds, Flag, Location, Name, Zone};

use super::{Estimate, Room, ZoneStatus};
use crate::console::{Automation, Clock};
use crate::tracked::Tracked;

/// How long the sound takes to change when the listener leaves the last zone: a zone's default.
const LEAVING: Duration = Duration::from_millis(650);

/// An estimate has taken time already, so it is followed sooner than a zone is.
const SLOWEST_ESTIMATE_MS: u32 = 300;

#[derive(Clone, Copy, PartialEq)]
struct Heard {
    room: Room,
    /// The multiplier on the level's losses, in decibels.
    occlusion: f32,
    /// How far the simulation takes the room's place, from 0 to 1.
    simulated: f32,
}

pub struct ListenerRoom {
    zones: ZoneStatus,
    /// Whether those came with the level, and so go with it.
    zones_are_levels: bool,
    location: Option<Location>,
    /// What a level's rays say, and a zone that would sound like that.
    estimate: Option<(Estimate, Zone)>,
    area_room: Option<Room>,
    default_room: Room,
    /// False until the listener has been found in these zones. It starts out there, with no
    /// transition.
    is_placed: bool,
    /// Whether it was in one of the zones that were last replaced.
    has_lost_zone: bool,
    /// What was heard when the present transition began, and how far that has gone, from 0 to 1.
    before: Heard,
    progress: Automation,
    heard: Tracked<Heard>,
    /// The revision of `heard` at which it came to rest, with no zones or level to move it.
    settled_at: Option<u64>,
}

impl ListenerRoom {
    pub fn new() -> Self {
        let dry = Heard { room: Room::DRY, occlusion: 1.0, simulated: 0.0 };
        Self {
            zones: ZoneStatus::None,
            zones_are_levels: false,
            location: None,
            estimate: None,
            area_room: None,
            default_room: Room::DRY,
            is_placed: true,
            has_lost_zone: false,
            before: dry,
            progress: Automation::steady(1.0),
            heard: Tracked::new(dry),
            settled_at: None,
        }
    }

    /// The same zones and default, for a listener who has yet to be found in them.
    pub fn for_another(&self) -> Self {
        let Self { zones_are_levels, default_room, .. } = *self;
        Self {
            zones: self.zones.clone(),
            zones_are_levels,
            default_room,
            is_placed: false,
            ..Self::new()
        }
    }

    /// What is to be heard, and how long a move into it takes. The first that there is decides:
    ///
    /// 1. the listener's zone, unless it is generated and there is a level to simulate;
    /// 2. an area's room;
    /// 3. the simulation, or under water the preset for that;
    /// 4. the game's default.
    ///
    /// Under the simulation the room is only that of the game's own sends to it. It is then the
    /// generated zone's, or else the estimate's.
    fn target(&self) -> (Heard, Duration) {
        let is_in_air = self.last_estimate().is_some_and(|it| it.acoustics.is_some());
        let zone = self.zone().or(self.estimate.as_ref().map(|(_, zone)| zone));
        let is_chosen = self
            .zone()
            .is_some_and(|it| self.estimate.is_none() || !it.flags.contains(Flag::Generated));
        let Some(zone) = zone.filter(|_| is_chosen || self.area_room.is_none()) else {
            let room = self.area_room.unwrap_or(self.default_room);
            return (Heard { room, occlusion: 1.0, simulated: 0.0 }, LEAVING);
        };
        let mut room = Room::from(zone);
        if let Some((blend, zones)) = self.location.and_then(|it| it.blend).zip(self.zones.zones())
        {
            room = room.blend(&(&zones.zones()[blend.target]).into(), blend.amount);
        }
        let (occlusion, simulated) =
            if is_in_air && !is_chosen { (1.0, 1.0) } else { (zone.occlusion, 0.0) };
        (Heard { room, occlusion, simulated }, Duration::from_millis(zone.transition_ms.into()))
    }

    pub fn revision(&self) -> u64 {
        self.heard.revision()
    }

    pub fn heard(&self) -> &Room {
        &self.heard.room
    }

    /// The filter that the room puts on each direct path.
    #[inline]
    pub fn direct(&self) -> Filter {
        let (Filter { gain, high, low }, simulated) =
            (self.heard.room.direct, self.heard.simulated);
        let [gain, high, low] = [gain, high, low].map(|it| it + (1.0 - it) * simulated);
        Filter { gain, high, low }
    }

    #[inline]
    pub fn simulated(&self) -> f32 {
        self.heard.simulated
    }

    pub fn occlusion(&self) -> f32 {
        self.heard.occlusion
    }

    pub fn zones(&self) -> &ZoneStatus {
        &self.zones
    }

    pub fn location(&self) -> Option<Location> {
        self.location
    }

    pub fn zone(&self) -> Option<&Zone> {
        self.zones.zones()?.zones().get(self.location?.zone)
    }

    /// There is none in a zone.
    pub fn estimate(&self) -> Option<Estimate> {
        self.last_estimate().filter(|_| self.location.is_none())
    }

    pub fn last_estimate(&self) -> Option<Estimate> {
        self.estimate.as_ref().map(|(estimate, _)| *estimate)
    }

    /// Starts afresh in another level. If it brings no zones, any that the game gave are kept.
    pub fn enter_level(&mut self, zones: ZoneStatus) {
        if zones.zones().is_some() || self.zones.zones().is_none() || self.zones_are_levels {
            self.set_zones(zones);
            self.zones_are_levels = true;
        }
        self.is_placed = false;
        self.heard.touch();
    }

    pub fn set_zones(&mut self, zones: ZoneStatus) {
        (self.zones, self.zones_are_levels, self.is_placed) = (zones, false, false);
        self.has_lost_zone |= self.location.take().is_some();
        self.heard.touch();
    }

    pub fn set_default_room(&mut self, room: Room, tween: Tween, clock: &Clock) {
        self.retarget(|this| this.default_room = room, tween, clock);
    }

    pub fn set_area_room(&mut self, room: Option<Room>, tween: Tween, clock: &Clock) {
        self.retarget(|this| this.area_room = room, tween, clock);
    }

    /// Makes a change, and begins a transition unless something overrules it.
    fn retarget(&mut self, change: impl FnOnce(&mut Self), tween: Tween, clock: &Clock) {
        let old = self.target();
        change(self);
        if self.target() != old {
            self.begin_transition(tween, clock);
            self.heard.touch();
        }
    }

    fn begin_transition(&mut self, tween: Tween, clock: &Clock) {
        (self.before, self.progress) = (*self.heard, Automation::steady(0.0));
        self.progress.set(1.0, tween, clock);
    }

    /// Works out what is heard at a point in the zones' own coordinates, of which a
    /// level gives an `estimate`. Returns whether the listener has changed zone.
    pub fn follow(&mut self, point: Vec3, estimate: Option<Estimate>, clock: &Clock) -> bool {
        if estimate.is_none() && self.settled_at == Some(self.revision()) {
            return false;
        }
        let location = self.zones.zones().and_then(|zones| zones.locate(point.into()));
        let zone = |location: Option<Location>| location.map(|location| location.zone);
        let has_moved = zone(location) != zone(std::mem::replace(&mut self.location, location));
        let before = self.target().0;
        self.set_estimate(estimate);
        let (target, transition) = self.target();
        let is_another_room = target != before;
        if !std::mem::replace(&mut self.is_placed, true) {
            self.progress = Automation::steady(1.0);
        } else if has_moved || is_another_room {
            self.begin_transition(transition.into(), clock);
        }
        let progress = self.progress.at(clock.now);
        let occlusion =
            target.occlusion + (self.before.occlusion - target.occlusion) * (1.0 - progress);
        let simulated =
            target.simulated + (self.before.simulated - target.simulated) * (1.0 - progress);
        let mut room = self.before.room.blend(&target.room, progress);
        if room.send.gain == 0.0 {
            // What is already in the reverb decays as it was going to.
            room.reverb = self.heard.room.reverb;
        }
        self.heard.set(Some(Heard { room, occlusion, simulated }));
        let is_settled = progress == 1.0 && self.zones.zones().is_none() && self.estimate.is_none();
        self.settled_at = is_settled.then(|| self.revision());
        std::mem::take(&mut self.has_lost_zone) || has_moved
    }

    fn set_estimate(&mut self, estimate: Option<Estimate>) {
        let sound = |it: Option<Estimate>| it.map(|it| (it.preset, it.material));
        let differs = sound(estimate) != sound(self.last_estimate());
        let kept = self.estimate.take().filter(|_| !differs).map(|(_, zone)| zone);
        self.estimate = estimate.map(|it| (it, kept.unwrap_or_else(|| zone_like(it))));
    }
}

fn zone_like(Estimate { preset, material, .. }: Estimate) -> Zone {
    let name = Name::new("estimate").expect("the name is short");
    let zone = Zone::measured(name, Bounds::default(), preset, material);
    Zone { transition_ms: zone.transition_ms.min(SLOWEST_ESTIMATE_MS), ..zone }
}
