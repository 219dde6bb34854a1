//! A three-band equaliser for propagation paths, with one signal in each SIMD lane.
//!
//! It is a treble shelf, a bass shelf and a gain. Each shelf reaches into the other bands, so the
//! three are solved together, by fixed-point iteration on the mean power in each octave.

use std::f32::consts::{PI, SQRT_2};

use fearless_simd::prelude::*;

use crate::ramp::{Ramp, Turn};
use crate::shelf::{Band, Shelf};

/// The range of the gain at 250 Hz or 4 kHz, relative to 1 kHz: -30 to +20 dB.
const GAINS: (f32, f32) = (0.0316, 10.0);

/// The range of either shelf's own gain. Past it, a second-order slope has no more to give.
const SHELF_GAINS: (f32, f32) = (0.02, 20.0);

const ITERATIONS: usize = 4;

/// The nodes of a two-point Gaussian quadrature over an octave band of white noise, as ratios to
/// its centre.
const NODES: [f32; 2] = [0.831, 1.357];

/// What a [`ToneFilter`] needs to know of the sample rate. Frequencies are prewarped.
#[derive(Clone, Copy)]
pub struct ToneBands {
    shelves: [Band; 2],
    /// The middle of the slope of the bass shelf, of a treble boost, and of a treble cut.
    midpoints: [f32; 3],
    /// The square of each node in each octave.
    nodes: [[f32; 2]; 3],
}

impl ToneBands {
    /// For `rate` frames a second.
    pub fn new(rate: u32) -> Self {
        let warp = |hertz: f32| (PI * hertz / rate as f32).tan();
        let treble = (0.35 * rate as f32).min(4_000.0);
        Self {
            shelves: Band::both(rate),
            midpoints: [500.0, (1_000.0 * treble).sqrt(), treble].map(warp),
            nodes: [250.0, 1_000.0, treble].map(|centre| NODES.map(|it| warp(centre * it).powi(2))),
        }
    }
}

/// An analogue biquad: the coefficients of 1, s and s² in its numerator and its denominator.
struct Prototype<S: Simd>([[S::f32s; 3]; 2]);

impl<S: Simd> Prototype<S> {
    /// A cut is half done at 4 kHz, so that it goes on deepening. A boost is nearly all done there.
    #[inline(always)]
    fn treble(simd: S, bands: &ToneBands, gain: S::f32s) -> Self {
        let splat = |value| S::f32s::splat(simd, value);
        let is_cut = gain.simd_lt(1.0);
        let root = gain.sqrt();
        let spread = is_cut.select(root, root.sqrt());
        let period = is_cut.select(splat(bands.midpoints[2]), splat(bands.midpoints[1])).recip();
        let (zero, pole) = (period * spread, period / spread);
        // The deepest cuts put the poles near 1 kHz, and need a sharper knee to spare that band.
        let depth = gain.mul_add(-6.0, 1.0).max(0.0);
        let damping = depth.mul_add(-0.6, SQRT_2);
        Self([[splat(1.0), zero * SQRT_2, zero * zero], [splat(1.0), pole * damping, pole * pole]])
    }

    #[inline(always)]
    fn bass(simd: S, bands: &ToneBands, gain: S::f32s) -> Self {
        let (one, spread) = (S::f32s::splat(simd, 1.0), gain.sqrt().sqrt());
        let (zero, pole) = (spread * bands.midpoints[0], spread.recip() * bands.midpoints[0]);
        Self([[zero * zero, zero * SQRT_2, one], [pole * pole, pole * SQRT_2, one]])
    }

    /// The squared magnitudes of the numerator and the denominator, at the root of `square`.
    #[inline(always)]
    fn powers(&self, square: f32) -> [S::f32s; 2] {
        let mut powers = [self.0[0][0]; 2];
        for (power, [constant, linear, quadratic]) in powers.iter_mut().zip(self.0) {
            let real = quadratic.mul_add(-square, constant);
            *power = real.mul_add(real, linear * linear * square);
        }
        powers
    }

    /// The bilinear transform, as the weights of a [`Shelf`] for `band`.
    #[inline(always)]
    fn weights(&self, band: Band) -> [S::f32s; 4] {
        let [zeros, poles] = self.0;
        let excess = [zeros[0] - poles[0], zeros[1] - poles[1], zeros[2] - poles[2]];
        let scale = (poles[0] + poles[1] + poles[2]).recip();
        [
            (excess[0] + excess[1] + excess[2]) * scale,
            (excess[0] - excess[1] + excess[2]) * scale * -band.sign,
            (poles[2] - poles[0]) * scale * 2.0,
            (poles[1] - poles[0] - poles[2]) * scale,
        ]
    }
}

/// Sets the octaves at 250 Hz and 4 kHz against that at 1 kHz, which it leaves at unity.
///
/// With all its [rows](Self::rows) at zero, a lane passes its input bit for bit.
#[derive(Clone, Copy)]
pub struct ToneFilter<S: Simd> {
    /// Treble, then bass.
    shelves: [Shelf<S>; 2],
    /// The gain after the shelves, less one.
    makeup: Ramp<S>,
}

/// How many [rows](ToneFilter::rows) a [`ToneFilter`] has.
pub const TONE_ROWS: usize = 26;

impl<S: Simd> ToneFilter<S> {
    /// Flat.
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { shelves: [Shelf::new(simd); 2], makeup: Ramp::zero(simd) }
    }

    /// Heads for the amplitude gains `[low, high]`.
    #[inline(always)]
    pub fn turn(&mut self, simd: S, turn: &Turn<S>, bands: &ToneBands, gains: [S::f32s; 2]) {
        let wanted = [gains[0].clamp(GAINS.0, GAINS.1), gains[1].clamp(GAINS.0, GAINS.1)];
        let [mut low, mut high] = wanted;
        for iteration in 0..=ITERATIONS {
            let (treble, bass) =
                (Prototype::treble(simd, bands, high), Prototype::bass(simd, bands, low));
            let mut powers = [S::f32s::splat(simd, 0.0); 3];
            for (power, nodes) in powers.iter_mut().zip(bands.nodes) {
                for node in nodes {
                    let (treble, bass) = (treble.powers(node), bass.powers(node));
                    *power += treble[0] * bass[0] / (treble[1] * bass[1]) * 0.5;
                }
            }
            if iteration < ITERATIONS {
                let (least, most) = SHELF_GAINS;
                low = (low * wanted[0] * (powers[1] / powers[0]).sqrt()).clamp(least, most);
                high = (high * wanted[1] * (powers[1] / powers[2]).sqrt()).clamp(least, most);
            } else {
                self.shelves[0].turn_weights(turn, treble.weights(bands.shelves[0]));
                self.shelves[1].turn_weights(turn, bass.weights(bands.shelves[1]));
                self.makeup.turn(turn, powers[1].sqrt().recip() - 1.0);
            }
        }
    }

    /// Keeps its targets through a turn that restarts the count of frames left.
    #[inline(always)]
    pub fn restart(&mut self, turn: &Turn<S>) {
        for shelf in &mut self.shelves {
            shelf.turn_weights(turn, shelf.target_weights());
        }
        self.makeup.turn(turn, self.makeup.target);
    }

    /// Whether any lane is other than flat, or on its way there.
    #[inline(always)]
    pub fn is_shaping(&self, left: S::f32s) -> bool {
        self.shelves[0].is_cutting(left) || self.shelves[1].is_cutting(left)
    }

    /// Whether any lane has yet to die away.
    #[inline(always)]
    pub fn is_ringing(&self) -> bool {
        self.shelves[0].is_ringing() || self.shelves[1].is_ringing()
    }

    /// Filters `signal` in place. `left` holds the frames left of the ramps at each frame, if any of
    /// them is moving.
    #[inline(always)]
    pub fn run(&mut self, bands: &ToneBands, signal: &mut [S::f32s], left: Option<&[S::f32s]>) {
        // A copy lives in registers, and in one loop the two recursions overlap.
        let Self { shelves: [mut treble, mut bass], makeup } = *self;
        if let Some(left) = left {
            for (sample, &left) in signal.iter_mut().zip(left) {
                let between = treble.next(bands.shelves[0], *sample, treble.weights_at(left));
                let shaped = bass.next(bands.shelves[1], between, bass.weights_at(left));
                *sample = shaped.mul_add(makeup.at(left), shaped);
            }
        } else {
            for sample in signal {
                let between = treble.next(bands.shelves[0], *sample, treble.target_weights());
                let shaped = bass.next(bands.shelves[1], between, bass.target_weights());
                *sample = shaped.mul_add(makeup.target, shaped);
            }
        }
        self.shelves = [treble, bass];
    }

    /// Keeps up with `input` while flat, so that the filter can start again with no click.
    #[inline(always)]
    pub fn skip(&mut self, simd: S, bands: &ToneBands, input: &[S::f32s]) {
        self.shelves[0].skip(simd, bands.shelves[0], input);
        self.shelves[1].skip(simd, bands.shelves[1], input);
    }

    /// All of its state, so that a lane can be moved to another vector.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut S::f32s> {
        self.shelves.iter_mut().flat_map(Shelf::rows).chain(self.makeup.rows())
    }
}
