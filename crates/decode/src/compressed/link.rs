//! Decoding one link's packets into exactly the frames that are asked for.

use std::ops::Range;

use super::codec::{Codec, Setup};
use super::flac;
use super::index::Link;
use super::window::Window;
use crate::{DecodeError, SampleFormat};

/// Its times count the packets' frames, so they include the encoder's delay.
pub(super) struct LinkReader {
    codec: Codec,
    sample: SampleFormat,
    /// The index's next entry.
    next: usize,
    packet: Vec<u8>,
    /// The last packet's samples are at the end of this, interleaved.
    block: Vec<u8>,
    /// Their times.
    times: Range<u64>,
    /// Whether that packet failed to decode, so that silence stands in for it.
    is_concealed: bool,
    /// Whether any such silence has been read.
    pub has_concealed: bool,
}

impl LinkReader {
    pub fn new(mut codec: Codec, sample: SampleFormat) -> Self {
        codec.reset();
        Self {
            codec,
            sample,
            next: 0,
            packet: Vec::new(),
            block: Vec::new(),
            times: 0..0,
            is_concealed: false,
            has_concealed: false,
        }
    }

    /// Appends `frames` of the link's sound, which must have them.
    pub fn read(
        &mut self,
        link: &Link,
        file: &mut Window,
        frames: Range<u64>,
        out: &mut Vec<u8>,
    ) -> Result<(), DecodeError> {
        let (mut time, end) = (link.sound.start + frames.start, link.sound.start + frames.end);
        let from = time.saturating_sub(link.setup.pre_roll());
        if time < self.times.start || from > self.times.end {
            self.seek(link, from);
        }
        let frame_bytes = link.info.speakers.len() * self.sample.bytes();
        while time < end {
            if time >= self.times.end {
                self.decode_packet(link, file, frame_bytes).inspect_err(|_| self.seek(link, 0))?;
                continue;
            }
            let bytes_until = |later: u64| (later - time) as usize * frame_bytes;
            let unread = &self.block[self.block.len() - bytes_until(self.times.end)..];
            let stop = end.min(self.times.end);
            out.extend_from_slice(&unread[..bytes_until(stop)]);
            self.has_concealed |= self.is_concealed;
            time = stop;
        }
        Ok(())
    }

    /// Goes to the packet that holds `time`; or for 0, to the very first, which may hold nothing.
    fn seek(&mut self, link: &Link, time: u64) {
        let (mut start, mut end) = (0, 0);
        self.next = 0;
        for (next, packet) in (1..).zip(&link.packets).filter(|(_, it)| !it.is_continued) {
            end += u64::from(packet.frames);
            if end > time || time == 0 {
                break;
            }
            (self.next, start) = (next, end);
        }
        self.times = start..start;
        self.codec.reset();
    }

    fn decode_packet(
        &mut self,
        link: &Link,
        file: &mut Window,
        frame_bytes: usize,
    ) -> Result<(), DecodeError> {
        self.packet.clear();
        let frames = loop {
            let part = link.packets[self.next];
            self.next += 1;
            self.packet.extend_from_slice(file.at(part.offset, part.bytes as usize)?);
            if !part.is_continued {
                break part.frames;
            }
        };
        // Symphonia's FLAC codec leaves the checksum to its demuxer.
        let is_intact = !matches!(link.setup, Setup::Flac(_)) || flac::is_intact(&self.packet);
        // The first Vorbis packet after a reset gives frames of its own choosing, all pre-roll.
        let bytes = usize::from(frames) * frame_bytes;
        self.is_concealed = !is_intact
            || self.codec.decode(&self.packet, self.sample, &mut self.block).is_none()
            || self.block.len() < bytes;
        if self.is_concealed {
            self.block.clear();
            self.block.resize(bytes, 0);
        }
        self.times = self.times.end..self.times.end + u64::from(frames);
        Ok(())
    }
}
