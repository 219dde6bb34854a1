//! The layers' resonant filters, run sixteen at a time with one in each lane.
//!
//! Each is a state-variable filter with trapezoidal integrators. Its step is linear in its
//! coefficients and never adds energy, so it is stable however fast they are swept.

use std::f32::consts::PI;

use fearless_simd::{f32x4, f32x8, f32x16, prelude::*};
use roomtone_dsp::transpose_four;

use super::chunk::{Grid, Line, Samples, WIDTH};
use super::phase::CEILING;
use super::{Curve, Lfo, MAX_LAYERS, RATE, Synth};
use crate::BLOCK;
use roomtone_dsp::math::sine;

/// All of one voice's filters fit, and two AVX2 vectors hide each other's latency.
const LANES: usize = MAX_LAYERS;

/// An integrator that has fallen below this is emptied, before it can reach denormals.
const SILENCE: f32 = 1e-15;

/// What a filter lets through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// What is below the cut-off. The rest falls by 12 dB an octave.
    Low,
    /// What is near the cut-off, at its own level.
    Band,
    /// What is above the cut-off. The rest falls by 12 dB an octave.
    High,
}

/// The filter of a layer.
#[derive(Clone, Debug, PartialEq)]
pub struct LayerFilter {
    /// Its kind.
    pub pass: Pass,
    /// In Hz.
    pub cutoff: Curve,
    /// Its Q.
    pub resonance: f32,
    /// Swings the cut-off.
    pub wobble: Option<Lfo>,
}

impl LayerFilter {
    /// For a cut-off in Hz: how much the band integrator keeps, how much the two integrators
    /// exchange, and how much of the error the low one takes.
    #[inline(always)]
    pub(super) fn coefficients<S: Simd>(&self, cutoff: f32x8<S>, grid: Grid) -> [f32x8<S>; 3] {
        let angle = (cutoff * grid.period).min(CEILING) * 0.5;
        let (sin, cos) = (sine(angle), sine(-angle + 0.25));
        let (first, second, third) = (cos * cos, sin * cos, sin * sin);
        let scale = second.mul_add(self.resonance.recip(), first + third).recip() * 2.0;
        [first.mul_sub(scale, 1.0), second * scale, third * scale]
    }

    /// The gain that gives white noise back the power that the filter takes from it, near enough.
    #[inline(always)]
    pub(super) fn noise_gain<S: Simd>(&self, cutoff: f32x8<S>) -> f32x8<S> {
        let width = match self.pass {
            Pass::Low => self.resonance,
            Pass::Band => self.resonance.recip(),
            Pass::High => return f32x8::splat(cutoff.simd, 1.0),
        };
        cutoff.recip().mul_add(RATE as f32 / (PI * width), 1.0).sqrt()
    }

    /// How much of the input, and of each integrator before and after a step, make its output.
    fn blend(&self) -> [f32; 3] {
        let damping = self.resonance.recip();
        match self.pass {
            Pass::Low => [0.0, 0.0, 0.5],
            Pass::Band => [0.0, 0.5 * damping, 0.0],
            Pass::High => [1.0, -0.5 * damping, -0.5],
        }
    }
}

/// Where a voice's filter was at the end of the last chunk.
#[derive(Clone, Copy, Debug, Default)]
pub struct FilterState {
    pub coefficients: [f32; 3],
    pub integrators: [f32; 2],
}

/// Where a filter's output goes.
#[derive(Clone, Copy, Default)]
pub struct Job {
    pub slot: usize,
    pub layer: usize,
    pub gain: Line,
}

/// Filters that are waiting for their chunk to be run.
pub struct Filters {
    len: usize,
    jobs: [Job; LANES],
    /// Each one's input, and then its output.
    rows: [Samples; LANES],
    /// At the start of the chunk and at each point.
    coefficients: [[[f32; LANES]; 3]; 1 + WIDTH],
    blends: [[f32; LANES]; 3],
    integrators: [[f32; LANES]; 2],
}

impl Filters {
    pub(super) fn new() -> Self {
        Self {
            len: 0,
            jobs: Default::default(),
            rows: [Samples::SILENCE; _],
            coefficients: Default::default(),
            blends: Default::default(),
            integrators: Default::default(),
        }
    }

    /// Whether all the filters of `synth` can be added.
    #[inline(always)]
    pub fn has_room_for(&self, synth: &Synth) -> bool {
        self.len + synth.patch().filters <= LANES
    }

    /// Adds a filter, and returns the place for its input. There must be room.
    #[inline(always)]
    pub(super) fn add<S: Simd>(
        &mut self,
        job: Job,
        filter: &LayerFilter,
        state: &mut FilterState,
        coefficients: [f32x8<S>; 3],
    ) -> &mut Samples {
        let lane = self.len % LANES;
        self.len += 1;
        self.jobs[lane] = job;
        for (index, (points, blend)) in coefficients.iter().zip(filter.blend()).enumerate() {
            self.blends[index][lane] = blend;
            self.coefficients[0][index][lane] =
                std::mem::replace(&mut state.coefficients[index], points[WIDTH - 1]);
            for (at_point, &value) in self.coefficients[1..].iter_mut().zip(points.as_array()) {
                at_point[index][lane] = value;
            }
        }
        for (lanes, value) in self.integrators.iter_mut().zip(state.integrators) {
            lanes[lane] = value;
        }
        &mut self.rows[lane]
    }

    /// Runs them all, and gives `deliver` each one's output and what is left in its integrators.
    #[inline(always)]
    pub(super) fn run<S: Simd>(
        &mut self,
        simd: S,
        grid: Grid,
        mut deliver: impl FnMut(&Job, &Samples, [f32; 2]),
    ) {
        if self.len == 0 {
            return;
        }
        // An idle lane gives zeros, and never decays into denormals.
        if self.len < LANES {
            for lanes in self.blends.iter_mut().chain(&mut self.integrators) {
                lanes[self.len..].fill(0.0);
            }
        }
        let mut frames = [[0.0; LANES]; BLOCK / WIDTH];
        let frames = &mut frames[..grid.segment_frames()];
        for segment in 0..WIDTH {
            let first = segment * frames.len();
            self.exchange::<S, true>(simd, first, frames);
            self.filter(simd, grid, segment, frames);
            self.exchange::<S, false>(simd, first, frames);
        }
        for lane in 0..std::mem::take(&mut self.len) {
            let integrators = self
                .integrators
                .each_ref()
                .map(|lanes| if lanes[lane].abs() < SILENCE { 0.0 } else { lanes[lane] });
            deliver(&self.jobs[lane], &self.rows[lane], integrators);
        }
    }

    /// Copies the rows, from frame `first`, into the lanes of `frames` or back out of them.
    #[inline(always)]
    fn exchange<S: Simd, const INWARD: bool>(
        &mut self,
        simd: S,
        first: usize,
        frames: &mut [[f32; LANES]],
    ) {
        let quads = self.rows.as_chunks_mut::<4>().0.iter_mut().take(self.len.div_ceil(4));
        for (quad, rows) in quads.enumerate() {
            for (index, frames) in frames.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                let at = (first / 4 + index) % (BLOCK / 4);
                let along =
                    rows.each_mut().map(|row| &mut row.0.as_flattened_mut().as_chunks_mut().0[at]);
                let across = frames.each_mut().map(|frame| &mut frame.as_chunks_mut().0[quad]);
                let (from, to) = if INWARD { (along, across) } else { (across, along) };
                let turned = transpose_four(from.map(|four| f32x4::load_array(simd, *four)));
                for (to, four) in to.into_iter().zip(turned) {
                    *to = four.into();
                }
            }
        }
    }

    #[inline(always)]
    fn filter<S: Simd>(
        &mut self,
        simd: S,
        grid: Grid,
        segment: usize,
        frames: &mut [[f32; LANES]],
    ) {
        let load = |lanes| f32x16::load_array(simd, lanes);
        let [mut kept, mut exchanged, mut taken] = self.coefficients[segment].map(load);
        let ends = self.coefficients[segment + 1].map(load);
        let slopes =
            [ends[0] - kept, ends[1] - exchanged, ends[2] - taken].map(|it| it * grid.pace);
        let blend = self.blends.map(load);
        let [mut band, mut low] = self.integrators.map(load);
        for frame in frames {
            let input = load(*frame);
            let error = input - low;
            let next_band = exchanged.mul_add(error, kept * band);
            let next_low = taken.mul_add(error, exchanged.mul_add(band, low));
            let output = blend[1].mul_add(band + next_band, blend[0] * input);
            *frame = blend[2].mul_add(low + next_low, output).into();
            (band, low) = (next_band, next_low);
            (kept, exchanged, taken) = (kept + slopes[0], exchanged + slopes[1], taken + slopes[2]);
        }
        self.integrators = [band.into(), low.into()];
    }
}
