//! Which areas the listener is in, and what they ask to be heard.

use std::time::Duration;

use roomtone_mixer::Tween;
use roomtone_zones::Bounds;
use slotmap::{DefaultKey, DenseSlotMap};

use super::Ambience;
use crate::console::{Clock, Time};
use crate::environment::Perspective;
use crate::space::Ears;
use crate::{Area, MAX_LISTENERS, Room, Sound};

/// Hysteresis: the listener counts as in an area for this long after leaving, so that dithering on
/// a border changes nothing. At half of the usual fade, it also keeps the power of a cross-fade
/// within about 1 dB of either bed's.
const LINGER: Duration = Duration::from_millis(500);

/// A box is this many metres larger on each side for a listener who is in it.
const MARGIN: f32 = 0.5;

/// The fade of an area that the listener is in from the first, as when a level begins.
const OPENING: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq)]
enum Presence {
    /// The area has only just been added.
    Unknown,
    Outside,
    Inside,
    /// Outside, but counted as inside until then.
    Leaving(Time),
}

struct Watched {
    ambience: Ambience,
    /// As the game has last said.
    is_inside: bool,
    /// That of each listener.
    presences: [Presence; MAX_LISTENERS],
    /// Counts up with each area added.
    serial: u64,
}

impl Watched {
    fn follow(&mut self, who: usize, ears: &Ears, now: Time, clock: &Clock) {
        let margin = if self.contains(who) { MARGIN / ears.metres_per_unit } else { 0.0 };
        let is_in_box = self.ambience.bounds.is_some_and(|Bounds { min, max }| {
            let grown = Bounds { min: min.map(|it| it - margin), max: max.map(|it| it + margin) };
            grown.contains(ears.position.into())
        });
        self.presences[who] = match self.presences[who] {
            _ if self.is_inside || is_in_box => Presence::Inside,
            Presence::Inside => Presence::Leaving(clock.add(now, LINGER)),
            Presence::Leaving(until) if now < until => self.presences[who],
            _ => Presence::Outside,
        };
    }

    fn contains(&self, who: usize) -> bool {
        matches!(self.presences[who], Presence::Inside | Presence::Leaving(_))
    }
}

/// Something that is to be heard, and how it comes and goes.
#[derive(Clone, Copy)]
pub struct Request<T> {
    pub what: T,
    pub fade_in: Tween,
    pub fade_out: Tween,
}

/// All that the listener's areas ask for.
#[derive(Default)]
pub struct Requests {
    /// Each sound once, with its gain.
    pub beds: Vec<(Sound, Request<f32>)>,
    /// For each listener.
    pub rooms: [Option<Request<Room>>; MAX_LISTENERS],
}

#[derive(Default)]
pub struct Areas {
    watched: DenseSlotMap<DefaultKey, Watched>,
    added: u64,
}

impl Areas {
    pub fn add(&mut self, ambience: Ambience) -> Area {
        self.added += 1;
        let (presences, serial) = ([Presence::Unknown; _], self.added);
        Area(self.watched.insert(Watched { ambience, is_inside: false, presences, serial }))
    }

    pub fn is_empty(&self) -> bool {
        self.watched.is_empty()
    }

    pub fn remove(&mut self, area: Area) {
        self.watched.remove(area.0);
    }

    pub fn clear(&mut self) {
        self.watched.clear();
    }

    pub fn set_inside(&mut self, area: Area, is_inside: bool) {
        if let Some(area) = self.watched.get_mut(area.0) {
            area.is_inside = is_inside;
        }
    }

    /// What the game has last said with [`Self::set_inside`].
    pub fn is_said_inside(&self, area: Area) -> Option<bool> {
        Some(self.watched.get(area.0)?.is_inside)
    }

    pub fn contains_listener(&self, area: Area) -> bool {
        self.watched.get(area.0).is_some_and(|it| it.contains(0))
    }

    /// Finds each listener's areas, as of `now`.
    pub fn follow(&mut self, listeners: &[Perspective], now: Time, clock: &Clock) -> Requests {
        let mut requests = Requests::default();
        for (who, listener) in listeners.iter().enumerate() {
            self.follow_one(who, &listener.ears, now, clock, &mut requests);
        }
        requests
    }

    fn follow_one(
        &mut self,
        who: usize,
        ears: &Ears,
        now: Time,
        clock: &Clock,
        requests: &mut Requests,
    ) {
        let mut room_serial = 0;
        for area in self.watched.values_mut() {
            let is_new = area.presences[who] == Presence::Unknown;
            area.follow(who, ears, now, clock);
            if !area.contains(who) {
                continue;
            }
            let Ambience { bed, gain, room, fade: fade_out, .. } = area.ambience;
            let fade_in = if is_new { OPENING.min(fade_out.duration).into() } else { fade_out };
            if let Some(sound) = bed {
                let request = Request { what: gain, fade_in, fade_out };
                match requests.beds.iter_mut().find(|(other, _)| *other == sound) {
                    Some((_, other)) if other.what < gain => *other = request,
                    Some(_) => {}
                    None => requests.beds.push((sound, request)),
                }
            }
            if let Some(room) = room.filter(|_| area.serial > room_serial) {
                requests.rooms[who] = Some(Request { what: room, fade_in, fade_out });
                room_serial = area.serial;
            }
        }
    }
}
