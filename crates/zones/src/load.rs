//! Reading zones and material maps from files.

use std::fmt;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use roomtone_files::InputPath;

use crate::azb::AzbError;
use crate::limits::MAX_FILE_BYTES;
#[cfg(feature = "text")]
use crate::materials::MaterialMap;
#[cfg(feature = "text")]
use crate::text::CompileError;
use crate::zones::Zones;

impl Zones {
    /// Reads a file: as text if its extension is `.audiozones`, in any case, and otherwise as
    /// `.azb`. A file over 1 MiB is refused unread.
    ///
    /// It may be in an archive, as `ARCHIVE.pk3:maps/keep.azb` or, for short, `ARCHIVE.pk3:keep`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let source = InputPath::new(path).completed("maps", "azb");
        #[cfg(feature = "text")]
        if source.has_extension("audiozones") {
            return Self::load_text(source);
        }
        load(source.as_ref(), Self::from_azb)
    }

    /// Reads a file as text, whatever its extension.
    #[cfg(feature = "text")]
    pub fn load_text(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        load(path.as_ref(), Self::compile)
    }

    /// Reads the text of an override file, which unlike any other may hold no zones.
    #[cfg(feature = "text")]
    pub fn load_overrides(path: impl AsRef<Path>) -> Result<Option<Self>, LoadError> {
        load(path.as_ref(), Self::compile_overrides)
    }
}

#[cfg(feature = "text")]
impl MaterialMap {
    /// Reads a file of at most 1 MiB.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        load(path.as_ref(), Self::parse)
    }
}

fn load<T, E: Into<LoadCause>>(
    path: &Path,
    parse: fn(&[u8]) -> Result<T, E>,
) -> Result<T, LoadError> {
    let failed = |cause| LoadError { path: path.to_owned(), cause };
    let bytes = roomtone_files::read(path, MAX_FILE_BYTES as u64);
    let bytes = bytes.map_err(|error| failed(error.into_cause().into()))?;
    parse(&bytes).map_err(|cause| failed(cause.into()))
}

/// Why a file was not loaded. It prints the file's name and the cause, and for text it draws the
/// line at fault.
#[derive(Debug, thiserror::Error)]
pub struct LoadError {
    path: PathBuf,
    cause: LoadCause,
}

/// The cause of a [`LoadError`].
#[derive(Debug, thiserror::Error)]
pub enum LoadCause {
    /// The file could not be opened or read, or is too large.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is not a valid `.azb` file.
    #[error(transparent)]
    Azb(#[from] AzbError),
    /// It is not valid text. [`CompileError::line`] tells where.
    #[error(transparent)]
    #[cfg(feature = "text")]
    Compile(#[from] CompileError),
}

impl LoadError {
    /// Whether there is no such file, as opposed to one that is unreadable or invalid.
    pub fn is_missing(&self) -> bool {
        matches!(&self.cause, LoadCause::Io(error)
            if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory))
    }

    /// What went wrong.
    pub fn cause(&self) -> &LoadCause {
        &self.cause
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cause {
            #[cfg(feature = "text")]
            LoadCause::Compile(error) => f.write_str(&error.draw(&self.path)),
            cause => write!(f, "{}: {cause}", self.path.display()),
        }
    }
}
