//! One cycle of a wave, kept with fewer and fewer harmonics for higher and higher pitches.

use std::f32::consts::PI;
use std::f64::consts::TAU;
use std::sync::{Arc, LazyLock};

use fearless_simd::{f32x8, i16x16, prelude::*, u32x8};

use super::chunk::{COUNT, Samples, WIDTH};
use roomtone_dsp::math::ease;

/// Enough to fill the range of hearing from 20 Hz.
const MOST_HARMONICS: usize = 1_024;

/// The fewest samples in a table.
const SHORTEST: usize = 256;

/// The share of a table's power that may lie in the images that reading it leaves: -74 dB.
const IMAGES: f32 = 4e-8;

/// The weights of two neighbouring samples add up to this.
const WHOLE_WEIGHT: u32 = 0x7FFF;

/// A periodic wave that can be played at any pitch with no aliasing.
#[derive(PartialEq)]
pub struct Wavetable {
    /// From one harmonic up, in steps of a quarter of an octave.
    tables: Box<[Table]>,
}

/// The wave up to one harmonic.
#[derive(PartialEq)]
pub(super) struct Table {
    pub harmonics: f32,
    /// Each holds a 16-bit sample and, in its high half, the next. Their number is a power of two.
    pairs: Box<[u32]>,
    /// The amplitude of one unit of a weighted sum of samples.
    scale: f32,
}

impl Wavetable {
    /// The sum of sines whose amplitudes are `harmonics`, from the fundamental up.
    pub(super) fn new(harmonics: &[f32]) -> Arc<Self> {
        let next = |&count: &usize| {
            (count < harmonics.len()).then(|| (count + (count / 5).max(1)).min(harmonics.len()))
        };
        let counts = std::iter::successors(Some(harmonics.len().min(1)), next);
        let sizes = Vec::from_iter(counts.map(|count| (count, length_for(&harmonics[..count]))));

        // Each table is the last one, with more harmonics. A sum of sines is odd, so half will do.
        let longest = sizes.iter().map(|&(_, length)| length).max().unwrap_or(SHORTEST);
        let angles = (0..=longest / 2).map(|index| TAU * index as f64 / longest as f64);
        let mut samples = Vec::from_iter(angles.map(Sum::new));
        let mut added = 0;
        let tables = sizes.into_iter().map(|(count, length)| {
            for samples in samples.chunks_mut(64) {
                for &amplitude in &harmonics[added..count] {
                    samples.iter_mut().for_each(|sample| sample.add(amplitude));
                }
            }
            added = count;
            let half = samples.iter().step_by(longest / length).map(|it| it.total as f32);
            Table::new(count, &Vec::from_iter(half))
        });
        Arc::new(Self { tables: tables.collect() })
    }

    /// The memory that its samples take.
    pub(super) fn bytes(&self) -> usize {
        self.tables.iter().map(|table| size_of_val(&*table.pairs)).sum()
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

/// How many samples a cycle needs. Straight lines between `n` of them give harmonic `k` two images,
/// at `(k / n)²` of its level.
fn length_for(harmonics: &[f32]) -> usize {
    let moment = |power: i32| -> f32 {
        harmonics.iter().zip(1..).map(|(it, order)| it * it * (order as f32).powi(power)).sum()
    };
    let needed = (2.2 * moment(4) / moment(0).max(f32::MIN_POSITIVE) / IMAGES).powf(0.25);
    (needed as usize).max(4 * harmonics.len()).max(SHORTEST).next_power_of_two()
}

/// The harmonics so far, at one angle. Each sine comes from the two before it.
struct Sum {
    total: f64,
    sines: [f64; 2],
    twice_cosine: f64,
}

impl Sum {
    fn new(angle: f64) -> Self {
        Self { total: 0.0, sines: [0.0, angle.sin()], twice_cosine: 2.0 * angle.cos() }
    }

    fn add(&mut self, amplitude: f32) {
        let [before, sine] = self.sines;
        self.total += f64::from(amplitude) * sine;
        self.sines = [sine, self.twice_cosine * sine - before];
    }
}

impl Table {
    /// `half` is the first half of a cycle, with both of its ends.
    fn new(harmonics: usize, half: &[f32]) -> Self {
        let length = 2 * (half.len() - 1);
        let unit = crate::meter::peak_of(half).max(1e-9) / f32::from(i16::MAX);
        let sample = |index: usize| {
            let value = half.get(index).copied().unwrap_or_else(|| -half[length - index]);
            u32::from((value / unit).round() as i16 as u16)
        };
        Self {
            harmonics: harmonics as f32,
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
        let bits = pairs.len().trailing_zeros();
        for (index, phases) in phases.iter().enumerate() {
            // The checks cannot fail, but keep the indices out of a vector, which is slower to
            // unpack.
            let pairs = u32x8::from_fn(
                simd,
                #[inline(always)]
                |lane| pairs[(phases[lane] >> (32 - bits)) as usize],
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
