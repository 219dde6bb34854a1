//! Where a sound's bytes come from.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

/// A sound's bytes. It may be opened many times, and each decoder keeps its own place.
///
/// It holds no file open. It and its clones remember where a compressed file's packets are, so
/// only the first decoder has to read the whole file to find them.
#[derive(Clone)]
pub struct Input {
    origin: Origin,
    #[cfg(feature = "codecs")]
    pub(crate) index: Arc<crate::compressed::IndexCache>,
}

#[derive(Clone)]
enum Origin {
    File(PathBuf),
    Memory(Arc<[u8]>),
}

impl Input {
    /// A file, which is read as it is decoded.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self::new(Origin::File(path.into()))
    }

    /// The content of a file.
    pub fn memory(bytes: impl Into<Arc<[u8]>>) -> Self {
        Self::new(Origin::Memory(bytes.into()))
    }

    fn new(origin: Origin) -> Self {
        Self {
            origin,
            #[cfg(feature = "codecs")]
            index: Arc::default(),
        }
    }

    /// Its path, if it is a file.
    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) => Some(path),
            Origin::Memory(_) => None,
        }
    }

    pub(crate) fn open(&self) -> io::Result<Bytes> {
        let (store, length, modified) = match &self.origin {
            Origin::File(path) => {
                // Opening a pipe would block.
                let metadata = path.metadata()?;
                if !metadata.is_file() {
                    return Err(io::Error::new(io::ErrorKind::InvalidInput, "not a regular file"));
                }
                (Store::File(Arc::new(File::open(path)?)), metadata.len(), metadata.modified().ok())
            }
            Origin::Memory(bytes) => (Store::Memory(bytes.clone()), bytes.len() as u64, None),
        };
        Ok(Bytes { store, shown: 0..length, modified })
    }
}

#[derive(Clone)]
enum Store {
    File(Arc<File>),
    Memory(Arc<[u8]>),
}

/// An opened [`Input`], or a part of one.
///
/// Clones share the file and its cursor, so they must stay within one decoder.
#[derive(Clone)]
pub(crate) struct Bytes {
    store: Store,
    /// The part of `store` that can be read.
    shown: Range<u64>,
    /// When the file was last written, as of its opening.
    pub modified: Option<SystemTime>,
}

impl Bytes {
    pub fn len(&self) -> u64 {
        self.shown.end - self.shown.start
    }

    /// As much of `range` as there is.
    pub fn part(&self, range: Range<u64>) -> Self {
        let place = |offset: u64| self.shown.start + offset.min(self.len());
        let shown = place(range.start.min(range.end))..place(range.end);
        Self { store: self.store.clone(), shown, modified: self.modified }
    }

    /// Up to `count` bytes from `offset`: fewer only at the end.
    pub fn at(&self, offset: u64, count: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.append(offset, count, &mut bytes)?;
        Ok(bytes)
    }

    /// Appends what [`at`](Self::at) would give. After an error, `out` is as it was.
    pub fn append(&self, offset: u64, count: u64, out: &mut Vec<u8>) -> io::Result<()> {
        let Range { start, end } = self.part(offset..offset.saturating_add(count)).shown;
        match &self.store {
            Store::File(file) => {
                let (mut file, before): (&File, _) = (file, out.len());
                file.seek(SeekFrom::Start(start))?;
                out.resize(before + (end - start) as usize, 0);
                file.read_exact(&mut out[before..]).inspect_err(|_| out.truncate(before))?;
            }
            Store::Memory(bytes) => out.extend_from_slice(&bytes[start as usize..end as usize]),
        }
        Ok(())
    }
}

/// A little-endian field, if `bytes` is long enough to hold it.
pub(crate) fn u32_at(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}

/// As [`u32_at`].
pub(crate) fn u64_at(bytes: &[u8], offset: usize) -> Option<u64> {
    Some(u64::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}
