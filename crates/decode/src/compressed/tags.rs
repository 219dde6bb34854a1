//! Tags: those that say how to play a sound, and those that are only in the way.

use std::io;
use std::ops::Range;

use symphonia::core::meta::Tag;

use crate::input::{Bytes, u32_at};

/// The loop that Vorbis comments ask for. `LOOPEND` is exclusive.
pub(super) fn loop_range(tags: &[Tag]) -> Option<Range<u64>> {
    // Tools write 0 where no length or end was set.
    let number = |key| value(tags, key)?.parse().ok().filter(|&frames| frames > 0);
    let (length, end) = (number("LOOPLENGTH"), number("LOOPEND"));
    let start: u64 = match value(tags, "LOOPSTART") {
        Some(start) => start.parse().ok()?,
        None => length.or(end).and(Some(0))?,
    };
    let end = length.map(|length| start.saturating_add(length)).or(end);
    Some(start..end.unwrap_or(u64::MAX))
}

/// The WAV channel mask that a FLAC encoder kept, or 0.
pub(super) fn channel_mask(tags: &[Tag]) -> u32 {
    value(tags, "WAVEFORMATEXTENSIBLECHANNELMASK")
        .and_then(|mask| u32::from_str_radix(mask.to_lowercase().strip_prefix("0x")?, 16).ok())
        .unwrap_or(0)
}

/// Keys match in any case, and with or without separators.
fn value(tags: &[Tag], key: &str) -> Option<String> {
    let matches = |tag: &&Tag| tag.raw.key.replace(['_', '-', ' '], "").eq_ignore_ascii_case(key);
    Some(tags.iter().find(matches)?.raw.value.to_string().trim().into())
}

/// `bytes` without an APE or ID3v1 tag at the end, which symphonia would take for damaged sound.
pub(super) fn before_trailing_tags(bytes: &Bytes) -> io::Result<Bytes> {
    const ID3V1_BYTES: u64 = 128;
    const APE_FOOTER_BYTES: u64 = 32;
    const APE_HAS_HEADER: u32 = 1 << 31;
    let without_last = |bytes: &Bytes, count| bytes.part(0..bytes.len().saturating_sub(count));

    let has_id3v1 = bytes.last(ID3V1_BYTES)?.starts_with(b"TAG");
    let bytes = without_last(bytes, if has_id3v1 { ID3V1_BYTES } else { 0 });
    let footer = bytes.last(APE_FOOTER_BYTES)?;
    let ape_bytes = match (u32_at(&footer, 12), u32_at(&footer, 20)) {
        (Some(size), Some(flags)) if footer.starts_with(b"APETAGEX") => {
            let header = if flags & APE_HAS_HEADER == 0 { 0 } else { APE_FOOTER_BYTES };
            header + u64::from(size)
        }
        _ => 0,
    };
    Ok(without_last(&bytes, ape_bytes))
}
