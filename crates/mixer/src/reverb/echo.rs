//! The echo that repeats through the late reverberation.

use fearless_simd::Simd;

use super::chunk::{CHUNK, Chunk, Pace, SILENCE, add, is_silent};
use super::decay::Decay;
use super::delay::{Delay, Taps};
use super::layout::Layout;
use super::reflections::Reflections;
use super::shelves::Tone;
use super::{LINES, ReverbParams};

/// The length of each repeat, as a share of the layout's size: short enough to stay distinct.
const SPREAD: f32 = 0.4;

/// One loop beside the network. Its owner filters what [`Echo::recall`] gives, and passes the
/// result back, with any new sound, to [`Echo::process`].
pub struct Echo {
    line: Delay,
    period: Taps<1>,
    cluster: Reflections,
    /// Frames until the delays hold only zeros, after which the echo costs nothing.
    frames_left: usize,
    longest_path: usize,
}

impl Echo {
    pub fn new(largest: &Layout) -> Self {
        Self {
            line: Delay::new(largest.echo_period),
            period: Taps::new(),
            cluster: Reflections::new(largest.late_start, SPREAD * largest.size),
            frames_left: 0,
            longest_path: largest.longest_path(),
        }
    }

    /// The echo's share of the late power.
    pub fn share(params: &ReverbParams) -> f32 {
        0.5 * params.echo_depth
    }

    /// The loop's filter. The echo dies with the room, or sooner as diffusion washes it out.
    pub fn absorption(params: &ReverbParams, rate: f32) -> Tone {
        let Tone([low, high]) = Decay::new(params, params.echo_time, rate).tone(params.echo_time);
        Tone([low, high.amplified(1.0 - 0.25 * params.diffusion)])
    }

    pub fn aim(&mut self, layout: &Layout, diffusion: f32, pace: Pace) {
        let pace = if self.frames_left == 0 {
            Pace::AT_ONCE
        } else {
            pace
        };
        self.period.aim([layout.echo_period - CHUNK as f32], pace);
        self.cluster
            .aim(layout.late_start, SPREAD * layout.size, diffusion, pace);
    }

    /// The sound of one period ago.
    #[inline(always)]
    pub fn recall(&mut self, output: &mut Chunk) {
        self.period.advance();
        self.period.read(0, &self.line, output);
    }

    /// Adds to `output`.
    #[inline(always)]
    pub fn process<S: Simd>(&mut self, simd: S, input: &Chunk, output: &mut [Chunk; LINES]) {
        if !is_silent(&[*input]) {
            self.frames_left = self.longest_path;
        }
        if self.frames_left == 0 {
            return;
        }
        self.frames_left = self.frames_left.saturating_sub(CHUNK);
        self.line.write(input);
        let mut repeats = [SILENCE; LINES];
        self.cluster.process(simd, input, &mut repeats);
        for (output, repeat) in output.iter_mut().zip(&repeats) {
            add(output, repeat);
        }
    }
}
