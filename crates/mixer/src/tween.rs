//! Changes that take time.

use std::time::Duration;

/// How a value moves to a new one.
///
/// A [`Duration`] converts into a linear tween. However short a tween is, a change of level takes
/// the 5 ms that keep it from clicking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tween {
    /// How long the move takes.
    pub duration: Duration,
    /// Its shape.
    pub easing: Easing,
}

impl Tween {
    /// At once.
    pub const INSTANT: Self = Self { duration: Duration::ZERO, easing: Easing::Linear };

    /// A linear tween. A negative or non-finite length is instant.
    pub fn seconds(seconds: f32) -> Self {
        Duration::try_from_secs_f32(seconds).unwrap_or_default().into()
    }

    /// The same length, in another shape.
    #[must_use]
    pub const fn eased(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }
}

impl From<Duration> for Tween {
    fn from(duration: Duration) -> Self {
        Self { duration, easing: Easing::Linear }
    }
}

/// The shape of a [`Tween`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Easing {
    /// At a steady rate.
    #[default]
    Linear,
    /// Slow at first: a gentle fade in.
    In,
    /// Slow at the end: a gentle fade out.
    Out,
    /// Slow at both ends.
    InOut,
    /// A quarter of a sine on the way up, and of a cosine on the way down. One sound that fades out
    /// so while another fades in makes an equal-power crossfade, which does not dip in the middle.
    EqualPower,
}

impl Easing {
    /// How far a rising value has gone, when `progress` of its time has. Both are from 0 to 1.
    pub fn apply(self, progress: f32) -> f32 {
        match self {
            Self::Linear => progress,
            Self::In => progress * progress,
            Self::Out => progress * (2.0 - progress),
            Self::InOut => progress * progress * (3.0 - 2.0 * progress),
            Self::EqualPower => (progress * std::f32::consts::FRAC_PI_2).sin(),
        }
    }

    /// The value that is on its way between two others, when `progress` of its time has gone.
    #[inline]
    pub fn between(self, from: f32, to: f32, progress: f32) -> f32 {
        match self {
            Self::EqualPower if to < from => to + (from - to) * self.apply(1.0 - progress),
            _ => from + (to - from) * self.apply(progress),
        }
    }
}

/// A value that is a function of the mixer's frame count.
#[derive(Clone, Copy, Debug)]
pub struct Glide {
    from: f32,
    to: f32,
    start: u64,
    frames: u32,
    easing: Easing,
}

impl Glide {
    /// A value that stays as it is.
    pub const fn steady(value: f32) -> Self {
        Self { from: value, to: value, start: 0, frames: 0, easing: Easing::Linear }
    }

    /// Sets off for `target` at frame `start`, from wherever the value is by then.
    pub fn move_to(&mut self, target: f32, start: u64, tween: Tween, rate: u32) {
        let frames = (tween.duration.as_secs_f64() * f64::from(rate)).round() as u32;
        *self = Self { from: self.at(start), to: target, start, frames, easing: tween.easing };
    }

    /// Draws the move out to at least `frames` frames.
    pub(crate) fn take_at_least(&mut self, frames: u32) {
        self.frames = self.frames.max(frames);
    }

    /// The value at `frame`.
    #[inline]
    pub fn at(&self, frame: u64) -> f32 {
        if self.is_done(frame) {
            return self.to;
        }
        let progress = frame.saturating_sub(self.start) as f32 / self.frames.max(1) as f32;
        self.easing.between(self.from, self.to, progress)
    }

    /// Where the value is going, or is.
    pub fn target(&self) -> f32 {
        self.to
    }

    /// Whether the value has arrived by `frame`.
    #[inline]
    pub fn is_done(&self, frame: u64) -> bool {
        frame >= self.end()
    }

    /// The frame on which the value arrives.
    pub fn end(&self) -> u64 {
        self.start.saturating_add(self.frames.into())
    }

    /// Keeps the rest of the move as long in seconds when the rate changes by `ratio` at `now`.
    pub fn retime(&mut self, now: u64, ratio: f64) {
        let end = retime(self.end().max(now), now, ratio);
        self.from = self.at(now);
        self.start = retime(self.start.max(now), now, ratio);
        self.frames = (end - self.start).try_into().unwrap_or(u32::MAX);
    }
}

/// Where `frame` falls once the rate has changed by `ratio` at `now`. The past stays as it was.
pub fn retime(frame: u64, now: u64, ratio: f64) -> u64 {
    let ahead = frame.saturating_sub(now) as f64 * ratio;
    frame.min(now).saturating_add(ahead as u64)
}
