//! Where a sound is, and how to keep it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use roomtone_files::InputPath;

use super::{SoundError, SoundFault, SoundWarning};
use crate::{DecodeError, DecodeWarning, PcmFormat};
#[cfg(feature = "narration")]
use roomtone_decode::Excerpt;
use roomtone_decode::{Decoder, Input};

/// A sound file to load. Any path converts into one.
///
/// WAV, AIFF, Ogg Vorbis, FLAC and MP3 are told apart by their content. A sound of up to
/// [`Self::STREAMED_ABOVE`] samples is decoded at once and held in memory. A longer one is decoded
/// as it plays.
///
/// ```no_run
/// # use roomtone::{Config, Engine, Load, PcmFormat, SampleFormat};
/// # let mut audio = Engine::open(Config::default());
/// # let archive_entry: Vec<u8> = vec![];
/// let goat = audio.load("goat.wav")?;
/// let step = audio.load("pak0.pk3:sound/player/land1.wav")?;
/// let door = audio.load(Load::bytes("door.ogg", archive_entry))?;
/// let format = PcmFormat { sample: SampleFormat::U8, channels: 1, rate: 11_025 };
/// let spell = audio.load(Load::file("spell.raw").raw(format))?;
/// # Ok::<(), roomtone::SoundError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Load {
    name: Arc<str>,
    input: Input,
    raw: Option<PcmFormat>,
    /// What to read, if the file is a rip of a CD.
    #[cfg(feature = "narration")]
    excerpt: Option<Excerpt>,
    pub(super) is_streamed: Option<bool>,
}

impl Load {
    /// In samples over all channels: 8 MB in memory, or 24 s of stereo at 44.1 kHz.
    pub const STREAMED_ABOVE: usize = 1 << 21;

    /// The size of the largest file that is taken from an archive, in bytes.
    const MAX_UNPACKED: u64 = 1 << 28;

    /// A file on disk. If it is streamed, it must stay there.
    ///
    /// `ARCHIVE.pk3:name` is a file in an archive, in any case and with either slash. It is
    /// unpacked when it is loaded, up to 256 MiB, and a stream is then decoded from memory.
    pub fn file(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        // A stream opens the file again later, when the working directory may have changed.
        let fixed = std::path::absolute(path).unwrap_or_else(|_| PathBuf::from(path));
        Self::new(&path.to_string_lossy(), Input::file(fixed))
    }

    /// The content of a file. Errors call it `name`.
    pub fn bytes(name: &str, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self::new(name, Input::memory(bytes))
    }

    fn new(name: &str, input: Input) -> Self {
        Self {
            name: name.into(),
            input,
            raw: None,
            #[cfg(feature = "narration")]
            excerpt: None,
            is_streamed: None,
        }
    }

    /// Reads the bytes as bare samples, with no header.
    pub fn raw(self, format: PcmFormat) -> Self {
        Self { raw: Some(format), ..self }
    }

    /// Streams the sound, or holds it in memory, whatever its length.
    pub fn streamed(self, is_streamed: bool) -> Self {
        Self { is_streamed: Some(is_streamed), ..self }
    }

    /// Takes a file out of its archive, once for all the voices that may stream it.
    pub(super) fn unpack(&mut self) -> Result<(), SoundFault> {
        if let Some(path) = self.input.path()
            && let source = InputPath::new(path)
            && source.entry().is_some()
        {
            let bytes = source.read(Self::MAX_UNPACKED);
            let bytes = bytes.map_err(|error| DecodeError::Io(error.into_cause()))?;
            self.input = Input::memory(bytes);
        }
        Ok(())
    }

    /// Takes the file as a rip of a CD.
    #[cfg(feature = "narration")]
    pub(super) fn excerpt(self, excerpt: Excerpt) -> Self {
        Self { name: format!("track {}", excerpt.track).into(), excerpt: Some(excerpt), ..self }
    }

    pub(super) fn open(&self) -> Result<Decoder, SoundFault> {
        #[cfg(feature = "narration")]
        if let (Some(excerpt), Some(rip)) = (&self.excerpt, self.input.path()) {
            return Ok(excerpt.open(rip)?);
        }
        Ok(match self.raw {
            Some(format) => Decoder::open_raw(&self.input, format)?,
            None => Decoder::open(&self.input)?,
        })
    }

    #[cfg(feature = "convolution")]
    pub(crate) fn impulse_response(
        &mut self,
    ) -> Result<crate::effects::ImpulseResponse, SoundFault> {
        use crate::effects::ImpulseResponse;
        self.unpack()?;
        let (mut decoder, mut bytes, mut samples) = (self.open()?, Vec::new(), Vec::new());
        let (rate, channels) = (decoder.info().rate, decoder.info().speakers.len());
        ImpulseResponse::check(rate, channels, decoder.info().frames)?;
        decoder.read(usize::MAX, &mut bytes)?;
        decoder.sample().decode(&bytes, &mut samples);
        Ok(ImpulseResponse::new(rate, channels, &samples)?)
    }

    pub(super) fn warning(&self, flaw: DecodeWarning) -> SoundWarning {
        SoundWarning { name: Arc::clone(&self.name), flaw }
    }

    pub(crate) fn error(&self, fault: impl Into<SoundFault>) -> SoundError {
        SoundError::new(Arc::clone(&self.name), fault)
    }
}

impl<P: AsRef<Path>> From<P> for Load {
    fn from(path: P) -> Self {
        Self::file(path)
    }
}

impl std::fmt::Debug for Load {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("Load").field(&self.name).finish()
    }
}
