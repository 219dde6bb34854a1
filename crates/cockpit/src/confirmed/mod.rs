//! What any networked game needs to turn a server's snapshots into sound.
//!
//! Snapshots come twice, late or not at all, and a sound must not be played for any of that. So
//! [`Freshness`] judges each one, and the rest go to a *history* made of [`Edge`]s, [`Threshold`]s
//! and [`Once`]s, which say what is news.
//!
//! After a gap, or a change of subject, nobody knows when the differences came about. Such a
//! snapshot is a *baseline*: give it to a new history, and throw away the news.
//!
//! ```
//! use roomtone_cockpit::confirmed::{Edge, Freshness, Verdict};
//!
//! let (mut freshness, mut score) = (Freshness::new(2.0), Edge::default());
//! let mut cheers = 0;
//! // The client's clock, the server's, and the goals so far. One is a repeat, and one comes late.
//! for (at, time, goals) in [(0.0, 10.0, 3), (1.0, 11.0, 4), (1.5, 10.0, 3), (9.0, 19.0, 5)] {
//!     match freshness.judge(at, time, "home team") {
//!         Verdict::Repeat => continue,
//!         Verdict::Connected | Verdict::Baseline => score = Edge::default(),
//!         Verdict::Next => {}
//!     }
//!     cheers += u32::from(score.trend(&goals).is_gt());
//! }
//! assert_eq!(cheers, 1);
//! ```
//!
//! `examples/rally.rs` uses them all, for a racing game.

mod edge;
mod freshness;
mod once;
mod threshold;

pub use edge::Edge;
pub use freshness::{Freshness, Verdict};
pub use once::Once;
pub use threshold::Threshold;

/// Whether `value` is at least `mark`, but for rounding: 0.3 has reached 0.1 + 0.2.
pub(crate) fn has_reached(value: f64, mark: f64) -> bool {
    value >= mark * (1.0 - 2.0 * f64::EPSILON.copysign(mark))
}
