//! The filters that stand for a head.

use std::ops::RangeInclusive;

use super::{HARMONICS, MIRROR_SIGNS};
use crate::OUTPUT_RATES;

const LENGTHS: RangeInclusive<usize> = 1..=1024;

/// The impulse response from each ambisonic channel to each ear.
#[derive(Clone, Debug, PartialEq)]
pub struct EarFilters {
    rate: u32,
    ears: [[Vec<f32>; HARMONICS]; 2],
}

/// Why taps cannot be used as [`EarFilters`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EarFiltersError {
    /// The sample rate is out of range.
    #[error("the filters' rate is {0} Hz, outside {min} to {max} Hz", min = OUTPUT_RATES.start(), max = OUTPUT_RATES.end())]
    Rate(u32),
    /// The filters are empty or too long.
    #[error("the filters have {0} taps, outside {min} to {max}", min = LENGTHS.start(), max = LENGTHS.end())]
    Length(usize),
    /// The filters differ in length.
    #[error("the filters differ in length")]
    Uneven,
    /// A tap is infinite or NaN.
    #[error("a filter has a tap that is not a finite number")]
    NotFinite,
}

impl EarFilters {
    /// Takes the filters of the left and the right ear, in the order of
    /// [`harmonics`](super::harmonics()), sampled at `rate` hertz.
    ///
    /// # Errors
    ///
    /// The rate must be 8 to 192 kHz, the filters all of one length from 1 to 1,024, and the taps
    /// finite.
    pub fn new(rate: u32, ears: [[Vec<f32>; HARMONICS]; 2]) -> Result<Self, EarFiltersError> {
        let filters = ears.as_flattened();
        let length = filters[0].len();
        if !OUTPUT_RATES.contains(&rate) {
            Err(EarFiltersError::Rate(rate))
        } else if !LENGTHS.contains(&length) {
            Err(EarFiltersError::Length(length))
        } else if filters.iter().any(|taps| taps.len() != length) {
            Err(EarFiltersError::Uneven)
        } else if !filters.iter().flatten().all(|tap| tap.is_finite()) {
            Err(EarFiltersError::NotFinite)
        } else {
            Ok(Self { rate, ears })
        }
    }

    /// A head whose right ear is the mirror image of its `left`. It takes half the time to decode.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn symmetric(rate: u32, left: [Vec<f32>; HARMONICS]) -> Result<Self, EarFiltersError> {
        let right = std::array::from_fn(|harmonic| {
            let taps = left[harmonic].iter();
            taps.map(|tap| tap * MIRROR_SIGNS[harmonic]).collect()
        });
        Self::new(rate, [left, right])
    }

    /// The sample rate of the taps, in hertz.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// The filters of the left and the right ear.
    pub fn ears(&self) -> &[[Vec<f32>; HARMONICS]; 2] {
        &self.ears
    }
}
