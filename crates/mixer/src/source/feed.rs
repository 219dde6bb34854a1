//! Clips handed to a playing voice from another thread: streams, and the game's own queues.

use std::collections::VecDeque;
use std::sync::Arc;

use rtrb::{Consumer, Producer, RingBuffer};

use crate::{Clip, Format};

/// Played clips that a feed holds on to: the resampler reads a little way back across a join.
const KEPT: usize = 2;

#[derive(Debug)]
struct Piece {
    clip: Arc<Clip>,
    origin: u64,
}

/// The audio thread's end of a feed.
#[derive(Debug)]
pub struct Feed {
    format: Format,
    /// `None` marks the end.
    arriving: Consumer<Option<Piece>>,
    spent: Producer<Piece>,
    held: VecDeque<Piece>,
    /// How many pieces came before those that are held.
    released: u64,
    /// The frame that follows the last piece, or at which the first is expected.
    next_origin: u64,
    is_complete: bool,
}

/// The end of a feed that clips go into. Played clips come back here to be freed.
///
/// Dropping it says that no more is coming, so the voice ends when it has played the rest.
#[derive(Debug)]
pub struct Feeder {
    format: Format,
    arriving: Producer<Option<Piece>>,
    spent: Consumer<Piece>,
    /// How many more pieces may be sent before some come back.
    room: usize,
}

impl Feed {
    /// A feed of clips in `format` that holds up to `ahead` of them unplayed. Until the first
    /// arrives, the voice's position reads `origin`.
    pub fn new(format: Format, ahead: usize, origin: u64) -> (Feeder, Box<Self>) {
        let room = ahead + KEPT;
        let (send, arriving) = RingBuffer::new(room + 1);
        let (spent, receive) = RingBuffer::new(room);
        let feed = Self {
            format,
            arriving,
            spent,
            held: VecDeque::with_capacity(room),
            released: 0,
            next_origin: origin,
            is_complete: false,
        };
        (Feeder { format, arriving: send, spent: receive, room }, Box::new(feed))
    }

    /// Takes in what has arrived.
    pub(crate) fn receive(&mut self) {
        while let Ok(message) = self.arriving.pop() {
            match message {
                Some(piece) => {
                    self.next_origin = piece.origin + u64::from(piece.clip.frames());
                    self.held.push_back(piece);
                }
                None => self.is_complete = true,
            }
        }
    }

    /// Sends back the pieces that a playhead in piece number `current` no longer needs.
    pub(crate) fn release(&mut self, current: u64) {
        while self.released + (KEPT as u64) < current
            && let Some(piece) = self.held.pop_front()
        {
            crate::hand_back(&mut self.spent, piece);
            self.released += 1;
        }
    }

    fn piece(&self, index: u64) -> Option<&Piece> {
        self.held.get(usize::try_from(index.checked_sub(self.released)?).ok()?)
    }

    pub(crate) fn clip(&self, index: u64) -> Option<&Clip> {
        self.piece(index).map(|piece| &*piece.clip)
    }

    pub(crate) fn origin(&self, index: u64) -> u64 {
        self.piece(index).map_or(self.next_origin, |piece| piece.origin)
    }

    pub(crate) fn format(&self) -> &Format {
        &self.format
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.is_complete
    }
}

impl Feeder {
    /// Frees the clips that have been played, and says whether another can be pushed.
    pub fn has_room(&mut self) -> bool {
        while self.spent.pop().is_ok() {
            self.room += 1;
        }
        self.room > 0
    }

    /// Queues `clip`. While it plays, the voice's position counts on from `origin`.
    ///
    /// # Panics
    ///
    /// Unless [`Self::has_room`] and the clip is in the feed's format.
    pub fn push(&mut self, clip: Arc<Clip>, origin: u64) {
        assert!(self.has_room() && *clip.format() == self.format);
        if clip.frames() > 0 {
            self.room -= 1;
            self.send(Some(Piece { clip, origin }));
        }
    }

    /// Whether the voice is gone, so that there is no point in feeding it.
    pub fn is_abandoned(&self) -> bool {
        self.arriving.is_abandoned()
    }

    fn send(&mut self, message: Option<Piece>) {
        self.arriving.push(message).expect("the ring holds every piece and the end mark");
    }
}

impl Drop for Feeder {
    fn drop(&mut self) {
        self.send(None);
    }
}
