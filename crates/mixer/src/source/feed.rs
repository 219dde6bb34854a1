//! Clips handed to a playing voice from another thread: streams, and the game's own queues.

use std::sync::Arc;

use rtrb::{Consumer, Producer, RingBuffer};

use super::Playhead;
use super::span::{Span, tail_frames};
use crate::clip::Scale;
use crate::clip::prefilter::Prefilter;
use crate::{Clip, Format};

/// Room for the played clip that a feed holds on to, since the resampler reads back across a join,
/// and for one on its way back. Clips of only a few frames take more, out of the room ahead.
const KEPT: usize = 2;

/// What a clip is to those that were fed before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It plays after them, wherever in the sound it is from. If that is not where they end, it
    /// begins a lap.
    Next,
    /// It ends a loop: the laps that have not begun are dropped, and so is this clip unless it
    /// follows straight on from what is left. The feeder cannot know which lap is playing.
    Sequel,
    /// As a sequel, but only its last frame is played, dying away in 5 ms, and only if nothing more
    /// comes in time. The voice's position stands still meanwhile.
    Tail,
}

#[derive(Debug)]
struct Piece {
    clip: Arc<Clip>,
    origin: u64,
    /// How long it plays. This and the scale are kept here so that only the clip that is playing
    /// need be in the cache.
    frames: u32,
    scale: Scale,
    /// The same, widened to hold the sound that the resampler reads on both sides of it.
    scale_near: Scale,
    role: Role,
}

impl Piece {
    /// The position of a voice that has played `frames` of it.
    fn position(&self, frames: u32) -> u64 {
        self.origin + if self.role == Role::Tail { 0 } else { u64::from(frames) }
    }

    fn end(&self) -> u64 {
        self.position(self.frames)
    }
}

/// The audio thread's end of a feed.
#[derive(Debug)]
pub struct Feed {
    format: Format,
    /// How many frames the resampler reads across a join.
    reach: u32,
    /// `None` marks the end.
    arriving: Consumer<Option<Piece>>,
    spent: Producer<Arc<Clip>>,
    held: Vec<Piece>,
    /// How many pieces came before those that are held.
    released: u64,
    /// The frame that follows the last piece, or at which the first is expected.
    next_origin: u64,
    /// Whether a piece that is held may begin a lap.
    has_laps: bool,
    is_complete: bool,
}

/// The end of a feed that clips go into. Played clips come back here to be freed.
///
/// Dropping it says that no more is coming, so the voice ends when it has played the rest.
#[derive(Debug)]
pub struct Feeder {
    format: Format,
    arriving: Producer<Option<Piece>>,
    spent: Consumer<Arc<Clip>>,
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
            reach: Prefilter::for_rate(format.rate()).reach(),
            arriving,
            spent,
            held: Vec::with_capacity(room),
            released: 0,
            next_origin: origin,
            has_laps: false,
            is_complete: false,
        };
        (Feeder { format, arriving: send, spent: receive, room }, Box::new(feed))
    }

    /// Takes in what has arrived, and says whether there was anything. The voice is at `head`.
    pub(crate) fn receive(&mut self, head: Playhead) -> bool {
        if self.arriving.is_empty() {
            return false;
        }
        let current = (head.span - self.released) as usize;
        while let Ok(message) = self.arriving.pop() {
            let begun = current + usize::from(head.position > 0);
            if self.held.len() > begun && self.held.last().is_some_and(|it| it.role == Role::Tail) {
                self.keep(self.held.len() - 1);
            }
            let Some(piece) = message else {
                self.is_complete = true;
                break;
            };
            self.has_laps |= piece.role == Role::Next && piece.origin != self.next_origin;
            if piece.role != Role::Next && std::mem::take(&mut self.has_laps) {
                let begins_lap = |&at: &usize| self.held[at].origin != self.held[at - 1].end();
                self.keep((current + 1..self.held.len()).find(begins_lap).unwrap_or(usize::MAX));
            }
            if piece.role == Role::Next || piece.origin == self.next_origin {
                self.next_origin = piece.end();
                self.hold(piece);
            } else {
                crate::hand_back(&mut self.spent, piece.clip);
            }
        }
        true
    }

    fn hold(&mut self, mut piece: Piece) {
        let first_near = self.first_near(self.held.len());
        for near in &mut self.held[first_near..] {
            near.scale_near = near.scale_near.with(piece.scale);
            piece.scale_near = piece.scale_near.with(near.scale);
        }
        self.held.push(piece);
    }

    /// Sends back all but the first `count` of the pieces that are held.
    fn keep(&mut self, count: usize) {
        while self.held.len() > count
            && let Some(piece) = self.held.pop()
        {
            crate::hand_back(&mut self.spent, piece.clip);
        }
        self.next_origin = self.held.last().map_or(self.next_origin, Piece::end);
    }

    /// Sends back the pieces that a playhead in piece number `current` no longer needs.
    pub(crate) fn release(&mut self, current: u64) {
        let behind = (current.saturating_sub(self.released) as usize).min(self.held.len());
        let count = self.first_near(behind);
        if count > 0 {
            self.released += count as u64;
            self.held
                .drain(..count)
                .for_each(|piece| crate::hand_back(&mut self.spent, piece.clip));
        }
    }

    /// The first of the held pieces that the resampler may read from, across the start of the one
    /// at `at`.
    fn first_near(&self, mut at: usize) -> usize {
        let mut left = self.reach;
        while at > 0 && left > 0 {
            at -= 1;
            left = left.saturating_sub(self.held[at].frames);
        }
        at
    }

    /// A scale that holds piece number `index`, and the sound on both sides of it.
    #[inline(always)]
    pub(super) fn scale_near(&self, index: u64) -> Option<Scale> {
        self.piece(index).map(|piece| piece.scale_near)
    }

    #[inline(always)]
    fn piece(&self, index: u64) -> Option<&Piece> {
        self.held.get(usize::try_from(index.checked_sub(self.released)?).ok()?)
    }

    #[inline(always)]
    pub(super) fn span(&self, index: u64) -> Option<Span<'_>> {
        let Piece { clip, frames, role, .. } = self.piece(index)?;
        Some(Span { clip, start: 0, end: *frames, is_tail: *role == Role::Tail })
    }

    /// The position of a voice at `head`.
    pub(crate) fn position(&self, head: Playhead) -> u64 {
        self.piece(head.span).map_or(self.next_origin, |piece| piece.position(head.frame()))
    }

    /// How far into the first clip a voice must start, for its position to be `first`.
    pub fn offset_of(&self, first: u64) -> u32 {
        first.saturating_sub(self.next_origin) as u32
    }

    pub(crate) fn format(&self) -> &Format {
        &self.format
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.is_complete
    }
}

impl Feeder {
    /// Frees the clips that have been played, and says how many more can be pushed.
    pub fn room(&mut self) -> usize {
        while self.spent.pop().is_ok() {
            self.room += 1;
        }
        self.room
    }

    /// Queues `clip`. While it plays, the voice's position counts on from `origin`.
    ///
    /// # Panics
    ///
    /// Unless there is [room](Self::room) and the clip is in the feed's format.
    pub fn push(&mut self, clip: Arc<Clip>, origin: u64, role: Role) {
        assert!((self.room > 0 || self.room() > 0) && *clip.format() == self.format);
        if clip.frames() > 0 {
            self.room -= 1;
            let frames = if role == Role::Tail { tail_frames(&clip) } else { clip.frames() };
            let scale = clip.scale();
            self.send(Some(Piece { clip, origin, frames, scale, scale_near: scale, role }));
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
