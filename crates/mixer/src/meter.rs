//! Level meters.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::prelude::*;

/// The time in which a reading falls to 1/e, in seconds. Long enough that a game which looks once
/// a frame misses no peak.
const FALL_SECONDS: f32 = 0.3;

/// Readings under this (-120 dB) are zero.
const FLOOR: f32 = 1e-6;

/// The recent level of the loudest channel, where full scale is 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Meter {
    /// The highest sample, falling by 29 dB a second.
    pub peak: f32,
    /// The root mean square over about 0.3 s.
    pub rms: f32,
}

/// The highest sample in some frames, and the sum of their squares, each of its loudest channel.
#[derive(Clone, Copy, Default)]
pub(crate) struct Loudness {
    pub peak: f32,
    energy: f32,
}

impl Loudness {
    #[inline(always)]
    pub fn of<'a, S: Simd>(simd: S, channels: impl Iterator<Item = &'a [f32]>) -> Self {
        let mut loudest = Self::default();
        for channel in channels {
            let (peak, energy) = peak_and_energy(simd, channel);
            loudest = Self { peak: peak.max(loudest.peak), energy: energy.max(loudest.energy) };
        }
        loudest
    }
}

impl Meter {
    /// Takes in the loudness of `frames` frames.
    #[inline(always)]
    pub(crate) fn add(&mut self, Loudness { peak, energy }: Loudness, frames: usize, rate: u32) {
        if peak == 0.0 && *self == Self::default() {
            return;
        }
        let memory = FALL_SECONDS * rate as f32;
        let kept = memory / (memory + frames as f32);
        // Gains can multiply up to a level whose square overflows, and infinity would never fall.
        let power = (self.rms * self.rms + energy / memory).min(f32::MAX / 2.0) * kept;
        let floor = |level: f32| if level < FLOOR { 0.0 } else { level };
        *self = Self { peak: floor(peak.max(self.peak * kept)), rms: floor(power.sqrt()) };
    }
}

/// The largest magnitude in `samples`.
#[inline(always)]
pub(crate) fn peak_of(samples: &[f32]) -> f32 {
    // Magnitudes order as their bits do, and integers let the loop vectorise.
    f32::from_bits(samples.iter().fold(0, |peak, sample| sample.abs().to_bits().max(peak)))
}

#[inline(always)]
fn peak_and_energy<S: Simd>(simd: S, samples: &[f32]) -> (f32, f32) {
    /// Vectors that are taken side by side, to hide the latency of each sum.
    const UNROLL: usize = 4;
    let width = S::f32s::LEN;
    let [mut peaks, mut sums] = [[S::f32s::splat(simd, 0.0); UNROLL]; 2];
    let chunks = samples.chunks_exact(UNROLL * width);
    let rest = chunks.remainder();
    for chunk in chunks {
        for index in 0..UNROLL {
            let samples = S::f32s::from_slice(simd, &chunk[index * width..][..width]);
            peaks[index] = peaks[index].max(samples.abs());
            sums[index] = samples.mul_add(samples, sums[index]);
        }
    }
    let peak = peaks[0].max(peaks[1]).max(peaks[2].max(peaks[3])).reduce_max();
    let energy = ((sums[0] + sums[1]) + (sums[2] + sums[3])).reduce_sum();
    (peak.max(peak_of(rest)), rest.iter().fold(energy, |sum, sample| sum + sample * sample))
}

/// A meter that another thread can read.
#[derive(Default)]
pub(crate) struct SharedMeter {
    peak: AtomicU32,
    rms: AtomicU32,
}

impl SharedMeter {
    pub fn store(&self, meter: Meter) {
        self.peak.store(meter.peak.to_bits(), Relaxed);
        self.rms.store(meter.rms.to_bits(), Relaxed);
    }

    pub fn load(&self) -> Meter {
        let read = |level: &AtomicU32| f32::from_bits(level.load(Relaxed));
        Meter { peak: read(&self.peak), rms: read(&self.rms) }
    }
}
