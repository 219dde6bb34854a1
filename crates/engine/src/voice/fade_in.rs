//! The game thread's copy of a voice's fade in, so that a seek does not cut it short.

use std::time::Duration;

use roomtone_mixer::{Tween, retime};

pub struct FadeIn {
    tween: Tween,
    /// The frame on which it begins. `None` while the voice is held.
    from: Option<u64>,
}

impl FadeIn {
    pub fn new(tween: Tween, from: Option<u64>) -> Self {
        Self { tween, from }
    }

    /// The longer of `other` and what is left of this at `now`.
    pub fn or_longer(&self, other: Tween, now: u64, rate: u32) -> Tween {
        let frames = self.from.map_or(0, |from| now.saturating_sub(from));
        let spent = Duration::from_secs(frames) / rate;
        let rest = Tween { duration: self.tween.duration.saturating_sub(spent), ..self.tween };
        if rest.duration > other.duration { rest } else { other }
    }

    /// A fade that has begun is given up.
    pub fn hold(&mut self, now: u64) {
        if self.from.take().is_some_and(|from| from < now) {
            self.tween = Tween::INSTANT;
        }
    }

    pub fn release(&mut self, fade: Tween, from: u64, rate: u32) {
        *self = Self::new(self.or_longer(fade, from, rate), Some(from));
    }

    /// Keeps its start as far off in seconds when the rate changes by `ratio` at `now`.
    pub fn retime(&mut self, now: u64, ratio: f64) {
        self.from = self.from.map(|from| match now.checked_sub(from) {
            Some(frames) => now.saturating_sub((frames as f64 * ratio) as u64),
            None => retime(from, now, ratio),
        });
    }
}
