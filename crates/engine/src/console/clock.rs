//! The engine's own time, which means the same at any sample rate.

use std::time::Duration;

use crate::Frame;
use crate::units::frames_in;

/// One second in flicks, a unit that divides a frame at each of the usual sample rates.
const FLICKS: u64 = 705_600_000;

/// Flicks since the engine was made.
///
/// The engine keeps its plans in this and not in [`Frame`]s, so they stay as far off in seconds
/// when the output moves to another sample rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(u64);

impl Time {
    pub const START: Self = Self(0);
    pub const NEVER: Self = Self(u64::MAX);

    /// How far this is from `start` to `end`, from 0 to 1.
    pub fn progress(self, start: Self, end: Self) -> f32 {
        (self.0.saturating_sub(start.0) as f64 / (end.0 - start.0).max(1) as f64) as f32
    }
}

/// One reading of the mixer's clock, which converts between frames and [`Time`]. Whatever the
/// rate, a frame converts to a time and back exactly.
#[derive(Clone, Copy)]
pub struct Clock {
    pub now: Time,
    pub frame: Frame,
    pub rate: u32,
    flicks_per_frame: u64,
}

impl Clock {
    pub(super) fn new(now: Time, frame: Frame, rate: u32) -> Self {
        Self { now, frame, rate, flicks_per_frame: FLICKS / u64::from(rate) }
    }

    /// The reading on a later frame, at the same rate.
    #[inline]
    pub(super) fn advanced_to(self, frame: Frame) -> Self {
        Self { now: self.add_frames(self.now, frame - self.frame), frame, ..self }
    }

    /// The time of `frame`, or now if that is past.
    pub fn time_of(&self, frame: Frame) -> Time {
        self.advanced_to(frame).now
    }

    /// The frame of `time`.
    pub fn frame_of(&self, time: Time) -> Frame {
        let ahead = self.frame + self.frames_between(self.now, time);
        Frame(ahead - Frame(self.frames_between(time, self.now)))
    }

    #[inline]
    pub fn add_frames(&self, time: Time, frames: u64) -> Time {
        Time(time.0.saturating_add(frames.saturating_mul(self.flicks_per_frame)))
    }

    /// `delay` after `time`, to the nearest frame.
    pub fn add(&self, time: Time, delay: Duration) -> Time {
        self.add_frames(time, frames_in(delay, self.rate))
    }

    /// `delay` from now, to the nearest frame.
    pub fn after(&self, delay: Duration) -> Time {
        self.add(self.now, delay)
    }

    /// 0 unless `to` is the later.
    pub fn frames_between(&self, from: Time, to: Time) -> u64 {
        if to <= from { 0 } else { (to.0 - from.0) / self.flicks_per_frame }
    }

    /// 0 unless `to` is the later.
    pub fn seconds_between(&self, from: Time, to: Time) -> f32 {
        self.frames_between(from, to) as f32 / self.rate as f32
    }
}
