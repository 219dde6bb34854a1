//! A context's engine, and the device's clock as that engine keeps it.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use roomtone::{Bus, Config, DeviceStatus, Engine, Frame, Layout, Offline, Tween};

pub struct Audio {
    output: Output,
    /// The clock read `base` on the frame `origin`, and has counted frames at `rate` since.
    base: Duration,
    origin: Frame,
    rate: u32,
    layout: Layout,
    is_paused: bool,
}

enum Output {
    Live(Box<Engine>),
    Loopback(Box<Offline>),
}

impl Audio {
    pub fn new(config: Config, is_loopback: bool, clock: Duration) -> Self {
        let output = match is_loopback {
            true => Output::Loopback(Engine::offline(config).into()),
            false => Output::Live(Engine::open(config).into()),
        };
        let mut audio = Self {
            output,
            base: clock,
            origin: Frame(0),
            rate: 48_000,
            layout: Layout::Stereo,
            is_paused: false,
        };
        audio.follow_output();
        audio
    }

    /// Fills `out`, unless the sound goes to an output.
    pub fn render(&mut self, out: &mut [f32]) {
        if let Output::Loopback(offline) = &mut self.output {
            offline.render(out);
        }
    }

    /// Changes the format, unless the sound goes to an output.
    pub fn configure(&mut self, rate: u32, layout: Layout) {
        if let Output::Loopback(offline) = &mut self.output {
            offline.configure(rate, layout);
            self.follow_output();
        }
    }

    /// Notices a change of the output's rate or layout.
    pub fn follow_output(&mut self) {
        if self.rate != self.rate() {
            self.rebase();
        }
        match (&self.output, self.device_status()) {
            (Output::Loopback(offline), _) => self.layout = offline.layout(),
            (_, DeviceStatus::Playing { layout, .. }) => self.layout = layout,
            _ => {}
        }
    }

    /// The output's rate and layout, as last noticed.
    pub fn format(&self) -> (u32, Layout) {
        (self.rate, self.layout)
    }

    /// Pauses every voice and the clock, and mutes the reverbs, whose tails would ring on.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.set_bus_paused(Bus::Master, is_paused, Tween::INSTANT);
        self.set_bus_muted(Bus::Master, is_paused);
        self.rebase();
        self.is_paused = is_paused;
    }

    /// From the mixing of a frame to its leaving the device.
    pub fn latency(&self) -> Duration {
        match (&self.output, self.device_status()) {
            (Output::Loopback(it), _) => Duration::from_secs(it.delay() as u64) / it.rate(),
            (_, DeviceStatus::Playing { latency, .. }) => latency,
            _ => Duration::ZERO,
        }
    }

    /// How much sound the device has mixed.
    pub fn clock(&self) -> Duration {
        self.clock_at(self.now())
    }

    /// The frame that is nearest to a time on the clock, if it is not paused until then.
    pub fn frame_at(&self, time: Duration) -> Frame {
        let now = self.now();
        now + (time.saturating_sub(self.clock_at(now)).as_secs_f64() * f64::from(self.rate)).round()
            as u64
    }

    fn clock_at(&self, now: Frame) -> Duration {
        let frames = if self.is_paused { 0 } else { now - self.origin };
        self.base + Duration::from_secs(frames) / self.rate
    }

    fn rebase(&mut self) {
        let now = self.now();
        (self.base, self.origin, self.rate) = (self.clock_at(now), now, self.rate());
    }
}

impl Deref for Audio {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        match &self.output {
            Output::Live(engine) => engine,
            Output::Loopback(offline) => offline,
        }
    }
}

impl DerefMut for Audio {
    fn deref_mut(&mut self) -> &mut Engine {
        match &mut self.output {
            Output::Live(engine) => engine,
            Output::Loopback(offline) => offline,
        }
    }
}
