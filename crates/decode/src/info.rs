//! What is known of a sound before it is decoded, checked and mended alike for every format.

use std::ops::Range;

use roomtone_mixer::CLIP_RATES;
use roomtone_mixer::Speaker::{self, *};

use crate::{DecodeError, DecodeWarning};

/// The nearest speaker to each bit of a WAV channel mask, lowest bit first.
#[rustfmt::skip]
const MASK_SPEAKERS: [Speaker; 18] = [
    FrontLeft, FrontRight, FrontCentre, LowFrequency, BackLeft, BackRight,
    // Left and right of centre.
    FrontLeft, FrontRight,
    BackCentre, SideLeft, SideRight,
    // Overhead.
    FrontCentre, FrontLeft, FrontCentre, FrontRight, BackLeft, BackCentre, BackRight,
];

/// What a sound's header says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// Frames a second, within [`CLIP_RATES`].
    pub rate: u32,
    /// The speaker of each of the 1 to 8 channels, in the order that they are read. Mono is always
    /// [`Speaker::FrontCentre`]. Two channels may share a speaker.
    pub speakers: Vec<Speaker>,
    /// The length, which every format gives. Reading yields exactly this many frames, or an error.
    /// A small compressed file can hold hours of silence, so it must not size an allocation.
    pub frames: u64,
    /// The frames that the file asks to have looped: never empty, and within `frames`.
    pub loop_range: Option<Range<u64>>,
    /// The flaws that show without decoding. See also [`Decoder::damage`](crate::Decoder::damage).
    pub warnings: Vec<DecodeWarning>,
}

impl Info {
    /// An empty sound on the usual speakers, if it is within the limits.
    pub(crate) fn new(rate: u32, channels: usize) -> Result<Self, DecodeError> {
        let speakers = Speaker::usual(channels).ok_or(DecodeError::Channels(channels))?;
        if !CLIP_RATES.contains(&rate) {
            return Err(DecodeError::Rate(rate));
        }
        Ok(Self {
            rate,
            speakers: speakers.to_vec(),
            frames: 0,
            loop_range: None,
            warnings: Vec::new(),
        })
    }

    /// Takes the speakers from a WAV channel mask, unless it leaves a channel unnamed.
    ///
    /// Mono keeps the centre, because many writers call their one channel "left".
    pub(crate) fn with_channel_mask(mut self, mask: u32) -> Self {
        let channels = self.speakers.len();
        let named: Vec<_> = (0..)
            .zip(MASK_SPEAKERS)
            .filter_map(|(bit, speaker)| (mask >> bit & 1 == 1).then_some(speaker))
            .take(channels)
            .collect();
        if channels > 1 && named.len() == channels {
            self.speakers = named;
        }
        self
    }

    /// Takes as much of the loop that the file asks for as lies within the sound, or else notes why
    /// there is none.
    pub(crate) fn set_loop(&mut self, asked: Result<Option<Range<u64>>, String>) {
        let frames = self.frames;
        let fault = match asked {
            Ok(None) => return,
            Ok(Some(Range { start, .. })) if start >= frames => {
                format!("it starts on frame {start}, but the sound has {frames}")
            }
            Ok(Some(Range { start, end })) if end <= start => {
                format!("it starts on frame {start}, but ends on frame {end}")
            }
            Ok(Some(Range { start, end })) => {
                return self.loop_range = Some(start..end.min(frames));
            }
            Err(fault) => fault,
        };
        self.warnings.push(DecodeWarning::Loop(fault));
    }
}
