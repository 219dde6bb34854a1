//! What happens in a scene, put in the order of time.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::scene::Time;

/// Entries sort by time and then by the order in which their voices began. So a voice's end comes
/// before the start of one that takes its place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub at: Time,
    /// The voice's place in the order of starts.
    pub order: usize,
    pub kind: Kind,
    pub subject: Subject,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// An index into the scene's sounds.
    Sound(usize),
    /// An index into its speech.
    Line(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Start,
    End,
    Refused,
}

/// Starts are known before they happen and ends only after, so entries wait here for their turn.
#[derive(Default)]
pub struct Log(BTreeSet<Entry>);

impl Log {
    pub fn add(&mut self, entry: Entry) {
        self.0.insert(entry);
    }

    /// Takes the entries from before `time`.
    pub fn take_before(&mut self, time: Time) -> Vec<Entry> {
        let mut taken = Vec::new();
        while self.0.first().is_some_and(|entry| entry.at < time) {
            taken.extend(self.0.pop_first());
        }
        taken
    }
}
