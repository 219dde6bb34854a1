//! Follows the listener from zone to zone.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use roomtone_mixer::{Glide, Tween};
use roomtone_zones::{LoadError, Location, Zones};

use super::Room;

/// How long the sound takes to change when the listener leaves the last zone: a zone's default.
const LEAVING: Duration = Duration::from_millis(650);

/// Whether the engine has zones, and if not, why. Without them it plays on, in the room that
/// [`Engine::set_room`](crate::Engine::set_room) gave.
#[derive(Clone, Debug, Default)]
pub enum ZoneStatus {
    /// The game has given none.
    #[default]
    None,
    /// These are in use.
    Loaded(Arc<Zones>),
    /// There is no such file.
    Missing(Arc<LoadError>),
    /// The file cannot be read, or is not valid.
    Invalid(Arc<LoadError>),
}

impl From<Result<Zones, LoadError>> for ZoneStatus {
    fn from(loaded: Result<Zones, LoadError>) -> Self {
        match loaded {
            Ok(zones) => Self::Loaded(zones.into()),
            Err(error) if error.is_missing() => Self::Missing(error.into()),
            Err(error) => Self::Invalid(error.into()),
        }
    }
}

impl fmt::Display for ZoneStatus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => formatter.write_str("no zones"),
            Self::Loaded(zones) if zones.zones().len() == 1 => formatter.write_str("1 zone"),
            Self::Loaded(zones) => write!(formatter, "{} zones", zones.zones().len()),
            Self::Missing(error) | Self::Invalid(error) => error.fmt(formatter),
        }
    }
}

pub struct Surroundings {
    status: ZoneStatus,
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
}

impl Surroundings {
    pub fn new() -> Self {
        Self {
            status: ZoneStatus::None,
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

    pub fn set_zones(&mut self, status: ZoneStatus) {
        self.status = status;
        self.has_lost_zone |= self.location.take().is_some();
        self.is_placed = false;
    }

    /// Says whether that changes what is heard.
    pub fn set_fallback(&mut self, room: Room, tween: Tween, now: u64, rate: u32) -> bool {
        let is_heard =
            std::mem::replace(&mut self.fallback, room) != room && self.location.is_none();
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
        self.before = self.heard;
        self.progress = Glide::steady(0.0);
        self.progress.move_to(1.0, now, tween, rate);
    }

    /// Works out what is heard at `position`. Returns whether the listener has changed zone.
    pub fn follow(&mut self, position: [f32; 3], now: u64, rate: u32) -> bool {
        let (location, zones) = match &self.status {
            ZoneStatus::Loaded(zones) => (zones.locate(position), zones.zones()),
            _ => (None, &[][..]),
        };
        let (target, transition) = location.map_or((self.fallback, LEAVING), |location| {
            let zone = &zones[location.zone];
            let room = Room::from(zone);
            let blended = location
                .blend
                .map(|blend| room.blend(&(&zones[blend.target]).into(), blend.amount));
            (blended.unwrap_or(room), Duration::from_millis(zone.transition_ms.into()))
        });

        let zone = |location: Option<Location>| location.map(|location| location.zone);
        let has_moved = zone(location) != zone(std::mem::replace(&mut self.location, location));
        if !std::mem::replace(&mut self.is_placed, true) {
            self.progress = Glide::steady(1.0);
        } else if has_moved {
            self.begin_transition(transition.into(), now, rate);
        }
        let mut heard = self.before.blend(&target, self.progress.at(now));
        if heard.send.gain == 0.0 {
            // What is already in the reverb rings out as it was.
            heard.reverb = self.heard.reverb;
        }
        self.heard = heard;
        std::mem::take(&mut self.has_lost_zone) || has_moved
    }
}
