//! Reads that have a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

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

fn size(bytes: u64) -> String {
    match bytes.trailing_zeros() {
        20.. => format!("{} MiB", bytes >> 20),
        10.. => format!("{} KiB", bytes >> 10),
        _ => format!("{bytes} bytes"),
    }
}

/// The whole of a file that holds at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    let refused = |cause| ReadError::Io { path: path.to_owned(), cause };
    let too_large = || ReadError::TooLarge { path: path.to_owned(), limit };
    let file = File::open(path).map_err(refused)?;
    let length = file.metadata().map_err(refused)?.len();
    if length > limit {
        return Err(too_large());
    }
    // A pipe or a device has no length to go by.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(refused)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}
