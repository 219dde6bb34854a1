//! One cycle of a wave, kept with fewer and fewer harmonics for higher and higher pitches.

use std::f32::consts::PI;
use std::sync::{Arc, LazyLock};

use fearless_simd::{f32x8, i16x16, prelude::*, u32x8};
use realfft::RealFftPlanner;
use realfft::num_complex::Complex;

use super::chunk::{COUNT, Samples, WIDTH};
use super::math::ease;

/// Enough to fill the range of hearing from 20 Hz.
const MOST_HARMONICS: usize = 1_024;

/// The share of a table's power that may lie in the images that reading it leaves: -74 dB.
const IMAGES: f32 = 4e-8;

/// The weights of two neighbouring samples add up to this.
const WHOLE_WEIGHT: u32 = 0x7FFF;

/// A periodic wave that can be played at any pitch with no aliasing.
pub struct Wavetable {
    /// From one harmonic up, in steps of a quarter of an octave.
    tables: Box<[Table]>,
}

/// The wave up to one harmonic.
pub(super) struct Table {
    pub harmonics: f32,
    /// Each holds a 16-bit sample and, in its high half, the next. Their number is a power of two.
    pairs: Box<[u32]>,
    /// The amplitude of one unit of a weighted sum of samples.
    scale: f32,
}

impl Wavetable {
    /// The sum of sines whose amplitudes are `harmonics`, from the fundamental up.
    pub fn new(harmonics: &[f32]) -> Arc<Self> {
        let mut planner = RealFftPlanner::new();
        let next = |&count: &usize| {
            (count < harmonics.len()).then(|| (count + (count / 5).max(1)).min(harmonics.len()))
        };
        let counts = std::iter::successors(Some(harmonics.len().min(1)), next);
        let tables = counts.map(|count| Table::new(&harmonics[..count], &mut planner));
        Arc::new(Self { tables: tables.collect() })
    }

    /// Falls from 1 to -1, and jumps back.
    pub fn saw() -> Arc<Self> {
        static SAW: LazyLock<Arc<Wavetable>> = LazyLock::new(|| series(|order| 2.0 / (PI * order)));
        Arc::clone(&SAW)
    }

    /// 1, then -1.
    pub fn square() -> Arc<Self> {
        static SQUARE: LazyLock<Arc<Wavetable>> =
            LazyLock::new(|| series(|order| order % 2.0 * 4.0 / (PI * order)));
        Arc::clone(&SQUARE)
    }

    /// Straight from 1 to -1, and straight back.
    pub fn triangle() -> Arc<Self> {
        static TRIANGLE: LazyLock<Arc<Wavetable>> = LazyLock::new(|| {
            series(|order| order % 2.0 * (2.0 - order % 4.0) * 8.0 / (PI * order).powi(2))
        });
        Arc::clone(&TRIANGLE)
    }

    /// The number of the fullest table with at most `harmonics`, or else of the plainest. It is
    /// sought from `near`.
    #[inline(always)]
    pub(super) fn choose(&self, harmonics: f32, near: usize) -> usize {
        let mut index = near;
        while self.tables.get(index + 1).is_some_and(|table| table.harmonics <= harmonics) {
            index += 1;
        }
        while index > 0 && self.table(index).harmonics > harmonics {
            index -= 1;
        }
        index
    }

    #[inline(always)]
    pub(super) fn table(&self, index: usize) -> &Table {
        &self.tables[index]
    }
}

impl std::fmt::Debug for Wavetable {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Wavetable").finish_non_exhaustive()
    }
}

fn series(amplitude: impl Fn(f32) -> f32) -> Arc<Wavetable> {
    Wavetable::new(&Vec::from_iter((1..=MOST_HARMONICS).map(|order| amplitude(order as f32))))
}

impl Table {
    fn new(harmonics: &[f32], planner: &mut RealFftPlanner<f32>) -> Self {
        // Straight lines between `n` samples give harmonic `k` two images, at (k / n)² of its level.
        let moment = |power: i32| -> f32 {
            harmonics.iter().zip(1..).map(|(it, order)| it * it * (order as f32).powi(power)).sum()
        };
        let needed = (2.2 * moment(4) / moment(0).max(f32::MIN_POSITIVE) / IMAGES).powf(0.25);
        let length = (needed as usize).max(4 * harmonics.len()).max(256).next_power_of_two();

        let transform = planner.plan_fft_inverse(length);
        let (mut bins, mut cycle) = (transform.make_input_vec(), transform.make_output_vec());
        for (bin, amplitude) in bins[1..].iter_mut().zip(harmonics) {
            *bin = Complex::new(0.0, -0.5 * amplitude);
        }
        transform.process(&mut bins, &mut cycle).expect("the plan made the buffers");

        let unit = crate::meter::peak_of(&cycle).max(1e-9) / f32::from(i16::MAX);
        let sample = |index: usize| u32::from((cycle[index % length] / unit).round() as i16 as u16);
        Self {
            harmonics: harmonics.len() as f32,
            pairs: (0..length).map(|index| sample(index) | sample(index + 1) << 16).collect(),
            scale: unit / WHOLE_WEIGHT as f32,
        }
    }

    /// Gives `visit` the index of each vector of `phases`, and the wave there.
    #[inline(always)]
    fn read<S: Simd>(
        &self,
        simd: S,
        phases: &[[u32; WIDTH]],
        mut visit: impl FnMut(usize, f32x8<S>),
    ) {
        let (pairs, scale) = (&*self.pairs, self.scale);
        let Some(last) = pairs.len().checked_sub(1) else {
            return;
        };
        let bits = pairs.len().trailing_zeros();
        for (index, phases) in phases.iter().enumerate() {
            let pairs = u32x8::from_fn(
                simd,
                #[inline(always)]
                |lane| pairs[(phases[lane] >> (32 - bits)) as usize & last],
            );
            let share = (u32x8::load_array(simd, *phases) << bits) >> 17;
            let weights: i16x16<S> = ((share << 16) | (share ^ WHOLE_WEIGHT)).bitcast();
            let sums = pairs.bitcast::<i16x16<S>>().pairwise_dot_product(weights);
            visit(index, sums.to_float::<f32x8<S>>() * scale);
        }
    }
}

/// A cross-fade between two tables.
pub(super) struct CrossFade<'a> {
    pub old: &'a Table,
    pub new: &'a Table,
    /// How long it takes.
    pub vectors: usize,
}

impl CrossFade<'_> {
    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, phases: &[[u32; WIDTH]], out: &mut Samples) {
        self.new.read(
            simd,
            phases,
            #[inline(always)]
            |index, new| out.0[index] = new.into(),
        );
        let pace = ((self.vectors * WIDTH) as f32).recip();
        self.old.read(
            simd,
            &phases[..self.vectors],
            #[inline(always)]
            |index, old| {
                let share = ease((f32x8::load_array(simd, COUNT) + (index * WIDTH) as f32) * pace);
                out.0[index] =
                    (f32x8::load_array(simd, out.0[index]) - old).mul_add(share, old).into();
            },
        );
    }
}
