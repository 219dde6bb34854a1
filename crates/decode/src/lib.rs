//! Sound files to samples.
//!
//! A [`Decoder`] gives interleaved frames from any format, as bytes, at the file's own depth.
//! `docs/sound-files.md` says what is tolerated and what is refused.
//!
//! | Feature | Gives |
//! |---|---|
//! | `codecs` | Ogg Vorbis, FLAC and MP3, through `symphonia` (MPL-2.0) |
//! | `disc` | `Excerpt`: a track of a CD's rip |

#[cfg(feature = "codecs")]
mod compressed;
mod container;
#[cfg(feature = "disc")]
mod disc;
mod error;
mod info;
mod input;
mod pcm;
mod sample;
#[cfg(test)]
mod tests;
mod wav;

#[cfg(feature = "disc")]
pub use disc::Excerpt;
pub use error::DecodeError;
pub use info::Info;
pub use input::Input;
pub use sample::{PcmFormat, SampleFormat, to_clip};

use container::Container;

/// Reads one sound, from any frame on.
pub struct Decoder {
    info: Info,
    sample: SampleFormat,
    frames: Box<dyn Frames>,
}

/// What each format does for [`Decoder`], whose methods give the contracts.
trait Frames: Send {
    fn read(&mut self, frames: usize, out: &mut Vec<u8>) -> Result<usize, DecodeError>;
    fn seek(&mut self, frame: u64) -> Result<(), DecodeError>;
}

impl Decoder {
    /// Opens a sound file, whose format is told by its content.
    pub fn open(input: &Input) -> Result<Self, DecodeError> {
        let (container, bytes) = container::identify(&input.open()?)?;
        match container {
            Container::Wav => wav::open(&bytes),
            #[cfg(feature = "codecs")]
            Container::Compressed(format) => compressed::open(&bytes, format),
            #[cfg(not(feature = "codecs"))]
            Container::Compressed(format) => Err(DecodeError::Unsupported(format!(
                "{format}, in a build without the `codecs` feature,"
            ))),
        }
    }

    /// Opens interleaved samples that have no header. A part of a frame at the end is ignored.
    pub fn open_raw(input: &Input, format: PcmFormat) -> Result<Self, DecodeError> {
        let info = Info::new(format.rate, format.channels.into())?;
        Ok(pcm::open(input.open()?, format.sample, info, None))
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
    pub fn seek(&mut self, frame: u64) -> Result<(), DecodeError> {
        self.frames.seek(frame)
    }
}
