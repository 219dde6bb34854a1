//! The headers of MPEG layer III frames, and of the ID3v2 tags that lie among them.

/// Packets that must follow one another, to tell an MP3 from other bytes by them alone.
const CONVINCING_RUN: usize = 4;

pub(crate) const MAX_PACKET_BYTES: usize = 1_441;

/// Enough bytes for such a run.
pub(crate) const RUN_BYTES: usize = CONVINCING_RUN * MAX_PACKET_BYTES + 4;

/// Kilobits a second, by the header's index less one: for MPEG-1, and for MPEG-2 and 2.5.
const BIT_RATES: [[usize; 14]; 2] = [
    [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
    [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
];

/// The header of an MP3 frame, which this crate calls a packet.
#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub rate: u32,
    #[cfg_attr(not(feature = "codecs"), expect(dead_code))]
    pub channels: usize,
    /// The size of the packet, with this header.
    pub bytes: usize,
}

impl Header {
    pub fn read(bytes: &[u8]) -> Option<Self> {
        // Eleven set bits, two for the version, two for the layer, and one for the checksum.
        let &[0xff, version, rates, mode] = bytes.first_chunk()? else { return None };
        let halvings = match version & !1 {
            0xfa => 0,
            0xf2 => 1,
            0xe2 => 2,
            _ => return None,
        };
        let rate = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? >> halvings;
        let bit_rate = BIT_RATES[halvings.min(1)].get(usize::from(rates >> 4).checked_sub(1)?)?;
        let padding = usize::from(rates >> 1 & 1);
        Some(Self {
            rate,
            channels: if mode >> 6 == 3 { 1 } else { 2 },
            bytes: usize::from(frames_at(rate)) * bit_rate * 125 / rate as usize + padding,
        })
    }
}

/// The frames in a packet. The rates below MPEG-1's have packets half as long.
pub(crate) fn frames_at(rate: u32) -> u16 {
    if rate >= 32_000 { 1152 } else { 576 }
}

/// Whether `bytes` begin with a run of packets at one rate, or with fewer that end where `bytes` or
/// the sound does. They must hold [`RUN_BYTES`], or else all the rest of the file.
pub(crate) fn begins_run(mut bytes: &[u8]) -> bool {
    let Some(first) = Header::read(bytes) else { return false };
    for count in 0..CONVINCING_RUN {
        let Some(header) = Header::read(bytes).filter(|it| it.rate == first.rate) else {
            return bytes.is_empty() || begins_tag(bytes);
        };
        let Some(rest) = bytes.get(header.bytes..) else { return count > 1 };
        bytes = rest;
    }
    true
}

/// Whether `bytes` begin as an ID3, APE or Lyrics3 tag does.
pub(crate) fn begins_tag(bytes: &[u8]) -> bool {
    [&b"ID3"[..], b"TAG", b"APETAGEX", b"LYRICSBEGIN"].iter().any(|tag| bytes.starts_with(tag))
}

/// The whole size of the ID3v2 tag that `bytes` begin with, if they do.
pub(crate) fn id3v2_bytes(bytes: &[u8]) -> Option<u64> {
    const HAS_FOOTER: u8 = 0x10;
    let [b'I', b'D', b'3', 2..=4, _, flags, size @ ..] = bytes.first_chunk::<10>()? else {
        return None;
    };
    Some(synchsafe(size) + if flags & HAS_FOOTER == 0 { 10 } else { 20 })
}

/// A big-endian number with seven bits in each byte.
pub(crate) fn synchsafe(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |size, &byte| size << 7 | u64::from(byte))
}
