//! Sound that follows what a server has confirmed, with a spaceship's cockpit as the worked case.
//!
//! ```text
//! Snapshot -> Planner -> cues and levels -> Cockpit -> patches on an engine
//! ```
//!
//! | To | See |
//! |---|---|
//! | do the same for another game | [`confirmed`], which knows nothing of ships |
//! | turn a ship's state into cues and levels, with no sound | [`Planner`] |
//! | hear a ship | [`Cockpit`] |
//! | replay snapshots | [`Recording`] |

pub mod confirmed;
mod flight;
mod recording;
mod ship;
mod sound;

pub use recording::{Recording, RecordingError};
pub use ship::{Arrival, Cue, Levels, Planner, Snapshot, State, Warp, WarpPhase};
pub use sound::{Cockpit, PATCHES};
