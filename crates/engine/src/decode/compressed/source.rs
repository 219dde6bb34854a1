//! A file's bytes, as one of symphonia's readers sees them.

use std::io::{self, Read, Seek, SeekFrom};

use symphonia::core::io::MediaSource;

use crate::decode::container::Format;
use crate::decode::input::Bytes;

/// A reader is opened for at most one seek, so it makes no more than two bisections of 64 steps.
/// A false FLAC seek table would make it bisect for ever.
const MAX_SEEKS: u32 = 256;

pub(super) struct Source {
    bytes: Bytes,
    seeks_left: u32,
}

impl Source {
    pub fn new(bytes: Bytes, format: Format) -> Self {
        // Given a source that can seek, the MP3 reader guesses a missing length from the bit rate.
        let seeks_left = if format == Format::Mp3 { 0 } else { MAX_SEEKS };
        Self { bytes, seeks_left }
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer)
    }
}

impl Seek for Source {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.seeks_left = self.seeks_left.checked_sub(1).ok_or(io::ErrorKind::NotSeekable)?;
        self.bytes.seek(to)
    }
}

impl MediaSource for Source {
    fn is_seekable(&self) -> bool {
        self.seeks_left > 0
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.bytes.len())
    }
}
