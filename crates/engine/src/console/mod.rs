//! The game thread's side of the mixer: its clock, its buses, and the commands that go to it.

mod automation;
mod buses;
mod clock;

use std::sync::Arc;

use roomtone_mixer::{Bus, Command, Readings, Remote};

use crate::Frame;
use crate::exclusive::Exclusive;
use crate::tracked::Tracked;
pub(crate) use automation::Automation;
use buses::BusState;
pub(crate) use buses::{Trim, route};
pub(crate) use clock::{Clock, Time};

pub struct Console {
    remote: Exclusive<Remote>,
    readings: Arc<Readings>,
    /// The clock as of the last change of sample rate.
    epoch: Clock,
    buses: Tracked<[BusState; Bus::ALL.len()]>,
}

impl Console {
    pub fn new(remote: Remote) -> Self {
        let readings = remote.readings();
        Self {
            epoch: Clock::new(Time::START, Frame(readings.now()), readings.rate()),
            remote: Exclusive::new(remote),
            readings,
            buses: Tracked::new([BusState::UNITY; _]),
        }
    }

    #[inline]
    pub fn clock(&self) -> Clock {
        self.epoch.advanced_to(Frame(self.readings.now()))
    }

    /// Takes up the mixer's sample rate, if that has changed.
    pub fn follow_rate(&mut self) {
        let (clock, rate) = (self.clock(), self.readings.rate());
        if rate != clock.rate {
            self.epoch = Clock::new(clock.now, clock.frame, rate);
        }
    }

    /// Playheads and meters.
    pub fn readings(&self) -> &Readings {
        &self.readings
    }

    /// Adds a command to the next batch.
    pub fn push(&mut self, command: Command) {
        self.remote().push(command);
    }

    pub fn remote(&mut self) -> &mut Remote {
        self.remote.get()
    }
}
