//! Direct-form convolution, vectorised along time.

use fearless_simd::prelude::*;

use crate::BLOCK;

/// Vectors of output summed at once: enough to hide the latency of two multiply-add units.
const TILE: usize = 8;

/// Taps applied at once. Taps a whole vector apart read the same input vectors, so a group needs
/// `TILE + GROUP - 1` unaligned loads for `TILE * GROUP` multiply-adds.
const GROUP: usize = 3;

/// An impulse response, laid out for one SIMD level.
pub(super) struct Fir {
    /// Last tap first, after enough zeros to make whole groups.
    reversed: Box<[f32]>,
}

impl Fir {
    pub fn new<S: Simd>(_: S, taps: &[f32]) -> Self {
        let mut reversed = taps.to_vec();
        reversed.resize(taps.len().next_multiple_of(GROUP * S::f32s::LEN), 0.0);
        reversed.reverse();
        Self { reversed: reversed.into() }
    }

    /// How many earlier frames an output frame depends on.
    pub fn memory(&self) -> usize {
        self.reversed.len() - 1
    }

    /// Adds the filtered `input` to at least `frames` frames of `output`; later frames are junk.
    ///
    /// `input` is [`memory`](Self::memory) earlier frames and then a whole block. Each frame is
    /// summed in the same order wherever it falls in a block.
    #[inline(always)]
    pub fn add_to<S: Simd>(
        &self,
        simd: S,
        input: &[f32],
        frames: usize,
        output: &mut [f32; BLOCK],
    ) {
        let lanes = S::f32s::LEN;
        let tiles = output.chunks_exact_mut(TILE * lanes);
        for (start, tile) in (0..frames).step_by(TILE * lanes).zip(tiles) {
            let mut sums = [S::f32s::splat(simd, 0.0); TILE];
            for (index, taps) in self.reversed.chunks_exact(GROUP * lanes).enumerate() {
                let input = &input[start + index * GROUP * lanes..][..(TILE + GROUP) * lanes - 1];
                for lane in 0..lanes {
                    let input = &input[lane..][..(TILE + GROUP - 1) * lanes];
                    for member in 0..GROUP {
                        let tap = S::f32s::splat(simd, taps[member * lanes + lane]);
                        for (vector, sum) in sums.iter_mut().enumerate() {
                            let samples = &input[(vector + member) * lanes..][..lanes];
                            *sum = S::f32s::from_slice(simd, samples).mul_add(tap, *sum);
                        }
                    }
                }
            }
            for (sum, output) in sums.into_iter().zip(tile.chunks_exact_mut(lanes)) {
                (S::f32s::from_slice(simd, output) + sum).store_slice(output);
            }
        }
    }
}
