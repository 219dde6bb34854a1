//! The phase of a tone on each frame of a chunk. A turn is 2³², so it wraps for free.

use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*, u32x8};

use super::chunk::{Grid, Line, Samples, WIDTH};
use roomtone_dsp::math::{TURN, sine, turns};

/// No partial ever goes faster than this, in turns for each frame.
pub const CEILING: f32 = 0.49;

/// What a tone is made in.
pub struct Bench<'a> {
    pub grid: Grid,
    /// A bit for each segment that starts in silence. The tone starts afresh in those.
    pub rests: u64,
    /// For such a segment, the frame of it on which the phase is 0.
    pub onsets: [u32; WIDTH],
    pub phases: &'a mut Samples<u32>,
    pub out: &'a mut Samples,
}

impl Bench<'_> {
    /// Moves `phase` on through the chunk at `ratio` times `increments`, and notes it on each
    /// frame.
    #[inline(always)]
    pub fn turn<S: Simd>(&mut self, simd: S, phase: &mut u32, increments: &Line, ratio: f32) {
        let frames = self.grid.segment_frames() as u32;
        let from = (f32x8::load_array(simd, increments.from) * ratio).min(CEILING) * TURN;
        let to = (f32x8::load_array(simd, increments.to) * ratio).min(CEILING) * TURN;
        let from = mask32x8::from_bitmask(simd, self.rests).select(to, from);
        let steps: u32x8<S> = from.to_int::<i32x8<S>>().bitcast();
        let slopes: u32x8<S> = ((to - from) * self.grid.pace).to_int::<i32x8<S>>().bitcast();
        let distances = steps * frames + slopes * (frames * (frames - 1) / 2);

        // On frame `n` of a segment, the phase has gone `n` steps and `n (n - 1) / 2` slopes.
        let count = u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        let slopes_so_far = u32x8::load_array(simd, [0, 0, 1, 3, 6, 10, 15, 21]);
        let slopes_to_next = count * 8 + 28;
        for index in 0..WIDTH {
            if self.rests >> index & 1 != 0 {
                *phase = steps[index].wrapping_mul(self.onsets[index]).wrapping_neg();
            }
            let (step, slope) =
                (u32x8::splat(simd, steps[index]), u32x8::splat(simd, slopes[index]));
            let mut phases = count * step + slopes_so_far * slope + *phase;
            let mut to_next = (step << 3) + slopes_to_next * slope;
            self.grid.for_each_vector(
                index,
                #[inline(always)]
                |vector| {
                    self.phases.0[vector] = phases.into();
                    phases += to_next;
                    to_next += slope << 6;
                },
            );
            *phase = phase.wrapping_add(distances[index]);
        }
    }

    #[inline(always)]
    pub fn sines<S: Simd>(&mut self, simd: S) {
        for (out, &phases) in self.out.0.iter_mut().zip(&self.phases.0[..self.grid.vectors()]) {
            *out = sine_at(simd, phases).into();
        }
    }
}

#[inline(always)]
pub fn sine_at<S: Simd>(simd: S, phases: [u32; WIDTH]) -> f32x8<S> {
    sine(turns(u32x8::load_array(simd, phases)))
}

/// Moves `phases` on by less than 128 turns, given in units of which `turn` make one.
#[inline(always)]
pub fn shift<S: Simd>(phases: &mut [u32; WIDTH], by: f32x8<S>, turn: f32) {
    let coarse: u32x8<S> = (by * (TURN / 256.0 / turn)).to_int::<i32x8<S>>().bitcast();
    *phases = (u32x8::load_array(by.simd, *phases) + (coarse << 8)).into();
}
