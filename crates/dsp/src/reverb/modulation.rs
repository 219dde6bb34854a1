//! The pitch modulation of the late reverb: a vibrato.
//!
//! It follows the FDN instead of modulating its delay lines, so it cannot dull or shorten the decay.

use std::f32::consts::TAU;

use fearless_simd::{f32x8, prelude::*};

use super::chunk::{CHUNK, Chunk, Pace};
use super::delay::Delay;
use super::{LINES, ReverbParams};

/// The greatest change of pitch at full depth: half a semitone each way.
const DEVIATION: f32 = 0.03;

/// Seconds. Slower cycles swing the delay no further than one of this length, so bend less.
const WIDEST_CYCLE: f32 = 1.0;

#[derive(Clone, Copy, Default)]
struct Cycle {
    /// Frames from the least delay to the greatest.
    swing: f32,
    /// Cycles a chunk.
    speed: f32,
}

/// A delay that swings out and back. New settings wait for the end of a cycle, where the delay is
/// at rest, so that changing them adds no bend of its own.
pub struct Modulation {
    lines: [Delay; LINES],
    cycle: Cycle,
    next_cycle: Cycle,
    phase: f32,
    /// Frames, at the end of the last chunk.
    delay: f32,
}

impl Modulation {
    pub fn new(rate: f32) -> Self {
        Self {
            lines: std::array::from_fn(|_| Delay::new(swing(WIDEST_CYCLE, rate) + CHUNK as f32)),
            cycle: Cycle::default(),
            next_cycle: Cycle::default(),
            phase: 0.0,
            delay: 0.0,
        }
    }

    pub fn aim(&mut self, params: &ReverbParams, rate: f32, pace: Pace) {
        self.next_cycle = Cycle {
            swing: params.modulation_depth * swing(params.modulation_time, rate),
            speed: CHUNK as f32 / (params.modulation_time * rate),
        };
        if pace == Pace::AT_ONCE || self.cycle.swing == 0.0 {
            (self.cycle, self.phase) = (self.next_cycle, 0.0);
        }
        if pace == Pace::AT_ONCE {
            self.delay = 0.0;
        }
    }

    /// Delays by one frame more than the swing, as the interpolation looks one frame ahead.
    #[inline(always)]
    pub fn process<S: Simd>(&mut self, simd: S, signals: &mut [Chunk; LINES]) {
        for (line, signal) in self.lines.iter_mut().zip(&*signals) {
            line.write(signal);
        }
        if self.cycle.swing == 0.0 && self.delay == 0.0 {
            for (line, signal) in self.lines.iter().zip(signals) {
                signal.copy_from_slice(line.read(1));
            }
            return;
        }
        let from = self.delay;
        self.advance();
        let slope = (self.delay - from) / CHUNK as f32;
        // Within one chunk the delay moves by less than a frame, so five samples cover every cubic.
        let whole = from.min(self.delay) as usize;
        for start in (0..CHUNK).step_by(8) {
            let frames =
                f32x8::load_array(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]) + start as f32;
            let beyond_whole = frames.mul_add(slope, from - whole as f32);
            let mut sums = [f32x8::splat(simd, 0.0); LINES];
            for tap in 0..5 {
                let weight = catmull_rom(beyond_whole + (1.0 - tap as f32));
                for (sum, line) in sums.iter_mut().zip(&self.lines) {
                    let samples = f32x8::from_slice(simd, &line.read(whole + tap)[start..][..8]);
                    *sum = samples.mul_add(weight, *sum);
                }
            }
            for (sum, signal) in sums.iter().zip(&mut *signals) {
                sum.store_slice(&mut signal[start..][..8]);
            }
        }
    }

    #[inline]
    fn advance(&mut self) {
        self.phase += self.cycle.speed;
        if self.phase >= 1.0 {
            let chunks_over = (self.phase - 1.0) / self.cycle.speed;
            self.cycle = self.next_cycle;
            self.phase = chunks_over * self.cycle.speed;
        }
        self.delay = self.cycle.swing * 0.5 * (1.0 - (TAU * self.phase).cos());
    }
}

/// Frames of swing at full depth.
fn swing(cycle_seconds: f32, rate: f32) -> f32 {
    2.0 * DEVIATION * cycle_seconds.min(WIDEST_CYCLE) * rate / TAU
}

/// The weight of a sample that lies `offset` frames from the point wanted.
#[inline(always)]
fn catmull_rom<S: Simd>(offset: f32x8<S>) -> f32x8<S> {
    let distance = offset.abs().min(2.0);
    let near = (distance.mul_add(1.5, -2.5) * distance).mul_add(distance, 1.0);
    let far = (distance - 2.0) * (distance - 2.0) * distance.mul_add(-0.5, 0.5);
    distance.simd_lt(1.0).select(near, far)
}
