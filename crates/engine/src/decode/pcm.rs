//! Uncompressed frames: a raw file, or a WAV file's `data`.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use super::input::Bytes;
use super::{DecodeError, Decoder, Frames, Info, SampleFormat};

/// Bytes read at a time: enough to make system calls rare, and few enough to stay in the cache.
const BATCH_BYTES: usize = 32 * 1024;

/// A decoder of the whole frames in `bytes`.
pub(super) fn open(
    bytes: Bytes,
    sample: SampleFormat,
    info: Info,
    loop_range: Option<Range<u64>>,
) -> Decoder {
    let frame_bytes = sample.bytes() * info.speakers.len();
    let length = bytes.len() / frame_bytes as u64;
    Decoder {
        info: info.with_length(length, loop_range),
        frames: Box::new(PcmReader {
            bytes,
            sample,
            frame_bytes,
            length,
            position: 0,
            batch: Vec::new(),
        }),
    }
}

struct PcmReader {
    bytes: Bytes,
    sample: SampleFormat,
    frame_bytes: usize,
    length: u64,
    position: u64,
    batch: Vec<u8>,
}

impl Frames for PcmReader {
    fn read(&mut self, frames: usize, out: &mut Vec<f32>) -> Result<usize, DecodeError> {
        let frames = (self.length - self.position).min(frames as u64) as usize;
        let mut left = frames;
        while left > 0 {
            let count = left.min(BATCH_BYTES / self.frame_bytes);
            self.batch.resize(count * self.frame_bytes, 0);
            if let Err(error) = self.bytes.read_exact(&mut self.batch) {
                self.position = self.length;
                return Err(read_error(error));
            }
            self.sample.decode(&self.batch, out);
            self.position += count as u64;
            left -= count;
        }
        Ok(frames)
    }

    fn seek(&mut self, frame: u64) -> Result<(), DecodeError> {
        self.position = frame.min(self.length);
        let offset = self.position * self.frame_bytes as u64;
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
