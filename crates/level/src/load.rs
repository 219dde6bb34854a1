//! Reading a level from a file or an archive.

use std::path::{Path, PathBuf};

use roomtone_acoustics::{Mesh, Up};
use roomtone_files::{InputPath, ReadError};

use crate::{MAX_MAP_BYTES, Map, MapError, obj};

/// Why a level's file was not loaded. It prints the file's name and the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// The file is missing, unreadable or past [`MAX_MAP_BYTES`].
    #[error(transparent)]
    Read(#[from] ReadError),
    /// It is no map that can be used.
    #[error("{}: {cause}", path.display())]
    Map {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: MapError,
    },
    /// Its materials file has a mistake. This gives the cause, the file and the line.
    #[error("{0}")]
    Materials(String),
    /// It is no OBJ mesh that can be used.
    #[error("{}: {cause}", path.display())]
    Obj {
        /// The file.
        path: PathBuf,
        /// What is wrong with it, and on which line.
        cause: String,
    },
}

impl Map {
    /// Reads a `.bsp` file. It may be in an archive, as `ARCHIVE.pk3:maps/keep.bsp` or, for short,
    /// `ARCHIVE.pk3:keep`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LevelError> {
        let source = InputPath::map(path);
        let map = Self::parse(&source.read(MAX_MAP_BYTES)?);
        map.map_err(|cause| LevelError::Map { path: source.as_ref().to_owned(), cause })
    }
}

/// Reads a Wavefront OBJ file. Each face's material is judged from the name in its `usemtl`, so no
/// `.mtl` file is needed. An editor's trigger, clip and hint faces are left out.
pub fn load_obj(path: impl AsRef<Path>, up: Up) -> Result<Mesh, LevelError> {
    let file = InputPath::new(&path).read(MAX_MAP_BYTES)?;
    let mesh = obj::parse(&roomtone_files::text(&file), up);
    mesh.map_err(|cause| LevelError::Obj { path: path.as_ref().into(), cause })
}
