//! Finding the chunks of a WAV or AIFF file, though their sizes or padding may be wrong.

use std::io;
use std::ops::Range;

use crate::DecodeError;
use crate::input::Bytes;

const RIFF_HEADER_BYTES: u64 = 12;
const CHUNK_HEADER_BYTES: u64 = 8;

/// Real files have about ten chunks. Each costs a seek, so a file of nothing else would open
/// slowly.
const MAX_CHUNKS: usize = 4096;

/// How much of a chunk is read, other than the samples. It holds thousands of cue points.
const MAX_CHUNK_BYTES: u64 = 64 * 1024;

/// Ids that mark a chunk's start beyond doubt.
const KNOWN_IDS: [&[u8; 4]; 9] =
    [b"fmt ", b"data", b"smpl", b"cue ", b"LIST", b"COMM", b"SSND", b"MARK", b"INST"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    /// A field, if `bytes` is long enough to hold it.
    pub fn u16_at(self, bytes: &[u8], offset: usize) -> Option<u16> {
        let field = u16::from_le_bytes(*bytes.get(offset..)?.first_chunk()?);
        Some(if self == Self::Big { field.swap_bytes() } else { field })
    }

    /// As [`Self::u16_at`].
    pub fn u32_at(self, bytes: &[u8], offset: usize) -> Option<u32> {
        let field = crate::input::u32_at(bytes, offset)?;
        Some(if self == Self::Big { field.swap_bytes() } else { field })
    }
}

pub(crate) struct Chunk {
    pub id: [u8; 4],
    /// The size that the header states.
    pub size: u64,
    /// Where the content is. It always lies within the file.
    pub body: Range<u64>,
    /// False if the file ends before the content does.
    pub whole: bool,
}

impl Chunk {
    /// In words, how much of the samples is there, unless all are.
    pub fn shortfall(&self, format: &str) -> Option<String> {
        let (found, size) = (self.body.end - self.body.start, self.size);
        (!self.whole).then(|| format!("it holds {found} of its {size} bytes of {format} samples"))
    }

    /// Whether this is more likely a chunk than samples, or a header read from the wrong byte.
    fn is_plausible(&self) -> bool {
        let is_text = self.id.iter().all(|byte| (b' '..=b'~').contains(byte));
        KNOWN_IDS.contains(&&self.id) || (is_text && self.whole)
    }
}

/// Walks to the end of the file, whatever the RIFF header says of its size.
pub(crate) struct Chunks<'a> {
    bytes: &'a Bytes,
    /// The format's name, for errors.
    format: &'static str,
    order: ByteOrder,
    /// The size of `data` that RF64 gives in a chunk of its own.
    pub long_data_size: Option<u64>,
    /// The file's length according to the RIFF header.
    riff_end: u64,
    offset: u64,
    count: usize,
}

impl<'a> Chunks<'a> {
    pub fn new(bytes: &'a Bytes, format: &'static str, order: ByteOrder) -> io::Result<Self> {
        let riff_size = order.u32_at(&bytes.at(4, 4)?, 0).unwrap_or(u32::MAX);
        Ok(Self {
            bytes,
            format,
            order,
            long_data_size: None,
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
        if matches!(&chunk.id, b"data" | b"SSND") && self.runs_to_the_end(&chunk)? {
            chunk.body.end = self.bytes.len();
            chunk.whole = true;
        }
        self.offset = chunk.body.end;
        if chunk.size % 2 == 1 && self.is_padding(self.offset)? {
            self.offset += 1;
        }
        Ok(Some(chunk))
    }

    /// A chunk's content, or the start of a long one.
    pub fn read(&self, chunk: &Chunk) -> io::Result<Vec<u8>> {
        let Range { start, end } = chunk.body;
        self.bytes.at(start, MAX_CHUNK_BYTES.min(end - start))
    }

    /// The error for a chunk that the walk did not find.
    pub fn missing(&self, id: &str) -> DecodeError {
        let format = self.format;
        if self.riff_end > self.bytes.len() {
            DecodeError::Truncated(format!("it ends with no whole {format} `{id}` chunk"))
        } else {
            DecodeError::Corrupt(format!("it has no {format} `{id}` chunk"))
        }
    }

    fn chunk_at(&self, offset: u64) -> io::Result<Option<Chunk>> {
        let header = self.bytes.at(offset, CHUNK_HEADER_BYTES)?;
        let (Some(&id), Some(size)) = (header.first_chunk(), self.order.u32_at(&header, 4)) else {
            return Ok(None);
        };
        let long_size = self.long_data_size.filter(|_| &id == b"data" && size == u32::MAX);
        let size = long_size.map_or(size.into(), |size| size.min(u64::MAX / 2));
        let start = offset + CHUNK_HEADER_BYTES;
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
        if data.size == 0 || &data.id == b"SSND" && data.size == 8 {
            // A recorder that never came back to its header, unless the sound is truly empty.
            return Ok(!self.chunk_starts_at(data.body.end)?);
        }
        // Writers to a pipe put 2 GiB or 4 GiB, or up to 64 KiB less, rounded down to a frame.
        // Sox's AIFF has a size of its own.
        let is_placeholder = [0x7f00_0000, 1 << 31, 1 << 32, u64::MAX / 2]
            .map(|it| data.size.abs_diff(it) < 1 << 17);
        // Some put the whole file's size. A file that has lost as many bytes as its header has
        // looks the same, but there the RIFF size agrees with the data's.
        let counts_header = [length, length - CHUNK_HEADER_BYTES].contains(&data.size)
            && self.riff_end < data.body.start + data.size;
        let riff_is_whole = self.riff_end == length;
        Ok(!data.whole && (is_placeholder.contains(&true) || counts_header || riff_is_whole))
    }
}
