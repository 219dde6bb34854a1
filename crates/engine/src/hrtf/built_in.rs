//! The built-in HRTF's data file, which the test `the_data_file_is_what_kemar_gives` can rewrite.
//!
//! The head is symmetric, so the file holds only the left ear: one filter after another, as
//! little-endian `f32`.

use roomtone_mixer::binaural::{EarFilters, HARMONICS};

use super::RATE;

const KEMAR: &[u8] = include_bytes!("kemar.f32");

pub(super) fn filters() -> EarFilters {
    let (taps, _) = KEMAR.as_chunks();
    let length = taps.len() / HARMONICS;
    let left = std::array::from_fn(|harmonic| {
        let filter = &taps[harmonic * length..][..length];
        filter.iter().copied().map(f32::from_le_bytes).collect()
    });
    EarFilters::symmetric(RATE, left).expect("the built-in filters are valid")
}
