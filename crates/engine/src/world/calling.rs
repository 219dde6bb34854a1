//! How a kind of creature calls.

use std::ops::RangeInclusive;

use crate::{Play, Sound, limits};

/// How often an [emitter](crate::Engine::add_emitter) calls, and from how far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calling {
    /// The least and the most seconds from the start of one call to the start of the next, from
    /// 0.01 to 86,400. 5 and 10 by default.
    pub every: [f32; 2],
    /// It calls only while the listener is this near, in the game's units. No limit by default.
    pub range: f32,
}

impl Default for Calling {
    fn default() -> Self {
        Self { every: [5.0, 10.0], range: f32::INFINITY }
    }
}

impl Calling {
    /// The limits of an interval: a hundredth of a second, and a day.
    pub(crate) const SECONDS: RangeInclusive<f64> = 0.01..=86_400.0;

    /// A number that is not usable takes its default.
    pub(crate) fn clamped(self) -> Self {
        let default = Self::default();
        let limit = *Self::SECONDS.start() as f32..=*Self::SECONDS.end() as f32;
        let every = match self.every.map(|seconds| limits::clamped(seconds, limit.clone())) {
            [Some(one), Some(other)] => [one.min(other), one.max(other)],
            _ => default.every,
        };
        let range = if self.range.is_nan() { default.range } else { self.range.max(0.0) };
        Self { every, range }
    }
}

/// A kind of creature: its sound, and how it calls. A [`Sound`] converts into one that calls as
/// its [`SoundSet`](crate::SoundSet) or its bank says.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct EmitterKind {
    pub(crate) sound: Sound,
    play: Play,
    gain: f32,
    every: Option<[f32; 2]>,
    range: Option<f32>,
}

impl EmitterKind {
    /// One that calls as `sound` says, until it is told otherwise.
    pub const fn new(sound: Sound) -> Self {
        Self { sound, play: Play::flat(), gain: 1.0, every: None, range: None }
    }

    /// The seconds between calls: see [`Calling::every`].
    pub const fn every(self, least: f32, most: f32) -> Self {
        Self { every: Some([least, most]), ..self }
    }

    /// How near the listener must be, in the game's units.
    pub const fn range(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }

    /// The linear gain of each call, from 0 to 1,000. 1 by default.
    pub fn gain(self, gain: f32) -> Self {
        Self { gain: limits::gain(gain).unwrap_or(self.gain), ..self }
    }

    /// How each call is played: its bus, priority, attenuation and so on. The emitter gives the
    /// position and velocity, and a call never loops. No call comes before [`Play::start_at`].
    pub const fn played_as(self, play: Play) -> Self {
        Self { play, ..self }
    }

    /// All that is the same in each call.
    pub(super) fn template(&self) -> Play {
        self.play.gain(self.play.gain * self.gain).looping(false)
    }

    /// The sound's `calling`, with this kind's changes.
    pub(super) fn calling(&self, calling: Calling) -> Calling {
        let every = self.every.unwrap_or(calling.every);
        Calling { every, range: self.range.unwrap_or(calling.range) }.clamped()
    }
}

impl From<Sound> for EmitterKind {
    fn from(sound: Sound) -> Self {
        Self::new(sound)
    }
}
