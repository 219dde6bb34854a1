//! Reads that have a limit.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::InputPath;

/// Why a file was not read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The system refused.
    #[error("cannot read {}: {cause}", path.display())]
    Io {
        /// The file, as it was named.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file is past the limit for its kind.
    #[error("{}: larger than the limit of {}", path.display(), size(*limit))]
    TooLarge {
        /// The file, as it was named.
        path: PathBuf,
        /// In bytes.
        limit: u64,
    },
}

impl ReadError {
    /// The cause alone, for an error that names the file itself.
    pub fn into_cause(self) -> io::Error {
        match self {
            Self::Io { cause, .. } => cause,
            Self::TooLarge { limit, .. } => {
                let message = format!("the file is larger than the limit of {}", size(limit));
                io::Error::new(io::ErrorKind::FileTooLarge, message)
            }
        }
    }
}

fn size(bytes: u64) -> String {
    match bytes.trailing_zeros() {
        20.. => format!("{} MiB", bytes >> 20),
        10.. => format!("{} KiB", bytes >> 10),
        _ => format!("{bytes} bytes"),
    }
}

/// The whole of a file that holds at most `limit` bytes. It may be in an archive: see [`InputPath`].
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    InputPath::new(path).read(limit)
}

/// The metadata of a file that can be sought in. Ask before opening one: to open a pipe is to wait
/// for its other end.
pub fn regular_file(path: &Path) -> io::Result<Metadata> {
    let other = || io::Error::new(io::ErrorKind::InvalidInput, "not a regular file");
    Some(path.metadata()?).filter(Metadata::is_file).ok_or_else(other)
}

/// A file on disk, or `None` if it has more than `limit` bytes.
pub(crate) fn read_file(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > limit {
        return Ok(None);
    }
    // A pipe or a device has no length to go by.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}
