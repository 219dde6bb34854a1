//! Why a rip cannot be read or written.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Why a rip cannot be read or written. It displays as the file and the cause.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system refused to read.
    #[error("cannot read {}: {cause}", path.display())]
    Read {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: Arc<io::Error>,
    },
    /// The system refused to write. Any earlier file of that name is still whole.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: Arc<io::Error>,
    },
    /// A line of a cue sheet is wrong, or does not fit the file that it describes.
    #[error("{}:{line}: {cause}", path.display())]
    Sheet {
        /// The sheet.
        path: PathBuf,
        /// Counted from 1.
        line: usize,
        /// What is wrong.
        cause: String,
    },
    /// A file or folder is not what is needed.
    #[error("{}: {cause}", path.display())]
    Unusable {
        /// The file or folder.
        path: PathBuf,
        /// What is wrong.
        cause: String,
    },
    /// A track would be written over an input.
    #[error(transparent)]
    OverwritesInput(#[from] roomtone_files::OverwritesInput),
    /// The rip has no audio track of that number.
    #[error("{} has no audio track {track}", rip.display())]
    NoTrack {
        /// The folder or sheet.
        rip: PathBuf,
        /// The number that was asked for.
        track: u8,
    },
}

impl Error {
    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Read { path: path.to_owned(), cause: cause.into() }
    }

    pub(crate) fn unusable(path: &Path, cause: impl Into<String>) -> Self {
        Self::Unusable { path: path.to_owned(), cause: cause.into() }
    }
}
