//! The late reverb: a feedback delay network (FDN) of sixteen lines, behind a diffuser. Its feedback
//! matrix is orthogonal, and is a Hadamard matrix at full diffusion.
//!
//! The diffuser spreads an impulse into 256 echoes that last about as long as a line. The FDN
//! therefore has its echo density from the first pass, and its level falls smoothly from the start.

use fearless_simd::{Simd, f32x16};

use super::chunk::{CHUNK, Chunk, Pace, Rotation, SILENCE, add};
use super::decay::Decay;
use super::delay::{Delay, Taps};
use super::dimensions::Dimensions;
use super::filter_bank::FilterBank;
use super::tone::Tone;
use super::{LINES, ReverbParams};

/// Signals in the diffuser. The lines form a square of this side.
const WIDTH: usize = 4;
const ORDER: usize = WIDTH * WIDTH;

// All delays are shares of [`Dimensions::size`]. The diffuser's three tables came from a numerical
// search for flat bass in stereo, at any diffusion, with these lengths and outputs. Arbitrary
// values leave peaks and dips of several decibels, which the loudness tests notice.

/// When each of the diffuser's signals starts, and its delay between the two mixes.
const ENTRIES: [f32; WIDTH] = [0.2189, 0.0, 0.0453, 0.1418];
const SCATTER: [f32; WIDTH] = [0.0408, 0.0114, 0.0, 0.0698];

/// Where each line takes its input from the diffuser's signals, which serve the lines in turn.
const INLETS: [f32; ORDER] = [
    0.3395, 0.4194, 0.1291, 0.0, 0.0737, 0.2049, 0.7364, 0.2805, 0.3056, 0.4699, 0.0258, 0.7871,
    0.545, 0.6503, 0.5704, 0.7087,
];

/// Unevenly spaced, so that few paths coincide.
const LENGTHS: [f32; ORDER] = [
    0.9413, 0.5981, 1.3163, 0.7723, 1.4869, 1.0099, 0.6367, 1.1549, 0.7193, 1.2301, 0.8863, 1.4057,
    1.0847, 0.6791, 1.5727, 0.8291,
];

/// The mixed signals that are heard: those that come mostly from lines of middling length.
const OUTPUTS: [usize; LINES] = [0, 5, 10, 12];

/// Each mixed signal feeds the line so many places on. The step is odd, so even with little mixing
/// a sound visits all the lines before it repeats, and does not flutter.
const STEP: usize = 7;

/// The buffers come first, where they are aligned for vectors.
#[repr(C, align(64))]
pub struct FeedbackDelayNetwork {
    signals: [Chunk; ORDER],
    fresh: [Chunk; WIDTH],
    history: Delay,
    entries: Taps<WIDTH>,
    diffusion: Rotation,
    scatter_lines: [Delay; WIDTH],
    scatter: Taps<WIDTH>,
    diffused: [Delay; WIDTH],
    inlets: Taps<ORDER>,
    lines: [Delay; ORDER],
    lengths: Taps<ORDER>,
    absorption: FilterBank<ORDER>,
    feedback: Rotation,
}

impl FeedbackDelayNetwork {
    pub fn new(largest: &Dimensions) -> Self {
        let line = |share: f32| Delay::new(share * largest.size);
        Self {
            history: Delay::new(largest.late_start + largest.size),
            entries: Taps::new(),
            diffusion: Rotation::new(),
            scatter_lines: SCATTER.map(line),
            scatter: Taps::new(),
            lines: LENGTHS.map(line),
            lengths: Taps::new(),
            absorption: FilterBank::new(),
            feedback: Rotation::new(),
            fresh: [SILENCE; WIDTH],
            signals: [SILENCE; ORDER],
            diffused: [INLETS.into_iter().fold(0.0, f32::max); WIDTH].map(line),
            inlets: Taps::new(),
        }
    }

    /// The absorption filter of each line.
    pub fn absorption(params: &ReverbParams, dimensions: &Dimensions, rate: f32) -> [Tone; ORDER] {
        let seconds = dimensions.size / rate;
        let decay = Decay::new(params, seconds, rate);
        LENGTHS.map(|share| decay.tone(share * seconds))
    }

    /// The gain in power from the input to each output, summed over all passes.
    pub fn power_at(absorption: &[Tone; ORDER], warped: f32) -> f32 {
        let lost = absorption.iter().map(|tone| 1.0 - tone.power_at(warped));
        ORDER as f32 / lost.sum::<f32>()
    }

    pub fn aim(
        &mut self,
        dimensions: &Dimensions,
        absorption: &[Tone; ORDER],
        diffusion: f32,
        pace: Pace,
    ) {
        let frames = |share: f32| share * dimensions.size;
        self.entries.aim(ENTRIES.map(|share| frames(share) + dimensions.late_start), pace);
        self.scatter.aim(SCATTER.map(frames), pace);
        self.inlets.aim(INLETS.map(frames), pace);
        // A line is read before it is written, which adds a chunk.
        self.lengths.aim(LENGTHS.map(|share| frames(share) - CHUNK as f32), pace);
        self.absorption.aim(absorption, pace);
        self.diffusion.aim(diffusion, pace);
        // Unmixed, the lines would be sixteen echoes that never thicken.
        self.feedback.aim(0.3 + 0.7 * diffusion, pace);
    }

    #[inline(always)]
    pub fn process<S: Simd>(&mut self, simd: S, input: &Chunk, output: &mut [Chunk; LINES]) {
        self.diffuse(simd, input);
        self.lengths.advance();
        self.inlets.advance();
        self.feedback.advance();

        for (line, signal) in self.signals.iter_mut().enumerate() {
            *signal = self.lengths.read(line, &self.lines[line]);
        }
        self.absorption.process::<S, f32x16<S>>(simd, &mut self.signals);
        // Sixteen signals are mixed as the rows of a square, and then as its columns.
        let square = self.signals.as_chunks_mut::<WIDTH>().0;
        for (index, row) in square.iter_mut().enumerate() {
            for (column, signal) in row.iter_mut().enumerate() {
                let inlet = index * WIDTH + column;
                add(signal, &self.inlets.read(inlet, &self.diffused[column]));
            }
            self.feedback.mix(simd, row.each_mut());
        }
        for column in 0..WIDTH {
            if let [first, second, third, fourth] = square {
                let signals = [first, second, third, fourth].map(|row| &mut row[column]);
                self.feedback.mix(simd, signals);
            }
        }
        for (index, signal) in self.signals.iter().enumerate() {
            self.lines[(index + STEP) % ORDER].write(signal);
        }
        for (output, index) in output.iter_mut().zip(OUTPUTS) {
            *output = self.signals[index];
        }
    }

    #[inline(always)]
    fn diffuse<S: Simd>(&mut self, simd: S, input: &Chunk) {
        self.entries.advance();
        self.scatter.advance();
        self.diffusion.advance();

        self.history.write(input);
        for (tap, signal) in self.fresh.iter_mut().enumerate() {
            *signal = self.entries.read(tap, &self.history);
        }
        self.diffusion.mix(simd, self.fresh.each_mut());
        for (tap, signal) in self.fresh.iter_mut().enumerate() {
            self.scatter_lines[tap].write(signal);
            *signal = self.scatter.read(tap, &self.scatter_lines[tap]);
        }
        self.diffusion.mix(simd, self.fresh.each_mut());
        for (line, signal) in self.diffused.iter_mut().zip(&self.fresh) {
            line.write(signal);
        }
    }
}
