//! Slow swings: vibrato, tremolo and a filter's wobble.

use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};

use super::Curve;
use super::chunk::{Points, WIDTH};
use super::envelope::fall;
use roomtone_dsp::math::{ease, exp2, random, sine};

/// The fastest that a swing goes, in Hz, however fast its voice plays. Straight lines between
/// points would leave images of a faster one less than 60 dB down.
pub const MAX_LFO_RATE: f32 = 40.0;

/// How a slow swing moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Smoothly up and down, from the middle.
    #[default]
    Sine,
    /// High, then low, with rounded edges: a two-tone alarm, or a gate.
    Square,
    /// Quickly up, then dying away: a knock, or a piston.
    Strike,
    /// Smoothly to a new height on each cycle, and differently for each voice: a gust, or a flame.
    Random,
}

/// A slow swing.
#[derive(Clone, Debug, PartialEq)]
pub struct Lfo {
    /// How it moves.
    pub shape: Shape,
    /// In Hz.
    pub rate: Curve,
    /// For a frequency, the semitones each way. For a level, the share that is lost at the bottom.
    pub depth: Curve,
}

/// How far a voice's swing has gone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swing {
    /// Counts on from the voice's seed.
    pub cycles: u32,
    pub fraction: f32,
}

/// A layer's own time at the points of a chunk.
#[derive(Clone, Copy)]
pub struct Age<S: Simd> {
    /// Since it last began. Below 0 during its delay.
    pub seconds: f32x8<S>,
    /// At an age below this, it has begun afresh within the chunk, and its swings do too.
    pub fresh_below: f32x8<S>,
}

impl Lfo {
    /// What it multiplies a frequency by.
    #[inline(always)]
    pub(super) fn ratio<S: Simd>(
        &self,
        swing: &mut Swing,
        points: &Points<S>,
        age: Age<S>,
    ) -> f32x8<S> {
        exp2(self.advance(swing, points, age) * self.depth.at(points, age.seconds) * (1.0 / 12.0))
    }

    /// What it multiplies a level by.
    #[inline(always)]
    pub(super) fn gain<S: Simd>(
        &self,
        swing: &mut Swing,
        points: &Points<S>,
        age: Age<S>,
    ) -> f32x8<S> {
        let dip = self.advance(swing, points, age).mul_add(0.5, -0.5);
        dip.mul_add(self.depth.at(points, age.seconds), 1.0)
    }

    /// From -1 to 1.
    #[inline(always)]
    fn advance<S: Simd>(&self, swing: &mut Swing, points: &Points<S>, age: Age<S>) -> f32x8<S> {
        let rate = (self.rate.at(points, age.seconds) * points.speed).min(MAX_LFO_RATE);
        let mean_rate = rate.reduce_sum() / WIDTH as f32;
        let mut phase = points.elapsed.mul_add(mean_rate, swing.fraction);
        if self.shape != Shape::Random {
            let afresh = age.seconds * rate / points.speed;
            phase = age.seconds.simd_lt(age.fresh_below).select(afresh, phase);
        }
        let whole = phase.floor();
        let fraction = phase - whole;
        let cycles = whole.to_int::<i32x8<S>>().bitcast::<u32x8<S>>() + swing.cycles;
        *swing = Swing { cycles: cycles[WIDTH - 1], fraction: fraction[WIDTH - 1] };

        match self.shape {
            Shape::Sine => sine(-fraction + 0.5),
            Shape::Square => ease(sine(-fraction + 0.5).mul_add(2.0, 0.5)).mul_add(2.0, -1.0),
            Shape::Strike => {
                const RISE: f32 = 0.06;
                let height = ease(fraction * RISE.recip()) * fall((fraction - RISE) / (1.0 - RISE));
                height.mul_add(2.0, -1.0)
            }
            Shape::Random => {
                let (from, to) = (random(cycles), random(cycles + 1));
                (to - from).mul_add(ease(fraction), from) * 2.0
            }
        }
    }
}
