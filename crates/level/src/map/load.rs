//! Reading a map from a file or an archive.

use std::path::{Path, PathBuf};

use roomtone_files::{ReadError, Source};

use super::{MAX_MAP_BYTES, Map, MapError};

/// Why [`Map::load`] failed. It prints the file's name and the cause.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// The file is missing, unreadable or past [`MAX_MAP_BYTES`].
    #[error(transparent)]
    Read(#[from] ReadError),
    /// It is no map that can be used.
    #[error("{}: {cause}", path.display())]
    Invalid {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: MapError,
    },
}

impl Map {
    /// Reads a `.bsp` file. It may be in an archive, as `ARCHIVE.pk3:maps/keep.bsp` or, for short,
    /// `ARCHIVE.pk3:keep`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let source = Source::map(path);
        let map = Self::parse(&source.read(MAX_MAP_BYTES)?);
        map.map_err(|cause| LoadError::Invalid { path: source.as_ref().to_owned(), cause })
    }
}
