//! Weighted least squares over the spherical harmonics.

use std::array::from_fn;

use glam::{Vec3, Vec4};
use realfft::num_complex::Complex32;
use roomtone_mixer::binaural::{HARMONICS, harmonics};

/// One ear's response to each harmonic, at one frequency.
pub(super) type Coefficients = [Complex32; HARMONICS];

/// A real number for each harmonic, packed for SIMD.
#[derive(Clone, Copy, Default)]
pub(super) struct Row([Vec4; HARMONICS / 4]);

impl Row {
    /// The harmonics of a direction.
    pub fn towards(direction: Vec3) -> Self {
        Self::new(harmonics(1.0, direction.to_array()))
    }

    fn new(values: [f32; HARMONICS]) -> Self {
        Self(from_fn(|quarter| Vec4::from_slice(&values[4 * quarter..])))
    }

    fn get(&self, harmonic: usize) -> f32 {
        self.0[harmonic / 4][harmonic % 4]
    }

    #[inline(always)]
    fn dot(&self, other: &Self) -> f32 {
        let (Self([a, b, c, d]), Self([e, f, g, h])) = (*self, *other);
        (a * e + b * f + c * g + d * h).element_sum()
    }

    #[inline(always)]
    fn add_scaled(&mut self, other: &Self, scale: f32) {
        let (Self([a, b, c, d]), Self([e, f, g, h])) = (*self, *other);
        self.0 = [a + e * scale, b + f * scale, c + g * scale, d + h * scale];
    }
}

/// The response that `coefficients` give in each of `directions`.
pub(super) fn responses(directions: &[Row], coefficients: &Coefficients) -> Vec<Complex32> {
    let real = Row::new(coefficients.map(|value| value.re));
    let imaginary = Row::new(coefficients.map(|value| value.im));
    let response = |row: &Row| Complex32::new(row.dot(&real), row.dot(&imaginary));
    directions.iter().map(response).collect()
}

/// Finds the coefficients whose responses come nearest to those wanted.
pub(super) struct LeastSquares<'a> {
    directions: &'a [Row],
    weights: Vec<f32>,
    /// The inverse of the normal equations' matrix.
    inverse: [Row; HARMONICS],
}

impl<'a> LeastSquares<'a> {
    /// The `directions` must cover the sphere and their `weights` be positive. The matrix is then
    /// positive definite, and Gauss-Jordan elimination needs no pivoting.
    pub fn new(directions: &'a [Row], weights: Vec<f32>) -> Self {
        let mut matrix = [Row::default(); HARMONICS];
        for (direction, weight) in directions.iter().zip(&weights) {
            for (harmonic, row) in matrix.iter_mut().enumerate() {
                row.add_scaled(direction, weight * direction.get(harmonic));
            }
        }
        let mut inverse = from_fn(|row| Row::new(from_fn(|column| f32::from(row == column))));
        for pivot in 0..HARMONICS {
            let scale = matrix[pivot].get(pivot).recip();
            for rows in [&mut matrix, &mut inverse] {
                rows[pivot].0 = rows[pivot].0.map(|quarter| quarter * scale);
            }
            for row in (0..HARMONICS).filter(|&row| row != pivot) {
                let scale = -matrix[row].get(pivot);
                for rows in [&mut matrix, &mut inverse] {
                    let pivot_row = rows[pivot];
                    rows[row].add_scaled(&pivot_row, scale);
                }
            }
        }
        Self { directions, weights, inverse }
    }

    /// `wanted` has a response for each direction.
    pub fn solve(&self, wanted: &[Complex32]) -> Coefficients {
        let (mut real, mut imaginary) = (Row::default(), Row::default());
        for ((direction, weight), wanted) in self.directions.iter().zip(&self.weights).zip(wanted) {
            real.add_scaled(direction, weight * wanted.re);
            imaginary.add_scaled(direction, weight * wanted.im);
        }
        self.inverse.map(|row| Complex32::new(row.dot(&real), row.dot(&imaginary)))
    }
}
