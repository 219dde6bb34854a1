use std::fmt;

use crate::keyword::quote;
use crate::limits::MAX_NAME_BYTES;

/// A zone's name: 1 to 63 bytes, in no particular encoding.
///
/// `Display` reads the bytes as UTF-8, with U+FFFD for those that are not. `Debug` also quotes
/// the name and keeps it to one line.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(Box<[u8]>);

/// A name that is empty or too long.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a zone's name must be 1 to {MAX_NAME_BYTES} bytes long, but this one is {length}")]
pub struct NameError {
    length: usize,
}

impl Name {
    /// Copies a string or some bytes, if their length is allowed.
    pub fn new(name: impl AsRef<[u8]>) -> Result<Self, NameError> {
        let bytes = name.as_ref();
        match bytes.len() {
            1..=MAX_NAME_BYTES => Ok(Self(bytes.into())),
            length => Err(NameError { length }),
        }
    }

    /// The name exactly as it is stored.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.0))
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&quote(&self.to_string()))
    }
}
