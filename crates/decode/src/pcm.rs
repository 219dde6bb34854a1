//! Uncompressed frames: a raw file, or the samples of a WAV or AIFF file.

use std::io;

use crate::chunks::ByteOrder;
use crate::input::Bytes;
use crate::{DecodeError, Decoder, Frames, Info, SampleFormat};

/// A decoder of the whole frames in `bytes`.
pub(crate) fn open(bytes: Bytes, sample: SampleFormat, order: ByteOrder, info: Info) -> Decoder {
    let frame_bytes = sample.bytes() * info.speakers.len();
    let length = bytes.len() / frame_bytes as u64;
    Decoder {
        info: Info { frames: length, ..info },
        sample,
        frames: Box::new(Reader { bytes, sample, order, frame_bytes, length, position: 0 }),
    }
}

struct Reader {
    bytes: Bytes,
    sample: SampleFormat,
    order: ByteOrder,
    frame_bytes: usize,
    length: u64,
    position: u64,
}

impl Frames for Reader {
    fn read(&mut self, frames: usize, out: &mut Vec<u8>) -> Result<usize, DecodeError> {
        let frames = (self.length - self.position).min(frames as u64) as usize;
        let (start, offset) = (out.len(), self.position * self.frame_bytes as u64);
        if let Err(error) = self.bytes.append(offset, (frames * self.frame_bytes) as u64, out) {
            self.position = self.length;
            return Err(read_error(error));
        }
        if self.order == ByteOrder::Big {
            out[start..].chunks_exact_mut(self.sample.bytes()).for_each(<[u8]>::reverse);
        }
        self.position += frames as u64;
        Ok(frames)
    }

    fn seek(&mut self, frame: u64) {
        self.position = frame.min(self.length);
    }
}

/// For a failure to read bytes that were there when the file was opened.
pub(crate) fn read_error(error: io::Error) -> DecodeError {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => DecodeError::Truncated("it shrank while open".into()),
        _ => error.into(),
    }
}
