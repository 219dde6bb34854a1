//! A bus's speed, its pause and its tempo clock.

use super::MAX_BUSES;
use crate::clock::Clock;
use crate::{Glide, Tween};

/// How time passes on a bus, for one block.
#[derive(Clone, Copy)]
pub struct Pace {
    /// With those of the buses above it.
    pub speed: f32,
    /// What its tempo clock reads as the block starts. With no clock, every beat is past.
    pub beat: f64,
    /// How far that goes in a frame, while it runs.
    pub beats_per_frame: f64,
    pub is_running: bool,
}

impl Pace {
    pub const STILL: Self =
        Self { speed: 1.0, beat: f64::INFINITY, beats_per_frame: 0.0, is_running: true };

    pub fn beat_after(&self, frames: u64) -> f64 {
        self.beat + if self.is_running { frames as f64 * self.beats_per_frame } else { 0.0 }
    }

    /// The frames until a beat, to the nearest. It is negative for one that is past.
    pub fn frames_until(&self, beat: f64) -> i64 {
        if self.beat.is_finite() {
            ((beat - self.beat) / self.beats_per_frame).round() as i64
        } else {
            0
        }
    }
}

/// By [`Bus::index`](super::Bus::index).
pub type Paces = [Pace; MAX_BUSES];

/// The clock pauses exactly as a voice does, so that the two stay together.
#[derive(Clone, Copy)]
enum State {
    Running,
    /// Running on to the end of a fade.
    Fading(u64),
    /// Paused at once on a frame. Until the second frame, its voices play on as they fade, and
    /// would not go back if they were resumed.
    Held(u64, u64),
    Paused,
}

pub struct Transport {
    pub speed: Glide,
    pub beats_per_second: f64,
    pub restarts: u32,
    state: State,
    /// The last block's pace, and the frame on which it had that beat.
    pace: Pace,
    since: u64,
    /// The frames until beat 0, if it has been restarted since the last block.
    count_in: Option<u64>,
}

impl Transport {
    pub fn new() -> Self {
        let speed = Glide::steady(1.0);
        Self {
            speed,
            beats_per_second: 0.0,
            restarts: 0,
            state: State::Running,
            pace: Pace::STILL,
            since: 0,
            count_in: None,
        }
    }

    pub fn beat(&self, now: u64) -> f64 {
        self.pace.beat_after(now.saturating_sub(self.since))
    }

    pub fn restart(&mut self, frame: u64, now: u64) {
        (self.pace.beat, self.since, self.count_in) = (0.0, now, Some(frame.saturating_sub(now)));
        self.restarts = self.restarts.wrapping_add(1);
    }

    pub fn set_paused(&mut self, is_paused: bool, fade: Tween, clock: &Clock) {
        let mut level = Glide::steady(1.0);
        clock.fade(&mut level, 0.0, clock.now, fade);
        let pausing = if fade.duration.is_zero() {
            State::Held(clock.now, level.end())
        } else {
            State::Fading(level.end())
        };
        self.state = match (is_paused, self.state) {
            (true, State::Running) => pausing,
            (true, State::Fading(end)) if level.end() < end => pausing,
            (true, state) => state,
            (false, State::Held(from, _)) => {
                self.pace.beat += (clock.now - from) as f64 * self.pace.beats_per_frame;
                State::Running
            }
            (false, _) => State::Running,
        };
    }

    /// `above` is the speed of its parent.
    pub fn begin_block(&mut self, above: f32, clock: &Clock) -> Pace {
        if let State::Fading(end) | State::Held(_, end) = self.state
            && end <= clock.now
        {
            self.state = State::Paused;
        }
        let speed =
            (above * self.speed.at(clock.now.midpoint(clock.block_end()))).clamp(1e-3, 64.0);
        self.pace = Pace {
            speed,
            beat: self.beat(clock.now),
            beats_per_frame: self.beats_per_second * f64::from(speed) / f64::from(clock.rate),
            is_running: matches!(self.state, State::Running | State::Fading(_)),
        };
        if let Some(frames) = self.count_in.take() {
            self.pace.beat = 0.0 - frames as f64 * self.pace.beats_per_frame;
        }
        self.since = clock.now;
        self.pace
    }

    pub fn retime(&mut self, now: u64, ratio: f64) {
        self.speed.retime(now, ratio);
        if let State::Fading(end) = &mut self.state {
            *end = crate::retime(*end, now, ratio);
        }
    }
}
