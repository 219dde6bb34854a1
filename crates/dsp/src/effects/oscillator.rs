//! An oscillator, for carriers and LFOs.

use fearless_simd::{prelude::*, u32x8};

use super::Block;
use super::block::map;
use crate::math::{TURN, sine, turns};
use crate::{BLOCK, Plane};

/// The shape of a carrier or an LFO. Each starts at zero, and rises.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Waveform {
    /// A sine.
    #[default]
    Sine,
    /// A triangle.
    Triangle,
    /// A rising sawtooth.
    Sawtooth,
    /// A square.
    Square,
}

impl Waveform {
    /// Turns phases, in turns, into its values. An edge lasts two frames at `hertz`, to lessen aliasing.
    #[inline(always)]
    pub(super) fn shape<S: Simd>(
        self,
        simd: S,
        block: &Block,
        hertz: f32,
        mut phases: Plane,
    ) -> Plane {
        let period = block.rate as f32 / hertz.max(0.01);
        map(
            simd,
            &mut phases,
            block.frames,
            #[inline(always)]
            |phase| {
                let phase = phase - phase.round_ties_even();
                let triangle =
                    (phase * 4.0).min(phase.mul_add(-4.0, 2.0)).max(phase.mul_add(-4.0, -2.0));
                match self {
                    Self::Sine => sine(phase),
                    Self::Triangle => triangle,
                    Self::Sawtooth => {
                        phase * 2.0 * (phase.abs().mul_add(-period, period / 2.0)).min(1.0)
                    }
                    Self::Square => (triangle * (period / 4.0)).max(-1.0).min(1.0),
                }
            },
        );
        phases
    }
}

/// Its phase is a whole number, so it adds up the same however the frames are divided.
#[derive(Default)]
pub struct Oscillator(u32);

impl Oscillator {
    /// Moves on through a block at the frequency of one of its parameters, and gives its phases in turns.
    #[inline(always)]
    pub fn phases<S: Simd>(&mut self, simd: S, block: &Block, parameter: usize) -> Plane {
        let (frequency, scale) = (block.ramp(parameter), TURN / block.rate as f32);
        let step = |frame| (frequency.at(frame) * scale) as i32 as u32;
        let (mut phases, steady) = ([0; BLOCK], block.is_steady().then(|| step(0)));
        for (frame, phase) in phases.iter_mut().enumerate().take(block.frames) {
            *phase = self.0;
            self.0 = self.0.wrapping_add(steady.unwrap_or_else(|| step(frame)));
        }
        let mut out = [0.0; BLOCK];
        let eights = out.as_chunks_mut::<8>().0.iter_mut().zip(phases.as_chunks::<8>().0);
        for (out, phases) in eights.take(block.frames.div_ceil(8)) {
            turns(u32x8::from_slice(simd, phases)).store_slice(out);
        }
        out
    }

    /// The same, as values of a waveform.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        block: &Block,
        parameter: usize,
        waveform: Waveform,
    ) -> Plane {
        waveform.shape(simd, block, block.parameter(parameter), self.phases(simd, block, parameter))
    }
}
