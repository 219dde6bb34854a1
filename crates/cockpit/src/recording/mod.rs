//! Snapshots from a file of JSON Lines.

mod line;

use std::fmt::Display;
use std::path::Path;

use crate::Snapshot;
use crate::confirmed::{Freshness, Verdict};

/// About a day of snapshots, at ten a second.
const MAX_BYTES: u64 = 256 << 20;

/// The snapshots that a client received.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    snapshots: Vec<Snapshot>,
    end: f64,
}

/// Why a recording was not read. It displays as the file, the line's number and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RecordingError(String);

impl Recording {
    /// Reads a file that has a snapshot on each line.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or is over 256 MiB, and as for [`Self::parse`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, RecordingError> {
        let bytes = roomtone_files::read(path.as_ref(), MAX_BYTES);
        Self::parse(path.as_ref().display(), &bytes.map_err(|it| RecordingError(it.to_string()))?)
    }

    /// Reads a recording that is in memory, and calls it `name` in errors.
    ///
    /// # Errors
    ///
    /// If there is no snapshot, a line is malformed, or `at` goes back on one that is no repeat.
    pub fn parse(name: impl Display, bytes: &[u8]) -> Result<Self, RecordingError> {
        let text = roomtone_files::text(bytes);
        let mut freshness = Freshness::new(0.0);
        let (mut snapshots, mut end) = (Vec::<Snapshot>::new(), f64::NEG_INFINITY);
        let lines = roomtone_files::numbered_lines(&text);
        for (number, text) in lines.filter(|(_, text)| !text.trim().is_empty()) {
            let blame = |cause| RecordingError(format!("{name}: line {number}: {cause}"));
            let snapshot = line::parse(text).map_err(blame)?;
            let at = snapshot.at;
            end = end.max(at);
            let is_news = match &snapshot.state {
                Some(state) => freshness.judge(at, state.time, ()) != Verdict::Repeat,
                None => freshness.disconnect(),
            };
            match snapshots.last() {
                Some(_) if !is_news => {}
                Some(last) if at < last.at => {
                    return Err(blame(format!("`at` goes back, from {} to {at}", last.at)));
                }
                _ => snapshots.push(snapshot),
            }
        }
        if snapshots.is_empty() {
            return Err(RecordingError(format!("{name}: there are no snapshots")));
        }
        Ok(Self { snapshots, end })
    }

    /// A flight of 45 seconds that has every cue and layer, a stall and a change of ship.
    pub fn built_in() -> Self {
        let snapshots = crate::flight::snapshots();
        Self { end: snapshots.last().map_or(0.0, |last| last.at), snapshots }
    }

    /// At least one, in the order of `at`. Repeats are left out, as no planner would heed them.
    pub fn snapshots(&self) -> &[Snapshot] {
        &self.snapshots
    }

    /// The latest `at` of any line.
    pub fn end(&self) -> f64 {
        self.end
    }
}
