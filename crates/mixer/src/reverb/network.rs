//! The late reverberation: a feedback delay network of sixteen lines, behind a diffuser.
//!
//! The diffuser spreads an impulse into 256 echoes that last about as long as a line. The network
//! is therefore full from its first pass, and its level falls smoothly from the start.

use fearless_simd::Simd;

use super::LINES;
use super::chunk::{CHUNK, Chunk, Pace, Rotation, SILENCE, add};
use super::decay::Decay;
use super::delay::{Delay, Taps};
use super::layout::Layout;
use super::shelves::{LANES, ShelfBank, Tone};

const ORDER: usize = 16;

// All delays are shares of the layout's size. They are unevenly spaced, so that few paths coincide.

/// When each of the diffuser's signals starts.
const ENTRIES: [f32; ORDER] = [
    0.0, 0.4177, 0.2069, 0.6311, 0.1093, 0.5233, 0.3187, 0.7349, 0.0467, 0.4721, 0.2657, 0.6791,
    0.1511, 0.5851, 0.3613, 0.7817,
];

/// Bass reaches all the entries in phase. With these signs, a full mix still shares it equally.
const ENTRY_SIGNS: u16 = 0b0111_1000_1000_1000;

/// The delays between the diffuser's mix and the network's.
const SCATTER: [f32; ORDER] = [
    0.0, 0.1493, 0.0719, 0.2243, 0.1871, 0.0331, 0.2617, 0.1117, 0.0907, 0.2441, 0.0149, 0.1697,
    0.2819, 0.1283, 0.2053, 0.0541,
];

const LENGTHS: [f32; ORDER] = [
    0.9413, 0.5981, 1.3163, 0.7723, 1.4869, 1.0099, 0.6367, 1.1549, 0.7193, 1.2301, 0.8863, 1.4057,
    1.0847, 0.6791, 1.5727, 0.8291,
];

/// The mixed signals that are heard: those that come mostly from lines of middling length.
const OUTPUTS: [usize; LINES] = [0, 5, 10, 12];

/// Each mixed signal feeds the line so many places on. The step is odd, so even with little mixing
/// a sound visits all the lines before it repeats, and does not flutter.
const STEP: usize = 7;

pub struct Network {
    history: Delay,
    entries: Taps<ORDER>,
    diffusion: Rotation,
    scatter_lines: [Delay; ORDER],
    scatter: Taps<ORDER>,
    lines: [Delay; ORDER],
    lengths: Taps<ORDER>,
    absorption: [ShelfBank; ORDER / LANES],
    feedback: Rotation,
    fresh: [Chunk; ORDER],
    circulating: [Chunk; ORDER],
}

impl Network {
    /// The gain that gives each output half of the power of one pass.
    pub const OUTPUT_GAIN: f32 = std::f32::consts::FRAC_1_SQRT_2;

    pub fn new(largest: &Layout) -> Self {
        let line = |share: f32| Delay::new(share * largest.size);
        Self {
            history: Delay::new(largest.late_start + largest.size),
            entries: Taps::new(),
            diffusion: Rotation::new(),
            scatter_lines: SCATTER.map(line),
            scatter: Taps::new(),
            lines: LENGTHS.map(line),
            lengths: Taps::new(),
            absorption: [ShelfBank::new(), ShelfBank::new()],
            feedback: Rotation::new(),
            fresh: [SILENCE; ORDER],
            circulating: [SILENCE; ORDER],
        }
    }

    /// The filter for each line.
    pub fn absorption(decay: &Decay, size_in_seconds: f32) -> [Tone; ORDER] {
        LENGTHS.map(|share| decay.tone(share * size_in_seconds))
    }

    pub fn aim(&mut self, layout: &Layout, absorption: &[Tone; ORDER], diffusion: f32, pace: Pace) {
        let frames =
            |shares: [f32; ORDER], offset| shares.map(|share| share * layout.size + offset);
        self.entries.aim(frames(ENTRIES, layout.late_start), pace);
        self.scatter.aim(frames(SCATTER, 0.0), pace);
        // A line is read before it is written, which adds a chunk.
        self.lengths.aim(frames(LENGTHS, -(CHUNK as f32)), pace);
        for (bank, tones) in self.absorption.iter_mut().zip(absorption.as_chunks().0) {
            bank.aim(tones, pace);
        }
        self.diffusion.aim(diffusion, pace);
        self.feedback.aim(0.3 + 0.7 * diffusion, pace);
    }

    #[inline(always)]
    pub fn process<S: Simd>(&mut self, simd: S, input: &Chunk, output: &mut [Chunk; LINES]) {
        self.diffuse(simd, input);
        self.lengths.advance();
        self.feedback.advance();

        for (line, signal) in self.circulating.iter_mut().enumerate() {
            self.lengths.read(line, &self.lines[line], signal);
        }
        let groups = self.circulating.as_chunks_mut().0;
        for (bank, signals) in self.absorption.iter_mut().zip(groups) {
            bank.process(simd, signals);
        }
        for (signal, fresh) in self.circulating.iter_mut().zip(&self.fresh) {
            add(signal, fresh);
        }
        self.feedback.mix(simd, &mut self.circulating);
        for (index, signal) in self.circulating.iter().enumerate() {
            self.lines[(index + STEP) % ORDER].write(signal);
        }
        for (output, index) in output.iter_mut().zip(OUTPUTS) {
            *output = self.circulating[index];
        }
    }

    #[inline(always)]
    fn diffuse<S: Simd>(&mut self, simd: S, input: &Chunk) {
        self.entries.advance();
        self.scatter.advance();
        self.diffusion.advance();

        self.history.write(input);
        for (tap, signal) in self.fresh.iter_mut().enumerate() {
            self.entries.read(tap, &self.history, signal);
            if ENTRY_SIGNS >> tap & 1 == 1 {
                signal.iter_mut().for_each(|sample| *sample = -*sample);
            }
        }
        self.diffusion.mix(simd, &mut self.fresh);
        for (tap, signal) in self.fresh.iter_mut().enumerate() {
            self.scatter_lines[tap].write(signal);
            self.scatter.read(tap, &self.scatter_lines[tap], signal);
        }
    }
}
