//! A track of a CD, or a part of one.

use std::path::Path;

use roomtone_disc::noise::silence;
use roomtone_disc::{Frame, Muted, RATE, Rip, Track};

use super::{DecodeError, Decoder, Frames, Info, SampleFormat};

/// Frames read at a time.
const BATCH: usize = 8_192;

/// What to read of a rip.
#[derive(Clone, Copy, Debug)]
pub struct Excerpt {
    /// The track's number on the disc.
    pub track: u8,
    /// The frame of the track to begin on.
    pub first: u64,
    /// The most frames to read.
    pub frames: u64,
    /// Whether to silence bursts of digital noise.
    pub mutes_noise: bool,
}

impl Excerpt {
    /// In frames: longer than any track, and far from overflow.
    pub const LONGEST: u64 = 1 << 40;

    /// Opens the track in the rip at `rip`.
    pub fn open(&self, rip: &Path) -> Result<Decoder, DecodeError> {
        let track = Rip::open(rip)?.track(self.track)?;
        let length = track.frames().saturating_sub(self.first).min(self.frames);
        let samples = if self.mutes_noise {
            Samples::Muted(Muted::new(track))
        } else {
            Samples::Stored(track)
        };
        let reader = Reader { samples, first: self.first, length, position: 0, batch: Vec::new() };
        Ok(Decoder {
            info: Info { frames: length, ..Info::new(RATE, 2)? },
            sample: SampleFormat::I16,
            frames: Box::new(reader),
        })
    }
}

enum Samples {
    Muted(Muted),
    Stored(Track),
}

struct Reader {
    samples: Samples,
    /// The frame of the track on which the excerpt begins.
    first: u64,
    length: u64,
    position: u64,
    batch: Vec<Frame>,
}

impl Frames for Reader {
    fn read(&mut self, frames: usize, out: &mut Vec<u8>) -> Result<usize, DecodeError> {
        let frames = (self.length - self.position).min(frames as u64) as usize;
        for done in (0..frames).step_by(BATCH) {
            self.batch.resize(BATCH.min(frames - done), [0; 2]);
            let from = self.first + self.position;
            let outcome = match &mut self.samples {
                Samples::Muted(track) => track.read(from, &mut self.batch),
                Samples::Stored(track) => track.read(from as i64, &mut self.batch),
            };
            outcome.inspect_err(|_| self.position = self.length)?;
            // A part, or a flawed track, may begin or end in the middle of a word.
            for edge in [0, self.length].map(|edge| edge as i64 - self.position as i64) {
                silence(&mut self.batch, edge..edge);
            }
            out.extend(self.batch.as_flattened().iter().flat_map(|sample| sample.to_le_bytes()));
            self.position += self.batch.len() as u64;
        }
        Ok(frames)
    }

    fn seek(&mut self, frame: u64) {
        self.position = frame.min(self.length);
    }
}
