//! Ogg Vorbis, FLAC and MP3, through symphonia.
//!
//! Symphonia finds and decodes packets. It passes over damage in silence, guesses some lengths and
//! seeks only to packets, so the exact length, the exact seek and the errors are made here.

mod flac;
mod mp3;
mod ogg;
mod packets;
mod source;
mod stream;
mod tags;

use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};

use super::container::Format;
use super::input::Bytes;
use super::{DecodeError, Decoder, Info};
use stream::Stream;

/// How a file's sound lies among its packets. All is in frames, as packets' timestamps are.
struct Timeline {
    /// The sound, without the encoder's delay and padding.
    sound: Range<i64>,
    /// How long before a frame decoding must begin, for that frame to come out right.
    lead_in: i64,
    /// The latest time that symphonia may be asked to seek to. From there packets are skipped.
    seek_limit: i64,
    /// How far timestamps may stray from the count of decoded frames in an undamaged file.
    tolerance: u64,
}

pub(super) fn open(bytes: &Bytes, format: Format) -> Result<Decoder, DecodeError> {
    let bytes = tags::before_trailing_tags(bytes)?;
    contain_panic(format, || {
        let (mut packets, timeline) = match format {
            Format::Ogg => ogg::survey(&bytes)?,
            Format::Flac => match flac::open_if_empty(&bytes)? {
                Some(decoder) => return Ok(decoder),
                None => flac::survey(&bytes)?,
            },
            Format::Mp3 => mp3::survey(&bytes)?,
        };
        let comments = packets.tags();
        let length = timeline.sound.end.abs_diff(timeline.sound.start);
        let info = Info::new(packets.rate(), packets.channels())?
            .with_channel_mask(tags::channel_mask(&comments))
            .with_length(length, tags::loop_range(&comments));
        let stream = Stream::new(packets, timeline)?;
        Ok(Decoder { info, sample: stream.sample, frames: Box::new(stream) })
    })
}

/// Symphonia indexes and asserts by what it reads, so a damaged file can make it panic.
fn contain_panic<T>(
    format: Format,
    work: impl FnOnce() -> Result<T, DecodeError>,
) -> Result<T, DecodeError> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(DecodeError::Corrupt(format!("the {format} decoder failed on it"))))
}
