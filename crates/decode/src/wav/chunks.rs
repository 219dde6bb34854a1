//! Finding a WAV file's chunks, though their sizes or padding may be wrong.

use std::io;
use std::ops::Range;

use crate::DecodeError;
use crate::input::{Bytes, u32_at};

const RIFF_HEADER_BYTES: u64 = 12;
const CHUNK_HEADER_BYTES: u64 = 8;

/// Real files have about ten chunks. Each costs a seek, so a file of nothing else would open
/// slowly.
const MAX_CHUNKS: usize = 4096;

/// Ids that mark a chunk's start beyond doubt.
const KNOWN_IDS: [&[u8; 4]; 5] = [b"fmt ", b"data", b"smpl", b"cue ", b"LIST"];

pub(super) struct Chunk {
    pub id: [u8; 4],
    /// The size that the header states.
    pub size: u64,
    /// Where the content is. It always lies within the file.
    pub body: Range<u64>,
    /// False if the file ends before the content does.
    pub whole: bool,
}

impl Chunk {
    /// Whether this is more likely a chunk than samples, or a header read from the wrong byte.
    fn is_plausible(&self) -> bool {
        let is_text = self.id.iter().all(|byte| (b' '..=b'~').contains(byte));
        KNOWN_IDS.contains(&&self.id) || (is_text && self.whole)
    }
}

/// Walks to the end of the file, whatever the RIFF header says of its size.
pub(super) struct Chunks<'a> {
    bytes: &'a Bytes,
    /// The file's length according to the RIFF header.
    riff_end: u64,
    offset: u64,
    count: usize,
}

impl<'a> Chunks<'a> {
    pub fn new(bytes: &'a Bytes) -> io::Result<Self> {
        let riff_size = u32_at(&bytes.at(4, 4)?, 0).unwrap_or(u32::MAX);
        Ok(Self {
            bytes,
            riff_end: CHUNK_HEADER_BYTES + u64::from(riff_size),
            offset: RIFF_HEADER_BYTES,
            count: 0,
        })
    }

    pub fn next(&mut self) -> io::Result<Option<Chunk>> {
        self.count += 1;
        let chunk = self.chunk_at(self.offset)?;
        let Some(mut chunk) = chunk.filter(|_| self.count <= MAX_CHUNKS) else {
            return Ok(None);
        };
        if &chunk.id == b"data" && self.runs_to_the_end(&chunk)? {
            chunk.body.end = self.bytes.len();
            chunk.whole = true;
        }
        self.offset = chunk.body.end;
        if chunk.size % 2 == 1 && self.is_padding(self.offset)? {
            self.offset += 1;
        }
        Ok(Some(chunk))
    }

    /// At most the first `limit` bytes of a chunk's content.
    pub fn read(&self, chunk: &Chunk, limit: u64) -> io::Result<Vec<u8>> {
        let Range { start, end } = chunk.body;
        self.bytes.at(start, limit.min(end - start))
    }

    /// The error for a chunk that the walk did not find.
    pub fn missing(&self, id: &str) -> DecodeError {
        if self.riff_end > self.bytes.len() {
            DecodeError::Truncated(format!("it ends with no whole WAV `{id}` chunk"))
        } else {
            DecodeError::Corrupt(format!("it has no WAV `{id}` chunk"))
        }
    }

    fn chunk_at(&self, offset: u64) -> io::Result<Option<Chunk>> {
        let header = self.bytes.at(offset, CHUNK_HEADER_BYTES)?;
        let (Some(&id), Some(size)) = (header.first_chunk(), u32_at(&header, 4)) else {
            return Ok(None);
        };
        let (start, size) = (offset + CHUNK_HEADER_BYTES, u64::from(size));
        Ok(Some(Chunk {
            id,
            size,
            body: start..self.bytes.len().min(start + size),
            whole: start + size <= self.bytes.len(),
        }))
    }

    fn chunk_starts_at(&self, offset: u64) -> io::Result<bool> {
        Ok(self.chunk_at(offset)?.is_some_and(|it| it.is_plausible()))
    }

    /// An odd-sized chunk should be followed by a zero, but some writers put any byte, or none.
    fn is_padding(&self, offset: u64) -> io::Result<bool> {
        let after = self.chunk_at(offset + 1)?;
        let known_after = after.is_some_and(|chunk| KNOWN_IDS.contains(&&chunk.id));
        Ok(known_after || !self.chunk_starts_at(offset)?)
    }

    /// Whether `data` has a wrong size in a file that has lost nothing.
    fn runs_to_the_end(&self, data: &Chunk) -> io::Result<bool> {
        let length = self.bytes.len();
        if data.size == 0 {
            // A recorder that never came back to its header, unless the sound is truly empty.
            return Ok(!self.chunk_starts_at(data.body.start)?);
        }
        // Writers to a pipe put 2 GiB or 4 GiB, or up to 64 KiB less, rounded down to a frame.
        let is_placeholder = [1 << 31, 1 << 32].map(|limit| data.size.abs_diff(limit) < 1 << 17);
        // Some put the whole file's size. A file that has lost as many bytes as its header has
        // looks the same, but there the RIFF size agrees with the data's.
        let counts_header = [length, length - CHUNK_HEADER_BYTES].contains(&data.size)
            && self.riff_end < data.body.start + data.size;
        let riff_is_whole = self.riff_end == length;
        Ok(!data.whole && (is_placeholder.contains(&true) || counts_header || riff_is_whole))
    }
}
