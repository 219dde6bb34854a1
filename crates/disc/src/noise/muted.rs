//! Reading a track with its bursts silenced.

use std::ops::Range;

use super::{find, silence};
use crate::{Error, Frame, Track};

/// Frames that are searched at once. Pieces always start on a multiple of this, so that playing a
/// part of a track finds the very bursts that checking all of it does.
pub(crate) const PIECE: usize = 1 << 16;
/// Frames on each side of a piece: more than can bear on a burst's edge or its fade.
const MARGIN: usize = 1 << 12;

/// A piece of a track as it is stored, and the bursts in and near it.
#[derive(Debug, Default)]
pub(crate) struct Piece {
    /// The frames of the track that it holds, less its margins.
    place: Range<u64>,
    padded: Vec<Frame>,
    /// In frames of `padded`.
    bursts: Vec<Range<usize>>,
}

impl Piece {
    /// Reads and searches the piece that holds `frame`, which is within the track.
    pub fn load(&mut self, track: &Track, frame: u64) -> Result<(), Error> {
        let start = frame - frame % PIECE as u64;
        let frames = (track.frames() - start).min(PIECE as u64);
        self.place = 0..0;
        self.padded.resize(frames as usize + 2 * MARGIN, [0; 2]);
        track.read(start as i64 - MARGIN as i64, &mut self.padded)?;
        self.bursts = find(&self.padded);
        self.place = start..start + frames;
        Ok(())
    }

    pub fn frames(&self) -> &[Frame] {
        &self.padded[MARGIN..self.padded.len() - MARGIN]
    }

    /// As much of each burst as is within the piece, in frames of the track.
    #[cfg(feature = "repair")]
    pub fn bursts(&self) -> impl Iterator<Item = Range<u64>> {
        let place = |index: usize| {
            (self.place.start + index.saturating_sub(MARGIN) as u64).min(self.place.end)
        };
        self.bursts.iter().map(move |it| place(it.start)..place(it.end)).filter(|it| !it.is_empty())
    }

    pub fn mute(&mut self) {
        for burst in &self.bursts {
            silence(&mut self.padded, burst.start as i64..burst.end as i64);
        }
    }
}

/// A track whose bursts are silenced as it is read.
#[derive(Debug)]
pub struct Muted {
    track: Track,
    piece: Piece,
}

impl Muted {
    /// Reads nothing yet.
    pub fn new(track: Track) -> Self {
        Self { track, piece: Piece::default() }
    }

    /// Fills `out` from frame `first`. After the track there is silence.
    ///
    /// # Errors
    ///
    /// As for [`Track::read`].
    pub fn read(&mut self, mut first: u64, mut out: &mut [Frame]) -> Result<(), Error> {
        while !out.is_empty() && first < self.track.frames() {
            if !self.piece.place.contains(&first) {
                self.piece.load(&self.track, first)?;
                self.piece.mute();
            }
            let ready = &self.piece.frames()[(first - self.piece.place.start) as usize..];
            let (part, rest) = out.split_at_mut(ready.len().min(out.len()));
            part.copy_from_slice(&ready[..part.len()]);
            first += part.len() as u64;
            out = rest;
        }
        out.fill([0; 2]);
        Ok(())
    }
}
