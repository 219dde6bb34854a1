//! Head-related transfer functions: the built-in one, and those of SOFA files.

mod built_in;
#[cfg(feature = "sofa")]
mod design;
#[cfg(feature = "sofa")]
mod error;
#[cfg(feature = "sofa")]
mod sofa;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use roomtone_mixer::binaural::EarFilters;

#[cfg(feature = "sofa")]
pub use self::error::HrtfError;

/// The sample rate at which filters are designed, in hertz. The decoder converts them to any other.
const RATE: u32 = 48_000;

/// How a head and its ears shape sound from each direction, for binaural output.
///
/// The default is built in, and derived from the MIT Media Laboratory's KEMAR measurements. An
/// `Hrtf` serves any output rate, and clones share their data.
#[derive(Clone, Debug)]
#[doc(alias = "HRIR", alias = "binaural")]
pub struct Hrtf {
    filters: Arc<EarFilters>,
}

impl Default for Hrtf {
    fn default() -> Self {
        Self::new(built_in::filters())
    }
}

impl Hrtf {
    fn new(filters: EarFilters) -> Self {
        Self { filters: Arc::new(filters) }
    }

    /// The filters for the mixer's decoder.
    pub(crate) fn filters(&self) -> Arc<EarFilters> {
        Arc::clone(&self.filters)
    }
}

#[cfg(feature = "sofa")]
impl Hrtf {
    /// Fits an HRTF to the head-related impulse responses in a SOFA file.
    ///
    /// The file may have any grid of directions and any sample rate from 8 to 768 kHz. The result
    /// is equalised, and as loud as the built-in HRTF. Fitting takes a fraction of a second, so
    /// do it while loading.
    ///
    /// # Errors
    ///
    /// The file cannot be read, is damaged or over 256 MiB, or does not hold impulse responses at
    /// two ears from both sides of the head.
    pub fn from_sofa(path: impl AsRef<std::path::Path>) -> Result<Self, HrtfError> {
        let path = path.as_ref();
        sofa::filters_from_file(path)
            .map(Self::new)
            .map_err(|cause| HrtfError { path: Some(path.to_owned()), cause })
    }

    /// As [`from_sofa`](Self::from_sofa), for a file that is already in memory.
    ///
    /// # Errors
    ///
    /// As for `from_sofa`.
    pub fn from_sofa_bytes(bytes: &[u8]) -> Result<Self, HrtfError> {
        sofa::filters_from_bytes(bytes)
            .map(Self::new)
            .map_err(|cause| HrtfError { path: None, cause })
    }
}
