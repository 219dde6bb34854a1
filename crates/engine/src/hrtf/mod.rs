//! Head-related transfer functions.

mod built_in;

use std::sync::Arc;

use roomtone_mixer::binaural::EarFilters;

/// The sample rate at which filters are designed, in hertz. The decoder converts them to any other.
const RATE: u32 = 48_000;

/// How a head and its ears shape sound from each direction, for binaural output.
///
/// The default is built in, and derived from the MIT Media Laboratory's KEMAR measurements.
/// Clones share their data.
#[derive(Clone, Debug)]
pub struct Hrtf {
    filters: Arc<EarFilters>,
}

impl Default for Hrtf {
    fn default() -> Self {
        Self {
            filters: Arc::new(built_in::filters()),
        }
    }
}

impl Hrtf {
    /// The filters for the mixer's decoder.
    pub fn filters(&self) -> Arc<EarFilters> {
        Arc::clone(&self.filters)
    }
}
