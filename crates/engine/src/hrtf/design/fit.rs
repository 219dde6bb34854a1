//! Fits short filters to the cues, by magnitude least squares (MagLS).
//!
//! Sixteen spherical harmonics cannot match both the magnitude and the phase of every direction. So
//! each iteration keeps the phases that the filters already give, wherever phase is inaudible, and
//! solves for the wanted magnitudes with them.

use std::array::from_fn;
use std::f32::consts::SQRT_2;

use realfft::num_complex::Complex32;
use roomtone_mixer::binaural::{HARMONICS, MIRROR_SIGNS};

use super::least_squares::{Coefficients, LeastSquares, Row, responses};
use super::sphere::{Point, Sphere};
use super::window::Window;
use super::{BINS, PHASE_BINS};

/// The power in both ears together, averaged over the sphere, in decibels. It matches the loudness
/// of OpenAL Soft's built-in HRTF.
const LEVEL: f32 = -2.8;

/// Iterations on each bin by itself, and then on all together. More change little.
const FIRST_STEPS: usize = 3;
const JOINT_STEPS: usize = 24;

/// Errors are weighted towards quiet responses, as hearing is. This power limits the weight.
const POWER_FLOOR: f32 = 0.03;

/// The interaural level difference (ILD) is corrected over bands that reach this ratio either way.
const BAND: f32 = SQRT_2;
/// The feedback gain from a band's ILD error to its targets. More costs each ear's spectrum.
const ILD_GAIN: f32 = 1.5;
/// The share of the correction that is renewed in an iteration. The fit oscillates if its product
/// with the gain nears 1.
const ILD_RATE: f32 = 0.2;
/// The error is clamped to this many nepers, so that one deep notch cannot upset the rest.
const ILD_LIMIT: f32 = 0.5;

/// The filters of the left and the right ear.
pub(super) fn fit(sphere: &Sphere) -> [[Vec<f32>; HARMONICS]; 2] {
    let directions: Vec<_> =
        (sphere.points.iter()).map(|point| Row::towards(point.direction)).collect();

    // Each bin starts from the one below, which keeps the phase smooth and so the filters short.
    let mut below = [from_fn(|harmonic| f32::from(harmonic == 0).into()); 2];
    let start = |index| {
        let mut bin = Bin::new(index, sphere, &directions, below);
        for _ in 0..FIRST_STEPS {
            bin.evaluate();
            bin.step();
        }
        below = bin.coefficients;
        bin
    };
    let mut bins: Vec<_> = (0..BINS).map(start).collect();

    let window = Window::new();
    let mut filters = truncate(&mut bins, &window);
    for _ in 0..JOINT_STEPS {
        bins.iter_mut().for_each(Bin::evaluate);
        correct_ild(&mut bins, &sphere.points);
        bins.iter_mut().for_each(Bin::step);
        filters = truncate(&mut bins, &window);
    }
    let gain = 10.0_f32.powf(LEVEL / 20.0) / SQRT_2;
    filters.iter_mut().flatten().flatten().for_each(|tap| *tap *= gain);
    filters
}

/// The fit at one frequency. Pairs are left and right, and vectors have an item for each point.
struct Bin<'a> {
    index: usize,
    sphere: &'a Sphere,
    directions: &'a [Row],
    solvers: [LeastSquares<'a>; 2],
    coefficients: [Coefficients; 2],
    /// The responses that the coefficients gave at the last [`evaluate`](Self::evaluate).
    fitted: [Vec<Complex32>; 2],
    /// Nepers by which to raise the left ear's target and lower the right's.
    ild_correction: Vec<f32>,
}

impl<'a> Bin<'a> {
    fn new(
        index: usize,
        sphere: &'a Sphere,
        directions: &'a [Row],
        start: [Coefficients; 2],
    ) -> Self {
        let solvers = from_fn(|ear| {
            let weight = |point: &Point| {
                point.weight() / (point.cues.gains[index][ear].powi(2) + POWER_FLOOR).powf(0.75)
            };
            LeastSquares::new(directions, sphere.points.iter().map(weight).collect())
        });
        Self {
            index,
            sphere,
            directions,
            solvers,
            coefficients: start,
            fitted: Default::default(),
            ild_correction: vec![0.0; directions.len()],
        }
    }

    fn evaluate(&mut self) {
        self.fitted = self.coefficients.map(|ear| responses(self.directions, &ear));
    }

    fn step(&mut self) {
        let targets = (0..self.directions.len()).map(|point| self.targets(point));
        let (left, right): (Vec<_>, Vec<_>) = targets.unzip();
        let left = self.solvers[0].solve(&left);
        let right = if self.sphere.is_symmetric {
            from_fn(|harmonic| left[harmonic] * MIRROR_SIGNS[harmonic])
        } else {
            self.solvers[1].solve(&right)
        };
        // A fit always loses some power. Giving it back keeps the diffuse field flat.
        let power: f32 = left.iter().chain(&right).map(Complex32::norm_sqr).sum();
        let gain = (2.0 / power).sqrt();
        self.coefficients = [left, right].map(|ear| ear.map(|value| value * gain));
    }

    /// The responses with the right cues that are nearest to the fitted ones at a point.
    fn targets(&self, point: usize) -> (Complex32, Complex32) {
        let cues = &self.sphere.points[point].cues;
        let tilt = self.ild_correction[point].exp();
        let [left, right] = cues.gains[self.index];
        let (left, right) = (left * tilt, right / tilt);
        let (fitted_left, fitted_right) = (self.fitted[0][point], self.fitted[1][point]);
        if self.index < PHASE_BINS {
            let lead = Complex32::cis(cues.ipd[self.index]);
            let shared = phase(fitted_left * lead.conj() * left + fitted_right * right);
            (shared * lead * left, shared * right)
        } else {
            (phase(fitted_left) * left, phase(fitted_right) * right)
        }
    }
}

fn phase(value: Complex32) -> Complex32 {
    let size = value.norm_sqr().sqrt();
    if size > 0.0 { value / size } else { Complex32::ONE }
}

/// Moves each bin's targets against the ILD error of the band around it.
fn correct_ild(bins: &mut [Bin], points: &[Point]) {
    const TINY: f64 = 1e-9;
    for (index, point) in points.iter().enumerate() {
        // Running sums of power: wanted left and right, then fitted left and right.
        let mut sums = [[0.0; 4]; BINS + 1];
        for bin in &*bins {
            let [left, right] = point.cues.gains[bin.index];
            let fitted = |ear: usize| bin.fitted[ear][index].norm_sqr();
            let powers = [left * left, right * right, fitted(0), fitted(1)];
            sums[bin.index + 1] =
                from_fn(|sum| sums[bin.index][sum] + f64::from(powers[sum]) + TINY);
        }
        for bin in &mut *bins {
            let first = (bin.index as f32 / BAND).ceil() as usize;
            let end = BINS.min((bin.index as f32 * BAND) as usize + 1);
            let band = |sum: usize| sums[end][sum] - sums[first][sum];
            let error = 0.5 * ((band(0) / band(1) * band(3) / band(2)) as f32).ln();
            let correction = ILD_GAIN * error.clamp(-ILD_LIMIT, ILD_LIMIT);
            bin.ild_correction[index] += ILD_RATE * (correction - bin.ild_correction[index]);
        }
    }
}

/// Projects the bins onto what short FIR filters can give, and returns those filters.
fn truncate(bins: &mut [Bin], window: &Window) -> [[Vec<f32>; HARMONICS]; 2] {
    from_fn(|ear| {
        from_fn(|harmonic| {
            let mut spectrum = from_fn(|bin| bins[bin].coefficients[ear][harmonic]);
            let taps = window.cut(&mut spectrum);
            for (bin, value) in bins.iter_mut().zip(spectrum) {
                bin.coefficients[ear][harmonic] = value;
            }
            taps
        })
    })
}
