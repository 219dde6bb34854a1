//! What is known of a sound before it is decoded, checked and mended alike for every format.

use std::ops::Range;

use roomtone_mixer::CLIP_RATES;
use roomtone_mixer::Speaker::{self, *};

use super::DecodeError;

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
pub struct Info {
    /// Frames a second, within [`CLIP_RATES`].
    pub rate: u32,
    /// The speaker of each of the 1 to 8 channels, in the order that they are read. Mono is always
    /// [`Speaker::FrontCentre`]. Two channels may share a speaker.
    pub speakers: Vec<Speaker>,
    /// The length, which every format gives. Reading yields exactly this many frames, or an error.
    /// For compressed sound a corrupt file can claim any length, so it must not size an allocation.
    pub frames: u64,
    /// The frames that the file asks to have looped: never empty, and within `frames`.
    pub loop_range: Option<Range<u64>>,
}

impl Info {
    /// An empty sound on the usual speakers, if it is within the limits.
    pub(super) fn new(rate: u32, channels: usize) -> Result<Self, DecodeError> {
        let speakers = Speaker::usual(channels).ok_or(DecodeError::Channels(channels))?;
        if !CLIP_RATES.contains(&rate) {
            return Err(DecodeError::Rate(rate));
        }
        Ok(Self { rate, speakers: speakers.to_vec(), frames: 0, loop_range: None })
    }

    /// Takes the speakers from a WAV channel mask, unless it leaves a channel unnamed.
    ///
    /// Mono keeps the centre, because many writers call their one channel "left".
    pub(super) fn with_channel_mask(mut self, mask: u32) -> Self {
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

    /// Sets the length, and as much of the loop that the file asks for as lies within it.
    pub(super) fn with_length(mut self, frames: u64, asked: Option<Range<u64>>) -> Self {
        self.frames = frames;
        self.loop_range = asked
            .map(|asked| asked.start..asked.end.min(frames))
            .filter(|mended| !mended.is_empty());
        self
    }
}
