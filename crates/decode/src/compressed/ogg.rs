//! An Ogg file's timeline, from its first packet and its last pages.

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::Timeline;
use super::packets::{MAX_TIME, Packets, several_streams};
use crate::DecodeError;
use crate::container::Format;
use crate::input::{Bytes, u32_at};

/// The capture pattern and the version.
const PAGE_START: &[u8] = b"OggS\0";
const HEADER_BYTES: usize = 27;
const MAX_PAGE_BYTES: u64 = HEADER_BYTES as u64 + 255 + 255 * 255;
/// The longest Vorbis block. Each packet overlaps the one before it by half a block.
const MAX_BLOCK_FRAMES: i64 = 8192;
/// Encoders have misplaced granule positions by part of a block. A lost page is longer.
const GRANULE_TOLERANCE: u64 = 1024;

pub(super) fn survey(bytes: &Bytes) -> Result<(Packets, Timeline), DecodeError> {
    // The end-of-stream flag is often missing, so a file is whole if its last page is.
    let tail = bytes.last(2 * MAX_PAGE_BYTES)?;
    let mut pages_backwards = (0..tail.len())
        .rev()
        .filter(|&at| tail[at..].starts_with(PAGE_START))
        .map(|at| Page::read(&tail[at..]));
    let Some(Some(last)) = pages_backwards.next() else {
        return Err(DecodeError::Truncated("it ends within an Ogg page".into()));
    };
    if !last.is_intact() {
        return Err(DecodeError::Corrupt("its last Ogg page fails its checksum".into()));
    }
    let pages_backwards = [last].into_iter().chain(pages_backwards.flatten());
    let mut granules = pages_backwards.filter_map(Page::granule);
    let end = granules.next().unwrap_or(0);
    let last_page_start = granules.find(|&granule| granule < end).unwrap_or(0);

    let mut packets = Packets::open(bytes, Format::Ogg)?;
    if last.serial() != Some(packets.track.id) {
        return Err(several_streams());
    }
    // A recording of a broadcast starts late. What is timed before zero is to be dropped.
    let start = packets
        .next()?
        .map_or(0, |(packet, times)| (times.start + packet.trim_start.get() as i64).max(0));
    let timeline = Timeline {
        sound: start..end.max(start),
        lead_in: MAX_BLOCK_FRAMES,
        // Symphonia times a page back from its end, which is wrong for the last: that is trimmed.
        seek_limit: last_page_start - MAX_BLOCK_FRAMES,
        tolerance: GRANULE_TOLERANCE,
    };
    Ok((packets, timeline))
}

/// The bytes of a whole page.
#[derive(Clone, Copy)]
struct Page<'a>(&'a [u8]);

impl<'a> Page<'a> {
    fn read(bytes: &'a [u8]) -> Option<Self> {
        let body_start = HEADER_BYTES + usize::from(*bytes.get(HEADER_BYTES - 1)?);
        let segments = bytes.get(HEADER_BYTES..body_start)?;
        let body_bytes: usize = segments.iter().copied().map(usize::from).sum();
        bytes.get(..body_start + body_bytes).map(Self)
    }

    /// The time at which the page's last whole packet ends, if it has one.
    fn granule(self) -> Option<i64> {
        let granule = i64::from_le_bytes(*self.0[6..].first_chunk()?);
        (granule >= 0).then_some(granule.min(MAX_TIME))
    }

    fn serial(self) -> Option<u32> {
        u32_at(self.0, 14)
    }

    fn is_intact(self) -> bool {
        let mut checksum = Crc32::new(0);
        for part in [&self.0[..22], &[0; 4], &self.0[26..]] {
            checksum.process_buf_bytes(part);
        }
        u32_at(self.0, 22) == Some(checksum.crc())
    }
}
