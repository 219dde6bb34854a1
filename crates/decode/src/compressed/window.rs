//! Buffered reading at any offset.

use std::io::BufRead;
use std::ops::Range;

use crate::input::Bytes;
use crate::{DecodeError, pcm};

/// The least that is read from the file at a time.
const READ_BYTES: usize = 1 << 15;

pub(super) struct Window {
    bytes: Bytes,
    /// The offset of `buffer` in `bytes`.
    start: u64,
    buffer: Vec<u8>,
}

impl Window {
    pub fn new(bytes: Bytes) -> Self {
        Self { bytes, start: 0, buffer: Vec::new() }
    }

    pub fn len(&self) -> u64 {
        self.bytes.len()
    }

    /// Up to `count` bytes from `offset`: fewer only at the end.
    pub fn at(&mut self, offset: u64, count: usize) -> Result<&[u8], DecodeError> {
        let buffered = self.at_least(offset, count)?;
        Ok(&buffered[..count.min(buffered.len())])
    }

    /// The first offset in `range` that holds `byte` and where `is_wanted` accepts the next
    /// `count` bytes.
    pub fn find(
        &mut self,
        range: Range<u64>,
        byte: u8,
        count: usize,
        mut is_wanted: impl FnMut(&[u8]) -> bool,
    ) -> Result<Option<u64>, DecodeError> {
        let (mut from, end) = (range.start, range.end.min(self.len()));
        while from < end {
            let buffered = self.at_least(from, 1)?;
            let buffered = &buffered[..(end - from).min(buffered.len() as u64) as usize];
            // This is the standard library's `memchr`.
            let passed = { buffered }.skip_until(byte)?;
            let is_found = buffered[passed - 1] == byte;
            from += passed as u64;
            if is_found && is_wanted(self.at(from - 1, count)?) {
                return Ok(Some(from - 1));
            }
        }
        Ok(None)
    }

    /// All that is buffered from `offset` on: `count` bytes or more, unless the file ends sooner.
    fn at_least(&mut self, offset: u64, count: usize) -> Result<&[u8], DecodeError> {
        let offset = offset.min(self.len());
        let end = self.len().min(offset + count as u64);
        if offset < self.start || end > self.start + self.buffer.len() as u64 {
            self.start = offset;
            self.buffer.clear();
            let count = count.max(READ_BYTES) as u64;
            self.bytes.append(offset, count, &mut self.buffer).map_err(pcm::read_error)?;
        }
        Ok(&self.buffer[(offset - self.start) as usize..])
    }
}
