//! Tempo clocks, which count the beats of a bus.

use std::ops::Add;

use roomtone_mixer::{Bus, BusChange};

use super::Console;
use crate::Frame;

/// The pace and the metre of a bus's [clock](crate::Engine::start_clock).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tempo {
    /// Beats a minute, from 1 to 6,000, at a bus speed of 1.
    pub bpm: f64,
    /// At least 1.
    pub beats_per_bar: u32,
}

impl Tempo {
    /// With four beats to the bar.
    pub const fn bpm(bpm: f64) -> Self {
        Self { bpm, beats_per_bar: 4 }
    }

    fn clamped(self) -> Option<Self> {
        let (bpm, beats_per_bar) = (self.bpm.clamp(1.0, 6_000.0), self.beats_per_bar.max(1));
        self.bpm.is_finite().then_some(Self { bpm, beats_per_bar })
    }
}

/// A moment on a bus's [clock](crate::Engine::start_clock). Adding a number moves it on by so many
/// beats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beat {
    /// The bus that has the clock. If it has none, the moment is past.
    pub bus: Bus,
    /// Beats since the clock started. The first is 0.
    pub count: f64,
}

impl Beat {
    /// A count that is NaN is taken as past.
    pub(crate) fn clamped_count(self) -> f64 {
        if self.count.is_nan() { 0.0 } else { self.count.clamp(-1e12, 1e12) }
    }
}

impl Add<f64> for Beat {
    type Output = Self;

    fn add(self, beats: f64) -> Self {
        Self { count: self.count + beats, ..self }
    }
}

impl Console {
    /// Sets the tempo. The clock starts afresh if it is given a frame to, or has never run.
    pub fn set_tempo(&mut self, bus: Bus, tempo: Tempo, restart: Option<Frame>) {
        let (Some(tempo), Some(state)) = (tempo.clamped(), self.bus_mut(bus)) else { return };
        let restart = restart.or(state.tempo.is_none().then_some(Frame(0)));
        let restarts = state.tempo.map_or(0, |it| it.1).wrapping_add(restart.is_some().into());
        if crate::limits::set(&mut state.tempo, Some(Some((tempo, restarts)))) {
            self.change_bus(bus, BusChange::Tempo(tempo.bpm / 60.0));
        }
        if let Some(frame) = restart {
            self.change_bus(bus, BusChange::RestartClock(frame.0));
            self.bus_mut(bus).into_iter().for_each(|it| it.clock_starts = frame);
        }
    }

    /// The beats a second of a bus's clock, while it runs.
    pub fn beats_per_second(&self, bus: Bus) -> Option<f64> {
        let speed = self.route_speed(bus, self.clock().now);
        Some(self.bus(bus)?.tempo?.0.bpm / 60.0 * f64::from(speed))
    }

    /// What a bus's clock reads.
    pub fn beat(&self, bus: Bus) -> Option<f64> {
        let (state, reading) = (self.bus(bus)?, self.readings().bus(bus));
        if reading.restarts == state.tempo?.1 {
            return Some(reading.beat);
        }
        let (clock, pace) = (self.clock(), self.beats_per_second(bus)?);
        Some(0.0 - (state.clock_starts - clock.frame) as f64 / f64::from(clock.rate) * pace)
    }
}
