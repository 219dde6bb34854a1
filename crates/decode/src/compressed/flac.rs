//! Finding a FLAC file's packets, which FLAC calls frames.

use symphonia::core::checksum::{Crc8Ccitt, Crc16Ansi};
use symphonia::core::io::Monitor;

use super::codec::Setup;
use super::index::{Link, Scan};
use super::tags::{MAX_TAG_BYTES, Tags};
use super::window::Window;
use crate::mpeg::begins_tag;
use crate::{DecodeError, Info};

const MAX_HEADER_BYTES: usize = 16;
/// 65,535 frames of 8 channels in 32 bits, uncompressed, and to spare.
const MAX_PACKET_BYTES: u64 = 0x21_0000;

/// The first byte of a block of metadata holds this flag, and its kind.
const LAST_BLOCK: u8 = 0x80;
pub(super) const COMMENTS: u8 = 4;

/// The `STREAMINFO` block.
#[derive(Clone, Copy)]
pub(super) struct StreamInfo([u8; 34]);

impl StreamInfo {
    /// The signature, the block's header and the block.
    const START_BYTES: usize = 42;

    /// From the start of a stream.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let [0 | LAST_BLOCK, 0, 0, 34, rest @ ..] = bytes.strip_prefix(b"fLaC")? else {
            return None;
        };
        rest.first_chunk().copied().map(Self).filter(|stream| stream.bits() >= 4)
    }

    /// 20 bits of rate, 3 of channels less one, 5 of depth less one, and 36 of length.
    fn fields(&self) -> u64 {
        self.0[10..18].iter().fold(0, |fields, &byte| fields << 8 | u64::from(byte))
    }

    fn channels(&self) -> usize {
        (self.fields() >> 41 & 7) as usize + 1
    }

    pub fn bits(&self) -> u64 {
        (self.fields() >> 36 & 31) + 1
    }

    /// 0 if the encoder could not state it.
    fn frames(&self) -> u64 {
        self.fields() & ((1 << 36) - 1)
    }

    pub fn link(self, tags: &Tags) -> Result<Link, DecodeError> {
        let info = Info::new((self.fields() >> 44) as u32, self.channels())?;
        Ok(Link::new(Setup::Flac(self), info.with_channel_mask(tags.channel_mask())))
    }

    /// The block, with no limits on the size of a packet: those of a joined file may be larger.
    pub fn for_decoder(&self) -> [u8; 34] {
        let mut block = self.0;
        block[..10].copy_from_slice(&[0, 16, 0xff, 0xff, 0, 0, 0, 0, 0, 0]);
        block
    }
}

/// A packet's header.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub frames: u16,
    /// Its number, and the number that the next should have. They count packets or frames.
    number: u64,
    next: u64,
    /// The blocking strategy, and the codes of the rate and depth, which a stream never changes.
    kind: [u8; 3],
}

impl Header {
    pub fn read(bytes: &[u8], stream: &StreamInfo) -> Option<Self> {
        let &[0xff, sync @ (0xf8 | 0xf9), sizes, layout, lead, ref rest @ ..] = bytes else {
            return None;
        };
        let channels = match layout >> 4 {
            independent @ 0..8 => usize::from(independent) + 1,
            8..=10 => 2,
            _ => return None,
        };
        // The number is coded as UTF-8 codes a character.
        let ones = Some(lead.leading_ones() as usize).filter(|ones| ![1, 8].contains(ones))?;
        let (more, rest) = rest.split_at_checked(ones.saturating_sub(1))?;
        let number = (more.iter())
            .fold(u64::from(lead & 0x7f >> ones), |it, byte| it << 6 | u64::from(byte & 0x3f));
        let (frames, rest) = match (sizes >> 4, rest) {
            (1, _) => (192, rest),
            (code @ 2..=5, _) => (144 << code, rest),
            (6, [size, rest @ ..]) => (u16::from(*size) + 1, rest),
            (7, [high, low, rest @ ..]) => {
                (u16::from_be_bytes([*high, *low]).checked_add(1)?, rest)
            }
            (code @ 8.., _) => (1 << code, rest),
            _ => return None,
        };
        let rate_bytes = match sizes & 15 {
            0..12 => 0,
            12 => 1,
            13 | 14 => 2,
            _ => return None,
        };
        let mut checksum = Crc8Ccitt::new(0);
        checksum.process_buf_bytes(bytes.get(..=bytes.len() - rest.len() + rate_bytes)?);
        let next = number + if sync == 0xf8 { 1 } else { u64::from(frames) };
        let kind = [sync, sizes & 15, layout & 15];
        (checksum.crc() == 0 && channels == stream.channels() && layout & 1 == 0).then_some(Self {
            frames,
            number,
            next,
            kind,
        })
    }
}

/// Whether a packet ends with its checksum.
pub(super) fn is_intact(packet: &[u8]) -> bool {
    let mut checksum = Crc16Ansi::new(0);
    checksum.process_buf_bytes(packet);
    checksum.crc() == 0
}

pub(super) fn scan(file: &mut Window, scan: &mut Scan) -> Result<(), DecodeError> {
    let mut start = Some(0);
    while let Some(mut offset) = start {
        let head = file.at(offset, StreamInfo::START_BYTES)?;
        let Some(stream) = StreamInfo::read(head) else {
            return Err(match head.len() {
                StreamInfo::START_BYTES => {
                    DecodeError::Corrupt("it has no valid FLAC STREAMINFO".into())
                }
                _ => DecodeError::Truncated("it ends within its FLAC metadata".into()),
            });
        };
        let mut tags = Tags::default();
        offset += 4;
        let mut is_last = false;
        while !is_last && let &[kind, high, middle, low] = file.at(offset, 4)? {
            let size = u32::from_be_bytes([0, high, middle, low]);
            if kind & !LAST_BLOCK == COMMENTS {
                tags.read_comments(file.at(offset + 4, MAX_TAG_BYTES.min(size as usize))?);
            }
            (offset, is_last) = (offset + 4 + u64::from(size), kind & LAST_BLOCK != 0);
        }
        if !is_last || offset > file.len() {
            scan.shortfall = Some("it ends within its FLAC metadata".into());
            break;
        }
        scan.links.push(stream.link(&tags)?);
        if scan.links.len() == 1 {
            scan.tags = tags;
        }
        start = scan_packets(file, offset, &stream, scan)?;
    }
    Ok(())
}

/// Adds the packets from `offset` on to the last link. Returns where another stream begins, if one
/// was joined to this.
fn scan_packets(
    file: &mut Window,
    offset: u64,
    stream: &StreamInfo,
    scan: &mut Scan,
) -> Result<Option<u64>, DecodeError> {
    let mut next = Next::find(file, offset, stream, None)?;
    // An editor that cuts without recoding leaves the numbers, and the length, as they were.
    let is_excerpt = matches!(next, Next::Packet(_, header) if header.number > 0);
    if is_excerpt && next.offset() > offset {
        scan.note_damage();
    }
    let (mut found, stated) = (0, stream.frames());
    while let Next::Packet(start, header) = next {
        let end;
        (end, next) = delimit(file, start, header, stream)?;
        // A packet that was cut short may pass its checksum at some place by chance.
        let is_early = found + u64::from(header.frames) < stated && !is_excerpt;
        let end = match end {
            Some(end) if is_early && end < next.offset() && !begins_tag(file.at(end, 16)?) => None,
            _ => end,
        };
        match (end, scan.links.last_mut(), next) {
            (Some(end), Some(link), _) => {
                link.push(start..end, header.frames);
                found += u64::from(header.frames);
            }
            (.., Next::Packet(..)) => scan.note_damage(),
            _ => scan.shortfall = Some("it ends within a FLAC packet".into()),
        }
    }
    if found < stated && !is_excerpt && scan.damage.is_none() {
        scan.shortfall = Some(format!("it holds {found} of its {stated} FLAC frames"));
    }
    Ok(if let Next::Stream(offset) = next { Some(offset) } else { None })
}

/// What seems to come next in a file, and its offset.
#[derive(Clone, Copy)]
enum Next {
    Packet(u64, Header),
    Stream(u64),
    End(u64),
}

impl Next {
    fn find(
        file: &mut Window,
        from: u64,
        stream: &StreamInfo,
        last: Option<Header>,
    ) -> Result<Self, DecodeError> {
        let mut header = None;
        let at = file.find(from..u64::MAX, 0xff, MAX_HEADER_BYTES, |bytes| {
            header = Header::read(bytes, stream);
            header.is_some()
        })?;
        let next = at.zip(header).map_or(Self::End(file.len()), |(at, it)| Self::Packet(at, it));
        if last.is_some_and(|last| next.follows(last)) {
            return Ok(next);
        }
        let is_stream = |bytes: &[u8]| StreamInfo::read(bytes).is_some();
        let joined = file.find(from..next.offset(), b'f', StreamInfo::START_BYTES, is_stream)?;
        Ok(joined.map_or(next, Self::Stream))
    }

    fn offset(self) -> u64 {
        let (Self::Packet(offset, _) | Self::Stream(offset) | Self::End(offset)) = self;
        offset
    }

    fn follows(self, last: Header) -> bool {
        matches!(self, Self::Packet(_, it) if (it.number, it.kind) == (last.next, last.kind))
    }
}

/// Where the packet at `start` ends, unless it is damaged, and what comes after it.
///
/// A packet does not state its size, so it ends at the next header. Samples can look like a header,
/// so one counts only if its number follows on, or the packet's checksum ends there, or it is
/// followed in turn.
fn delimit(
    file: &mut Window,
    start: u64,
    header: Header,
    stream: &StreamInfo,
) -> Result<(Option<u64>, Next), DecodeError> {
    let (mut from, mut doubted) = (start + 2, None);
    let (mut checksum, mut summed) = (Crc16Ansi::new(0), start);
    loop {
        let next = Next::find(file, from, stream, Some(header))?;
        let limit = next.offset().min(start + MAX_PACKET_BYTES);
        if next.follows(header) {
            return Ok((Some(limit), next));
        }
        let Next::Packet(at, candidate) = next else {
            if let Some((at, last)) = doubted
                && is_intact(file.at(at, (next.offset() - at).min(MAX_PACKET_BYTES) as usize)?)
            {
                return Ok((None, Next::Packet(at, last)));
            }
            let size = last_packet_size(file.at(start, (limit - start) as usize)?);
            return Ok((size.map(|size| start + size as u64), next));
        };
        checksum.process_buf_bytes(file.at(summed, (limit - summed) as usize)?);
        if checksum.crc() == 0 {
            return Ok((Some(limit), next));
        } else if let Some((at, doubted)) = doubted.filter(|&(_, it)| next.follows(it)) {
            return Ok((None, Next::Packet(at, doubted)));
        }
        (from, summed, doubted) = (at + 2, limit, Some((at, candidate)));
    }
}

/// The size of the packet that `bytes` begin with, which a tag or other junk may follow. One place
/// in 65,536 passes the checksum by chance, so the last is taken: a packet decodes in spite of
/// bytes after it, but not without its own.
fn last_packet_size(bytes: &[u8]) -> Option<usize> {
    let mut checksum = Crc16Ansi::new(0);
    let sizes = (1..).zip(bytes).filter(|&(_, &byte)| {
        checksum.process_byte(byte);
        checksum.crc() == 0
    });
    sizes.last().map(|(size, _)| size)
}
