//! Which snapshots to believe, and for how long.

use super::has_reached;

/// What to do with a snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Verdict {
    /// Ignore it: it is no later than one that was accepted, or its times are not finite.
    Repeat,
    /// It is the first of a connection, and so a baseline.
    Connected,
    /// It comes after the state went stale, or has another subject. Forget all that came before.
    Baseline,
    /// Compare it with the one before.
    Next,
}

/// Judges each snapshot by two clocks, in seconds: the client's, `at`, and the server's, `time`.
///
/// The `Subject` is what the snapshots describe, such as the id of the player's vehicle.
#[derive(Clone, Debug)]
pub struct Freshness<Subject> {
    patience: f64,
    last: Option<Accepted<Subject>>,
}

#[derive(Clone, Debug)]
struct Accepted<Subject> {
    at: f64,
    time: f64,
    subject: Subject,
}

impl<Subject: PartialEq> Freshness<Subject> {
    /// Starts disconnected. State goes stale once `patience` seconds bring no new snapshot.
    pub fn new(patience: f64) -> Self {
        Self { patience, last: None }
    }

    /// Judges a snapshot, and accepts it unless it is a repeat.
    pub fn judge(&mut self, at: f64, time: f64, subject: Subject) -> Verdict {
        let verdict = match &self.last {
            _ if !(at.is_finite() && time.is_finite()) => return Verdict::Repeat,
            Some(last) if time <= last.time => return Verdict::Repeat,
            Some(last) if last.subject == subject && self.is_fresh(at) => Verdict::Next,
            Some(_) => Verdict::Baseline,
            None => Verdict::Connected,
        };
        self.last = Some(Accepted { at, time, subject });
        verdict
    }

    /// Makes the state stale, and forgets the server's clock, since the next server's may be
    /// behind it. Returns whether there was a connection.
    pub fn disconnect(&mut self) -> bool {
        self.last.take().is_some()
    }

    /// Whether the last accepted snapshot still counts at `at`, on the client's clock.
    pub fn is_fresh(&self, at: f64) -> bool {
        self.last.as_ref().is_some_and(|last| !has_reached(at, last.at + self.patience))
    }
}
