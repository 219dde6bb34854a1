//! Reading zones from a file of either form.

use std::fmt;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::azb::AzbError;
use crate::limits::MAX_FILE_BYTES;
use crate::text::CompileError;
use crate::zones::Zones;

impl Zones {
    /// Reads a file: as text if its extension is `.audiozones`, in any case, and otherwise as
    /// `.azb`. A file over 1 MiB is refused, and the rest of it is not read.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        read(path).map_err(|cause| LoadError { path: path.to_owned(), cause })
    }
}

fn read(path: &Path) -> Result<Zones, LoadCause> {
    // One byte past the limit is enough for either reader to refuse the file.
    let mut file = File::open(path)?.take(MAX_FILE_BYTES as u64 + 1);
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let extension = path.extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("audiozones") {
        Ok(Zones::compile(&bytes)?)
    } else {
        Ok(Zones::from_azb(&bytes)?)
    }
}

/// Why [`Zones::load`] failed. It prints the file's name and the cause, and for text it draws
/// the line at fault.
#[derive(Debug, thiserror::Error)]
pub struct LoadError {
    path: PathBuf,
    cause: LoadCause,
}

/// The cause of a [`LoadError`].
#[derive(Debug, thiserror::Error)]
pub enum LoadCause {
    /// The file could not be opened or read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is not a valid `.azb` file.
    #[error(transparent)]
    Azb(#[from] AzbError),
    /// It is not valid `.audiozones` text. [`CompileError::line`] tells where.
    #[error(transparent)]
    Compile(#[from] CompileError),
}

impl LoadError {
    /// Whether there is no such file, as opposed to one that is unreadable or invalid.
    pub fn is_missing(&self) -> bool {
        matches!(&self.cause, LoadCause::Io(error)
            if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory))
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What went wrong.
    pub fn cause(&self) -> &LoadCause {
        &self.cause
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cause {
            LoadCause::Compile(error) => f.write_str(&error.draw(&self.path)),
            cause => write!(f, "{}: {cause}", self.path.display()),
        }
    }
}
