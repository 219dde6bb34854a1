//! Silent pieces, which keep a virtual voice in time without its sound being decoded. They are
//! replaced if it becomes real.

use std::sync::Arc;

use rtrb::{Consumer, Producer, RingBuffer};

use super::{Feed, Feeder, Piece, Playhead, Role};
use crate::Clip;

/// The audio thread's ends of the rings on which replacements arrive, with the numbers of their
/// pieces, and on which what they displace goes back.
#[derive(Debug)]
pub(super) struct Inbox {
    arriving: Consumer<(u64, Arc<Clip>)>,
    displaced: Producer<Arc<Clip>>,
}

/// The feeder's ends.
#[derive(Debug)]
pub(super) struct Outbox {
    arriving: Producer<(u64, Arc<Clip>)>,
    displaced: Consumer<Arc<Clip>>,
    /// How many more replacements may be sent before something comes back.
    room: usize,
}

pub(super) fn rings(room: usize) -> (Outbox, Inbox) {
    let ((send, arriving), (displaced, receive)) = (RingBuffer::new(room), RingBuffer::new(room));
    (Outbox { arriving: send, displaced: receive, room }, Inbox { arriving, displaced })
}

impl Feed {
    /// Swaps in the replacements that have arrived. One that comes too late goes straight back.
    pub(crate) fn receive_replacements(&mut self) {
        while let Ok(&(number, _)) = self.replacements.arriving.peek()
            // Its placeholder may have been sent since the pieces were last taken in.
            && number < self.released + self.pieces.len() as u64
            && let Ok((_, mut clip)) = self.replacements.arriving.pop()
        {
            if let Some(at) = number.checked_sub(self.released).map(|at| at as usize)
                && clip.frames() >= self.pieces[at].frames
            {
                let piece = &mut self.pieces[at];
                (piece.scale, piece.is_placeholder) = (clip.scale(), false);
                std::mem::swap(&mut piece.clip, &mut clip);
            }
            crate::hand_back(&mut self.replacements.displaced, clip);
        }
    }

    /// Whether a voice at `head` is in a placeholder, or has one next.
    pub(crate) fn is_near_placeholder(&self, head: Playhead) -> bool {
        (head.span..head.span + 2).any(|at| self.piece(at).is_some_and(|it| it.is_placeholder))
    }
}

impl Feeder {
    /// Queues the first `frames` of `silence`, to stand in for sound from `origin` on. A voice does
    /// not become real until the placeholders that it is about to play are
    /// [replaced](Self::replace).
    ///
    /// # Panics
    ///
    /// As [`Self::push`] does, and unless `frames` is from 1 to the clip's length.
    pub fn push_placeholder(&mut self, silence: Arc<Clip>, frames: u32, origin: u64) {
        assert!(self.room() > 0 && *silence.format() == self.format);
        assert!((1..=silence.frames()).contains(&frames));
        self.room -= 1;
        let (scale, role, is_placeholder) = (silence.scale(), Role::Next, true);
        self.send(Some(Piece {
            clip: silence,
            origin,
            frames,
            scale,
            lap: None,
            role,
            is_placeholder,
        }));
    }

    /// Frees what replacements have displaced, and says whether another can be sent.
    pub fn can_replace(&mut self) -> bool {
        let Outbox { displaced, room, .. } = &mut self.replacements;
        *room += std::iter::from_fn(|| displaced.pop().ok()).count();
        *room > 0
    }

    /// Gives a placeholder its sound, unless it has been played or `clip` is too short. `number` is
    /// how many clips were queued before it, all of which must have had [`Role::Next`].
    ///
    /// # Panics
    ///
    /// Unless [`Self::can_replace`] is true and the clip is in the feed's format.
    pub fn replace(&mut self, number: u64, clip: Arc<Clip>) {
        assert!(self.can_replace() && *clip.format() == self.format);
        self.replacements.room -= 1;
        self.replacements.arriving.push((number, clip)).expect("there is room");
    }
}
