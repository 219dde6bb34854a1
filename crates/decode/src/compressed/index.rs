//! Where a compressed file's packets are, and how much sound each holds.

use std::ops::Range;

use super::codec::{Codec, Setup};
use super::tags::Tags;
use crate::container::Compressed;
use crate::{DecodeError, DecodeWarning, Info, SampleFormat};

pub(super) struct Index {
    /// Of the whole sound, which has the highest rate and the most channels of any link.
    pub info: Info,
    /// `I16` where that loses nothing, or else `F32`.
    pub sample: SampleFormat,
    pub links: Vec<Link>,
    /// The frame of the whole sound on which each link ends.
    pub ends: Vec<u64>,
}

/// A run of packets that one codec decodes. Files that were joined have several.
pub(super) struct Link {
    pub setup: Setup,
    /// Its rate and speakers.
    pub info: Info,
    pub packets: Vec<Packet>,
    /// The sound among the packets' frames, without the encoder's delay and padding.
    pub sound: Range<u64>,
}

/// A packet, or as much of one as lies in one Ogg page.
#[derive(Clone, Copy)]
pub(super) struct Packet {
    pub offset: u64,
    pub bytes: u32,
    /// How many frames it decodes to: 0 for all but the last part of a packet.
    pub frames: u16,
    /// Whether the next entry holds more of it.
    pub is_continued: bool,
}

impl Link {
    pub fn new(setup: Setup, info: Info) -> Self {
        Self { setup, info, packets: Vec::new(), sound: 0..0 }
    }

    pub fn push(&mut self, bytes: Range<u64>, frames: u16) {
        let (offset, bytes) = (bytes.start, (bytes.end - bytes.start) as u32);
        self.packets.push(Packet { offset, bytes, frames, is_continued: false });
        self.sound.end += u64::from(frames);
    }

    pub fn frames(&self) -> u64 {
        self.sound.end.saturating_sub(self.sound.start)
    }

    /// A count of its frames, at `rate`.
    fn at_rate(&self, frames: u64, rate: u32) -> u64 {
        frames.saturating_mul(rate.into()).div_ceil(self.info.rate.into())
    }
}

/// What has been found in a file so far.
#[derive(Default)]
pub(super) struct Scan {
    pub links: Vec<Link>,
    /// The first link's.
    pub tags: Tags,
    /// The first link's codec, if the scan had to make it.
    pub codec: Option<Codec>,
    /// How the file was found to be cut off.
    pub shortfall: Option<String>,
    /// The first [place](Self::place) where sound is missing.
    pub damage: Option<(usize, u64)>,
}

impl Scan {
    /// The end of what has been found so far: the count of links, and a frame of the last.
    pub fn place(&self) -> (usize, u64) {
        (self.links.len(), self.links.last().map_or(0, Link::frames))
    }

    /// Notes that sound is missing after what has been found so far.
    pub fn note_damage(&mut self) {
        self.damage.get_or_insert(self.place());
    }

    pub fn finish(self, format: Compressed) -> Result<Index, DecodeError> {
        let Self { links, tags, shortfall, damage, .. } = self;
        let is_flawed = shortfall.is_some() || damage.is_some();
        if links.is_empty() || is_flawed && links.iter().all(|link| link.frames() == 0) {
            let nothing = format!("it holds no whole {format} packet of sound");
            return Err(match damage {
                Some(_) => DecodeError::Corrupt(nothing),
                None => DecodeError::Truncated(shortfall.unwrap_or(nothing)),
            });
        }
        let first = &links[0];
        let mut info = first.info.clone();
        for link in &links {
            info.rate = info.rate.max(link.info.rate);
            if link.info.speakers.len() > info.speakers.len() {
                info.speakers.clone_from(&link.info.speakers);
            }
        }
        let is_16_bit = links.iter().all(|link| link.setup.is_16_bit() && link.info == info);
        let mut ends = Vec::new();
        for (count, link) in (1..).zip(&links) {
            if let Some((_, frame)) = damage.filter(|&(links, _)| links.max(1) == count) {
                let frame = info.frames + link.at_rate(frame, info.rate);
                info.warnings.push(DecodeWarning::Damaged { frame });
            }
            info.frames += link.at_rate(link.frames(), info.rate);
            ends.push(info.frames);
        }
        info.warnings.extend(shortfall.map(DecodeWarning::Truncated));
        let asked = tags.loop_range(first.info.rate, first.frames());
        let convert = |frame| first.at_rate(frame, info.rate);
        // An open end stays one.
        let end = |frame| if frame == u64::MAX { frame } else { convert(frame) };
        let asked = asked.map(|range| range.map(|it| convert(it.start)..end(it.end)));
        info.set_loop(asked);
        let sample = if is_16_bit { SampleFormat::I16 } else { SampleFormat::F32 };
        Ok(Index { info, sample, links, ends })
    }
}
