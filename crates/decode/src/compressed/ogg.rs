//! Finding the packets of an Ogg file's Vorbis or FLAC streams.
//!
//! Each link of a chain gives its first such stream. Frames are counted from the packets, as
//! libvorbis counts them, and granule positions only trim the two ends.

use std::ops::Range;

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::codec::{Codec, Setup};
use super::flac::{self, StreamInfo};
use super::index::{Link, Packet, Scan};
use super::tags::{MAX_TAG_BYTES, Tags};
use super::window::Window;
use crate::input::{u32_at, u64_at};
use crate::{DecodeError, Info, SampleFormat};

/// The capture pattern and the version.
const PAGE_START: &[u8] = b"OggS\0";
const HEADER_BYTES: usize = 27;

const VORBIS_IDENTIFICATION_BYTES: usize = 30;

pub(super) fn scan(file: &mut Window, scan: &mut Scan) -> Result<(), DecodeError> {
    let (mut offset, mut stream) = (0, None::<Stream>);
    // Multiplexed streams all begin before any has a second page.
    let mut is_among_first_pages = false;
    // Whether a link has begun that has shown no stream that can be decoded.
    let mut is_unknown = false;
    let mut bad_page = None;
    while let Some(start) =
        file.find(offset..u64::MAX, b'O', 5, |bytes| PAGE_START.starts_with(bytes))?
    {
        let page = match Page::read(file, start)? {
            Ok(page) => page,
            Err(fault) => {
                // Junk after the last page may happen to end as a page begins.
                if start == offset || file.len() - start >= 5 {
                    bad_page = bad_page.or(Some(fault));
                }
                offset = start + 1;
                continue;
            }
        };
        offset = page.body.end;
        if bad_page.take().is_some() {
            scan.note_damage();
        }
        if page.is_first && !is_among_first_pages {
            stream.take().into_iter().for_each(|stream| stream.trim(scan));
            is_unknown = true;
        }
        is_among_first_pages = page.is_first;
        if page.is_first && stream.is_none() {
            stream = Stream::identify(&page, file)?;
            is_unknown = stream.is_none();
        } else if let Some(stream) = stream.as_mut().filter(|it| it.serial == page.serial) {
            stream.read_page(&page, file, scan)?;
        } else if is_unknown {
            scan.note_damage();
        }
    }
    if is_unknown && scan.links.is_empty() {
        return Err(DecodeError::Unsupported("Ogg with no Vorbis or FLAC stream".into()));
    }
    match bad_page {
        Some(BadPage::Checksum) => scan.note_damage(),
        Some(BadPage::Incomplete) => scan.shortfall = Some("it ends within an Ogg page".into()),
        None => {}
    }
    stream.into_iter().for_each(|stream| stream.trim(scan));
    Ok(())
}

enum BadPage {
    Incomplete,
    Checksum,
}

struct Page {
    continues_packet: bool,
    is_first: bool,
    /// The time at which its last whole packet ends, if it has one.
    granule: Option<i64>,
    serial: u32,
    sequence: u32,
    /// The size of each segment. One under 255 ends a packet.
    lacing: Vec<u8>,
    body: Range<u64>,
}

impl Page {
    fn read(file: &mut Window, start: u64) -> Result<Result<Self, BadPage>, DecodeError> {
        let head = file.at(start, HEADER_BYTES + 255)?;
        let count = head.get(HEADER_BYTES - 1).copied().map_or(1, usize::from);
        let Some(lacing) = head.get(HEADER_BYTES..HEADER_BYTES + count).map(<[u8]>::to_vec) else {
            return Ok(Err(BadPage::Incomplete));
        };
        let size = HEADER_BYTES + count + lacing.iter().copied().map(usize::from).sum::<usize>();
        let bytes = file.at(start, size)?;
        if bytes.len() < size {
            return Ok(Err(BadPage::Incomplete));
        }
        let mut checksum = Crc32::new(0);
        for part in [&bytes[..22], &[0; 4], &bytes[26..]] {
            checksum.process_buf_bytes(part);
        }
        let [serial, sequence, stated] = [14, 18, 22].map(|at| u32_at(bytes, at).unwrap_or(0));
        let page = Self {
            continues_packet: bytes[5] & 1 != 0,
            is_first: bytes[5] & 2 != 0 || start == 0,
            granule: u64_at(bytes, 6).map(u64::cast_signed).filter(|&granule| granule != -1),
            serial,
            sequence,
            lacing,
            body: start + (HEADER_BYTES + count) as u64..start + size as u64,
        };
        Ok(Some(page).filter(|_| stated == checksum.crc()).ok_or(BadPage::Checksum))
    }
}

enum Stage {
    /// With the identification header.
    VorbisHeaders(Vec<u8>),
    Vorbis(Box<Blocks>),
    FlacHeaders(StreamInfo),
    Flac(StreamInfo),
}

/// One logical stream. Once its headers are read, it is the scan's last link.
struct Stream {
    serial: u32,
    next_sequence: u32,
    stage: Stage,
    tags: Tags,
    /// The parts of the packet under way; `None` if its start was lost.
    parts: Option<Vec<Range<u64>>>,
    /// For each page of sound, how far its granule position is behind the count of frames.
    lags: Vec<i64>,
}

impl Stream {
    fn identify(page: &Page, file: &mut Window) -> Result<Option<Self>, DecodeError> {
        let packet = file.at(page.body.start, (page.body.end - page.body.start) as usize)?;
        let stage = if packet.starts_with(b"\x01vorbis") {
            packet.get(..VORBIS_IDENTIFICATION_BYTES).map(|it| Stage::VorbisHeaders(it.to_vec()))
        } else {
            let native = packet.strip_prefix(b"\x7fFLAC").and_then(|rest| rest.get(4..));
            native.and_then(StreamInfo::read).map(Stage::FlacHeaders)
        };
        Ok(stage.map(|stage| Self {
            serial: page.serial,
            next_sequence: page.sequence.wrapping_add(1),
            stage,
            tags: Tags::default(),
            parts: Some(Vec::new()),
            lags: Vec::new(),
        }))
    }

    fn read_page(
        &mut self,
        page: &Page,
        file: &mut Window,
        scan: &mut Scan,
    ) -> Result<(), DecodeError> {
        let follows_on = page.sequence == self.next_sequence;
        self.next_sequence = page.sequence.wrapping_add(1);
        if !page.continues_packet {
            self.parts = Some(Vec::new());
        } else if !follows_on || self.parts.as_ref().is_some_and(Vec::is_empty) {
            self.parts = None;
        }
        let (place, mut start, mut has_sound) = (scan.place(), page.body.start, false);
        for segments in page.lacing.split_inclusive(|&size| size < 255) {
            let end = start + segments.iter().copied().map(u64::from).sum::<u64>();
            self.parts.iter_mut().for_each(|parts| parts.push(start..end));
            start = end;
            if segments.last() != Some(&255)
                && let Some(parts) = self.parts.replace(Vec::new())
            {
                has_sound |= self.read_packet(&parts, file, scan)?;
            }
        }
        if let (true, Some(granule), Some(link)) = (has_sound, page.granule, scan.links.last()) {
            let lag = link.sound.end.cast_signed().saturating_sub(granule);
            // A recording of a broadcast skips pages after its headers, and has lost nothing. Nor
            // has a stream whose pages are only misnumbered.
            if !follows_on && self.lags.last().is_some_and(|&last| last > lag) {
                scan.damage.get_or_insert(place);
            }
            self.lags.push(lag);
        }
        Ok(())
    }

    /// Returns whether the packet is sound.
    fn read_packet(
        &mut self,
        parts: &[Range<u64>],
        file: &mut Window,
        scan: &mut Scan,
    ) -> Result<bool, DecodeError> {
        let is_sound = matches!(self.stage, Stage::Vorbis(_) | Stage::Flac(_));
        let (mut head, limit) = (Vec::new(), if is_sound { 16 } else { MAX_TAG_BYTES });
        for part in parts {
            let size = (limit - head.len()).min((part.end - part.start) as usize);
            head.extend_from_slice(file.at(part.start, size)?);
        }
        let frames = match (&mut self.stage, &head[..]) {
            (Stage::VorbisHeaders(_), [3, b'v', b'o', b'r', b'b', b'i', b's', comments @ ..])
            | (Stage::FlacHeaders(_), [flac::COMMENTS | 0x84, _, _, _, comments @ ..]) => {
                self.tags.read_comments(comments);
                if let Stage::FlacHeaders(stream) = self.stage {
                    self.begin(stream.link(&self.tags)?, Stage::Flac(stream), scan);
                }
                None
            }
            (Stage::VorbisHeaders(identification), [5, ..]) => {
                let rate = u32_at(identification, 12).unwrap_or(0);
                let info = Info::new(rate, identification[11].into())?;
                let setup = Setup::Vorbis([identification, &head[..]].concat().into());
                match Codec::new(&setup) {
                    Ok(codec) => {
                        let blocks = Blocks { codec, sizes: [None; _], last: None };
                        let link = Link::new(setup, info);
                        self.begin(link, Stage::Vorbis(blocks.into()), scan);
                    }
                    Err(error) if scan.links.is_empty() => return Err(error),
                    Err(_) => scan.note_damage(),
                }
                None
            }
            (Stage::Vorbis(blocks), &[first, ..]) => blocks.frames(first),
            (Stage::Flac(stream), _) => flac::Header::read(&head, stream).map(|it| it.frames),
            _ => None,
        };
        let (Some(frames), Some(link), [earlier @ .., last]) =
            (frames, scan.links.last_mut(), parts)
        else {
            return Ok(false);
        };
        link.packets.extend(earlier.iter().map(|part| Packet {
            offset: part.start,
            bytes: (part.end - part.start) as u32,
            frames: 0,
            is_continued: true,
        }));
        link.push(last.clone(), frames);
        Ok(true)
    }

    fn begin(&mut self, link: Link, stage: Stage, scan: &mut Scan) {
        if scan.links.is_empty() {
            scan.tags = std::mem::take(&mut self.tags);
        }
        scan.links.push(link);
        self.stage = stage;
    }

    /// Drops the frames that are timed before zero, and the padding of the last packet.
    ///
    /// Any one granule position may be wrong, so where two disagree, the less is dropped.
    fn trim(self, scan: &mut Scan) {
        let Stage::Vorbis(blocks) = self.stage else { return };
        if scan.links.len() == 1 {
            scan.codec = Some(blocks.codec);
        }
        let (Some(link), Some((&last, earlier))) = (scan.links.last_mut(), self.lags.split_last())
        else {
            return;
        };
        let (first, before_last) = (*earlier.first().unwrap_or(&0), *earlier.last().unwrap_or(&0));
        // The last page's lag includes the padding.
        let is_confirmed = earlier.get(1).map_or(last >= first, |&second| second == first);
        if is_confirmed && first.unsigned_abs() < link.sound.end {
            link.sound.start = first.max(0).cast_unsigned();
        }
        let from_first = u64::try_from(last.saturating_sub(first)).unwrap_or(u64::MAX);
        let padding = last.saturating_sub(before_last).max(0).cast_unsigned().min(from_first);
        link.sound.end -= padding.min(link.packets.last().map_or(0, |it| it.frames.into()));
    }
}

/// Works out how many frames each Vorbis packet adds.
struct Blocks {
    codec: Codec,
    /// Half the size of a packet's block, by its first byte, which holds its mode. The inner `None`
    /// is for a packet that is not sound, which libvorbis passes over.
    sizes: [Option<Option<u16>>; 256],
    last: Option<u16>,
}

impl Blocks {
    fn frames(&mut self, first_byte: u8) -> Option<u16> {
        // Only the codec has parsed the modes. Given an empty first packet, it gives half a block.
        let half = (*self.sizes[usize::from(first_byte)].get_or_insert_with(|| {
            self.codec.reset();
            let frames = self.codec.decode(&[first_byte, 0], SampleFormat::F32, &mut Vec::new());
            frames.map(|frames| frames as u16)
        }))?;
        Some(self.last.replace(half).map_or(0, |last| (last + half) / 2))
    }
}
