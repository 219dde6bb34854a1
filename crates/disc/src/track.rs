//! Reading one track's frames.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use zerocopy::IntoBytes;

use crate::noise::PIECE;
use crate::{Error, FRAME_BYTES, Frame};

/// Frames that lie together in a file.
#[derive(Clone, Debug)]
pub struct Span {
    pub file: Arc<Path>,
    pub bytes: Range<u64>,
    pub is_big_endian: bool,
}

impl Span {
    pub fn frames(&self) -> u64 {
        (self.bytes.end - self.bytes.start) / FRAME_BYTES
    }

    /// Fills `out` from frame `first`. All of it must be within the span.
    pub fn read(&self, first: u64, out: &mut [Frame]) -> Result<(), Error> {
        self.read_bytes(first * FRAME_BYTES, out.as_mut_bytes())?;
        if self.is_big_endian != cfg!(target_endian = "big") {
            swap_bytes(out);
        }
        Ok(())
    }

    fn read_bytes(&self, offset: u64, out: &mut [u8]) -> Result<(), Error> {
        let mut attempt = || -> io::Result<()> {
            let mut file = File::open(&self.file)?;
            file.seek(SeekFrom::Start(self.bytes.start + offset))?;
            file.read_exact(out)
        };
        attempt().map_err(Error::reading(&self.file))
    }
}

pub fn swap_bytes(frames: &mut [Frame]) {
    for sample in frames.as_flattened_mut() {
        *sample = sample.swap_bytes();
    }
}

/// One audio track of a [`Rip`](crate::Rip). It holds no file open.
#[derive(Clone, Debug)]
pub struct Track {
    /// Each span, with the frame of the track on which it begins. Silence lies between them.
    spans: Vec<(i64, Span)>,
    frames: u64,
    is_swapped: bool,
    /// What follows the last whole frame.
    stray_bytes: Vec<u8>,
}

impl Track {
    /// The track in `declared`, whose byte order has proved to be as given.
    pub(crate) fn new(declared: &Span, is_big_endian: bool) -> Result<Self, Error> {
        let frames = declared.frames();
        let stray = (declared.bytes.end - declared.bytes.start) % FRAME_BYTES;
        let mut stray_bytes = vec![0; stray as usize];
        declared.read_bytes(frames * FRAME_BYTES, &mut stray_bytes)?;
        Ok(Self {
            spans: vec![(0, Span { is_big_endian, ..declared.clone() })],
            frames,
            is_swapped: is_big_endian != declared.is_big_endian,
            stray_bytes,
        })
    }

    /// The length.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// Whether it is stored in the other byte order than it should be. Reading puts that right.
    pub fn is_swapped(&self) -> bool {
        self.is_swapped
    }

    /// The one to three bytes that follow the last whole frame, if its length is odd.
    pub fn stray_bytes(&self) -> &[u8] {
        &self.stray_bytes
    }

    /// The lowest and highest sample in each of `columns` even parts of the first `frames`.
    ///
    /// # Errors
    ///
    /// As for [`Self::read`].
    pub fn outline(&self, frames: u64, columns: usize) -> Result<Vec<[i16; 2]>, Error> {
        let border = |column: usize| frames * column as u64 / columns as u64;
        let mut piece = Vec::new();
        let extremes = |column: usize| {
            let (start, mut extremes) = (border(column), [i16::MAX, i16::MIN]);
            let end = border(column + 1).max(start + 1);
            for first in (start..end).step_by(PIECE) {
                piece.resize((end - first).min(PIECE as u64) as usize, [0; 2]);
                self.read(first as i64, &mut piece)?;
                extremes = piece
                    .as_flattened()
                    .iter()
                    .fold(extremes, |[low, high], &it| [low.min(it), high.max(it)]);
            }
            Ok(extremes)
        };
        (0..columns).map(extremes).collect()
    }

    /// Fills `out` from frame `first`. Before the track and after it there is silence.
    ///
    /// # Errors
    ///
    /// If its file has gone or shrunk, or the system refuses.
    pub fn read(&self, first: i64, out: &mut [Frame]) -> Result<(), Error> {
        out.fill([0; 2]);
        let wanted = first.max(0)..first.saturating_add(out.len() as i64).min(self.frames as i64);
        for (start, span) in &self.spans {
            let (from, to) =
                (wanted.start.max(*start), wanted.end.min(start + span.frames() as i64));
            if from < to {
                let part = &mut out[(from - first) as usize..(to - first) as usize];
                span.read((from - start) as u64, part)?;
            }
        }
        Ok(())
    }
}

/// Tracks that are cut from others.
#[cfg(feature = "repair")]
impl Track {
    /// Tracks end to end.
    pub(crate) fn join<'a>(tracks: impl Iterator<Item = &'a Self>) -> Self {
        let mut whole =
            Self { spans: Vec::new(), frames: 0, is_swapped: false, stray_bytes: Vec::new() };
        for track in tracks {
            whole
                .spans
                .extend(track.part(-(whole.frames as i64), whole.frames + track.frames).spans);
            whole.frames += track.frames;
        }
        whole
    }

    /// The frames from `first` on, with silence for those that the track lacks.
    pub(crate) fn part(&self, first: i64, frames: u64) -> Self {
        let trimmed = |(start, span): &(i64, Span)| {
            let byte = |frame: i64| {
                span.bytes.start
                    + (frame - start).clamp(0, span.frames() as i64) as u64 * FRAME_BYTES
            };
            let bytes = byte(first)..byte(first + frames as i64);
            (!bytes.is_empty()).then(|| ((start - first).max(0), Span { bytes, ..span.clone() }))
        };
        let spans = self.spans.iter().filter_map(trimmed).collect();
        Self { spans, frames, is_swapped: self.is_swapped, stray_bytes: Vec::new() }
    }

    /// A track just as long, that holds the frames of `source` from `first` on.
    pub(crate) fn refilled(&self, source: &Self, first: i64) -> Self {
        Self { spans: source.part(first, self.frames).spans, ..self.clone() }
    }
}
