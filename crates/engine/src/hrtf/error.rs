//! Why a SOFA file cannot be used.

use std::path::PathBuf;
use std::{fmt, io};

/// A SOFA file could not be turned into an [`Hrtf`](super::Hrtf). The message names the file and
/// the cause.
#[derive(Debug, thiserror::Error)]
pub struct HrtfError {
    pub(super) path: Option<PathBuf>,
    pub(super) cause: Cause,
}

impl fmt::Display for HrtfError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.path {
            Some(path) => write!(formatter, "{}: {}", path.display(), self.cause),
            None => write!(formatter, "SOFA data: {}", self.cause),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("larger than the limit of {mebibytes} MiB")]
    TooLarge { mebibytes: u64 },
    #[error("it has {count} measurements, over the limit of {limit}")]
    TooMany { count: usize, limit: usize },
    #[error("not a SOFA file")]
    NotSofa,
    #[error("the file is cut off: it has {actual} of {stated} bytes")]
    Truncated { actual: u64, stated: u64 },
    #[error("{part} cannot be read: {error}")]
    Unreadable { part: &'static str, error: hdf5_reader::error::Error },
    #[error("its DataType is {0:?}, but an HRTF needs impulse responses (\"FIR\")")]
    NotImpulseResponses(String),
    #[error("{0} is missing")]
    Missing(&'static str),
    #[error("{name} has the shape {shape:?}, but should be {expected}")]
    Shape { name: &'static str, shape: Vec<usize>, expected: &'static str },
    #[error("{0} holds a value that is infinite, not a number or never written")]
    NotFinite(&'static str),
    #[error("the Type of {name} is {found:?}, but should be \"cartesian\" or \"spherical\"")]
    Coordinates { name: &'static str, found: String },
    #[error(
        "Data.SamplingRate should be one rate from {lowest} to {highest} Hz, but holds {found}"
    )]
    Rate { found: f32, lowest: f32, highest: f32 },
    #[error("Data.Delay puts the ears {milliseconds} ms apart, which is more than any head does")]
    Delay { milliseconds: f32 },
    #[error("measurement {0} has no direction: see SourcePosition, ListenerView and ListenerUp")]
    NoDirection(usize),
    #[error("it has no sound measured from the {0}, but an HRTF needs both sides")]
    OneSided(&'static str),
    #[error("no filters could be fitted to it: {0}")]
    Design(#[from] roomtone_mixer::binaural::EarFiltersError),
}
