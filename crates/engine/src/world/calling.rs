//! How a kind of creature calls.

use std::ops::RangeInclusive;

use crate::limits;

/// How often an [emitter](crate::Engine::add_emitter) calls, and from how far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calling {
    /// The least and the most seconds from the start of one call to the start of the next, within
    /// [`Self::SECONDS`]. 5 and 10 by default.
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
    pub const SECONDS: RangeInclusive<f64> = 0.01..=86_400.0;

    /// A number that is not usable takes its default.
    pub(crate) fn held(self) -> Self {
        let default = Self::default();
        let limit = *Self::SECONDS.start() as f32..=*Self::SECONDS.end() as f32;
        let every = match self.every.map(|seconds| limits::held(seconds, limit.clone())) {
            [Some(one), Some(other)] => [one.min(other), one.max(other)],
            _ => default.every,
        };
        let range = if self.range.is_nan() { default.range } else { self.range.max(0.0) };
        Self { every, range }
    }
}
