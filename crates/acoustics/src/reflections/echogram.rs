//! Energy against time, and the Schroeder decay curve that is read from it.
//!
//! Time is counted here in metres of travel.

use crate::bands::{Bands, SPEED_OF_SOUND};

/// Bins are 0.75 m (2 ms) wide at first, and widen to a sixteenth of an octave. The last is at 18 s.
const BINS: usize = 144;
const FIRST_OCTAVE: f32 = 12.0;
/// The bits of a float are a piecewise linear logarithm, and one bin is this many of them.
const BITS_PER_BIN: f32 = (1 << 19) as f32;

/// T20 is fitted from -5 to -25 dB. These are the levels that are read, and the energy at each.
const FIT: [(f32, f32); 6] =
    [(5.0, 0.316), (8.0, 0.158), (12.0, 0.0631), (16.0, 0.0251), (20.0, 0.01), (24.0, 0.003_98)];

#[inline]
fn bin_at(metres: f32) -> f32 {
    let bits = (1.0 + metres.max(0.0) / FIRST_OCTAVE).to_bits() - 1.0_f32.to_bits();
    (bits as f32 / BITS_PER_BIN).min(BINS as f32 - 1.0)
}

fn metres_at(bin: f32) -> f32 {
    (f32::from_bits(1.0_f32.to_bits() + (bin * BITS_PER_BIN) as u32) - 1.0) * FIRST_OCTAVE
}

#[derive(Clone)]
pub struct Echogram([Bands; BINS + 1]);

impl Echogram {
    pub const SILENT: Self = Self([Bands::ZERO; _]);

    #[inline]
    pub fn add(&mut self, metres: f32, energy: Bands) {
        self.0[bin_at(metres) as usize] += energy;
    }

    pub fn add_scaled(&mut self, other: &Self, weight: f32) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, energy)| *sum += *energy * weight);
    }

    /// Integrates backward.
    pub fn decay_curve(mut self) -> DecayCurve {
        (0..BINS).rev().for_each(|bin| self.0[bin] += self.0[bin + 1]);
        DecayCurve(self.0)
    }
}

/// The energy that is still to arrive at each time.
#[derive(Clone)]
pub struct DecayCurve([Bands; BINS + 1]);

impl DecayCurve {
    pub fn total(&self) -> Bands {
        self.0[0]
    }

    /// The energy that arrives after a time.
    pub fn after(&self, metres: f32) -> Bands {
        let bin = bin_at(metres);
        self.0[bin as usize].lerp(self.0[bin as usize + 1], bin.fract())
    }

    /// When so much of a band's energy is left.
    pub fn falls_to(&self, band: usize, energy: f32) -> f32 {
        let bin = self.0.partition_point(|left| left[band] > energy).clamp(1, BINS);
        let (before, after) = (self.0[bin - 1][band], self.0[bin][band]);
        let part = (before - energy) / (before - after).max(f32::MIN_POSITIVE);
        metres_at((bin - 1) as f32 + part.clamp(0.0, 1.0))
    }

    /// A band's decay time in seconds, as T20 below the point at which `energy` is left.
    pub fn decay_time(&self, band: usize, energy: f32) -> f32 {
        let mean = FIT.iter().map(|it| it.0).sum::<f32>() / FIT.len() as f32;
        let (mut covariance, mut variance) = (0.0, 0.0);
        for (decibels, share) in FIT {
            covariance += (decibels - mean) * self.falls_to(band, energy * share);
            variance += (decibels - mean).powi(2);
        }
        60.0 * covariance / variance / SPEED_OF_SOUND
    }

    /// The energy from which [`Self::decay_time`] would begin its fit at a given time.
    pub fn fit_from(&self, band: usize, metres: f32) -> f32 {
        self.after(metres)[band] / FIT[0].1
    }

    /// When a fit below `energy` begins.
    pub fn fit_begins(&self, band: usize, energy: f32) -> f32 {
        self.falls_to(band, energy * FIT[0].1)
    }
}
