//! All that a voice is heard through: the listener, the rooms, the reverbs and the level.

mod placement;
mod propagation;

use glam::Affine3A;

use crate::console::{Clock, Console, Time};
use crate::level::Simulation;
use crate::rooms::{ListenerRoom, Reverbs};
use crate::space::Ears;
use crate::tracked::Tracked;
use crate::{Attenuation, Reverb, ReverbParams};

pub struct Environment {
    pub listener: Tracked<Ears>,
    /// For voices that have none of their own.
    pub attenuation: Tracked<Attenuation>,
    pub rooms: ListenerRoom,
    pub reverbs: Reverbs,
    pub level: Simulation,
    /// From the game's coordinates to those of its levels and zones.
    to_level: Tracked<Affine3A>,
    last_update: Time,
}

impl Environment {
    pub fn new(listener: Ears, attenuation: Attenuation) -> Self {
        Self {
            listener: Tracked::new(listener),
            attenuation: Tracked::new(attenuation),
            rooms: ListenerRoom::new(),
            reverbs: Reverbs::new(),
            level: Simulation::default(),
            to_level: Tracked::default(),
            last_update: Time::START,
        }
    }

    /// Counts the changes that every voice's mix depends on.
    pub fn revision(&self) -> u64 {
        let Self { listener, attenuation, rooms, reverbs, to_level, .. } = self;
        listener.revision()
            + attenuation.revision()
            + rooms.revision()
            + reverbs.revision()
            + to_level.revision()
    }

    /// The seconds since this was last called.
    pub fn advance(&mut self, clock: &Clock) -> f32 {
        clock.seconds_between(std::mem::replace(&mut self.last_update, clock.now), clock.now)
    }

    /// Finds the listener's room, some `seconds` after the last time, and sets its reverb. Returns
    /// whether the listener has changed zone.
    pub fn follow_listener(&mut self, seconds: f32, console: &mut Console) -> bool {
        self.level.listen_from(self.listener.position);
        let point = self.to_level.transform_point3(self.listener.position);
        let has_moved = self.rooms.follow(point, || self.level.estimate(seconds), &console.clock());
        self.reverbs.set(Reverb::ROOM, self.rooms.heard().reverb, console);
        has_moved
    }

    /// One of the reverbs for the game, if need be at the expense of the level's other rooms.
    pub fn add_reverb(&mut self, params: ReverbParams, console: &mut Console) -> Option<Reverb> {
        if self.reverbs.are_all_taken() {
            self.level.next_rooms.give_way(&mut self.reverbs);
        }
        let reverb = self.reverbs.claim()?;
        self.reverbs.set(reverb, params, console);
        self.reverbs.set_gain(reverb, 1.0, console);
        Some(reverb)
    }
}
