//! Buffers: samples, their format and their loop points.

use std::ops::Range;
use std::sync::Mutex;

use roomtone::{Load, SampleFormat, SoundData, SoundFault, Speaker};

use crate::error::{Error, Result, require};
use crate::shared::lock;
use crate::tokens::*;
use crate::values::{Answer, Given, INTEGERS};

const SAMPLES: [SampleFormat; 3] = [SampleFormat::U8, SampleFormat::I16, SampleFormat::F32];

/// Each set of channels, and its token for each of [`SAMPLES`].
const FORMATS: [(Option<&[Speaker]>, [i32; 3]); 7] = [
    (Speaker::usual(1), [AL_FORMAT_MONO8, AL_FORMAT_MONO16, AL_FORMAT_MONO_FLOAT32]),
    (Speaker::usual(2), [AL_FORMAT_STEREO8, AL_FORMAT_STEREO16, AL_FORMAT_STEREO_FLOAT32]),
    (Some(REAR), [AL_FORMAT_REAR8, AL_FORMAT_REAR16, AL_FORMAT_REAR32]),
    (Speaker::usual(4), [AL_FORMAT_QUAD8, AL_FORMAT_QUAD16, AL_FORMAT_QUAD32]),
    (Speaker::usual(6), [AL_FORMAT_51CHN8, AL_FORMAT_51CHN16, AL_FORMAT_51CHN32]),
    (Speaker::usual(7), [AL_FORMAT_61CHN8, AL_FORMAT_61CHN16, AL_FORMAT_61CHN32]),
    (Speaker::usual(8), [AL_FORMAT_71CHN8, AL_FORMAT_71CHN16, AL_FORMAT_71CHN32]),
];
const REAR: &[Speaker] = &[Speaker::BackLeft, Speaker::BackRight];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Format {
    pub speakers: &'static [Speaker],
    sample: SampleFormat,
    pub rate: u32,
}

impl Format {
    pub fn new(token: i32, rate: i32) -> Result<Self> {
        require(rate > 0, Error::Value)?;
        let find = |(speakers, tokens): &(Option<&'static [Speaker]>, [i32; 3])| {
            let sample = SAMPLES[tokens.iter().position(|&own| own == token)?];
            Some(Self { speakers: (*speakers)?, sample, rate: rate as u32 })
        };
        FORMATS.iter().find_map(find).ok_or(Error::Enum)
    }

    pub fn frame_bytes(self) -> usize {
        self.speakers.len() * self.sample.bytes()
    }
}

/// Sources hold a buffer through an `Arc`, so it is in use for as long as that is shared.
pub struct Buffer {
    pub format: Format,
    /// `None` until the game has given any.
    samples: Option<Mutex<Samples>>,
    pub frames: u64,
    loop_points: Range<u64>,
}

struct Samples {
    data: SoundData,
    has_played: bool,
}

impl Default for Buffer {
    fn default() -> Self {
        let (speakers, sample) = (&[Speaker::FrontCentre], SampleFormat::I16);
        Self {
            format: Format { speakers, sample, rate: 0 },
            samples: None,
            frames: 0,
            loop_points: 0..0,
        }
    }
}

impl Buffer {
    /// Takes `size` bytes of samples. With none given, they are silence.
    pub fn new(format: Format, size: usize, bytes: Option<&[u8]>) -> Result<Self> {
        require(size.is_multiple_of(format.frame_bytes()), Error::Value)?;
        let Format { speakers, sample, rate } = format;
        let data = match bytes {
            Some(bytes) => SoundData::buffer(speakers, rate, sample, bytes),
            None => {
                let silence = vec![0; size / sample.bytes()];
                SoundData::buffer(speakers, rate, SampleFormat::I8, &silence)
            }
        };
        let data = data.map_err(|error| match error.fault() {
            SoundFault::Samples(roomtone::ClipError::TooLong) => Error::OutOfMemory,
            _ => Error::Value,
        })?;
        let frames = (size / format.frame_bytes()) as u64;
        let samples = Some(Mutex::new(Samples { data, has_played: false }));
        Ok(Self { format, samples, frames, loop_points: 0..frames })
    }

    pub fn has_data(&self) -> bool {
        self.samples.is_some()
    }

    /// Calls `take` with its samples as they are, for a queue.
    pub fn with_data<T>(&self, take: impl FnOnce(&SoundData) -> T) -> Option<T> {
        Some(take(&lock(self.samples.as_ref()?).data))
    }

    /// Its samples, for a static source.
    ///
    /// Prefiltering them pays only if they are played more than once, so it waits until that is
    /// known. It would stall the game for too long on a sound as long as music.
    pub fn data_to_play(&self, is_looping: bool) -> Option<SoundData> {
        let Samples { data, has_played } = &mut *lock(self.samples.as_ref()?);
        let is_short = self.frames as usize * self.format.speakers.len() <= Load::STREAMED_ABOVE;
        if (std::mem::replace(has_played, true) || is_looping) && is_short {
            *data = data.clone().prefiltered();
        }
        Some(data.clone().with_loop(Some(self.loop_points.clone())))
    }

    /// Reads the one property that can be set.
    pub fn loop_points(key: i32, given: Given) -> Result<[f64; 2]> {
        require(key == AL_LOOP_POINTS_SOFT, Error::Enum)?;
        given.numbers(INTEGERS)
    }

    pub fn set_loop_points(&mut self, [start, end]: [f64; 2]) -> Result {
        require(0.0 <= start && start < end && end <= self.frames as f64, Error::Value)?;
        self.loop_points = start as u64..end as u64;
        Ok(())
    }

    pub fn get(&self, key: i32) -> Result<Answer> {
        let Range { start, end } = self.loop_points;
        Ok(match key {
            AL_FREQUENCY => Answer::integer(self.format.rate),
            AL_BITS => Answer::integer(8 * self.format.sample.bytes() as u32),
            AL_CHANNELS => Answer::integer(self.format.speakers.len() as u32),
            AL_SIZE => Answer::integer(self.frames as f64 * self.format.frame_bytes() as f64),
            AL_LOOP_POINTS_SOFT => Answer::new(INTEGERS, [start as f64, end as f64]),
            _ => return Err(Error::Enum),
        })
    }
}
