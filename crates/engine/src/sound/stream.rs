//! One voice's progress through a file that is decoded as it plays.
//!
//! While the voice is virtual, the file is closed and the voice is fed silent placeholders, so it
//! keeps time, loops and ends just as it would if it were heard. When it is real again, those that
//! it has yet to play are decoded and replaced.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};
use std::sync::mpsc::Sender;
use std::sync::{Arc, OnceLock};

use roomtone_decode::{Decoder, to_clip};
use roomtone_mixer::{Clip, Feed, Feeder, Format, Role};

use super::{Load, SoundError, SoundFault, SoundWarning};

/// A stream keeps a second of sound ahead of its voice, in this many pieces.
const PIECES_AHEAD: usize = 6;

pub fn piece_frames(format: &Format) -> usize {
    format.rate() as usize / PIECES_AHEAD
}

/// A sound that is decoded as it plays.
#[derive(Debug)]
pub struct Streamed {
    pub load: Load,
    /// [`Load::open`]. Called through here, the decoders are linked only into programs that load.
    pub open: fn(&Load) -> Result<Decoder, SoundFault>,
    pub frames: u64,
    /// False if the file has yet to be opened, so that `frames` is only a limit.
    pub is_measured: bool,
    /// The first pieces, decoded in advance so that a voice can start at once.
    pub opening: Arc<Clip>,
    /// A piece of silence, for all its virtual voices.
    pub placeholder: OnceLock<Arc<Clip>>,
    /// Whether the game has been told of damage in it.
    pub is_reported: AtomicBool,
}

/// What a stream and its voice share.
#[derive(Default)]
pub struct StreamState {
    /// 0 until the voice is found to be real or virtual. Nothing is fed meanwhile, or a real voice
    /// could lose its first moments to a placeholder.
    status: AtomicU8,
    /// The error that ended the stream, which is set before its voice can end.
    pub failure: OnceLock<SoundError>,
}

impl StreamState {
    const VIRTUAL: u8 = 1;
    const REAL: u8 = 2;

    /// Returns whether that is a change.
    pub fn set_real(&self, is_real: bool) -> bool {
        let status = if is_real { Self::REAL } else { Self::VIRTUAL };
        self.status.swap(status, Relaxed) != status
    }

    fn is_real(&self) -> Option<bool> {
        Some(self.status.load(Relaxed)).filter(|&it| it != 0).map(|it| it == Self::REAL)
    }
}

/// What is fed at one time. It may go round the loop.
#[derive(Clone, Copy)]
struct Piece {
    /// How many were fed before it.
    number: u64,
    /// The frame of the file on which it begins.
    origin: u64,
    frames: usize,
}

pub struct Stream {
    sound: Arc<Streamed>,
    state: Arc<StreamState>,
    /// Opened by whoever fills the stream, so that the game's thread never waits for a disk.
    decoder: Option<Decoder>,
    /// The file's length when it was last opened.
    frames: Option<u64>,
    /// The frames to repeat, if any.
    lap: Option<Range<u64>>,
    /// How many pieces have been fed, and the frame of the file that follows them.
    fed: u64,
    next: u64,
    is_finished: bool,
    /// The pieces that were fed as placeholders, oldest first.
    placeholders: VecDeque<Piece>,
    feeder: Feeder,
    warnings: Sender<SoundWarning>,
}

impl Stream {
    /// A stream from frame `first`, and the feed that its voice plays.
    pub fn new(
        sound: Arc<Streamed>,
        first: u64,
        lap: Option<Range<u64>>,
        warnings: Sender<SoundWarning>,
    ) -> (Self, Box<Feed>) {
        let (feeder, feed) = Feed::new(*sound.opening.format(), PIECES_AHEAD, first);
        let opening = Arc::clone(&sound.opening);
        let mut stream = Self {
            frames: sound.is_measured.then_some(sound.frames),
            sound,
            state: Arc::default(),
            decoder: None,
            lap,
            fed: 0,
            next: first,
            is_finished: false,
            placeholders: VecDeque::new(),
            feeder,
            warnings,
        };
        let frames = u64::from(opening.frames());
        if first == 0 && frames > 0 && stream.lap.as_ref().is_none_or(|lap| lap.end >= frames) {
            stream.feeder.push(opening, 0, Role::Next);
            stream.move_on(frames);
        }
        (stream, feed)
    }

    pub fn state(&self) -> Arc<StreamState> {
        Arc::clone(&self.state)
    }

    /// Whether [`Self::feed`] has a piece to make.
    pub fn is_hungry(&mut self) -> bool {
        let Some(is_real) = self.state.is_real() else { return false };
        let has_room = self.feeder.room() > 0;
        let played = self.feeder.returned();
        while self.placeholders.pop_front_if(|piece| piece.number < played).is_some() {}
        if is_real && !self.placeholders.is_empty() {
            self.feeder.can_replace()
        } else {
            has_room && !self.is_finished
        }
    }

    /// Feeds or replaces a piece, if one is due. Returns false once the stream can be dropped.
    pub fn feed(&mut self, bytes: &mut Vec<u8>) -> bool {
        if self.feeder.is_abandoned() {
            return false;
        }
        let is_real = self.state.is_real() == Some(true);
        if self.is_hungry()
            && let Err(fault) = self.feed_piece(is_real, bytes)
        {
            self.state.failure.get_or_init(|| self.sound.load.error(fault));
            return false;
        }
        if !is_real {
            self.decoder = None;
        }
        !(self.is_finished && self.placeholders.is_empty())
    }

    fn feed_piece(&mut self, is_real: bool, bytes: &mut Vec<u8>) -> Result<(), SoundFault> {
        if self.decoder.is_none() && (is_real || self.frames.is_none()) {
            self.open()?;
        }
        if is_real
            && self.feeder.can_replace()
            && let Some(piece) = self.placeholders.pop_front()
        {
            let (clip, outcome) = self.decode(piece, bytes);
            if let Some(clip) = clip {
                self.feeder.replace(piece.number, clip);
            }
            return outcome;
        }
        if self.is_finished || self.feeder.room() == 0 {
            return Ok(());
        }
        let format = self.sound.opening.format();
        let frames = self.frames_left().min(piece_frames(format) as u64) as usize;
        let piece = Piece { number: self.fed, origin: self.next, frames };
        if is_real {
            let (clip, outcome) = self.decode(piece, bytes);
            // All that came before an error is still good.
            if let Some(clip) = clip {
                self.feeder.push(clip, piece.origin, Role::Next);
            }
            outcome?;
        } else if frames > 0 {
            let silence = self.sound.placeholder.get_or_init(|| {
                let zeros = vec![0.0; piece_frames(format) * format.channels()];
                Clip::from_floats(*format, &zeros).expect("a piece is within the limits").into()
            });
            self.feeder.push_placeholder(Arc::clone(silence), frames as u32, piece.origin);
            self.placeholders.push_back(piece);
        }
        self.move_on(frames as u64);
        Ok(())
    }

    fn open(&mut self) -> Result<(), SoundFault> {
        let decoder = (self.sound.open)(&self.sound.load)?;
        let info = decoder.info();
        if Format::new(info.rate, &info.speakers)? != *self.sound.opening.format() {
            return Err(SoundFault::Replaced);
        }
        let lap = self.lap.take().map(|lap| lap.start..lap.end.min(info.frames));
        self.lap = lap.filter(|lap| !lap.is_empty() && self.next < lap.end);
        self.frames = Some(info.frames);
        self.decoder = Some(decoder);
        Ok(())
    }

    fn frames_left(&self) -> u64 {
        let end = self.frames.filter(|_| self.lap.is_none());
        end.map_or(u64::MAX, |end| end.saturating_sub(self.next))
    }

    /// Counts a piece of so many frames as fed.
    fn move_on(&mut self, frames: u64) {
        self.fed += 1;
        self.next += frames;
        if let Some(lap) = self.lap.as_ref().filter(|lap| self.next >= lap.end) {
            self.next = lap.start + (self.next - lap.start) % (lap.end - lap.start);
        }
        if self.frames_left() == 0 {
            self.is_finished = true;
            self.feeder.finish();
        }
    }

    /// As much of a piece as can be decoded, and the error if that is not all.
    fn decode(
        &mut self,
        piece: Piece,
        bytes: &mut Vec<u8>,
    ) -> (Option<Arc<Clip>>, Result<(), SoundFault>) {
        let Some(decoder) = &mut self.decoder else { return (None, Ok(())) };
        bytes.clear();
        let outcome = read_piece(decoder, piece, self.lap.as_ref(), bytes);
        if let Some(damage) = decoder.damage()
            && !self.sound.is_reported.swap(true, Relaxed)
        {
            _ = self.warnings.send(self.sound.load.warning(damage));
        }
        let clip = to_clip(decoder.sample(), *self.sound.opening.format(), bytes);
        (clip.ok().map(Arc::new), outcome)
    }
}

/// Reads a piece into the empty `bytes`, going round the loop as often as that takes.
fn read_piece(
    decoder: &mut Decoder,
    piece: Piece,
    lap: Option<&Range<u64>>,
    bytes: &mut Vec<u8>,
) -> Result<(), SoundFault> {
    let until_end = lap.map_or(u64::MAX, |lap| lap.end.saturating_sub(piece.origin));
    decoder.seek(piece.origin);
    let left = piece.frames - decoder.read(until_end.min(piece.frames as u64) as usize, bytes)?;
    let Some(lap) = lap.filter(|_| left > 0) else { return Ok(()) };
    let lap_start = bytes.len();
    decoder.seek(lap.start);
    let read = decoder.read((lap.end - lap.start).min(left as u64) as usize, bytes)?;
    // A short loop is copied, as decoding each lap would be slow.
    let end = lap_start + (bytes.len() - lap_start) / read.max(1) * left;
    while bytes.len() < end {
        bytes.extend_from_within(lap_start..bytes.len().min(lap_start + end - bytes.len()));
    }
    Ok(())
}
