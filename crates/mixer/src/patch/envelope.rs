//! When a layer sounds, and how it swells and dies away.

use fearless_simd::{f32x8, prelude::*};

use roomtone_dsp::math::{ease, unit};

/// How a layer's level rises and falls. Times are in seconds.
///
/// ```text
///            ______
///           /      \
///          /        `._____________
///  _______/                        `.______
///   delay  attack hold decay sustain  release
/// ```
///
/// A fall is quick at first, as a struck thing's is: it is 24 dB down half way, and ends in
/// silence. A layer with a `sustain` stays there for as long as its voice loops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Envelope {
    /// The silence before the layer begins.
    pub delay: f32,
    /// The rise to full level.
    pub attack: f32,
    /// The stay at full level.
    pub hold: f32,
    /// The fall to `sustain`.
    pub decay: f32,
    /// The share of full level that is sustained, from 0 to 1.
    pub sustain: f32,
    /// The fall from `sustain` to silence.
    pub release: f32,
}

impl Default for Envelope {
    /// Held, with an attack of 5 ms and a release of 100 ms.
    fn default() -> Self {
        Self::held(0.005, 0.1)
    }
}

/// The shortest rise or fall, in seconds. Points are about this far apart, so one that was shorter
/// would be no sharper, and a layer could come and go between two of them.
const SHORTEST: f32 = 0.001;

impl Envelope {
    /// Rises, and dies away by itself.
    pub const fn struck(attack: f32, decay: f32) -> Self {
        Self { decay, sustain: 0.0, ..Self::held(attack, 0.1) }
    }

    /// Rises, and stays at full level until it is released.
    #[doc(alias = "sustained")]
    pub const fn held(attack: f32, release: f32) -> Self {
        Self { delay: 0.0, attack, hold: 0.0, decay: 0.0, sustain: 1.0, release }
    }

    /// The same, after `delay` seconds of silence.
    #[must_use]
    pub const fn delay(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    /// The same, with `hold` seconds at full level before it decays.
    #[must_use]
    pub const fn hold(self, hold: f32) -> Self {
        Self { hold, ..self }
    }

    /// Whether it has a `sustain`.
    pub fn is_sustained(&self) -> bool {
        self.sustain > 0.0
    }

    /// The seconds from the end of the delay to the end of the decay.
    pub fn span(&self) -> f32 {
        self.attack + self.hold + self.decay
    }

    /// The same, with no rise or fall that is too short to play.
    pub(super) fn playable(self) -> Self {
        let [attack, decay, release] =
            [self.attack, self.decay, self.release].map(|time| time.max(SHORTEST));
        Self { attack, decay, release, ..self }
    }

    /// The level, `age` seconds after the delay and `released` seconds into the release.
    #[inline(always)]
    pub(super) fn at<S: Simd>(&self, age: f32x8<S>, released: f32x8<S>) -> f32x8<S> {
        let decayed = fall((age - (self.attack + self.hold)) * self.decay.recip());
        ease(age * self.attack.recip())
            * decayed.mul_add(1.0 - self.sustain, self.sustain)
            * fall(released * self.release.recip())
    }
}

/// From 1 to 0 as `progress` goes from 0 to 1: near to an exponential, but with an end.
#[inline(always)]
pub fn fall<S: Simd>(progress: f32x8<S>) -> f32x8<S> {
    let left = unit(-progress + 1.0);
    (left * left) * (left * left)
}

/// Plays a layer several times over, sweeps and all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeat {
    /// The seconds from one start to the next. Above 0.
    pub every: f32,
    /// How many times the layer plays in all. At least 1.
    pub times: u32,
}

impl Repeat {
    /// The seconds from the first start to the last.
    pub fn last_start(&self) -> f32 {
        self.every * (self.times - 1) as f32
    }

    /// The seconds since the latest start, `age` seconds after the first.
    #[inline(always)]
    pub(super) fn fold<S: Simd>(&self, age: f32x8<S>) -> f32x8<S> {
        let past = (age * self.every.recip()).floor().max(0.0).min((self.times - 1) as f32);
        past.mul_add(-self.every, age)
    }
}
