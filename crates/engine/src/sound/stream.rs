//! One voice's way through a file that is decoded as it plays.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use roomtone_mixer::{Clip, Feed, Feeder, Format, Role};

use super::{Load, SoundError, SoundFault};
use roomtone_decode::{Decoder, to_clip};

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
    /// The first pieces, decoded in advance so that a voice can start at once.
    pub opening: Arc<Clip>,
}

/// Where a stream leaves the error that ended it, before its voice can end.
pub type Failure = Arc<OnceLock<SoundError>>;

pub struct Stream {
    sound: Arc<Streamed>,
    /// Opened by whoever fills the stream, so that the game's thread never waits for a disk.
    decoder: Option<Decoder>,
    /// The next frame of the file to decode.
    next: u64,
    /// The frames to repeat, if any.
    lap: Option<Range<u64>>,
    failure: Failure,
    feeder: Feeder,
}

impl Stream {
    /// A stream from frame `first`, and the feed that its voice plays.
    pub fn new(sound: Arc<Streamed>, first: u64, lap: Option<Range<u64>>) -> (Self, Box<Feed>) {
        let (mut feeder, feed) = Feed::new(*sound.opening.format(), PIECES_AHEAD, first);
        let opening = u64::from(sound.opening.frames());
        let mut next = first;
        if first == 0 && lap.as_ref().is_none_or(|lap| lap.end >= opening) {
            feeder.push(Arc::clone(&sound.opening), 0, Role::Next);
            next = opening;
        }
        (Self { sound, decoder: None, next, lap, failure: Failure::default(), feeder }, feed)
    }

    pub fn failure(&self) -> Failure {
        Arc::clone(&self.failure)
    }

    pub fn is_hungry(&mut self) -> bool {
        self.feeder.room() > 0
    }

    /// Decodes a piece, if there is room for one. Returns false once the stream can be dropped.
    pub fn feed(&mut self, bytes: &mut Vec<u8>) -> bool {
        if self.feeder.is_abandoned() {
            return false;
        }
        if !self.is_hungry() {
            return true;
        }
        bytes.clear();
        let origin = self.next;
        let outcome = self.decode(bytes);
        // All that came before an error is still good.
        if let Some(decoder) = &self.decoder
            && let Ok(clip) = to_clip(decoder.sample(), *self.sound.opening.format(), bytes)
        {
            self.feeder.push(clip.into(), origin, Role::Next);
        }
        outcome.unwrap_or_else(|fault| {
            self.failure.get_or_init(|| self.sound.load.error(fault));
            false
        })
    }

    /// Appends one piece, going round the loop as often as that takes. Returns whether more
    /// follows.
    fn decode(&mut self, bytes: &mut Vec<u8>) -> Result<bool, SoundFault> {
        let format = self.sound.opening.format();
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            unopened => {
                let decoder = unopened.insert((self.sound.open)(&self.sound.load)?);
                if Format::new(decoder.info().rate, &decoder.info().speakers)? != *format {
                    return Err(SoundFault::Replaced);
                }
                decoder.seek(self.next)?;
                decoder
            }
        };
        let frame_bytes = format.channels() * decoder.sample().bytes();
        let wanted = piece_frames(format) * frame_bytes;
        while bytes.len() < wanted {
            let (from, first_byte) = (self.next, bytes.len());
            let end = self.lap.as_ref().map_or(u64::MAX, |lap| lap.end);
            let room = (wanted - bytes.len()) / frame_bytes;
            let frames = end.saturating_sub(from).min(room as u64) as usize;
            let read = decoder.read(frames, bytes)?;
            self.next += read as u64;
            if read == room {
                break;
            }
            let Some(lap) = &self.lap else {
                return Ok(false);
            };
            if self.next <= lap.start {
                return Ok(false);
            }
            // A short loop is copied, as seeking for each lap would be slow.
            let lap_bytes = first_byte..bytes.len();
            while from == lap.start && bytes.len() < wanted {
                bytes.extend_from_within(lap_bytes.clone());
            }
            self.next = lap.start;
            decoder.seek(lap.start)?;
        }
        Ok(true)
    }
}
