//! Turns game sound down under speech.

use std::time::Duration;

use crate::clock::Clock;
use crate::{Easing, Glide, Tween, retime};

/// The share of its gain that game sound keeps while it is ducked.
const DUCKED: f32 = 0.22;

/// Quick enough to clear the first syllable.
const FALL: Tween = Tween { duration: Duration::from_millis(100), easing: Easing::InOut };

/// Slow enough that the return does not sound like an event in the game.
const RISE: Tween = Tween { duration: Duration::from_millis(400), easing: Easing::InOut };

/// Longer than the pause between two sentences, in which game sound would otherwise swell.
const HOLD_SECONDS: f32 = 0.6;

/// A peak under this (-50 dB) is the hiss of an open line, and not speech.
const QUIETEST_SPEECH: f32 = 0.003;

/// When game sound falls to 22% of its gain, so that a spoken reply is clear.
///
/// It falls in 0.1 s and comes back in 0.4 s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ducking {
    /// Never.
    #[default]
    Off,
    /// Until the game says otherwise: for a reply that it times itself, or plays by other means.
    On,
    /// While the speech bus is heard, and through its pauses of up to 0.6 s.
    FollowSpeech,
}

pub struct Ducker {
    pub ducking: Ducking,
    pub gain: Glide,
    /// Whether speech has been heard since the block began.
    has_heard: bool,
    /// The frame until which speech counts as going on.
    speech_end: u64,
}

impl Ducker {
    pub fn new() -> Self {
        Self { ducking: Ducking::Off, gain: Glide::steady(1.0), has_heard: false, speech_end: 0 }
    }

    /// Takes in a peak of the speech bus, after its fader.
    pub fn hear(&mut self, peak: f32) {
        self.has_heard |= peak > QUIETEST_SPEECH;
    }

    pub fn begin_block(&mut self, clock: &Clock) {
        if std::mem::take(&mut self.has_heard) {
            self.speech_end = clock.now + (HOLD_SECONDS * clock.rate as f32) as u64;
        }
        let is_ducked = match self.ducking {
            Ducking::Off => false,
            Ducking::On => true,
            Ducking::FollowSpeech => clock.now < self.speech_end,
        };
        let (target, tween) = if is_ducked { (DUCKED, FALL) } else { (1.0, RISE) };
        if target != self.gain.target() {
            self.gain.move_to(target, clock.now, tween, clock.rate);
        }
    }

    pub fn retime(&mut self, now: u64, ratio: f64) {
        self.gain.retime(now, ratio);
        self.speech_end = retime(self.speech_end, now, ratio);
    }
}
