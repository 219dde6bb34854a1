//! A context's engine.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use roomtone::{Bus, DeviceStatus, Engine, Offline, Tween};

pub enum Audio {
    Live(Box<Engine>),
    Loopback(Box<Offline>),
}

impl Audio {
    /// Fills `out`, unless the sound goes to an output.
    pub fn render(&mut self, out: &mut [f32]) {
        if let Self::Loopback(offline) = self {
            offline.render(out);
        }
    }

    /// Pauses every voice, and mutes the reverbs, whose tails would ring on.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.set_bus_paused(Bus::Master, is_paused, Tween::INSTANT);
        self.set_bus_muted(Bus::Master, is_paused);
    }

    /// From the mixing of a frame to its leaving the device.
    pub fn latency(&self) -> Duration {
        match (self, self.device_status()) {
            (Self::Loopback(it), _) => Duration::from_secs(it.delay() as u64) / it.rate(),
            (_, DeviceStatus::Playing { latency, .. }) => latency,
            _ => Duration::ZERO,
        }
    }
}

impl Deref for Audio {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        match self {
            Self::Live(engine) => engine,
            Self::Loopback(offline) => offline,
        }
    }
}

impl DerefMut for Audio {
    fn deref_mut(&mut self) -> &mut Engine {
        match self {
            Self::Live(engine) => engine,
            Self::Loopback(offline) => offline,
        }
    }
}
