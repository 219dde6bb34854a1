//! Finding an MP3 file's packets, which MPEG calls frames.

use super::codec::Setup;
use super::index::{Link, Scan};
use super::tags::MAX_TAG_BYTES;
use super::window::Window;
use crate::chunks::ByteOrder;
use crate::input::{Bytes, u32_at};
use crate::mpeg::{self, Header, RUN_BYTES};
use crate::{DecodeError, Info};

/// The frames by which a decoder's filter banks delay the sound.
const DECODER_DELAY: u64 = 529;

pub(super) fn scan(file: &mut Window, scan: &mut Scan) -> Result<(), DecodeError> {
    let (mut offset, mut next_run, mut encoding) = (0, 0, None);
    // Whether bytes that are neither packets nor tags came just before.
    let mut follows_junk = false;
    while offset < file.len() {
        let bytes = file.at(offset, RUN_BYTES)?;
        if let Some(size) = mpeg::id3v2_bytes(bytes) {
            if scan.links.is_empty() {
                scan.tags.read_id3v2(file.at(offset, MAX_TAG_BYTES.min(size as usize))?);
            }
            offset += size;
            continue;
        }
        let header = Header::read(bytes).filter(|it| it.bytes <= bytes.len());
        let (is_tag, rest) = (mpeg::begins_tag(bytes), &bytes[header.map_or(0, |it| it.bytes)..]);
        let is_followed = rest.is_empty() || Header::read(rest).is_some() || mpeg::begins_tag(rest);
        if header.is_none() || !is_followed {
            // A packet that was cut short has the start of another within what seems its body.
            if next_run <= offset {
                let run = file.find(offset + 1..u64::MAX, 0xff, RUN_BYTES, mpeg::begins_run)?;
                next_run = run.unwrap_or(file.len());
            }
            if header.is_none_or(|it| next_run < offset + it.bytes as u64) {
                // A tag between joined files may hold a picture, which may hold anything.
                let is_id3v2 = |bytes: &[u8]| mpeg::id3v2_bytes(bytes).is_some();
                let tag = file.find(offset + 1..next_run, b'I', 10, is_id3v2)?;
                follows_junk |= !is_tag && !is_padding(file, offset, scan)?;
                offset = tag.unwrap_or(next_run);
                continue;
            }
        }
        let Some(header) = header else { continue };
        let vbr_header = Encoding::read(file.at(offset, header.bytes)?, header);
        let is_new = |link: &Link| {
            (link.info.rate, link.info.speakers.len()) != (header.rate, header.channels)
        };
        if vbr_header.is_some() {
            finish(std::mem::replace(&mut encoding, vbr_header), scan);
        } else if follows_junk && !scan.links.is_empty() {
            scan.note_damage();
        }
        if vbr_header.is_some() || scan.links.last().is_none_or(is_new) {
            let mut link = Link::new(Setup::Mp3, Info::new(header.rate, header.channels)?);
            link.sound.start = vbr_header.map_or(0, |it| it.delay);
            scan.links.push(link);
        }
        let end = offset + header.bytes as u64;
        if let (None, Some(link)) = (vbr_header, scan.links.last_mut()) {
            link.push(offset..end, mpeg::frames_at(header.rate));
            encoding.iter_mut().for_each(|it| it.found += 1);
        }
        (offset, follows_junk) = (end, false);
    }
    finish(encoding, scan);
    Ok(())
}

/// `bytes` without an APE tag at the end, which may have no header to know it by.
pub(super) fn before_ape_tag(bytes: &Bytes) -> Result<Bytes, DecodeError> {
    const FOOTER_BYTES: u64 = 32;
    const ID3V1_BYTES: u64 = 128;
    for end in [0, ID3V1_BYTES].map(|after| bytes.len().saturating_sub(after)) {
        let footer = bytes.at(end.saturating_sub(FOOTER_BYTES), FOOTER_BYTES)?;
        if let Some(size) = footer.strip_prefix(b"APETAGEX").and_then(|it| u32_at(it, 4)) {
            return Ok(bytes.part(0..end.saturating_sub(size.into())));
        }
    }
    Ok(bytes.clone())
}

/// Whether the junk at `offset` is the zeros that a tagger leaves after its tag.
fn is_padding(file: &mut Window, offset: u64, scan: &Scan) -> Result<bool, DecodeError> {
    let last = scan.links.last().and_then(|link| link.packets.last());
    let follows_packet = last.is_some_and(|it| it.offset + u64::from(it.bytes) == offset);
    Ok(!follows_packet && file.at(offset, 1)? == [0])
}

/// What an encoder says of its work in a Xing or VBRI header, which takes a packet of its own.
#[derive(Clone, Copy, Default)]
struct Encoding {
    /// The count of packets that it states, or 0, and how many have been found since.
    stated: u64,
    found: u64,
    /// The frames to drop at each end, which only a LAME tag gives.
    delay: u64,
    padding: u64,
}

impl Encoding {
    fn read(packet: &[u8], header: Header) -> Option<Self> {
        let field = |bytes, offset| ByteOrder::Big.u32_at(bytes, offset).map(u64::from);
        if packet.get(36..40) == Some(b"VBRI") {
            return Some(Self { stated: field(packet, 50)?, ..Self::default() });
        }
        let side_info_bytes = match (header.rate >= 32_000, header.channels) {
            (true, 2) => 32,
            (false, 1) => 9,
            _ => 17,
        };
        // Writers differ on whether to leave room for the packet's checksum.
        let mut places = [4, 6].into_iter().filter_map(|at| packet.get(at + side_info_bytes..));
        let xing = places.find(|it| it.starts_with(b"Xing") || it.starts_with(b"Info"))?;
        // A flag each for the packets, the bytes, a seek table and the quality.
        let flags = field(xing, 4)?;
        let sizes = (0..).zip([4, 4, 100, 4]).filter(|(bit, _)| flags >> bit & 1 == 1);
        let lame = xing.get(8 + sizes.map(|(_, size)| size).sum::<usize>()..).unwrap_or(&[]);
        let is_lame = [b"LAME", b"Lavf", b"Lavc"].iter().any(|name| lame.starts_with(*name));
        let trim = field(lame, 20).filter(|_| is_lame);
        Some(Self {
            stated: field(xing, 8).filter(|_| flags & 1 == 1).unwrap_or(0),
            found: 0,
            delay: trim.map_or(0, |trim| (trim >> 12 & 0xfff) + DECODER_DELAY),
            padding: trim.map_or(0, |trim| (trim & 0xfff).saturating_sub(DECODER_DELAY)),
        })
    }
}

/// Trims the padding, if the packets end where their header said that they would.
fn finish(encoding: Option<Encoding>, scan: &mut Scan) {
    let Some((Encoding { stated, found, padding, .. }, link)) = encoding.zip(scan.links.last_mut())
    else {
        return;
    };
    if found == stated {
        link.sound.end = link.sound.end.saturating_sub(padding);
    } else if found + 1 < stated && scan.damage.is_none() {
        // Encoders differ on whether the header's own packet counts.
        scan.shortfall.get_or_insert(format!("it holds {found} of its {stated} MP3 packets"));
    }
}
