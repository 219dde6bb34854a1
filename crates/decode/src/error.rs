//! Why a sound cannot be decoded.

use std::io;

use roomtone_mixer::CLIP_RATES;

/// Why a sound cannot be decoded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The file cannot be opened or read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A line of narration cannot be found or read.
    #[cfg(feature = "disc")]
    #[error(transparent)]
    Disc(#[from] roomtone_disc::Error),
    /// The file has no bytes.
    #[error("the file is empty")]
    Empty,
    /// The content is of no known sound format.
    #[error("not a WAV, AIFF, Ogg Vorbis, FLAC or MP3 file")]
    Unrecognised,
    /// The named format or codec is known, but is not decoded.
    #[error("{0} is not supported; convert the sound to PCM WAV")]
    Unsupported(String),
    /// The file ends before any of its sound, at the place described, or shrank while it was open.
    #[error("the file is cut off: {0}")]
    Truncated(String),
    /// The file breaks its format's rules, in the way described.
    #[error("the file is corrupt: {0}")]
    Corrupt(String),
    /// The sound has this many channels, which is none or more than 8.
    #[error("the sound has {0} channels, but must have 1 to 8")]
    Channels(usize),
    /// The sound has this sample rate, which is outside 1,000 to 192,000 Hz.
    #[error(
        "the sample rate is {0} Hz, but must be {min} to {max} Hz",
        min = CLIP_RATES.start(),
        max = CLIP_RATES.end()
    )]
    Rate(u32),
}
