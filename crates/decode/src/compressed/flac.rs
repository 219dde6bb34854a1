//! A FLAC file's timeline, and its blocks of metadata.

use std::io;

use super::Timeline;
use super::packets::{MAX_TIME, Packets};
use crate::container::Format;
use crate::input::Bytes;
use crate::{DecodeError, Decoder, Info, SampleFormat, pcm};

/// The first byte of a block of metadata holds this flag, and its kind.
pub(super) const LAST_BLOCK: u8 = 0x80;
const STREAM_INFO: u8 = 0;
pub(super) const PADDING: u8 = 1;
const COMMENTS: u8 = 4;

pub(super) fn survey(bytes: &Bytes) -> Result<(Packets, Timeline), DecodeError> {
    let mut packets = Packets::open(bytes, Format::Flac)?;
    let length = match packets.track.num_frames {
        Some(stated) => stated as i64,
        // An encoder that writes to a pipe cannot state the length.
        None => match packets.last()? {
            Some((packet, times)) if packet.data.ends_with(&bytes.last(8)?) => times.end,
            _ => return Err(DecodeError::Truncated("it ends within a FLAC block".into())),
        },
    };
    let timeline = Timeline { sound: 0..length, lead_in: 0, seek_limit: MAX_TIME, tolerance: 0 };
    Ok((packets, timeline))
}

/// A decoder for a file that has only metadata and claims no frames, which symphonia cannot open.
pub(super) fn open_if_empty(bytes: &Bytes) -> Result<Option<Decoder>, DecodeError> {
    // In `STREAMINFO`: 20 bits of rate, 3 of channels less one, 5 of depth and 36 of length.
    let Some(&fields) = bytes.at(18, 8)?.first_chunk() else {
        return Ok(None);
    };
    let fields = u64::from_be_bytes(fields);
    if fields.trailing_zeros() < 36 {
        return Ok(None);
    }
    if walk_blocks(bytes, |_, _| {})? != bytes.len() {
        return Ok(None);
    }
    let info = Info::new((fields >> 44) as u32, (fields >> 41 & 7) as usize + 1)?;
    Ok(Some(pcm::open(bytes.part(0..0), SampleFormat::I16, info, None)))
}

/// Where each block begins that is not needed. Symphonia would read pictures again at each seek,
/// and it trusts a seek table so far that a false one makes it panic or search for ever.
pub(super) fn unused_blocks(bytes: &Bytes) -> io::Result<Vec<u64>> {
    let mut unused = Vec::new();
    walk_blocks(bytes, |offset, kind| {
        unused.extend((![STREAM_INFO, COMMENTS].contains(&kind)).then_some(offset));
    })?;
    Ok(unused)
}

/// Gives `visit` the offset and kind of each block, and returns where the last one ends.
fn walk_blocks(bytes: &Bytes, mut visit: impl FnMut(u64, u8)) -> io::Result<u64> {
    let mut offset = 4;
    while let [kind, high, middle, low] = bytes.at(offset, 4)?[..] {
        visit(offset, kind & !LAST_BLOCK);
        offset += 4 + u64::from(u32::from_be_bytes([0, high, middle, low]));
        if kind & LAST_BLOCK != 0 {
            break;
        }
    }
    Ok(offset)
}
