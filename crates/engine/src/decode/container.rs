//! Telling a file's format from its first bytes.

use super::DecodeError;
use super::input::Bytes;

/// A kind of file that can be decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Container {
    Wav,
}

impl Container {
    pub fn identify(bytes: &mut Bytes) -> Result<Self, DecodeError> {
        bytes.hide_first(0);
        match bytes.at(0, 4)?.as_slice() {
            b"" => Err(DecodeError::Empty),
            b"RIFF" => Ok(Self::Wav),
            _ => Err(DecodeError::Unrecognised),
        }
    }
}
