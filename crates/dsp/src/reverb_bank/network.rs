//! A feedback delay network (FDN) of sixteen lines and a Hadamard matrix, with fixed delays.
//!
//! Each line takes the input at its own delay and is heard at its own point along its length, so
//! the first pass already has 256 echoes. The channels are interleaved: to the network they are one
//! signal at five times the rate, and all its work vectorises along time.

use fearless_simd::prelude::*;

use super::design::{LineDesign, ORDER, Recipe, filter_spacing};
use super::{CHANNELS, CHUNK};
use crate::prefetch;

/// The samples in a chunk of interleaved channels.
pub const SAMPLES: usize = CHUNK * CHANNELS;

/// How many uncorrelated outputs a network has.
pub const OUTLETS: usize = 4;

/// Samples smaller than this (-180 dB) become zero, so a tail ends before it can turn denormal.
const FLOOR: f32 = 1e-9;

/// A chunk of interleaved channels.
pub type Frames = [f32; SAMPLES];

/// A delay line of whole chunks.
struct Ring {
    /// The ring, and then a copy of its first two chunks, so that no read has to wrap.
    samples: Box<[f32]>,
    /// Where the ring starts: on a cache line, so that no write straddles two.
    start: usize,
    length: usize,
    /// Where in the ring the current chunk starts.
    head: usize,
}

impl Ring {
    /// `longest` is the greatest delay that will be read, in frames.
    fn new(longest: usize) -> Self {
        let length = (longest.div_ceil(CHUNK) + 1).max(2) * SAMPLES;
        let samples: Box<[f32]> = vec![0.0; length + 2 * SAMPLES + 16].into();
        Self { start: samples.as_ptr().align_offset(64).min(16), samples, length, head: 0 }
    }

    /// Two chunks, from `delay` frames before the current one.
    #[inline(always)]
    fn read(&self, delay: usize) -> &[f32] {
        let back = delay * CHANNELS;
        let wrap = if back > self.head { self.length } else { 0 };
        &self.samples[self.start + self.head + wrap - back..][..2 * SAMPLES]
    }

    /// Sets the current chunk.
    #[inline(always)]
    fn write(&mut self, chunk: &Frames) {
        self.samples[self.start + self.head..][..SAMPLES].copy_from_slice(chunk);
        if self.head < 2 * SAMPLES {
            self.samples[self.start + self.length + self.head..][..SAMPLES].copy_from_slice(chunk);
        }
    }

    #[inline(always)]
    fn advance(&mut self) {
        self.head = if self.head + SAMPLES == self.length { 0 } else { self.head + SAMPLES };
    }
}

pub struct Network {
    design: [LineDesign; ORDER],
    has_feedback: bool,
    /// The frames between the taps of each loop's filter.
    spacing: usize,
    history: Ring,
    lines: [Ring; ORDER],
    /// The chunks that the longest ring holds.
    memory: usize,
    /// The chunks until every ring holds nothing but zeros.
    chunks_left: usize,
}

impl Network {
    pub fn new(recipe: &Recipe, rate: u32) -> Self {
        let (design, spacing) = (recipe.lines(rate), filter_spacing(rate));
        let history = Ring::new(design.iter().map(|line| line.inlet.0).fold(0, usize::max));
        let lines = design.map(|line| Ring::new(line.outlet.0.max(line.length + spacing)));
        let longest = lines.iter().map(|ring| ring.length).fold(history.length, usize::max);
        let (has_feedback, memory) = (recipe.has_feedback, longest / SAMPLES + 1);
        Self { design, has_feedback, spacing, history, lines, memory, chunks_left: 0 }
    }

    /// While this is false and there is no input, [`Self::process`] can be skipped with no trace.
    #[inline(always)]
    pub fn is_sounding(&self) -> bool {
        self.chunks_left > 0
    }

    /// Takes one chunk, and adds each line's outlet to one of `outlets`.
    #[inline(always)]
    pub fn process<S: Simd>(
        &mut self,
        simd: S,
        input: &Frames,
        signals: &mut [Frames; ORDER],
        outlets: &mut [Frames; OUTLETS],
    ) {
        let width = S::f32s::LEN;
        let load = |samples: &[f32], at: usize| S::f32s::from_slice(simd, &samples[at..at + width]);
        self.history.write(input);
        let (spacing, has_feedback) = (self.spacing.min(CHUNK / 2) * CHANNELS, self.has_feedback);
        for ((signal, line), design) in signals.iter_mut().zip(&self.lines).zip(&self.design) {
            let fresh = self.history.read(design.inlet.0);
            let old = line.read(design.length + self.spacing);
            let taps = [old, &old[spacing..][..SAMPLES], &old[2 * spacing..][..SAMPLES]];
            let (gain, [middle, outer]) = (design.inlet.1, design.loss);
            // The lines outgrow the near caches, and are too many for the processor to follow.
            prefetch(&line.read(design.outlet.0)[..SAMPLES]);
            for at in (0..SAMPLES).step_by(width) {
                let mut sum = load(fresh, at) * gain;
                if has_feedback {
                    sum = load(taps[1], at).mul_add(middle, sum);
                    sum = (load(taps[0], at) + load(taps[2], at)).mul_add(outer, sum);
                }
                sum.store_slice(&mut signal[at..at + width]);
            }
        }
        self.history.advance();

        let zero = S::f32s::splat(simd, 0.0);
        let mut peak = zero;
        for at in (0..SAMPLES).step_by(width) {
            let mut vectors = [zero; ORDER];
            for (vector, signal) in vectors.iter_mut().zip(&*signals) {
                *vector = load(signal, at);
            }
            let mut loudest = load(input, at).abs();
            for (vector, signal) in hadamard::<S>(vectors).into_iter().zip(&mut *signals) {
                let size = vector.abs();
                loudest = loudest.max(size);
                size.simd_gt(FLOOR).select(vector, zero).store_slice(&mut signal[at..at + width]);
            }
            peak = peak.max(loudest);
        }
        let is_heard = peak.simd_gt(FLOOR).any_true();
        self.chunks_left = if is_heard { self.memory } else { self.chunks_left.saturating_sub(1) };

        for (line, signal) in self.lines.iter_mut().zip(&*signals) {
            line.write(signal);
        }
        for (index, (line, design)) in self.lines.iter_mut().zip(&self.design).enumerate() {
            // Dealt back and forth, so that each outlet has early lines and late ones alike.
            let turn = index % (2 * OUTLETS);
            let outlet = &mut outlets[turn.min(2 * OUTLETS - 1 - turn)];
            let (heard, gain) = (line.read(design.outlet.0), design.outlet.1);
            for at in (0..SAMPLES).step_by(width) {
                let sum = load(heard, at).mul_add(gain, load(outlet, at));
                sum.store_slice(&mut outlet[at..at + width]);
            }
            line.advance();
            if has_feedback {
                prefetch(&line.read(design.length - self.spacing)[..SAMPLES]);
            }
        }
    }
}

/// Zeroes the samples of `input` that a network would not count as sound, and says if any is left.
#[inline(always)]
pub fn gate(input: &mut Frames) -> bool {
    let mut any = false;
    for sample in input {
        let is_heard = sample.abs() > FLOOR;
        *sample = if is_heard { *sample } else { 0.0 };
        any |= is_heard;
    }
    any
}

/// The fast Walsh-Hadamard transform, unscaled.
#[inline(always)]
fn hadamard<S: Simd>(mut vectors: [S::f32s; ORDER]) -> [S::f32s; ORDER] {
    for _ in 0..ORDER.ilog2() {
        let before = vectors;
        for pair in 0..ORDER / 2 {
            vectors[pair] = before[2 * pair] + before[2 * pair + 1];
            vectors[pair + ORDER / 2] = before[2 * pair] - before[2 * pair + 1];
        }
    }
    vectors
}
