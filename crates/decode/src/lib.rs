//! Sound files to samples.
//!
//! A [`Decoder`] gives interleaved frames from any format, as bytes, at the file's own depth.
//! `docs/sound-files.md` says what is tolerated and what is refused.
//!
//! | Feature | Gives |
//! |---|---|
//! | `codecs` | Ogg Vorbis, FLAC and MP3, through `symphonia` (MPL-2.0) |
//! | `disc` | `Excerpt`: a track of a CD's rip |

mod adpcm;
mod aiff;
mod chunks;
#[cfg(feature = "codecs")]
mod compressed;
mod container;
#[cfg(feature = "disc")]
mod disc;
mod error;
mod info;
mod input;
mod mpeg;
mod pcm;
mod sample;
#[cfg(test)]
mod tests;
mod warning;
mod wav;

pub use adpcm::Adpcm;
#[cfg(feature = "disc")]
pub use disc::Excerpt;
pub use error::DecodeError;
pub use info::Info;
pub use input::Input;
pub use sample::{PcmFormat, SampleFormat, to_clip};
pub use warning::DecodeWarning;

use std::ops::Range;

use chunks::ByteOrder;
use container::Container;

#[cfg(not(feature = "codecs"))]
mod compressed {
    use crate::container::Compressed;
    use crate::input::Bytes;
    use crate::{DecodeError, Decoder, Input};

    pub fn open(_: &Input, _: &Bytes, format: Compressed) -> Result<Decoder, DecodeError> {
        Err(DecodeError::Unsupported(format!("{format}, in a build without the `codecs` feature,")))
    }
}

/// Reads one sound, from any frame on.
pub struct Decoder {
    info: Info,
    sample: SampleFormat,
    frames: Box<dyn Frames>,
}

/// What each format does for [`Decoder`], whose methods give the contracts.
trait Frames: Send {
    fn read(&mut self, frames: usize, out: &mut Vec<u8>) -> Result<usize, DecodeError>;
    fn seek(&mut self, frame: u64);

    fn damage(&self) -> Option<DecodeWarning> {
        None
    }
}

impl Decoder {
    /// Opens a sound file, whose format is told by its content.
    pub fn open(input: &Input) -> Result<Self, DecodeError> {
        let (container, bytes) = container::identify(&input.open()?)?;
        match container {
            Container::Wav => wav::open(input, &bytes),
            Container::Aiff => aiff::open(&bytes),
            Container::Compressed(format) => compressed::open(input, &bytes, format),
        }
    }

    /// Opens interleaved samples that have no header. A part of a frame at the end is ignored.
    pub fn open_raw(input: &Input, format: PcmFormat) -> Result<Self, DecodeError> {
        let info = Info::new(format.rate, format.channels.into())?;
        Ok(pcm::open(input.open()?, format.sample, ByteOrder::Little, info))
    }

    /// What the sound's header says.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// How the samples that are read are stored. Floats may be NaN or infinite.
    pub fn sample(&self) -> SampleFormat {
        self.sample
    }

    /// Appends up to `frames` interleaved frames and returns how many: fewer only at the end.
    ///
    /// `out` grows only as frames are decoded, so `usize::MAX` reads all that is left. After
    /// an error, `out` may have gained whole frames, and nothing more is read until a seek.
    pub fn read(&mut self, frames: usize, out: &mut Vec<u8>) -> Result<usize, DecodeError> {
        self.frames.read(frames, out)
    }

    /// Makes exactly `frame` the next to be read. Past the end is the end.
    pub fn seek(&mut self, frame: u64) {
        self.frames.seek(frame);
    }

    /// The first damage that reading has met: a packet that cannot be decoded, which is read as
    /// silence. There is none to tell if [`Info::warnings`] tells of damage already.
    pub fn damage(&self) -> Option<DecodeWarning> {
        let is_known = |it: &DecodeWarning| matches!(it, DecodeWarning::Damaged { .. });
        self.frames.damage().filter(|_| !self.info.warnings.iter().any(is_known))
    }

    /// Notes how the file is cut off, if it is. That is an error only if no sound is left.
    fn cut_off(mut self, shortfall: Option<String>) -> Result<Self, DecodeError> {
        match shortfall {
            Some(shortfall) if self.info.frames == 0 => Err(DecodeError::Truncated(shortfall)),
            _ => {
                self.info.warnings.extend(shortfall.map(DecodeWarning::Truncated));
                Ok(self)
            }
        }
    }

    fn with_loop(mut self, asked: Result<Option<Range<u64>>, String>) -> Self {
        self.info.set_loop(asked);
        self
    }
}
