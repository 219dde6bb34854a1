//! What a group's lanes gain when acoustics are enabled: a tone, and a gain into the reflections.

use fearless_simd::prelude::*;
use roomtone_dsp::ramp::{Ramp, Turn};
use roomtone_dsp::tone_filter::{TONE_ROWS, ToneBands, ToneFilter};

use super::path::MIN_GAIN;
use super::targets::Targets;

/// How many [rows](AcousticLanes::rows) there are.
pub const ACOUSTIC_ROWS: usize = TONE_ROWS + 4;

/// All zeros is a flat tone and no reflections.
pub struct AcousticLanes<S: Simd> {
    pub tone: ToneFilter<S>,
    /// The gains that `tone` was last turned to, less one. Most new mixes keep them.
    wanted: [S::f32s; 2],
    /// Whether `tone` does anything in this block.
    pub is_filtering: bool,
    pub reflected: Ramp<S>,
}

impl<S: Simd> AcousticLanes<S> {
    pub fn new(simd: S) -> Self {
        Self {
            tone: ToneFilter::new(simd),
            wanted: [S::f32s::splat(simd, 0.0); 2],
            is_filtering: false,
            reflected: Ramp::zero(simd),
        }
    }

    #[inline(always)]
    pub fn turn(&mut self, simd: S, turn: &Turn<S>, bands: &ToneBands, targets: &Targets<S>) {
        let is_heard = targets.reflected.abs().simd_gt(MIN_GAIN);
        self.reflected.turn(turn, is_heard.select(targets.reflected, S::f32s::splat(simd, 0.0)));
        let before = self.wanted;
        for (wanted, target) in self.wanted.iter_mut().zip(targets.tone) {
            *wanted = turn.lanes.select(target - 1.0, *wanted);
        }
        let is_same = self.wanted[0].simd_eq(before[0]) & self.wanted[1].simd_eq(before[1]);
        if is_same.all_true() && targets.new_lanes == 0 {
            self.tone.restart(turn);
        } else {
            self.tone.turn(simd, turn, bands, targets.tone);
        }
    }

    /// Finds whether the tone can be skipped in this block. Returns whether that may change with no
    /// new target.
    #[inline(always)]
    pub fn review(&mut self, left: S::f32s) -> bool {
        let is_shaping = self.tone.is_shaping(left);
        self.is_filtering = is_shaping || self.tone.is_ringing();
        self.is_filtering && !is_shaping
    }

    pub fn rows(&mut self) -> impl Iterator<Item = &mut S::f32s> {
        self.tone.rows().chain(&mut self.wanted).chain(self.reflected.rows())
    }
}
