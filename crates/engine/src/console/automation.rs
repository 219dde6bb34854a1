//! The game thread's copy of a tweened parameter.

use roomtone_mixer::{Easing, Tween};

use super::{Clock, Time};

/// A value that is a function of time: steady, or on its way to a target.
#[derive(Clone, Copy)]
pub struct Automation {
    from: f32,
    target: f32,
    start: Time,
    end: Time,
    easing: Easing,
}

impl Automation {
    pub const fn steady(value: f32) -> Self {
        let (start, end) = (Time::START, Time::START);
        Self { from: value, target: value, start, end, easing: Easing::Linear }
    }

    /// Sets off for `target`, and says whether that is news. A game may ask for the same target on
    /// every frame, and the tween must not start afresh each time; but an instant one cuts it short.
    pub fn set(&mut self, target: f32, tween: Tween, clock: &Clock) -> bool {
        let is_news = target != self.target || tween.duration.is_zero() && clock.now < self.end;
        if is_news {
            let (start, end) = (clock.now, clock.after(tween.duration));
            *self = Self { from: self.at(start), target, start, end, easing: tween.easing };
        }
        is_news
    }

    #[inline]
    pub fn at(&self, time: Time) -> f32 {
        if time >= self.end {
            return self.target;
        }
        self.easing.between(self.from, self.target, time.progress(self.start, self.end))
    }

    /// The highest that it will be from `time` on.
    #[inline]
    pub fn peak_from(&self, time: Time) -> f32 {
        self.at(time).max(self.target)
    }

    pub fn target(&self) -> f32 {
        self.target
    }

    /// When it reaches its target.
    pub fn end(&self) -> Time {
        self.end
    }

    /// The target and what is left of the tween, unless that is over.
    pub fn remainder(&self, clock: &Clock) -> Option<(f32, Tween)> {
        let seconds = clock.seconds_between(clock.now, self.end);
        (clock.now < self.end).then(|| (self.target, Tween::seconds(seconds).eased(self.easing)))
    }
}
