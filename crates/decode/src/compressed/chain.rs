//! A file's links, played one after another at one rate and on one set of speakers.

use std::ops::Range;
use std::sync::Arc;

use roomtone_mixer::Speaker::{self, *};

use super::codec::Codec;
use super::index::Index;
use super::link::LinkReader;
use super::resample::Upsampler;
use super::window::Window;
use crate::input::Bytes;
use crate::{DecodeError, DecodeWarning, Frames};

/// The most frames that are read from a link at once.
const BATCH: u64 = 4096;

pub(super) struct Chain {
    index: Arc<Index>,
    file: Window,
    /// The number of the link that was last read, and its reader.
    current: Option<(usize, LinkReader, Upsampler)>,
    position: u64,
    /// The first place at which a packet failed to decode.
    damage: Option<u64>,
}

impl Chain {
    /// `codec` is the first link's, if there is one to hand.
    pub fn new(index: Arc<Index>, bytes: Bytes, codec: Option<Codec>) -> Self {
        let current = codec.map(|it| (0, LinkReader::new(it, index.sample), Upsampler::default()));
        Self { index, file: Window::new(bytes), current, position: 0, damage: None }
    }

    /// Reads on toward `end`, but no further than one batch of one link.
    fn read_batch(&mut self, end: u64, out: &mut Vec<u8>) -> Result<(), DecodeError> {
        let Index { info, sample, links, ends } = &*self.index;
        let number = ends.partition_point(|&end| end <= self.position);
        let (link, start) = (&links[number], ends[..number].last().unwrap_or(&0));
        let (_, reader, upsampler) = match &mut self.current {
            Some(current) if current.0 == number => current,
            other => {
                let reader = LinkReader::new(Codec::new(&link.setup)?, *sample);
                other.insert((number, reader, Upsampler::default()))
            }
        };
        let end = end.min(ends[number]).min(self.position + BATCH);
        let frames = self.position - start..end - start;
        if (link.info.rate, &link.info.speakers) == (info.rate, &info.speakers) {
            reader.read(link, &mut self.file, frames, out)?;
        } else {
            let mut read = |frames: Range<u64>| {
                let mut bytes = Vec::new();
                reader.read(link, &mut self.file, frames, &mut bytes)?;
                Ok(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
            };
            let samples = if link.info.rate == info.rate {
                read(frames)?
            } else {
                upsampler.read(link, info.rate, frames, read)?
            };
            upmix(&samples, &link.info.speakers, &info.speakers, out);
        }
        if reader.has_concealed {
            self.damage.get_or_insert(self.position);
        }
        self.position = end;
        Ok(())
    }
}

impl Frames for Chain {
    fn read(&mut self, frames: usize, out: &mut Vec<u8>) -> Result<usize, DecodeError> {
        let (start, length) = (self.position, self.index.info.frames);
        let end = start.saturating_add(frames as u64).min(length);
        while self.position < end {
            self.read_batch(end, out).inspect_err(|_| self.position = length)?;
        }
        Ok((end - start) as usize)
    }

    fn seek(&mut self, frame: u64) {
        self.position = frame.min(self.index.info.frames);
    }

    fn damage(&self) -> Option<DecodeWarning> {
        self.damage.map(|frame| DecodeWarning::Damaged { frame })
    }
}

/// Appends `samples` as floats, with each channel moved to its own speaker or the nearest.
fn upmix(samples: &[f32], from: &[Speaker], to: &[Speaker], out: &mut Vec<u8>) {
    let reaches = |source: Speaker, target: Speaker| {
        let choices: &[&[Speaker]] = match source {
            FrontLeft | SideLeft | BackLeft => &[&[SideLeft], &[BackLeft], &[FrontLeft]],
            FrontRight | SideRight | BackRight => &[&[SideRight], &[BackRight], &[FrontRight]],
            BackCentre => &[&[BackLeft, BackRight], &[SideLeft, SideRight]],
            _ => &[&[FrontLeft, FrontRight]],
        };
        let own: &[Speaker] = &[source];
        let mut choices = [own].into_iter().chain(choices.iter().copied());
        choices.find(|it| to.contains(&it[0])).unwrap_or(to).contains(&target)
    };
    let sources: Vec<Vec<usize>> = (to.iter())
        .map(|&target| (0..from.len()).filter(|&it| reaches(from[it], target)).collect())
        .collect();
    for frame in samples.chunks_exact(from.len()) {
        for channels in &sources {
            out.extend(channels.iter().map(|&it| frame[it]).sum::<f32>().to_le_bytes());
        }
    }
}
