//! A bank of reverbs with fixed decay times, which between them give each of any number of sources
//! its own level, clarity, decay time and direction, in three bands.
//!
//! ```text
//! source -+- bass gains ---+
//!         +- middle gains -+- crossover - network -+- outputs
//!         +- treble gains -+                       |
//!         +- the same, for each other network -----+
//! ```
//!
//! A source is only scaled and added to the bank's inputs; [`Blend`] finds the gains. The bands are
//! filtered after that sum, so the filters' cost does not grow with the number of sources.
//!
//! A sound field with the mean intensity vector V is taken as a coherent part from V, and a diffuse
//! part of amplitude √(1 − |V|²). So each input has five [`CHANNELS`], which pass through the same
//! network, and the pressure does not depend on the direction at all.

mod blend;
mod calibration;
mod crossover;
mod design;
mod network;
#[cfg(test)]
mod tests;

use fearless_simd::{f32x4, prelude::*};

use crate::{BLOCK, Plane, transpose_four};
pub use blend::Blend;
use crossover::{Crossover, STATES};
use design::{ORDER, RECIPES, Recipe};
use network::{Frames, Network, OUTLETS, SAMPLES, gate};

/// Frames in one step of the bank. Chunks are counted from frame 0 of the caller's clock.
pub const CHUNK: usize = 32;

/// The most chunks that one block can touch.
pub const CHUNKS: usize = BLOCK / CHUNK + 1;

/// The channels of an input: the pressure, the three components of V times the pressure, and the
/// diffuse part.
pub const CHANNELS: usize = 5;

/// The networks: one for the early response, and then the late ones from short to long.
pub const NETWORKS: usize = 9;

/// The inputs: one for each network in each band, numbered `band * NETWORKS + network`.
pub const INPUTS: usize = 3 * NETWORKS;

/// The outputs: the response to each of the [`CHANNELS`], and then three more responses to the
/// diffuse part, which are as loud and are uncorrelated with the first and with each other.
pub const OUTPUTS: usize = CHANNELS + OUTLETS - 1;

/// The channels of all the networks, rounded up to whole vectors of any width.
const SIGNALS: usize = (NETWORKS * CHANNELS).next_multiple_of(16);

/// One step of one signal.
pub type Chunk = [f32; CHUNK];

/// All the inputs for one chunk.
#[derive(Clone)]
#[repr(C, align(64))]
struct Inputs {
    bands: [[Chunk; SIGNALS]; 3],
    /// A bit for each input that may hold sound.
    fed: u32,
}

#[repr(C, align(64))]
struct Buffers {
    crossover_states: [[f32; SIGNALS]; STATES],
    /// Each frame of every signal, after the crossover.
    joined: [[f32; SIGNALS]; CHUNK],
    input: Frames,
    lines: [Frames; ORDER],
    outlets: [Frames; OUTLETS],
    /// What is heard while the current chunk comes in.
    output: [Chunk; OUTPUTS],
}

/// The bank. Networks that hold no sound cost nothing.
pub struct ReverbBank {
    /// A ring, by the number of the chunk.
    inputs: Box<[Inputs]>,
    crossover: Crossover,
    /// A bit for each signal whose crossover may hold sound.
    ringing: u64,
    networks: Box<[Network]>,
    buffers: Box<Buffers>,
    has_output: bool,
}

impl ReverbBank {
    /// A silent bank, for 8,000 frames a second or more.
    pub fn new(rate: u32) -> Self {
        Self::with_recipes(&RECIPES, rate)
    }

    fn with_recipes(recipes: &[Recipe], rate: u32) -> Self {
        Self {
            inputs: vec![Inputs { bands: [[[0.0; _]; _]; _], fed: 0 }; CHUNKS].into(),
            crossover: Crossover::new(rate),
            ringing: 0,
            networks: recipes.iter().map(|recipe| Network::new(recipe, rate)).collect(),
            buffers: Box::new(Buffers {
                crossover_states: [[0.0; _]; _],
                joined: [[0.0; _]; _],
                input: [0.0; _],
                lines: [[0.0; _]; _],
                outlets: [[0.0; _]; _],
                output: [[0.0; _]; _],
            }),
            has_output: false,
        }
    }

    /// The [`CHANNELS`] of one input during one chunk, to be added to. Add only to the frames that
    /// the next [`Self::process`] covers.
    #[inline(always)]
    pub fn input(&mut self, chunk: u64, input: usize) -> &mut [Chunk] {
        let inputs = &mut self.inputs[(chunk % CHUNKS as u64) as usize];
        inputs.fed |= 1 << input;
        &mut inputs.bands[input / NETWORKS][input % NETWORKS * CHANNELS..][..CHANNELS]
    }

    /// Writes up to a block of frames to `out`, from frame `now`, which is where the last call
    /// ended. Returns false if they are all zero.
    #[inline(always)]
    pub fn process<S: Simd>(
        &mut self,
        simd: S,
        now: u64,
        frames: usize,
        out: &mut [Plane; OUTPUTS],
    ) -> bool {
        let (mut done, mut has_output) = (0, false);
        while done < frames {
            let frame = now + done as u64;
            let start = (frame % CHUNK as u64) as usize;
            let count = (CHUNK - start).min(frames - done);
            for (out, output) in out.iter_mut().zip(&self.buffers.output) {
                if count == CHUNK {
                    out[done..done + CHUNK].copy_from_slice(output);
                } else {
                    out[done..done + count].copy_from_slice(&output[start..start + count]);
                }
            }
            has_output |= self.has_output;
            done += count;
            if start + count == CHUNK {
                self.step(simd, (frame / CHUNK as u64 % CHUNKS as u64) as usize);
            }
        }
        has_output
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, place: usize) {
        let joined = self.join_bands(simd, place);
        let Buffers { joined: signals, input, lines, outlets, output, .. } = &mut *self.buffers;
        let mut is_sounding = false;
        for (index, network) in self.networks.iter_mut().enumerate() {
            let first = index * CHANNELS;
            let mut has_input = joined >> first & ((1 << CHANNELS) - 1) != 0;
            if has_input {
                for (frame, signals) in
                    input.as_chunks_mut::<CHANNELS>().0.iter_mut().zip(&*signals)
                {
                    frame.copy_from_slice(&signals[first..first + CHANNELS]);
                }
                has_input = gate(input);
            }
            if has_input || network.is_sounding() {
                if !std::mem::replace(&mut is_sounding, true) {
                    outlets.fill([0.0; SAMPLES]);
                }
                network.process(simd, if has_input { input } else { &[0.0; _] }, lines, outlets);
            }
        }
        if is_sounding {
            separate(outlets, output);
        } else if self.has_output {
            output.fill([0.0; _]);
        }
        self.has_output = is_sounding;
    }

    /// Takes one chunk of the inputs through the crossover, with a signal in each lane, and clears
    /// it. Returns a bit for each signal that may now hold sound; the others are zero.
    #[inline(always)]
    fn join_bands<S: Simd>(&mut self, simd: S, place: usize) -> u64 {
        let (inputs, buffers, width) = (&mut self.inputs[place], &mut *self.buffers, S::f32s::LEN);
        let fed = std::mem::take(&mut inputs.fed);
        let mut busy = self.ringing;
        for network in 0..NETWORKS {
            if fed >> network & (1 | 1 << NETWORKS | 1 << (2 * NETWORKS)) != 0 {
                busy |= ((1 << CHANNELS) - 1) << (network * CHANNELS);
            }
        }
        self.ringing = 0;
        if busy == 0 {
            return 0;
        }
        let zero = S::f32s::splat(simd, 0.0);
        for first in (0..SIGNALS).step_by(width) {
            let (lanes, mask) = (first..first + width, ((1 << width) - 1) << first);
            if busy & mask == 0 {
                for frame in &mut buffers.joined {
                    zero.store_slice(&mut frame[lanes.clone()]);
                }
                continue;
            }
            let mut bands = [[zero; CHUNK]; 3];
            for (frames, band) in bands.iter_mut().zip(&mut inputs.bands) {
                take_transposed(simd, &mut band[lanes.clone()], frames);
            }
            let mut states = [zero; STATES];
            for (state, row) in states.iter_mut().zip(&buffers.crossover_states) {
                *state = S::f32s::from_slice(simd, &row[lanes.clone()]);
            }
            let crossover = self.crossover;
            for (frame, out) in buffers.joined.iter_mut().enumerate() {
                let bands = [bands[0][frame], bands[1][frame], bands[2][frame]];
                crossover.join::<S>(bands, &mut states).store_slice(&mut out[lanes.clone()]);
            }
            self.ringing |= Crossover::settle(simd, &mut states) << first;
            for (state, row) in states.iter().zip(&mut buffers.crossover_states) {
                state.store_slice(&mut row[lanes.clone()]);
            }
        }
        busy
    }
}

/// Moves each of `rows` into its lane of `frames`, and leaves zeros.
#[inline(always)]
fn take_transposed<S: Simd>(simd: S, rows: &mut [Chunk], frames: &mut [S::f32s; CHUNK]) {
    for (index, out) in frames.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        for lane in (0..S::f32s::LEN).step_by(4) {
            let row = |row: usize| f32x4::from_slice(simd, &rows[lane + row][4 * index..][..4]);
            for (out, frame) in out.iter_mut().zip(transpose_four([row(0), row(1), row(2), row(3)]))
            {
                frame.store_slice(&mut out.as_mut_slice()[lane..][..4]);
            }
        }
    }
    rows.fill([0.0; _]);
}

/// Mixes the outlets by a Hadamard matrix, so that every output has all sixteen lines, and takes
/// the channels apart.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "it is a transposition")]
fn separate([a, b, c, d]: &[Frames; OUTLETS], output: &mut [Chunk; OUTPUTS]) {
    for frame in 0..CHUNK {
        for channel in 0..CHANNELS {
            let at = frame * CHANNELS + channel;
            output[channel][frame] = (a[at] + b[at]) + (c[at] + d[at]);
        }
        let at = frame * CHANNELS + CHANNELS - 1;
        output[CHANNELS][frame] = (a[at] + b[at]) - (c[at] + d[at]);
        output[CHANNELS + 1][frame] = (a[at] - b[at]) + (c[at] - d[at]);
        output[CHANNELS + 2][frame] = (a[at] - b[at]) - (c[at] - d[at]);
    }
}
