//! Uncompressed frames: a raw file, or a WAV file's `data`.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use super::input::Bytes;
use super::{DecodeError, Decoder, Frames, Info, SampleFormat};

/// Bytes read at a time: enough to make system calls rare, and few enough to stay in the cache.
const BATCH_BYTES: usize = 32 * 1024;

pub(super) struct PcmReader {
    bytes: Bytes,
    sample: SampleFormat,
    frame_bytes: usize,
    /// Where frame 0 is in `bytes`.
    start: u64,
    length: u64,
    position: u64,
    batch: Vec<u8>,
}

impl PcmReader {
    /// A decoder of the whole frames in `data`, which must lie within `bytes`.
    pub fn open(
        bytes: Bytes,
        data: Range<u64>,
        sample: SampleFormat,
        info: Info,
        loop_range: Option<Range<u64>>,
    ) -> Result<Decoder, DecodeError> {
        let frame_bytes = sample.bytes() * info.speakers.len();
        let length = (data.end - data.start) / frame_bytes as u64;
        let mut reader = Self {
            bytes,
            sample,
            frame_bytes,
            start: data.start,
            length,
            position: 0,
            batch: Vec::new(),
        };
        reader.seek(0)?;
        Ok(Decoder {
            info: info.with_length(Some(length), loop_range),
            frames: Box::new(reader),
        })
    }
}

impl Frames for PcmReader {
    fn read(&mut self, frames: usize, out: &mut Vec<f32>) -> Result<usize, DecodeError> {
        let frames = (self.length - self.position).min(frames as u64) as usize;
        let mut left = frames;
        while left > 0 {
            let count = left.min(BATCH_BYTES / self.frame_bytes);
            self.batch.resize(count * self.frame_bytes, 0);
            self.bytes.read_exact(&mut self.batch).map_err(read_error)?;
            self.sample.decode(&self.batch, out);
            self.position += count as u64;
            left -= count;
        }
        Ok(frames)
    }

    fn seek(&mut self, frame: u64) -> Result<(), DecodeError> {
        self.position = frame.min(self.length);
        let offset = self.start + self.position * self.frame_bytes as u64;
        self.bytes.seek(SeekFrom::Start(offset))?;
        Ok(())
    }
}

fn read_error(error: io::Error) -> DecodeError {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => DecodeError::Truncated("it shrank while open".into()),
        _ => error.into(),
    }
}
