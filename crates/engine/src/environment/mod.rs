//! All that a voice is heard through: the listeners, their rooms, the reverbs and the level.

mod level;
mod placement;

use glam::{Affine3A, Mat3};
use roomtone_mixer::Command;

use crate::console::{Clock, Console, Time};
use crate::level::{Simulation, Tuning, Worker};
use crate::rooms::{Estimate, ListenerRoom, Reverbs};
use crate::space::Ears;
use crate::tracked::Tracked;
use crate::{AcousticControls, Attenuation, Reverb};

/// How many [listeners](crate::Engine::set_listeners) there can be.
pub const MAX_LISTENERS: usize = 4;

/// One listener, and the room that it is in.
pub struct Perspective {
    pub ears: Tracked<Ears>,
    pub rooms: ListenerRoom,
    /// What plays that room.
    reverb: Reverb,
}

pub struct Environment {
    /// There is always one.
    pub listeners: Vec<Perspective>,
    /// These two are for voices that have none of their own.
    pub attenuation: Tracked<Attenuation>,
    pub tuning: Tracked<Tuning>,
    /// What the game last gave for `tuning`.
    pub controls: AcousticControls,
    pub reverbs: Reverbs,
    pub level: Simulation,
    /// From the game's coordinates to those of its levels and zones.
    to_level: Tracked<Affine3A>,
    /// Keeps the revision growing as listeners come and go.
    past_revisions: u64,
    last_update: Time,
    /// The first listener's orientation, as the mixer has it.
    orientation: Mat3,
}

impl Perspective {
    fn revision(&self) -> u64 {
        self.ears.revision() + self.rooms.revision()
    }
}

impl Environment {
    pub fn new(ears: Ears, attenuation: Attenuation, worker: Worker) -> Self {
        let first = Perspective {
            ears: Tracked::new(ears),
            rooms: ListenerRoom::new(),
            reverb: Reverb::ROOM,
        };
        Self {
            listeners: vec![first],
            attenuation: Tracked::new(attenuation),
            reverbs: Reverbs::new(),
            tuning: Tracked::default(),
            controls: AcousticControls::default(),
            level: Simulation::new(worker),
            to_level: Tracked::default(),
            past_revisions: 0,
            last_update: Time::START,
            orientation: Mat3::IDENTITY,
        }
    }

    /// Counts the changes that every voice's mix depends on.
    pub fn revision(&self) -> u64 {
        let Self { listeners, attenuation, tuning, reverbs, to_level, past_revisions, .. } = self;
        listeners.iter().map(Perspective::revision).sum::<u64>()
            + attenuation.revision()
            + tuning.revision()
            + reverbs.revision()
            + to_level.revision()
            + past_revisions
    }

    /// The first listener's room.
    pub fn rooms(&self) -> &ListenerRoom {
        &self.listeners[0].rooms
    }

    pub fn all_rooms(&mut self) -> impl Iterator<Item = &mut ListenerRoom> {
        self.listeners.iter_mut().map(|it| &mut it.rooms)
    }

    /// Adds one where the first is.
    pub fn add_listener(&mut self, console: &mut Console) {
        let first = &self.listeners[0];
        let ears = Tracked::new(Ears { attenuation_point: None, ..*first.ears });
        let (rooms, reverb) =
            (first.rooms.for_another(), self.reverbs.claim().unwrap_or(Reverb::ROOM));
        self.reverbs.set_gain(reverb, self.reverbs.room_gain(), console);
        self.listeners.push(Perspective { ears, rooms, reverb });
        self.level.set_listeners(self.listeners.len());
        self.past_revisions += 1;
    }

    pub fn keep_listeners(&mut self, count: usize) {
        for gone in self.listeners.drain(count..) {
            self.past_revisions += gone.revision() + 1;
            self.reverbs.release(gone.reverb);
        }
        self.level.set_listeners(count);
    }

    /// That of [`Reverb::ROOM`] is for every listener's room.
    pub fn set_reverb_gain(&mut self, reverb: Reverb, gain: f32, console: &mut Console) {
        let rooms = self.listeners.iter().map(|it| it.reverb).filter(|_| reverb == Reverb::ROOM);
        rooms.chain([reverb]).for_each(|it| self.reverbs.set_gain(it, gain, console));
    }

    /// The seconds since this was last called.
    pub fn advance(&mut self, clock: &Clock) -> f32 {
        clock.seconds_between(std::mem::replace(&mut self.last_update, clock.now), clock.now)
    }

    /// Finds each listener's room, and sets its reverb. Returns whether the first has changed zone.
    pub fn follow_listeners(&mut self, console: &mut Console) -> bool {
        let mut has_moved = false;
        for (who, Perspective { ears, rooms, reverb }) in self.listeners.iter_mut().enumerate() {
            let found = self.level.listener_at(who, ears.position, false);
            let estimate = found.and_then(|(listener, scene)| {
                Estimate::new(listener, scene, rooms.last_estimate())
            });
            let point = self.to_level.transform_point3(ears.position);
            has_moved |= rooms.follow(point, estimate, &console.clock()) && who == 0;
            if who == 0 || *reverb != Reverb::ROOM {
                self.reverbs.set(*reverb, rooms.heard().reverb, console);
            }
        }
        let orientation = self.level.frames().map(|_| self.listeners[0].ears.from_world);
        if crate::limits::set(&mut self.orientation, orientation) {
            console.push(Command::Orientation(self.orientation.transpose().to_cols_array_2d()));
        }
        has_moved
    }
}
