//! The ship's rules: which changes of state are cues, and how hard its machinery is working.

mod cue;
mod history;
mod planner;
mod snapshot;
mod warps;

pub use cue::Cue;
pub use planner::{Levels, Planner};
pub use snapshot::{Arrival, Snapshot, State, Warp};
pub use warps::WarpPhase;
