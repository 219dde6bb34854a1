//! The game thread's copy of a voice's fade in, so that a seek does not cut it short.

use std::time::Duration;

use roomtone_mixer::Tween;

use crate::console::{Clock, Time};

pub struct FadeIn {
    tween: Tween,
    /// When it begins. `None` while the voice is paused.
    from: Option<Time>,
}

impl FadeIn {
    pub fn new(tween: Tween, from: Option<Time>) -> Self {
        Self { tween, from }
    }

    /// The longer of `other` and what is left of this.
    pub fn or_longer(&self, other: Tween, clock: &Clock) -> Tween {
        let frames = self.from.map_or(0, |from| clock.frames_between(from, clock.now));
        let spent = Duration::from_secs(frames) / clock.rate;
        let rest = Tween { duration: self.tween.duration.saturating_sub(spent), ..self.tween };
        if rest.duration > other.duration { rest } else { other }
    }

    /// A fade that has begun is given up.
    pub fn pause(&mut self, now: Time) {
        if self.from.take().is_some_and(|from| from < now) {
            self.tween = Tween::INSTANT;
        }
    }

    pub fn resume(&mut self, fade: Tween, from: Time, clock: &Clock) {
        *self = Self::new(self.or_longer(fade, clock), Some(from));
    }
}
