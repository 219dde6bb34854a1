//! The game thread's side of the mixer: its clock, its buses, and the commands that go to it.

mod automation;
mod buses;
mod clock;
mod effects;
mod routing;
mod tempo;

use std::sync::Arc;

use roomtone_mixer::{Bus, Command, Readings, Remote};

use crate::Frame;
use crate::exclusive::Exclusive;
use crate::tracked::Tracked;
pub(crate) use automation::Automation;
pub use buses::BusError;
use buses::BusState;
pub(crate) use buses::{BUILT_IN_NAMES, Trim};
pub(crate) use clock::{Clock, Time};
pub use effects::Insert;
#[cfg(feature = "toml")]
pub(crate) use routing::closes_cycle;
pub use tempo::{Beat, Tempo};

pub struct Console {
    remote: Exclusive<Remote>,
    readings: Arc<Readings>,
    /// The clock as of the last change of sample rate.
    epoch: Clock,
    /// By [`Bus::index`].
    buses: Tracked<Vec<Option<BusState>>>,
}

impl Console {
    pub fn new(remote: Remote) -> Self {
        let readings = remote.readings();
        let built_in =
            |bus: Bus| Some(BusState::new(bus, BUILT_IN_NAMES[bus.index()], bus.built_in_parent()));
        Self {
            epoch: Clock::new(Time::START, Frame(readings.now()), readings.rate()),
            remote: Exclusive::new(remote),
            readings,
            buses: Tracked::new(Bus::ALL.map(built_in).into()),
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
