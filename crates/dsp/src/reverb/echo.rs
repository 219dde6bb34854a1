//! The echo that repeats through the late reverb.

use fearless_simd::Simd;

use super::chunk::{CHUNK, Chunk, Pace, SILENCE, SampleGlide, add, is_silent};
use super::decay::{Decay, gain_after};
use super::delay::{Delay, Taps};
use super::dimensions::Dimensions;
use super::reflections::EarlyReflections;
use super::tone::Tone;
use super::{LINES, ReverbParams};

/// The length of each repeat, as a share of [`Dimensions::size`]: short enough to stay distinct.
const SPREAD: f32 = 0.4;

/// The gain and the filter that a room's echo needs.
pub struct EchoLoop {
    feed: f32,
    pub absorption: Tone,
}

impl EchoLoop {
    pub fn new(params: &ReverbParams, dimensions: &Dimensions, rate: f32) -> Self {
        let period = params.echo_time;
        let Tone([low, high]) = Decay::new(params, period, rate).tone(period);
        let lost_in = |seconds: f32| 1.0 - gain_after(60.0 * seconds / params.decay_time).powi(2);
        Self {
            // At full depth, a repeat holds as much energy as the FDN gives until the next one.
            feed: (params.echo_depth * lost_in(period) / lost_in(dimensions.size / rate)).sqrt(),
            // The echo dies with the room, or sooner as diffusion washes it out.
            absorption: Tone([low, high.amplified(1.0 - 0.25 * params.diffusion)]),
        }
    }

    /// The gain in power from the input to each output, summed over all repeats.
    pub fn power_at(&self, warped: f32) -> f32 {
        let kept = self.absorption.power_at(warped);
        self.feed.powi(2) * kept / (1.0 - kept)
    }
}

/// One loop beside the FDN. Its owner filters what [`Echo::recall`] gives, and passes the
/// result back to [`Echo::process`].
pub struct Echo {
    feed: SampleGlide,
    line: Delay,
    period: Taps<1>,
    cluster: EarlyReflections,
    /// Frames until the delays hold only zeros, after which the echo costs next to nothing.
    frames_left: usize,
    longest_path: usize,
}

impl Echo {
    pub fn new(largest: &Dimensions) -> Self {
        Self {
            feed: SampleGlide::new(),
            line: Delay::new(largest.echo_period),
            period: Taps::new(),
            cluster: EarlyReflections::new(largest.late_start, SPREAD * largest.size),
            frames_left: 0,
            longest_path: largest.longest_path(),
        }
    }

    pub fn aim(&mut self, dimensions: &Dimensions, echo: &EchoLoop, diffusion: f32, pace: Pace) {
        self.feed.aim(echo.feed, pace);
        let pace = if self.frames_left == 0 { Pace::AT_ONCE } else { pace };
        // The line is read before it is written, which adds a chunk.
        self.period.aim([dimensions.echo_period - CHUNK as f32], pace);
        self.cluster.aim(dimensions.late_start, SPREAD * dimensions.size, diffusion, pace);
    }

    /// The sound of one period ago.
    #[inline(always)]
    pub fn recall(&mut self) -> Chunk {
        self.period.advance();
        self.period.read(0, &self.line)
    }

    /// Takes new sound and the filtered `repeat`, and adds the repeat to `output`.
    #[inline(always)]
    pub fn process<S: Simd>(
        &mut self,
        simd: S,
        input: &Chunk,
        repeat: &Chunk,
        output: &mut [Chunk; LINES],
    ) {
        let mut next = [*input];
        self.feed.amplify(&mut next);
        add(&mut next[0], repeat);
        if !is_silent(&next) {
            self.frames_left = self.longest_path;
        }
        if self.frames_left == 0 {
            return;
        }
        self.frames_left = self.frames_left.saturating_sub(CHUNK);
        self.line.write(&next[0]);
        let mut spread = [SILENCE; LINES];
        self.cluster.process(simd, repeat, &mut spread);
        for (output, spread) in output.iter_mut().zip(&spread) {
            add(output, spread);
        }
    }
}
