//! What a voice plays, and its place in it.
//!
//! Recorded sound is a series of *spans* of clips: the laps of a loop, or the clips of a feed. A
//! patch or a generator has none, but its playhead moves as a clip's does.

mod feed;
mod generator;
mod jitter;
mod onset;
mod oversampling;
mod reading;
mod span;
mod tail;

use std::ops::Range;
use std::sync::Arc;

use crate::clip::FRACTION_BITS;
use crate::patch::Synth;
use crate::{Clip, Format};
pub use feed::{Feed, Feeder, Laps, Role};
pub use generator::{Generated, Generator};
pub use jitter::{JitterBuffer, LiveInput, LiveStatus};
pub(crate) use onset::lag_after;
pub(crate) use reading::{Reading, Row};
use span::Span;
pub(crate) use tail::Tail;

/// What a voice plays.
#[derive(Debug)]
pub enum VoiceSource {
    /// One clip, which may loop.
    Clip {
        /// The sound.
        clip: Arc<Clip>,
        /// The frames that repeat while `looping`. If empty or outside the clip, none do.
        repeat: Range<u32>,
        /// Whether to go round again on reaching the end of `repeat`.
        looping: bool,
    },
    /// Clips that arrive while the voice plays.
    Feed(Box<Feed>),
    /// Sound that is made as it plays.
    Patch {
        /// The patch, and this voice's state in it.
        synth: Box<Synth>,
        /// As for a clip.
        repeat: Range<u32>,
        /// As for a clip.
        looping: bool,
    },
    /// Sound that the game's own code makes as it plays.
    Generated(Box<Generated>),
}

/// A place in a [`VoiceSource`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Playhead {
    /// How many spans lie behind.
    pub span: u64,
    /// From the start of the span's clip, with [`FRACTION_BITS`] of fraction.
    pub position: u64,
}

impl Playhead {
    pub fn at(frame: u32) -> Self {
        Self { span: 0, position: fixed(frame) }
    }

    pub fn frame(self) -> u32 {
        (self.position >> FRACTION_BITS) as u32
    }
}

/// A whole number of frames, as a position.
pub(crate) fn fixed(frames: u32) -> u64 {
    u64::from(frames) << FRACTION_BITS
}

impl VoiceSource {
    pub(crate) fn format(&self) -> &Format {
        match self {
            Self::Clip { clip, .. } => clip.format(),
            Self::Feed(feed) => feed.format(),
            Self::Patch { synth, .. } => synth.patch().format(),
            Self::Generated(generated) => generated.format(),
        }
    }

    /// Whether it is made before the lanes mix, and has no spans.
    pub(crate) fn is_synthesised(&self) -> bool {
        matches!(self, Self::Patch { .. } | Self::Generated(_))
    }

    /// The span that is `offset` spans after the one that holds `head`, if there is one.
    #[inline(always)]
    fn span(&self, head: Playhead, offset: i64) -> Option<Span<'_>> {
        let index = head.span.checked_add_signed(offset)?;
        match self {
            Self::Clip { clip, repeat, .. } => {
                let start = if index == 0 { 0 } else { repeat.start };
                let span = |end| Span { clip, start, end, is_tail: false, is_first: index == 0 };
                if offset < 0 || self.lap(head).is_some() {
                    return Some(span(repeat.end));
                }
                (offset == 0 && head.frame() < clip.frames()).then(|| span(clip.frames()))
            }
            Self::Feed(feed) => feed.span(index),
            Self::Patch { .. } | Self::Generated(_) => None,
        }
    }

    /// The frames that `head` will go round, if it is in a loop or on its way to one.
    #[inline(always)]
    pub(crate) fn lap(&self, head: Playhead) -> Option<&Range<u32>> {
        let (repeat, frames) = match self {
            Self::Clip { clip, repeat, looping: true } => (repeat, clip.frames()),
            Self::Patch { synth, repeat, looping: true } => (repeat, synth.patch().frames()),
            _ => return None,
        };
        let is_usable = repeat.start < repeat.end && repeat.end <= frames;
        (is_usable && head.frame() < repeat.end).then_some(repeat)
    }

    /// Moves `head` on by `distance`. If the sound runs out on the way, returns what was left of
    /// `distance`.
    #[inline(always)]
    pub(crate) fn advance(&self, head: &mut Playhead, distance: u64) -> Option<u64> {
        let lap = self.lap(*head);
        head.position += distance;
        let frames = match self {
            Self::Clip { clip, .. } => clip.frames(),
            Self::Patch { synth, .. } => synth.patch().frames(),
            Self::Generated(generated) => return generated.has_ended(head).then_some(0),
            Self::Feed(feed) => {
                while let Some(span) = feed.span(head.span) {
                    head.position = head.position.checked_sub(fixed(span.end))?;
                    head.span += 1;
                }
                return Some(std::mem::take(&mut head.position));
            }
        };
        let Some(lap) = lap else {
            let beyond = head.position.checked_sub(fixed(frames))?;
            head.position -= beyond;
            return Some(beyond);
        };
        if let Some(beyond) = head.position.checked_sub(fixed(lap.end)) {
            let length = fixed(lap.end - lap.start);
            head.span += 1 + beyond / length;
            head.position = fixed(lap.start) + beyond % length;
        }
        None
    }

    /// False while a feed is empty.
    pub(crate) fn has_sound(&self, head: Playhead) -> bool {
        self.is_synthesised() || self.span(head, 0).is_some()
    }

    /// Whether running out is the end, and not a wait for more.
    pub(crate) fn is_complete(&self) -> bool {
        match self {
            Self::Clip { .. } | Self::Patch { .. } | Self::Generated(_) => true,
            Self::Feed(feed) => feed.is_complete(),
        }
    }

    /// The frame that `head` is on, as the game counts them.
    pub(crate) fn frame(&self, head: Playhead) -> u64 {
        match self {
            Self::Clip { .. } | Self::Patch { .. } => head.frame().into(),
            Self::Feed(feed) => feed.position(head),
            Self::Generated(_) => Generated::position(head),
        }
    }
}
