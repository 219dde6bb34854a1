//! The frame's update, the clock and events.

use std::time::Duration;

use super::Engine;
use crate::units::frames_in;
use crate::{Event, Frame};

impl Engine {
    /// Sends the frame's changes to the audio thread, and gathers events. Call it once a frame.
    ///
    /// This is where the listener's zone is found, voices are placed, and the real ones are chosen.
    /// If the game stalls, what is playing plays on.
    pub fn update(&mut self) {
        let Self { voices, environment, world, .. } = self;
        voices.console.follow_rate();
        voices.collect_finished();
        #[cfg(feature = "devices")]
        if let Some(status) = self.output.as_mut().and_then(|output| output.take_change()) {
            voices.events.push(Event::Device(status));
        }
        voices.top_up_queues();
        world.update(voices, environment);

        let seconds = environment.advance(&voices.console.clock());
        if environment.follow_listeners(&mut voices.console) {
            voices.events.push(Event::Zone(environment.rooms().location().map(|it| it.zone)));
        }
        voices.send(environment, seconds);
    }

    /// Takes the events that [`Self::update`] has gathered, oldest first.
    ///
    /// The engine is free for use while they are read. A game need not read them: past a few
    /// for each voice and emitter, and a few thousand more, the oldest go.
    pub fn events(&mut self) -> impl Iterator<Item = Event> + use<> {
        self.voices.events.take()
    }

    /// How many frames have been mixed. The clock runs on with no device, and never goes back.
    ///
    /// With a device, the mixer may be one callback further on by the time an update reaches it. So
    /// to start on an exact frame, plan 50 ms or more ahead.
    pub fn now(&self) -> Frame {
        self.voices.console.clock().frame
    }

    /// The frame that is `delay` from now.
    pub fn after(&self, delay: Duration) -> Frame {
        self.now() + frames_in(delay, self.rate())
    }

    /// The clock's frames a second. It changes if the engine moves to a device with another rate.
    pub fn rate(&self) -> u32 {
        self.voices.console.readings().rate()
    }

    /// How many voices there are, real and virtual.
    pub fn voice_count(&self) -> usize {
        self.voices.len()
    }

    /// Whether the game has changed anything since the last update.
    pub(crate) fn has_changes(&mut self) -> bool {
        self.voices.has_changes(&self.environment)
            || self.world.has_changes()
            || self.environment.level.has_changes()
    }
}
