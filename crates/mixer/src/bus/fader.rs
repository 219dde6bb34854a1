//! A bus's gain, trim and meter.

use fearless_simd::Simd;
use roomtone_dsp::Gain;

use crate::channels::{Planes, bits};
use crate::clock::Clock;
use crate::{Glide, Meter, Tween};

pub struct Fader {
    level: Glide,
    /// Mutes and the player's level. Apart from `level`, so that they do not cut short a long fade.
    trim: Glide,
    /// The two together with any ducking, over this block.
    pub gain: Gain,
    /// Whether nothing is passing through. A change then needs no fade, and with one, a bus that is
    /// turned down just before its first sound would let the start of it through.
    pub is_idle: bool,
    pub meter: Meter,
    /// The highest sample since the block began.
    pub peak: f32,
    /// The gain that ducking leaves it at the end of this block.
    pub ducking: f32,
}

impl Fader {
    pub fn new() -> Self {
        let unity = Glide::steady(1.0);
        Self {
            level: unity,
            trim: unity,
            gain: Gain::steady(1.0),
            is_idle: true,
            meter: Meter::default(),
            peak: 0.0,
            ducking: 1.0,
        }
    }

    pub fn set_gain(&mut self, gain: f32, tween: Tween, clock: &Clock) {
        if self.is_idle {
            self.level.move_to(gain, clock.now, tween, clock.rate);
        } else {
            clock.fade(&mut self.level, gain, clock.now, tween);
        }
    }

    pub fn set_trim(&mut self, trim: f32, clock: &Clock) {
        if self.is_idle {
            self.trim = Glide::steady(trim);
        } else {
            clock.fade(&mut self.trim, trim, clock.now, Tween::INSTANT);
        }
    }

    /// `ducking` is a further gain, at the start of the block and at its end.
    #[inline]
    pub fn begin_block(&mut self, clock: &Clock, ducking: [f32; 2]) {
        let at = |frame| self.level.at(frame) * self.trim.at(frame);
        if self.is_idle {
            self.gain = Gain::steady(at(clock.now) * ducking[0]);
        }
        self.gain.aim(at(clock.block_end()) * ducking[1], clock.block());
        self.ducking = ducking[1];
    }

    /// Whether its gain is steady, and will be until it is next set.
    pub fn is_at_rest(&self, now: u64) -> bool {
        self.level.is_done(now)
            && self.trim.is_done(now)
            && self.gain.at(0) == self.gain.at(usize::MAX)
    }

    /// Applies the gain to `planes`, and meters those that have a bit in `metered`.
    #[inline(always)]
    pub fn pass<S: Simd>(
        &mut self,
        simd: S,
        planes: &mut Planes,
        metered: u32,
        frames: usize,
        rate: u32,
    ) {
        if !self.gain.is_unity() {
            bits(planes.written())
                .for_each(|channel| self.gain.apply(planes.open(channel, frames)));
        }
        self.gain.elapse(frames);
        self.is_idle = planes.written() == 0;
        let loudness = planes.loudness(simd, metered, frames);
        self.peak = self.peak.max(loudness.peak);
        self.meter.add(loudness, frames, rate);
    }

    pub fn retime(&mut self, now: u64, ratio: f64) {
        self.level.retime(now, ratio);
        self.trim.retime(now, ratio);
    }
}
