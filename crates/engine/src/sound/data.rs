//! A sound that is ready to play.

use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use roomtone_mixer::patch::{self, Control};
use roomtone_mixer::{Clip, ClipError, Format, MAX_CLIP_SAMPLES};

use super::stream::piece_frames;
use super::{Load, SoundError, SoundFault, SoundWarning, Streamed};
use crate::patch::{Patch, PatchError};
use crate::{DecodeWarning, PcmFormat, SampleFormat, Speaker};
use roomtone_decode::to_clip;

/// A sound that is ready to play, and belongs to no engine. Clones share their samples.
///
/// [`Engine::load`](crate::Engine::load) makes one and adds it. To keep decoding off the game's
/// thread, make it on any other, and pass it to [`Engine::add_sound`](crate::Engine::add_sound).
#[derive(Clone, Debug)]
pub struct SoundData {
    pub(crate) content: Content,
    /// Within the sound, and never empty.
    loop_range: Option<Range<u64>>,
    warnings: Option<Arc<[SoundWarning]>>,
}

#[derive(Clone, Debug)]
pub enum Content {
    Clip(Arc<Clip>),
    Streamed(Arc<Streamed>),
    Patch(Arc<patch::Patch>),
}

/// What is known of a sound.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoundInfo {
    /// Frames a second.
    pub rate: u32,
    /// Samples in a frame.
    pub channels: usize,
    /// The length.
    pub frames: u64,
    /// The frames that a looping voice repeats, if not all of them.
    pub loop_range: Option<Range<u64>>,
    /// Whether the sound is decoded as it plays.
    pub is_streamed: bool,
    /// What was found wrong with its file as it was loaded. The rest of the file plays.
    pub warnings: Vec<SoundWarning>,
}

impl SoundInfo {
    /// The length at the recorded speed.
    pub fn duration(&self) -> Duration {
        Duration::from_secs(self.frames) / self.rate
    }
}

impl SoundData {
    /// Reads a sound file, with the loop points that it holds.
    ///
    /// A file that is cut off or damaged gives the sound that it still has, with
    /// [warnings](SoundInfo::warnings).
    ///
    /// # Errors
    ///
    /// If the file cannot be read, has no sound left to decode, is in a format that is not
    /// supported, or is past a limit.
    pub fn load(load: impl Into<Load>) -> Result<Self, SoundError> {
        let mut load = load.into();
        load.unpack().and_then(|()| Self::read(&load)).map_err(|fault| load.error(fault))
    }

    fn new(content: Content) -> Self {
        Self { content, loop_range: None, warnings: None }
    }

    fn read(load: &Load) -> Result<Self, SoundFault> {
        let mut decoder = load.open()?;
        let info = decoder.info().clone();
        let format = Format::new(info.rate, &info.speakers)?;
        let most_samples = match load.is_streamed {
            Some(true) => 0,
            Some(false) => MAX_CLIP_SAMPLES,
            None => Load::STREAMED_ABOVE,
        };
        let fits = info.frames <= (most_samples / format.channels()) as u64;
        if !fits && load.is_streamed == Some(false) {
            return Err(ClipError::TooLong.into());
        }

        let mut samples = Vec::new();
        decoder.read(if fits { usize::MAX } else { 2 * piece_frames(&format) }, &mut samples)?;
        let clip = to_clip(decoder.sample(), format, &samples)?.into();
        let flaws = Vec::from_iter(info.warnings.into_iter().chain(decoder.damage()));
        let is_damaged = flaws.iter().any(|it| matches!(it, DecodeWarning::Damaged { .. }));
        let warnings =
            (!flaws.is_empty()).then(|| flaws.into_iter().map(|flaw| load.warning(flaw)).collect());
        let content = if fits {
            Content::Clip(clip)
        } else {
            Content::Streamed(
                Streamed {
                    load: load.clone(),
                    open: Load::open,
                    frames: info.frames,
                    is_measured: true,
                    opening: clip,
                    placeholder: OnceLock::new(),
                    is_reported: is_damaged.into(),
                }
                .into(),
            )
        };
        Ok(Self { warnings, ..Self::new(content) }.with_loop(info.loop_range).prefiltered())
    }

    /// A stream of a CD's track, of which nothing is read until it plays. Its length is only a
    /// limit.
    #[cfg(feature = "narration")]
    pub(crate) fn unopened(rip: Load, excerpt: roomtone_decode::Excerpt) -> Self {
        let opening =
            Format::usual(roomtone_disc::RATE, 2).and_then(|it| Clip::from_floats(it, &[]));
        let opening = opening.expect("a CD's format is within the limits").into();
        let streamed = Streamed {
            load: rip.excerpt(excerpt),
            open: Load::open,
            frames: excerpt.frames,
            is_measured: false,
            opening,
            placeholder: OnceLock::new(),
            is_reported: false.into(),
        };
        Self::new(Content::Streamed(streamed.into()))
    }

    /// Takes interleaved samples, where full scale is 1, with the channels in WAV's order. NaN and
    /// infinity become silence.
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 8 channels, at 1,000 to 192,000 Hz, and a whole number of frames.
    pub fn from_samples(rate: u32, channels: usize, samples: &[f32]) -> Result<Self, SoundError> {
        let clip = Format::usual(rate, channels).and_then(|it| Clip::from_floats(it, samples));
        Self::from_clip(clip).map(Self::prefiltered)
    }

    /// Takes interleaved samples as bytes.
    ///
    /// # Errors
    ///
    /// As for [`Self::from_samples`].
    pub fn from_pcm(format: PcmFormat, bytes: &[u8]) -> Result<Self, SoundError> {
        let PcmFormat { sample, channels, rate } = format;
        let clip = Format::usual(rate, channels.into()).and_then(|it| to_clip(sample, it, bytes));
        Self::from_clip(clip).map(Self::prefiltered)
    }

    /// Takes interleaved samples as bytes, with one channel for each of `speakers`. That is little
    /// more than a copy. It is not [prefiltered](Self::prefiltered), which
    /// suits sound that is played once, as [queued](crate::Engine::queue) buffers are.
    ///
    /// # Errors
    ///
    /// As for [`Self::from_samples`].
    pub fn buffer(
        speakers: &[Speaker],
        rate: u32,
        sample: SampleFormat,
        bytes: &[u8],
    ) -> Result<Self, SoundError> {
        Self::from_clip(Format::new(rate, speakers).and_then(|it| to_clip(sample, it, bytes)))
    }

    pub(crate) fn from_clip(clip: Result<Clip, ClipError>) -> Result<Self, SoundError> {
        let clip = clip.map_err(|fault| SoundError::new("samples", fault))?;
        Ok(Self::new(Content::Clip(clip.into())))
    }

    /// The same sound, with half of its resampling done in advance. It takes twice the memory, and
    /// is about half the work to play. Every sound in memory is made so, but for a
    /// [buffer](Self::buffer). It is left as it is if it has under 512 frames, or several
    /// channels at 48 kHz, which seldom need resampling.
    #[must_use]
    pub fn prefiltered(mut self) -> Self {
        if let Content::Clip(clip) = &mut self.content
            && let Some(prefiltered) = clip.prefiltered()
        {
            *clip = prefiltered.into();
        }
        self
    }

    /// Makes a patch ready to play. It counts as mono at 48 kHz, whatever the output is. If it has
    /// sustained layers, its loop is the moment before their release.
    ///
    /// # Errors
    ///
    /// If a number is out of its range, or a layer has something that cannot act on it.
    pub fn from_patch(patch: &Patch) -> Result<Self, PatchError> {
        let patch = patch.prepare()?;
        let loop_range = patch.sustain_loop().map(|it| it.start.into()..it.end.into());
        Ok(Self { loop_range, ..Self::new(Content::Patch(patch.into())) })
    }

    /// The same sound, with the frames that a looping voice repeats once it reaches them. With
    /// `None`, or a range that holds none of the sound, it repeats the whole.
    #[must_use]
    pub fn with_loop(self, frames: Option<Range<u64>>) -> Self {
        let loop_range = frames.map(|range| range.start..range.end.min(self.frames()));
        Self { loop_range: loop_range.filter(|range| !range.is_empty()), ..self }
    }

    /// The rate, channels, length and loop.
    pub fn info(&self) -> SoundInfo {
        SoundInfo {
            rate: self.format().rate(),
            channels: self.format().channels(),
            frames: self.frames(),
            loop_range: self.loop_range.clone(),
            is_streamed: matches!(self.content, Content::Streamed(_)),
            warnings: self.warnings().to_vec(),
        }
    }

    /// Whether it is the same sound, though it may have been loaded again. Streams are told by their
    /// lengths and their openings.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.loop_range == other.loop_range
            && match (&self.content, &other.content) {
                (Content::Clip(one), Content::Clip(other)) => one == other,
                (Content::Patch(one), Content::Patch(other)) => one == other,
                (Content::Streamed(one), Content::Streamed(other)) => {
                    one.frames == other.frames && one.opening == other.opening
                }
                _ => false,
            }
    }

    pub(crate) fn warnings(&self) -> &[SoundWarning] {
        self.warnings.as_deref().unwrap_or_default()
    }

    pub(crate) fn format(&self) -> &Format {
        match &self.content {
            Content::Clip(clip) => clip.format(),
            Content::Streamed(streamed) => streamed.opening.format(),
            Content::Patch(patch) => patch.format(),
        }
    }

    pub(crate) fn frames(&self) -> u64 {
        match &self.content {
            Content::Clip(clip) => clip.frames().into(),
            Content::Streamed(streamed) => streamed.frames,
            Content::Patch(patch) => patch.frames().into(),
        }
    }

    /// The names of its controls, if it is a patch.
    pub fn control_names(&self) -> impl Iterator<Item = &str> {
        self.controls().iter().map(|control| &*control.name)
    }

    /// Only a patch has any.
    pub(crate) fn controls(&self) -> &[Control] {
        match &self.content {
            Content::Patch(patch) => patch.controls(),
            Content::Clip(_) | Content::Streamed(_) => &[],
        }
    }

    /// The frames that a looping voice repeats.
    pub(crate) fn lap(&self) -> Range<u64> {
        self.loop_range.clone().unwrap_or(0..self.frames())
    }

    /// Where a voice is once it has played `frames` frames from the start.
    pub(crate) fn frame_after(&self, frames: u64, looping: bool) -> u64 {
        let lap = self.lap();
        if looping && frames >= lap.end && !lap.is_empty() {
            lap.start + (frames - lap.start) % (lap.end - lap.start)
        } else {
            frames.min(self.frames())
        }
    }
}
