//! Clips handed to a playing voice from another thread: streams, and the game's own queues.

mod placeholders;

use std::num::NonZeroU32;
use std::sync::Arc;

use rtrb::{Consumer, Producer, RingBuffer};

use super::Playhead;
use super::span::Span;
use crate::clip::Scale;
use crate::clip::antialias::FilterChain;
use crate::clip::edges::longest_tail;
use crate::clip::prefilter::Prefilter;
use crate::{Clip, Format};

/// Room for the played clip that a feed retains, since the resampler reads back across a join,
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
    /// As a sequel, but only its last frame is played, dying away within 5 ms, and only if nothing
    /// more comes in time. The voice's position stands still meanwhile.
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
    /// If the clip is many laps of a short loop, the frames in one.
    lap: Option<NonZeroU32>,
    role: Role,
    is_placeholder: bool,
}

impl Piece {
    /// The position of a voice that has played `frames` of it.
    fn position(&self, frames: u32) -> u64 {
        let frames = self.lap.map_or(frames, |lap| frames % lap);
        self.origin + if self.role == Role::Tail { 0 } else { u64::from(frames) }
    }

    fn end(&self) -> u64 {
        self.lap
            .map_or_else(|| self.position(self.frames), |lap| self.origin + u64::from(lap.get()))
    }
}

/// The audio thread's end of a feed.
#[derive(Debug)]
pub struct Feed {
    format: Format,
    prefilter: &'static Prefilter,
    /// `None` marks the end.
    arriving: Consumer<Option<Piece>>,
    spent: Producer<Arc<Clip>>,
    pieces: Vec<Piece>,
    /// How many pieces came before those in `pieces`.
    released: u64,
    /// The frame that follows the last piece, or at which the first is expected.
    next_origin: u64,
    /// Whether any of `pieces` may begin a lap.
    has_laps: bool,
    is_complete: bool,
    replacements: placeholders::Inbox,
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
    returned: u64,
    is_finished: bool,
    replacements: placeholders::Outbox,
}

impl Feed {
    /// A feed of clips in `format` that holds up to `ahead` of them unplayed. Until the first
    /// arrives, the voice's position reads `origin`.
    pub fn new(format: Format, ahead: usize, origin: u64) -> (Feeder, Box<Self>) {
        let room = ahead + KEPT;
        let (send, arriving) = RingBuffer::new(room + 1);
        let (spent, receive) = RingBuffer::new(room);
        let (outbox, inbox) = placeholders::rings(room);
        let feed = Self {
            format,
            prefilter: Prefilter::for_rate(format.rate()),
            arriving,
            spent,
            pieces: Vec::with_capacity(room),
            released: 0,
            next_origin: origin,
            has_laps: false,
            is_complete: false,
            replacements: inbox,
        };
        (
            Feeder {
                format,
                arriving: send,
                spent: receive,
                room,
                returned: 0,
                is_finished: false,
                replacements: outbox,
            },
            Box::new(feed),
        )
    }

    /// Takes in what has arrived, and says whether there was anything. The voice is at `head`.
    pub(crate) fn receive(&mut self, head: Playhead) -> bool {
        if self.arriving.is_empty() {
            return false;
        }
        let current = (head.span - self.released) as usize;
        while let Ok(message) = self.arriving.pop() {
            let begun = current + usize::from(head.position > 0);
            if self.pieces.len() > begun
                && self.pieces.last().is_some_and(|it| it.role == Role::Tail)
            {
                self.keep(self.pieces.len() - 1);
            }
            let Some(piece) = message else {
                self.is_complete = true;
                break;
            };
            self.has_laps |= piece.role == Role::Next && piece.origin != self.next_origin;
            if piece.role != Role::Next && std::mem::take(&mut self.has_laps) {
                let begins_lap = |&at: &usize| self.pieces[at].origin != self.pieces[at - 1].end();
                self.keep((current + 1..self.pieces.len()).find(begins_lap).unwrap_or(usize::MAX));
                if let Some(Piece { frames, lap: Some(lap), .. }) = self.pieces.get_mut(current) {
                    *frames = (head.frame() + 1).next_multiple_of(lap.get()).min(*frames);
                }
            }
            if piece.role == Role::Next || piece.origin == self.next_origin {
                self.next_origin = piece.end();
                self.pieces.push(piece);
            } else {
                crate::hand_back(&mut self.spent, piece.clip);
            }
        }
        true
    }

    /// Sends back all but the first `count` pieces.
    fn keep(&mut self, count: usize) {
        while self.pieces.len() > count
            && let Some(piece) = self.pieces.pop()
        {
            crate::hand_back(&mut self.spent, piece.clip);
        }
        self.next_origin = self.pieces.last().map_or(self.next_origin, Piece::end);
    }

    /// Sends back the pieces that a playhead in piece number `current` no longer needs, when it is
    /// filtered for `stopband`.
    pub(crate) fn release(&mut self, current: u64, stopband: f32) {
        let behind = (current.saturating_sub(self.released) as usize).min(self.pieces.len());
        if behind == 0 {
            return;
        }
        let reach = FilterChain::new(self.prefilter, stopband, true).reach();
        // However short they are, played pieces must leave room for more.
        let needed =
            within(reach, self.pieces[..behind].iter().rev()).take(self.pieces.capacity() / 4);
        let count = behind - needed.count();
        if count > 0 {
            self.released += count as u64;
            self.pieces
                .drain(..count)
                .for_each(|piece| crate::hand_back(&mut self.spent, piece.clip));
        }
    }

    /// A scale with room for piece number `index`, and for `reach` frames on each side of it.
    #[inline(always)]
    pub(super) fn scale_near(&self, index: u64, reach: u32) -> Option<Scale> {
        let own = self.piece(index)?.scale;
        let (before, from) = self.pieces.split_at((index - self.released) as usize);
        let near = within(reach, before.iter().rev()).chain(within(reach, from[1..].iter()));
        Some(near.fold(own, |scale, piece| scale.with(piece.scale)))
    }

    #[inline(always)]
    fn piece(&self, index: u64) -> Option<&Piece> {
        self.pieces.get(usize::try_from(index.checked_sub(self.released)?).ok()?)
    }

    #[inline(always)]
    pub(super) fn span(&self, index: u64) -> Option<Span<'_>> {
        let Piece { clip, frames, role, .. } = self.piece(index)?;
        Some(Span {
            clip,
            start: 0,
            end: *frames,
            is_tail: *role == Role::Tail,
            is_first: index == 0,
        })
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

/// Those of `pieces` that begin within the first `reach` frames of them.
#[inline(always)]
fn within<'a>(
    mut reach: u32,
    pieces: impl Iterator<Item = &'a Piece>,
) -> impl Iterator<Item = &'a Piece> {
    pieces.take_while(move |piece| {
        let is_near = reach > 0;
        reach = reach.saturating_sub(piece.frames);
        is_near
    })
}

/// Many laps of a short loop, as one clip. Fed clip by clip, the loop would run through all the
/// room of a feed before that could be filled again.
#[derive(Debug)]
pub struct Laps {
    clip: Arc<Clip>,
    lap: NonZeroU32,
}

impl Laps {
    /// Clips that average this many frames can be fed as they are.
    const LONG_ENOUGH: u64 = 2_048;

    /// A longer lap is not worth copying.
    const LONGEST: u64 = 1 << 16;

    /// Repeats `clips`, which must share a format, if they are short enough to need it.
    pub fn of<'a>(clips: impl Iterator<Item = &'a Clip> + Clone) -> Option<Self> {
        let frames: u64 = clips.clone().map(|clip| u64::from(clip.frames())).sum();
        if frames > Self::LONGEST.min(Self::LONG_ENOUGH * clips.clone().count() as u64) {
            return None;
        }
        let (lap, clips) = (NonZeroU32::new(frames as u32)?, Vec::from_iter(clips));
        let times = Self::LONG_ENOUGH.div_ceil(frames) as usize;
        Some(Self { clip: Clip::joined(*clips[0].format(), &clips, times).into(), lap })
    }
}

impl Feeder {
    /// Frees the clips that have been played, and says how many more can be pushed.
    pub fn room(&mut self) -> usize {
        while self.spent.pop().is_ok() {
            self.room += 1;
            self.returned += 1;
        }
        self.room
    }

    /// Queues `clip`. While it plays, the voice's position counts on from `origin`.
    ///
    /// # Panics
    ///
    /// Unless there is [room](Self::room) and the clip is in the feed's format.
    pub fn push(&mut self, clip: Arc<Clip>, origin: u64, role: Role) {
        self.push_piece(clip, origin, role, None);
    }

    /// Queues `laps`, in each of which the voice's position counts on from `origin`.
    ///
    /// # Panics
    ///
    /// As [`Self::push`] does.
    pub fn push_laps(&mut self, laps: &Laps, origin: u64) {
        self.push_piece(laps.clip.clone(), origin, Role::Next, Some(laps.lap));
    }

    fn push_piece(&mut self, clip: Arc<Clip>, origin: u64, role: Role, lap: Option<NonZeroU32>) {
        assert!((self.room > 0 || self.room() > 0) && *clip.format() == self.format);
        if clip.frames() > 0 {
            self.room -= 1;
            let frames =
                if role == Role::Tail { longest_tail(&self.format) } else { clip.frames() };
            let scale = clip.scale();
            self.send(Some(Piece {
                clip,
                origin,
                frames,
                scale,
                lap,
                role,
                is_placeholder: false,
            }));
        }
    }

    /// How many clips had come back when [`Self::room`] was last asked.
    pub fn returned(&self) -> u64 {
        self.returned
    }

    /// Says that no more is coming, as dropping it does. Placeholders can still be replaced.
    pub fn finish(&mut self) {
        if !std::mem::replace(&mut self.is_finished, true) {
            self.send(None);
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
        self.finish();
    }
}
