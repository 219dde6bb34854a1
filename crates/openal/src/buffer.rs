//! Buffers: samples, their format and their loop points.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use roomtone::{Load, SampleFormat, SoundData, SoundFault};
use zerocopy::IntoBytes;

use crate::callback::Callback;
use crate::error::{Error, Result, require};
use crate::format::{Encoding, Format};
use crate::shared::lock;
use crate::tokens::*;
use crate::values::{Answer, FLOATS, Given, INTEGERS, NOT_NEGATIVE};

/// Sources hold a buffer through an `Arc`, so it is in use for as long as that is shared.
pub struct Buffer {
    pub format: Format,
    /// `None` until the game has given any.
    samples: Option<Mutex<Samples>>,
    /// In place of samples.
    pub callback: Option<Callback>,
    pub frames: u64,
    loop_points: Range<u64>,
    /// For unpacking and for packing. They can be set while it is in use, and outlast its data.
    alignments: [AtomicU32; 2],
}

struct Samples {
    data: SoundData,
    has_played: bool,
}

impl Default for Buffer {
    fn default() -> Self {
        let (samples, callback, alignments) = Default::default();
        Self { format: Format::EMPTY, samples, callback, frames: 0, loop_points: 0..0, alignments }
    }
}

impl Buffer {
    /// Takes `size` bytes of samples. With none given, they are silence.
    pub fn new(format: Format, size: usize, bytes: Option<&[u8]>) -> Result<Self> {
        require(size.is_multiple_of(format.block_bytes), Error::Value)?;
        let (speakers, frames) =
            (format.channels.speakers(), size / format.block_bytes * format.block_frames as usize);
        let count = frames.checked_mul(speakers.len()).ok_or(Error::OutOfMemory)?;
        let make = |sample, bytes: &[u8]| SoundData::buffer(speakers, format.rate, sample, bytes);
        let data = match (bytes, format.encoding) {
            (Some(bytes), Encoding::Pcm(sample)) => make(sample, bytes),
            (Some(bytes), Encoding::Adpcm(codec)) => {
                let mut samples = Vec::new();
                samples.try_reserve_exact(count).or(Err(Error::OutOfMemory))?;
                for block in bytes.chunks(format.block_bytes) {
                    codec.decode_block(block, speakers.len(), &mut samples);
                }
                make(SampleFormat::I16, samples.as_bytes())
            }
            (None, _) => make(SampleFormat::I8, &vec![0; count]),
        };
        let data = data.map_err(|error| match error.fault() {
            SoundFault::Samples(roomtone::ClipError::TooLong) => Error::OutOfMemory,
            _ => Error::Value,
        })?;
        let (samples, frames) =
            (Some(Mutex::new(Samples { data, has_played: false })), frames as u64);
        Ok(Self { format, samples, frames, loop_points: 0..frames, ..Self::default() })
    }

    pub fn with_callback(format: Format, callback: Callback) -> Result<Self> {
        Ok(Self { samples: None, callback: Some(callback), ..Self::new(format, 0, None)? })
    }

    /// Takes all of `other` but its alignments, and gives back what it had.
    pub fn refill(&mut self, mut other: Self) -> Self {
        std::mem::swap(&mut self.alignments, &mut other.alignments);
        std::mem::replace(self, other)
    }

    /// The format that a token stands for, at its unpack alignment.
    pub fn unpacked(&self, token: i32, rate: i32) -> Result<Format> {
        Format::new(token, rate, self.alignments[0].load(Relaxed))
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
        let is_short = self.frames as usize * self.format.channels.count() <= Load::STREAMED_ABOVE;
        if (std::mem::replace(has_played, true) || is_looping) && is_short {
            *data = data.clone().prefiltered();
        }
        Some(data.clone().with_loop(Some(self.loop_points.clone())))
    }

    /// Sets any property but the loop points.
    pub fn set(&self, key: i32, given: Given) -> Result {
        let alignment = self.alignment(key)?;
        given.number(INTEGERS, NOT_NEGATIVE).map(|frames| alignment.store(frames as u32, Relaxed))
    }

    fn alignment(&self, key: i32) -> Result<&AtomicU32> {
        match key {
            AL_UNPACK_BLOCK_ALIGNMENT_SOFT => Ok(&self.alignments[0]),
            AL_PACK_BLOCK_ALIGNMENT_SOFT => Ok(&self.alignments[1]),
            _ => Err(Error::Enum),
        }
    }

    pub fn set_loop_points(&mut self, [start, end]: [f64; 2]) -> Result {
        require(0.0 <= start && start < end && end <= self.frames as f64, Error::Value)?;
        self.loop_points = start as u64..end as u64;
        Ok(())
    }

    pub fn get(&self, key: i32) -> Result<Answer> {
        let Range { start, end } = self.loop_points;
        let length = self.format.measure(key, self.frames as f64);
        Ok(match key {
            AL_FREQUENCY => Answer::integer(self.format.rate),
            AL_BITS => Answer::integer(self.format.bits()),
            AL_CHANNELS => Answer::integer(self.format.channels.count() as u32),
            AL_SIZE | AL_BYTE_LENGTH_SOFT | AL_SAMPLE_LENGTH_SOFT => Answer::integer(length),
            AL_SEC_LENGTH_SOFT => Answer::new(FLOATS, [length]),
            AL_LOOP_POINTS_SOFT => Answer::new(INTEGERS, [start as f64, end as f64]),
            _ => Answer::integer(self.alignment(key)?.load(Relaxed)),
        })
    }
}
