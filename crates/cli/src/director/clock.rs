//! Scene time, and the engine's frames.

use roomtone::{Engine, Frame};

use crate::scene::{RATE, Time};

/// Converts between scene time and engine frames. They differ by a fixed offset, unless the device
/// cannot play at the scene's rate.
pub struct Clock {
    frame: Frame,
    /// The time at `frame`.
    time: Time,
    rate: u32,
}

impl Clock {
    /// A clock that reads `time` now.
    pub fn new(engine: &Engine, time: Time) -> Self {
        Self { frame: engine.now(), time, rate: engine.rate() }
    }

    /// The present time. The clock follows a change of rate from here on.
    pub fn now(&mut self, engine: &Engine) -> Time {
        let now = self.time(engine.now());
        if engine.rate() != self.rate {
            *self = Self::new(engine, now);
        }
        now
    }

    pub fn time(&self, frame: Frame) -> Time {
        let frames = frame.0 as i64 - self.frame.0 as i64;
        self.time + frames * i64::from(RATE) / i64::from(self.rate)
    }

    pub fn frame(&self, time: Time) -> Frame {
        let frames = (time - self.time) * i64::from(self.rate) / i64::from(RATE);
        Frame(self.frame.0.saturating_add_signed(frames))
    }
}
