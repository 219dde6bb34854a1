//! Which voice makes way when every one is taken.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use slotmap::{DefaultKey, DenseSlotMap};

use super::choice::{Judge, Rank};
use crate::console::Time;
use crate::voice::{Family, Record};

/// A voice's rank, start and serial number, so that the oldest of equals goes first.
type Entry = Reverse<(Rank, (Time, u32), DefaultKey)>;

/// The voices, least important first. A game that is out of voices goes on playing sounds by the
/// hundred, so they are put in order once between updates, and not once for each.
#[derive(Default)]
pub struct Expendable(BinaryHeap<Entry>);

impl Expendable {
    /// Drops the order, as voices are about to move.
    pub fn forget(&mut self) {
        self.0.clear();
    }

    /// Whether there is an order, which new voices must then be added to.
    pub fn is_kept(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn add(&mut self, key: DefaultKey, voice: &Record, judge: &Judge) {
        self.0.extend(entry(key, voice, judge));
    }

    /// The voice that matters least, and its rank. It is never speech.
    pub fn least(
        &mut self,
        voices: &DenseSlotMap<DefaultKey, Record>,
        judge: &Judge,
    ) -> Option<(Rank, DefaultKey)> {
        while let Some(mut top) = self.0.peek_mut() {
            let Reverse((rank, _, key)) = *top;
            match voices.get(key).and_then(|voice| entry(key, voice, judge)) {
                Some(current) if current == *top => return Some((rank, key)),
                Some(current) => *top = current,
                None => _ = PeekMut::pop(top),
            }
        }
        self.0.extend(voices.iter().filter_map(|(key, voice)| entry(key, voice, judge)));
        self.0.peek().map(|&Reverse((rank, _, key))| (rank, key))
    }
}

fn entry(key: DefaultKey, voice: &Record, judge: &Judge) -> Option<Entry> {
    let rank = Rank::new(voice.spatial.family, voice.priority, judge.audibility(voice));
    (voice.spatial.family != Family::Speech).then_some(Reverse((
        rank,
        (voice.start, voice.serial),
        key,
    )))
}
