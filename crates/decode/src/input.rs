//! Where a sound's bytes come from.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

/// A sound's bytes. It may be opened many times, and each decoder keeps its own place.
#[derive(Clone)]
pub enum Input {
    /// A file, which is read as it is decoded.
    File(PathBuf),
    /// The content of a file.
    Memory(Arc<[u8]>),
}

impl Input {
    pub(super) fn open(&self) -> io::Result<Bytes> {
        let (store, length) = match self {
            Self::File(path) => {
                // Opening a pipe would block.
                let metadata = path.metadata()?;
                if !metadata.is_file() {
                    return Err(io::Error::new(io::ErrorKind::InvalidInput, "not a regular file"));
                }
                (Store::File(Arc::new(File::open(path)?)), metadata.len())
            }
            Self::Memory(bytes) => (Store::Memory(bytes.clone()), bytes.len() as u64),
        };
        Ok(Bytes { store, shown: 0..length, position: 0 })
    }
}

#[derive(Clone)]
enum Store {
    File(Arc<File>),
    Memory(Arc<[u8]>),
}

/// An opened [`Input`], or a part of one.
///
/// Clones keep their own places but share the file, so they must stay within one decoder.
#[derive(Clone)]
pub(super) struct Bytes {
    store: Store,
    /// The part of `store` that can be read.
    shown: Range<u64>,
    /// Counted from the start of `shown`.
    position: u64,
}

impl Bytes {
    pub fn len(&self) -> u64 {
        self.shown.end - self.shown.start
    }

    /// As much of `range` as there is, placed at its start.
    pub fn part(&self, range: Range<u64>) -> Self {
        let place = |offset: u64| self.shown.start + offset.min(self.len());
        Self {
            store: self.store.clone(),
            shown: place(range.start.min(range.end))..place(range.end),
            position: 0,
        }
    }

    /// Up to `count` bytes from `offset`: fewer only at the end.
    pub fn at(&self, offset: u64, count: u64) -> io::Result<Vec<u8>> {
        let mut part = self.part(offset..offset + count);
        let mut bytes = vec![0; part.len() as usize];
        part.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    /// The last `count` bytes, or all if there are fewer.
    #[cfg(feature = "codecs")]
    pub fn last(&self, count: u64) -> io::Result<Vec<u8>> {
        self.at(self.len().saturating_sub(count), count)
    }
}

impl Read for Bytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Range { start, end } = self.shown;
        let start = start + self.position.min(self.len());
        let count = match &self.store {
            Store::File(file) => {
                let mut file: &File = file;
                file.seek(SeekFrom::Start(start))?;
                file.take(end - start).read(buffer)?
            }
            Store::Memory(bytes) => (&bytes[start as usize..end as usize]).read(buffer)?,
        };
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Bytes {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
            SeekFrom::End(step) => self.len().checked_add_signed(step),
        }
        .ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// A little-endian field, if `bytes` is long enough to hold it.
pub(super) fn u16_at(bytes: &[u8], offset: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}

/// As [`u16_at`].
pub(super) fn u32_at(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}
