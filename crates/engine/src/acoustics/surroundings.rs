//! Follows the listener from zone to zone.

use std::time::Duration;

use glam::{Affine3A, Vec3};
use roomtone_level::Estimate;
use roomtone_mixer::{Glide, Tween};
use roomtone_zones::{Bounds, Location, Name, Preset, Zone};

use super::{Room, ZoneStatus};

/// How long the sound takes to change when the listener leaves the last zone: a zone's default.
const LEAVING: Duration = Duration::from_millis(650);

/// An estimate has taken time already, so it is followed sooner than a zone is.
const SLOWEST_ESTIMATE_MS: u32 = 300;

pub struct Surroundings {
    status: ZoneStatus,
    /// Whether that came with the level, and so goes with it.
    is_levels: bool,
    /// From the game's coordinates to those of its levels and zones.
    pub transform: Affine3A,
    /// What rays say where no zone does, and a zone that would sound like that.
    estimate: Option<(Estimate, Zone)>,
    /// The room outside every zone.
    fallback: Room,
    location: Option<Location>,
    /// False until the listener has been found in these zones. It starts out there, with no
    /// transition.
    is_placed: bool,
    /// Whether it was in one of the zones that were last replaced.
    has_lost_zone: bool,
    /// What was heard when the present transition began, and how far that has gone, from 0 to 1.
    before: Room,
    progress: Glide,
    heard: Room,
    /// The multiplier on occlusion when the transition began, and now.
    occlusion: [f32; 2],
}

impl Surroundings {
    pub fn new() -> Self {
        Self {
            status: ZoneStatus::None,
            is_levels: false,
            transform: Affine3A::IDENTITY,
            estimate: None,
            occlusion: [1.0; 2],
            fallback: Room::DRY,
            location: None,
            is_placed: true,
            has_lost_zone: false,
            before: Room::DRY,
            progress: Glide::steady(1.0),
            heard: Room::DRY,
        }
    }

    pub fn status(&self) -> &ZoneStatus {
        &self.status
    }

    pub fn location(&self) -> Option<Location> {
        self.location
    }

    pub fn heard(&self) -> &Room {
        &self.heard
    }

    pub fn occlusion(&self) -> f32 {
        self.occlusion[1]
    }

    pub fn estimate(&self) -> Option<Estimate> {
        self.estimate.as_ref().map(|(estimate, _)| *estimate)
    }

    /// The preset of the listener's zone, or the estimated one.
    pub fn preset(&self) -> Option<Preset> {
        self.own_zone().map(|zone| zone.preset)
    }

    /// The zone at a point in the zones' own coordinates.
    pub fn zone_at(&self, point: Vec3) -> Option<&Zone> {
        let zones = self.status.zones()?;
        Some(&zones.zones()[zones.winner(point.into())?])
    }

    pub fn has_games_zones(&self) -> bool {
        self.status.zones().is_some() && !self.is_levels
    }

    fn own_zone(&self) -> Option<&Zone> {
        match self.location {
            Some(location) => self.status.zones()?.zones().get(location.zone),
            None => self.estimate.as_ref().map(|(_, zone)| zone),
        }
    }

    /// Starts afresh in another level, with its zones if it brings any.
    pub fn set_level(&mut self, zones: Option<ZoneStatus>) {
        if let Some(zones) = zones {
            self.set_zones(zones);
            self.is_levels = true;
        }
        self.is_placed = false;
    }

    pub fn set_zones(&mut self, status: ZoneStatus) {
        (self.status, self.is_levels) = (status, false);
        self.has_lost_zone |= self.location.take().is_some();
        self.is_placed = false;
    }

    /// Says whether that changes what is heard.
    pub fn set_fallback(&mut self, room: Room, tween: Tween, now: u64, rate: u32) -> bool {
        let is_heard =
            std::mem::replace(&mut self.fallback, room) != room && self.own_zone().is_none();
        if is_heard {
            self.begin_transition(tween, now, rate);
        }
        is_heard
    }

    /// Keeps a transition as long in seconds when the rate changes by `ratio` at `now`.
    pub fn retime(&mut self, now: u64, ratio: f64) {
        self.progress.retime(now, ratio);
    }

    fn begin_transition(&mut self, tween: Tween, now: u64, rate: u32) {
        (self.before, self.occlusion[0]) = (self.heard, self.occlusion[1]);
        self.progress = Glide::steady(0.0);
        self.progress.move_to(1.0, now, tween, rate);
    }

    /// Works out what is heard at `position`, with an `estimate` if no zone holds it. Returns
    /// whether the listener has changed zone.
    pub fn follow(
        &mut self,
        position: Vec3,
        estimate: impl FnOnce() -> Option<Estimate>,
        now: u64,
        rate: u32,
    ) -> bool {
        let point = self.transform.transform_point3(position).into();
        let location = self.status.zones().and_then(|zones| zones.locate(point));
        let zone = |location: Option<Location>| location.map(|location| location.zone);
        let has_moved = zone(location) != zone(std::mem::replace(&mut self.location, location));
        let is_another_room = self.set_estimate(location.is_none().then(estimate).flatten());

        let (mut target, occlusion, transition) = match self.own_zone() {
            Some(zone) => {
                (zone.into(), zone.occlusion, Duration::from_millis(zone.transition_ms.into()))
            }
            None => (self.fallback, 1.0, LEAVING),
        };
        if let Some((blend, zones)) =
            location.and_then(|location| location.blend).zip(self.status.zones())
        {
            target = target.blend(&(&zones.zones()[blend.target]).into(), blend.amount);
        }
        if !std::mem::replace(&mut self.is_placed, true) {
            self.progress = Glide::steady(1.0);
        } else if has_moved || is_another_room {
            self.begin_transition(transition.into(), now, rate);
        }
        self.occlusion[1] =
            occlusion + (self.occlusion[0] - occlusion) * (1.0 - self.progress.at(now));
        let mut heard = self.before.blend(&target, self.progress.at(now));
        if heard.send.gain == 0.0 {
            // What is already in the reverb rings out as it was.
            heard.reverb = self.heard.reverb;
        }
        self.heard = heard;
        std::mem::take(&mut self.has_lost_zone) || has_moved
    }

    /// Says whether it would sound different.
    fn set_estimate(&mut self, estimate: Option<Estimate>) -> bool {
        let sound = |it: Option<Estimate>| it.map(|it| (it.preset, it.material));
        let differs = sound(estimate) != sound(self.estimate());
        let kept = self.estimate.take().filter(|_| !differs).map(|(_, zone)| zone);
        self.estimate = estimate.map(|it| (it, kept.unwrap_or_else(|| zone_like(it))));
        differs
    }
}

fn zone_like(Estimate { preset, material, .. }: Estimate) -> Zone {
    let name = Name::new("estimate").expect("the name is short");
    let zone = Zone::measured(name, Bounds::default(), preset, material);
    Zone { transition_ms: zone.transition_ms.min(SLOWEST_ESTIMATE_MS), ..zone }
}
