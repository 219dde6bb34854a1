//! A file's bytes, as one of symphonia's readers sees them.

use std::io::{self, Read, Seek, SeekFrom};

use symphonia::core::io::MediaSource;

use super::flac;
use crate::container::Format;
use crate::input::Bytes;

pub(super) struct Source {
    bytes: Bytes,
    format: Format,
    /// Where the FLAC blocks begin that the reader is to take for padding, in order.
    hidden: Vec<u64>,
}

impl Source {
    pub fn new(bytes: Bytes, format: Format) -> io::Result<Self> {
        let hidden = if format == Format::Flac { flac::unused_blocks(&bytes)? } else { Vec::new() };
        Ok(Self { bytes, format, hidden })
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = self.bytes.stream_position()?;
        let count = self.bytes.read(buffer)?;
        let hidden = &self.hidden[self.hidden.partition_point(|&offset| offset < start)..];
        for offset in hidden.iter().take_while(|&&offset| offset < start + count as u64) {
            let kind = &mut buffer[(offset - start) as usize];
            *kind = *kind & flac::LAST_BLOCK | flac::PADDING;
        }
        Ok(count)
    }
}

impl Seek for Source {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}

impl MediaSource for Source {
    fn is_seekable(&self) -> bool {
        // Given a source that can seek, the MP3 reader guesses a missing length from the bit rate.
        self.format != Format::Mp3
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.bytes.len())
    }
}
