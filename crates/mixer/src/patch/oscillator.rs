//! Tones, with nothing in them above half the output's rate.
//!
//! Frequencies here are *increments*: turns for each frame.

use std::f32::consts::TAU;
use std::sync::Arc;

use fearless_simd::{f32x8, prelude::*};

use super::chunk::{Grid, Line, Points, Samples};
use super::lfo::{Age, Swing};
use super::phase::{Bench, CEILING, shift, sine_at};
use super::wavetable::CrossFade;
use super::{Curve, Lfo, Wavetable};
use roomtone_dsp::math::ease;

/// Harmonics and sidebands are kept below this increment, and a fundamental fades out above it.
const CLEAR: f32 = 0.45;

/// In Hz. A faster output gets no more harmonics than one at 48 kHz.
const HIGHEST_HARMONIC: f32 = CLEAR * 48_000.0;

/// A pitch that rises by more than this ratio in a chunk has leapt, and is not expected to again.
const MOST_GROWTH: f32 = 1.3;

/// The pitched source of a layer.
#[derive(Clone, Debug, PartialEq)]
pub struct Tone {
    /// Its shape.
    pub wave: Wave,
    /// In Hz.
    pub pitch: Curve,
    /// Swings the pitch.
    pub vibrato: Option<Lfo>,
    /// Multiplies the wave. At an amount of 1, only the sidebands are left.
    pub ring: Option<Modulator>,
}

/// The shape of a [`Tone`].
#[derive(Clone, Debug, PartialEq)]
pub enum Wave {
    /// A sine. A modulator swings its phase, by an amount in radians.
    Sine(Option<Modulator>),
    /// Any harmonics.
    Table(Arc<Wavetable>),
    /// The difference between two of a wave, a share of a cycle apart. Saws make a pulse.
    Difference(Arc<Wavetable>, Curve),
}

/// A sine that acts on a tone.
#[derive(Clone, Debug, PartialEq)]
pub struct Modulator {
    /// Its frequency over the tone's.
    pub ratio: f32,
    /// How strongly it acts.
    pub amount: Curve,
}

/// A tone's values at the points of a chunk.
#[derive(Clone, Copy)]
pub struct Plan<S: Simd> {
    increment: f32x8<S>,
    /// The wave's own curve: the swing of a sine's phase, or the share between two waves.
    shaping: f32x8<S>,
    ring: f32x8<S>,
    /// Falls to 0 as the pitch passes what the output can carry.
    pub gain: f32x8<S>,
}

/// Where a voice's tone was at the end of the last chunk.
#[derive(Clone, Copy, Debug, Default)]
pub struct Oscillator {
    /// Of the wave, of its FM modulator, and of the ring modulator.
    phases: [u32; 3],
    increment: f32,
    shaping: f32,
    ring: f32,
    table: usize,
    pub vibrato: Swing,
}

impl Tone {
    pub(super) fn curves(&self) -> impl Iterator<Item = &Curve> {
        let ring = self.ring.as_ref().map(|ring| &ring.amount);
        std::iter::once(&self.pitch).chain(self.shaping()).chain(ring)
    }

    fn shaping(&self) -> Option<&Curve> {
        match &self.wave {
            Wave::Sine(Some(Modulator { amount: curve, .. })) | Wave::Difference(_, curve) => {
                Some(curve)
            }
            Wave::Sine(None) | Wave::Table(_) => None,
        }
    }

    /// How far the ring modulator lifts each partial, in multiples of the pitch.
    fn lift(&self) -> f32 {
        self.ring.as_ref().map_or(0.0, |ring| ring.ratio)
    }

    /// The most harmonics that there is room for at `increment`.
    #[inline(always)]
    fn room(&self, increment: f32, grid: Grid) -> f32 {
        CLEAR.min(HIGHEST_HARMONIC * grid.period) / increment - self.lift()
    }
}

impl Oscillator {
    #[inline(always)]
    pub fn plan<S: Simd>(
        &mut self,
        tone: &Tone,
        grid: Grid,
        points: &Points<S>,
        age: Age<S>,
    ) -> Plan<S> {
        let mut increment = tone.pitch.at(points, age.seconds) * points.speed * grid.period;
        if let Some(vibrato) = &tone.vibrato {
            increment *= vibrato.ratio(&mut self.vibrato, points, age);
        }
        let reach = 1.0 + tone.lift();
        let gain = ease(increment.mul_add(-reach, CEILING) * (CEILING - CLEAR).recip());
        let increment = increment.min(CEILING / reach);

        let zero = f32x8::splat(increment.simd, 0.0);
        let mut plan = Plan { increment, shaping: zero, ring: zero, gain };
        if let Some(curve) = tone.shaping() {
            plan.shaping = curve.at(points, age.seconds);
        }
        if let Wave::Sine(Some(modulator)) = &tone.wave {
            let sidebands = increment.recip().mul_add(CLEAR, -reach) * modulator.ratio.recip();
            plan.shaping = plan.shaping.min(widest_swing(sidebands));
        }
        if let Some(ring) = &tone.ring {
            plan.ring = ring.amount.at(points, age.seconds);
        }
        plan
    }

    /// Starts afresh from the first point of `plan`.
    #[inline(always)]
    pub fn start<S: Simd>(&mut self, tone: &Tone, grid: Grid, plan: &Plan<S>) {
        (self.increment, self.shaping) = (plan.increment[0], plan.shaping[0]);
        (self.ring, self.phases) = (plan.ring[0], [0; 3]);
        if let Wave::Table(wave) | Wave::Difference(wave, _) = &tone.wave {
            self.table = wave.choose(tone.room(self.increment, grid), self.table);
        }
    }

    /// Makes the next chunk.
    #[inline(always)]
    pub fn render<S: Simd>(&mut self, simd: S, tone: &Tone, plan: &Plan<S>, mut bench: Bench) {
        let shaping = Line::through(&mut self.shaping, plan.shaping);
        let increments = match &tone.wave {
            Wave::Sine(modulator) => {
                let increments = Line::through(&mut self.increment, plan.increment);
                self.sine(simd, modulator.as_ref(), &increments, &shaping, &mut bench);
                increments
            }
            Wave::Table(wave) | Wave::Difference(wave, _) => {
                self.harmonics(tone, wave, plan.increment, &shaping, &mut bench)
            }
        };
        if let Some(ring) = &tone.ring {
            bench.turn(simd, &mut self.phases[2], &increments, ring.ratio);
            let Bench { grid, phases, out, .. } = bench;
            Line::through(&mut self.ring, plan.ring).trace(
                simd,
                grid,
                #[inline(always)]
                |index, amount| {
                    let gain = (sine_at(simd, phases.0[index]) - 1.0).mul_add(amount, 1.0);
                    out.0[index] = (f32x8::load_array(simd, out.0[index]) * gain).into();
                },
            );
        }
    }

    #[inline(always)]
    fn sine<S: Simd>(
        &mut self,
        simd: S,
        modulator: Option<&Modulator>,
        increments: &Line,
        swing: &Line,
        bench: &mut Bench,
    ) {
        if let Some(modulator) = modulator {
            bench.turn(simd, &mut self.phases[1], increments, modulator.ratio);
            bench.sines(simd);
        }
        bench.turn(simd, &mut self.phases[0], increments, 1.0);
        if modulator.is_some() {
            let Bench { grid, phases, out, .. } = bench;
            swing.trace(
                simd,
                *grid,
                #[inline(always)]
                |index, radians| {
                    let by = f32x8::load_array(simd, out.0[index]) * radians;
                    shift(&mut phases.0[index], by, TAU);
                },
            );
        }
        bench.sines(simd);
    }

    /// Reads the fullest table that is safe for the whole chunk, after a cross-fade from the last
    /// one for as long as that is safe too. Returns the increments that it went by.
    #[inline(always)]
    fn harmonics<S: Simd>(
        &mut self,
        tone: &Tone,
        wave: &Wavetable,
        mut increment: f32x8<S>,
        share: &Line,
        bench: &mut Bench,
    ) -> Line {
        let (simd, grid, last_table) = (increment.simd, bench.grid, self.table);
        let highest = increment.reduce_max().max(self.increment);
        // A pitch that is rising may go on so, and this table must last through the next
        // cross-fade.
        let growth = (highest / self.increment).min(MOST_GROWTH);
        self.table = wave.choose(tone.room(highest * growth, grid), last_table);
        let (old, new) = (wave.table(last_table), wave.table(self.table));
        let mut fading = 0;
        if self.table != last_table {
            // After a leap, the pitch waits for a segment while the old table goes.
            let bearable = CEILING / (old.harmonics + tone.lift());
            increment[0] = increment[0].min(bearable);
            fading = increment.simd_le(bearable).to_bitmask().trailing_ones() as usize;
        }
        let increments = Line::through(&mut self.increment, increment);
        bench.turn(simd, &mut self.phases[0], &increments, 1.0);

        let is_difference = matches!(tone.wave, Wave::Difference(..));
        let Bench { phases, out, .. } = bench;
        let tables = CrossFade { old, new, vectors: fading * grid.segment };
        tables.read(simd, &phases.0[..grid.vectors()], out);
        if is_difference {
            share.trace(
                simd,
                grid,
                #[inline(always)]
                |index, share| shift(&mut phases.0[index], -share, 1.0),
            );
            let mut second = Samples::SILENCE;
            tables.read(simd, &phases.0[..grid.vectors()], &mut second);
            for (out, second) in out.0.iter_mut().zip(second.0) {
                *out = (f32x8::load_array(simd, *out) - f32x8::load_array(simd, second)).into();
            }
        }
        increments
    }
}

/// The widest swing of a sine's phase, in radians, that leaves what lies beyond so many `sidebands`
/// 66 dB down. A swing of `r` needs `1.2 + r + 3 √r` of them: a bound on the Bessel functions.
#[inline(always)]
fn widest_swing<S: Simd>(sidebands: f32x8<S>) -> f32x8<S> {
    let root = (sidebands.max(1.2) + 1.05).sqrt() - 1.5;
    root * root
}
