//! OpenAL's two sets of error codes.

use std::fmt::Display;
use std::io::Write;

use crate::tokens::*;

/// What `alGetError` reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum Error {
    Name = AL_INVALID_NAME,
    Enum = AL_INVALID_ENUM,
    Value = AL_INVALID_VALUE,
    Operation = AL_INVALID_OPERATION,
    OutOfMemory = AL_OUT_OF_MEMORY,
}

/// What `alcGetError` reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum AlcError {
    Device = ALC_INVALID_DEVICE,
    Context = ALC_INVALID_CONTEXT,
    Enum = ALC_INVALID_ENUM,
    Value = ALC_INVALID_VALUE,
    OutOfMemory = ALC_OUT_OF_MEMORY,
}

pub type Result<T = (), E = Error> = std::result::Result<T, E>;

pub fn require<E>(condition: bool, error: E) -> Result<(), E> {
    if condition { Ok(()) } else { Err(error) }
}

/// Prints on standard error a cause that no error code can express.
pub fn warn(message: impl Display) {
    _ = writeln!(std::io::stderr(), "roomtone: {message}");
}
