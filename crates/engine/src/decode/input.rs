//! Where a sound's bytes come from.

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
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
        let (reader, end): (Box<dyn Reader>, _) = match self {
            Self::File(path) => {
                // Asked first, because opening a pipe blocks until it has a writer.
                let metadata = fs::metadata(path)?;
                if !metadata.is_file() {
                    let kind = io::ErrorKind::InvalidInput;
                    return Err(io::Error::new(kind, "not a regular file"));
                }
                (Box::new(BufReader::new(File::open(path)?)), metadata.len())
            }
            Self::Memory(bytes) => (Box::new(Cursor::new(bytes.clone())), bytes.len() as u64),
        };
        Ok(Bytes {
            reader,
            start: 0,
            end,
        })
    }
}

trait Reader: Read + Seek + Send + Sync {}

impl<T: Read + Seek + Send + Sync> Reader for T {}

/// An opened [`Input`].
pub(super) struct Bytes {
    reader: Box<dyn Reader>,
    /// The place in `reader` that offsets count from.
    start: u64,
    end: u64,
}

impl Bytes {
    pub fn len(&self) -> u64 {
        self.end - self.start
    }

    /// Makes the file seem to begin `count` bytes later.
    pub fn hide_first(&mut self, count: u64) {
        self.start += count.min(self.len());
    }

    /// Up to `count` bytes from `offset`: fewer only at the end.
    pub fn at(&mut self, offset: u64, count: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; count.min(self.len().saturating_sub(offset)) as usize];
        self.seek(SeekFrom::Start(offset))?;
        self.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

impl Read for Bytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer)
    }
}

impl Seek for Bytes {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let to = match to {
            SeekFrom::Start(offset) => SeekFrom::Start(self.start.saturating_add(offset)),
            relative => relative,
        };
        Ok(self.reader.seek(to)?.saturating_sub(self.start))
    }
}
