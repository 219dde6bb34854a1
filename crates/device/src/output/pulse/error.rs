//! What can go wrong on a connection. Making one of these never allocates.

use std::io::{self, ErrorKind};

use crate::DeviceError;

pub type Result<T> = std::result::Result<T, ProtocolError>;

#[derive(Debug, thiserror::Error)]
pub enum ProtocolError {
    #[error("the sound server closed the connection")]
    Io(#[from] io::Error),
    #[error("the sound server cannot be understood")]
    Malformed,
    #[error("the sound server is too old: it has version {0} of the protocol")]
    TooOld(u32),
    /// Holds a `pa_error_code_t`.
    #[error("the sound server refused: {}", reason(*.0))]
    Refused(u32),
    #[error("the sound server ended the stream")]
    Killed,
}

fn reason(code: u32) -> String {
    match code {
        1 | 9 => "access denied".to_owned(),
        3 => "invalid argument".to_owned(),
        5 => "no such device".to_owned(),
        18 => "the device has too many streams".to_owned(),
        19 => "not supported".to_owned(),
        26 => "the device is busy".to_owned(),
        _ => format!("error {code}"),
    }
}

impl From<ProtocolError> for DeviceError {
    fn from(error: ProtocolError) -> Self {
        match error {
            ProtocolError::Io(error) if error.kind() == ErrorKind::WouldBlock => Self::NotAnswering,
            error => Self::Failed(error.to_string()),
        }
    }
}
