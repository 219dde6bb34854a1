//! A look-ahead limiter that keeps the output within full scale.
//!
//! The gain that each frame needs is held for at least the look-ahead, and then averaged over it.
//! Every frame of that average is at or under the need, so the gain is down in time, with no step.

use crate::{BLOCK, Plane};

/// Long enough that the attack does not click, and short enough to add little latency.
const LOOK_AHEAD_SECONDS: f32 = 0.001_333;
/// Half a cycle at 25 Hz. With less, the gain would follow the waveform of bass and distort it.
const HOLD_SECONDS: f32 = 0.02;
/// The time constant of recovery.
const RELEASE_SECONDS: f32 = 0.08;

const MAX_LOOK_AHEAD: usize = 256;

/// Gains are averaged as integers, so that the running sum never drifts off unity.
const UNITY: u32 = 1 << 23;

/// A look-ahead peak limiter for up to `CHANNELS` channels, which share one gain.
pub struct Limiter<const CHANNELS: usize> {
    /// In frames.
    look_ahead: usize,
    hold: u32,
    release: f32,
    /// Each channel's delayed frames, then room for a block.
    delayed: [[f32; MAX_LOOK_AHEAD + BLOCK]; CHANNELS],
    /// The gain reduction: how far the held gain is under 1.
    cut: f32,
    hold_left: u32,
    /// A ring of the last `look_ahead` held gains, and their sum.
    recent: [u32; MAX_LOOK_AHEAD],
    oldest: usize,
    sum: u32,
}

impl<const CHANNELS: usize> Limiter<CHANNELS> {
    /// For `rate` frames a second.
    pub fn new(rate: u32) -> Self {
        let look_ahead = Self::delay(rate) as usize;
        Self {
            look_ahead,
            hold: (HOLD_SECONDS * rate as f32) as u32,
            release: 1.0 / (RELEASE_SECONDS * rate as f32),
            delayed: [[0.0; _]; _],
            cut: 0.0,
            hold_left: 0,
            recent: [UNITY; _],
            oldest: 0,
            sum: UNITY * look_ahead as u32,
        }
    }

    /// The frames by which the limiter delays its input.
    pub fn delay(rate: u32) -> u32 {
        ((LOOK_AHEAD_SECONDS * rate as f32).round() as u32).clamp(1, MAX_LOOK_AHEAD as u32)
    }

    /// Whether it is cutting nothing.
    #[inline(always)]
    pub fn is_open(&self) -> bool {
        self.sum == UNITY * self.look_ahead as u32
    }

    /// Limits `frames` frames in place. `peak` is the largest magnitude in them. Says whether it cut any.
    #[inline(always)]
    pub fn process(&mut self, channels: &mut [Plane], frames: usize, peak: f32) -> bool {
        if peak <= 1.0 && self.is_open() {
            self.delay_all(channels, frames);
            return false;
        }
        let mut gains = [0.0_f32; BLOCK];
        for channel in &*channels {
            for (peak, sample) in gains.iter_mut().zip(&channel[..frames]) {
                *peak = peak.max(sample.abs());
            }
        }
        for gain in &mut gains[..frames] {
            *gain = self.next_gain(*gain);
        }
        self.delay_all(channels, frames);
        for channel in channels {
            for (sample, gain) in channel[..frames].iter_mut().zip(gains) {
                // The clamp takes off rounding error only.
                *sample = (*sample * gain).clamp(-1.0, 1.0);
            }
        }
        true
    }

    #[inline(always)]
    fn delay_all(&mut self, channels: &mut [Plane], frames: usize) {
        for (channel, delayed) in channels.iter_mut().zip(&mut self.delayed) {
            let channel = &mut channel[..frames];
            delayed[self.look_ahead..][..frames].copy_from_slice(channel);
            channel.copy_from_slice(&delayed[..frames]);
            delayed.copy_within(frames..frames + self.look_ahead, 0);
        }
    }

    /// Takes in a frame's peak, and returns the gain for the frame that is leaving the delay.
    #[inline(always)]
    fn next_gain(&mut self, peak: f32) -> f32 {
        let needed = 1.0 - 1.0 / peak.max(1.0);
        if needed >= self.cut {
            (self.cut, self.hold_left) = (needed, self.hold);
        } else if needed >= self.cut * (1.0 - self.release * self.look_ahead as f32) {
            // The release would overtake this frame's need before it left the delay.
            self.hold_left = self.hold_left.max(self.look_ahead as u32);
        } else if self.hold_left > 0 {
            self.hold_left -= 1;
        } else {
            self.cut = if self.cut > 1e-4 { self.cut * (1.0 - self.release) } else { needed };
        }
        let gain = self.sum as f32 / (UNITY * self.look_ahead as u32) as f32;
        let held = ((1.0 - self.cut) * UNITY as f32) as u32;
        self.sum = self.sum - std::mem::replace(&mut self.recent[self.oldest], held) + held;
        self.oldest = if self.oldest + 1 == self.look_ahead { 0 } else { self.oldest + 1 };
        gain
    }
}
