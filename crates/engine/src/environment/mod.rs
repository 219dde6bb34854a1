//! All that a voice is heard through: the listener, the rooms, the reverbs and the level.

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

pub struct Environment {
    pub listener: Tracked<Ears>,
    /// These two are for voices that have none of their own.
    pub attenuation: Tracked<Attenuation>,
    pub tuning: Tracked<Tuning>,
    /// What the game last gave for `tuning`.
    pub controls: AcousticControls,
    pub rooms: ListenerRoom,
    pub reverbs: Reverbs,
    pub level: Simulation,
    /// From the game's coordinates to those of its levels and zones.
    to_level: Tracked<Affine3A>,
    last_update: Time,
    /// The listener's orientation, as the mixer has it.
    orientation: Mat3,
}

impl Environment {
    pub fn new(listener: Ears, attenuation: Attenuation, worker: Worker) -> Self {
        Self {
            listener: Tracked::new(listener),
            attenuation: Tracked::new(attenuation),
            rooms: ListenerRoom::new(),
            reverbs: Reverbs::new(),
            tuning: Tracked::default(),
            controls: AcousticControls::default(),
            level: Simulation::new(worker),
            to_level: Tracked::default(),
            last_update: Time::START,
            orientation: Mat3::IDENTITY,
        }
    }

    /// Counts the changes that every voice's mix depends on.
    pub fn revision(&self) -> u64 {
        let Self { listener, attenuation, tuning, rooms, reverbs, to_level, .. } = self;
        listener.revision()
            + attenuation.revision()
            + tuning.revision()
            + rooms.revision()
            + reverbs.revision()
            + to_level.revision()
    }

    /// The seconds since this was last called.
    pub fn advance(&mut self, clock: &Clock) -> f32 {
        clock.seconds_between(std::mem::replace(&mut self.last_update, clock.now), clock.now)
    }

    /// Finds the listener's room, and sets its reverb. Returns
    /// whether the listener has changed zone.
    pub fn follow_listener(&mut self, console: &mut Console) -> bool {
        let position = self.listener.position;
        let estimate = self.level.listener_at(position, false).and_then(|(listener, scene)| {
            Estimate::new(listener, scene, self.rooms.last_estimate())
        });
        let has_moved =
            self.rooms.follow(self.to_level.transform_point3(position), estimate, &console.clock());
        self.reverbs.set(Reverb::ROOM, self.rooms.heard().reverb, console);
        let orientation = self.level.frames().map(|_| self.listener.from_world);
        if crate::limits::set(&mut self.orientation, orientation) {
            console.push(Command::Orientation(self.orientation.transpose().to_cols_array_2d()));
        }
        has_moved
    }
}
