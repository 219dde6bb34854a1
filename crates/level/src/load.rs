//! Reading a level from a file or an archive.

use std::path::{Path, PathBuf};

use roomtone_files::{InputPath, ReadError};

use crate::{MAX_MAP_BYTES, Map, MapError, MeshFile, gltf, obj};

/// The most bytes in a glTF file, whose textures make it large, and in its buffers together.
pub const MAX_GLTF_BYTES: u64 = 2 << 30;

/// Why a level's file was not loaded. It prints the file's name and the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// The file is missing, unreadable or past [`MAX_MAP_BYTES`] or [`MAX_GLTF_BYTES`].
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
    /// It is no glTF file that can be used.
    #[error("{}: {cause}", path.display())]
    Gltf {
        /// The file.
        path: PathBuf,
        /// What is wrong with it, and in which node.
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

impl MeshFile {
    /// Whether a file is named as a mesh: `.gltf`, `.glb` or `.obj`.
    pub fn is_mesh(path: impl AsRef<Path>) -> bool {
        is_gltf(path.as_ref()) || InputPath::new(path).has_extension("obj")
    }

    /// Reads a `.gltf` or `.glb` file. One with any other name is taken for Wavefront OBJ. Materials
    /// are judged from their names, and an editor's trigger, clip and hint faces are left out.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LevelError> {
        let (path, source) = (path.as_ref(), InputPath::new(&path));
        let failed = |cause| LevelError::Gltf { path: path.into(), cause };
        if is_gltf(path) {
            return gltf::parse(&source.read(MAX_GLTF_BYTES)?, Some(path)).map_err(failed);
        }
        let mesh = obj::parse(&roomtone_files::text(&source.read(MAX_MAP_BYTES)?));
        mesh.map_err(|cause| LevelError::Obj { path: path.into(), cause })
    }

    /// Reads a `.glb` file, or a `.gltf` whose buffers are embedded. Errors call it `name`.
    pub fn from_gltf(name: impl AsRef<Path>, file: &[u8]) -> Result<Self, LevelError> {
        gltf::parse(file, None)
            .map_err(|cause| LevelError::Gltf { path: name.as_ref().into(), cause })
    }
}

fn is_gltf(path: &Path) -> bool {
    ["gltf", "glb"].iter().any(|extension| InputPath::new(path).has_extension(extension))
}
