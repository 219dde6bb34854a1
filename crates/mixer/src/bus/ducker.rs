//! Turns one bus down while another is heard.

use std::time::Duration;

use super::Bus;
use crate::clock::Clock;
use crate::{Easing, Glide, Tween, retime};

/// How one bus makes way for another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Duck {
    /// The linear gain that it keeps while it is ducked, from 0 to 1. 0.22 (-13 dB) by default.
    pub gain: f32,
    /// The peak over which the other bus counts as heard. The default of 0.003 (-50 dB) is over the
    /// hiss of an open line.
    pub threshold: f32,
    /// How long it takes to fall. The default of 0.1 s clears the first syllable.
    pub attack: Duration,
    /// How long it stays down once the other is silent. The default of 0.6 s outlasts the pause
    /// between two sentences.
    pub hold: Duration,
    /// How long it takes to come back. At the default of 0.4 s, that does not sound like an event.
    pub release: Duration,
}

impl Default for Duck {
    fn default() -> Self {
        let [attack, hold, release] = [100, 600, 400].map(Duration::from_millis);
        Self { gain: 0.22, threshold: 0.003, attack, hold, release }
    }
}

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
    /// The bus that it listens to.
    pub key: Bus,
    pub duck: Duck,
    /// Whether it is ducked whatever is heard, or is not.
    pub overruled: Option<bool>,
    pub gain: Glide,
    /// The frame until which the key counts as heard.
    heard_until: u64,
}

impl Ducker {
    pub fn new(key: Bus, duck: Duck, overruled: Option<bool>) -> Self {
        Self { key, duck, overruled, gain: Glide::steady(1.0), heard_until: 0 }
    }

    /// `peak` is that of the key in the last block, after its fader.
    #[inline]
    pub fn begin_block(&mut self, peak: f32, clock: &Clock) {
        let Duck { gain, threshold, attack, hold, release } = self.duck;
        if peak > threshold {
            let frames = (hold.as_secs_f32() * clock.rate as f32) as u64;
            self.heard_until = clock.now.saturating_add(frames.max(1));
        }
        let is_ducked = self.overruled.unwrap_or(clock.now < self.heard_until);
        let (target, duration) = if is_ducked { (gain, attack) } else { (1.0, release) };
        if target != self.gain.target() {
            clock.fade(
                &mut self.gain,
                target,
                clock.now,
                Tween { duration, easing: Easing::InOut },
            );
        }
    }

    /// Whether it is off, and has let the gain back up.
    pub fn is_spent(&self, now: u64) -> bool {
        self.overruled == Some(false) && self.gain.target() == 1.0 && self.gain.is_done(now)
    }

    pub fn retime(&mut self, now: u64, ratio: f64) {
        self.gain.retime(now, ratio);
        self.heard_until = retime(self.heard_until, now, ratio);
    }
}
