//! Uncompressed frames: a raw file, or a WAV file's `data`.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use super::input::Bytes;
use super::{DecodeError, Decoder, Frames, Info, SampleFormat};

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
        sample,
        frames: Box::new(PcmReader { bytes, frame_bytes, length, position: 0 }),
    }
}

struct PcmReader {
    bytes: Bytes,
    frame_bytes: usize,
    length: u64,
    position: u64,
}

impl Frames for PcmReader {
    fn read(&mut self, frames: usize, out: &mut Vec<u8>) -> Result<usize, DecodeError> {
        let frames = (self.length - self.position).min(frames as u64) as usize;
        let start = out.len();
        out.resize(start + frames * self.frame_bytes, 0);
        if let Err(error) = self.bytes.read_exact(&mut out[start..]) {
            out.truncate(start);
            self.position = self.length;
            return Err(read_error(error));
        }
        self.position += frames as u64;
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
