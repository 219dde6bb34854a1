//! From snapshots to cues and levels.

use super::history::History;
use super::{Cue, Snapshot, WarpPhase};
use crate::confirmed::{Freshness, Verdict};

/// The seconds for which a snapshot shows that the machinery is running.
const PATIENCE: f64 = 2.0;

/// How hard the ship's machinery is working.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Levels {
    /// The measured share of the greatest acceleration, from 0 to 1.
    pub thrust: f32,
    /// How many modules and drones are mining.
    pub miners: u64,
    /// What the warp drive is doing.
    pub warp: WarpPhase,
}

/// Turns snapshots into cues and levels. It only reads them, and has no clock and no sound.
///
/// ```
/// use roomtone_cockpit::{Cue, Planner, Snapshot, State};
///
/// let mut planner = Planner::new();
/// let docked = Snapshot { at: 0.0, state: Some(State { docked: true, ..State::default() }) };
/// let adrift = Snapshot { at: 0.5, state: Some(State { time: 0.5, ..State::default() }) };
/// assert_eq!(planner.receive(&docked), [Cue::Connect]);
/// assert_eq!(planner.receive(&adrift), [Cue::Undock]);
/// assert_eq!(planner.receive(&docked), []); // a repeat
/// assert!(planner.levels(2.4).is_some() && planner.levels(2.5).is_none());
/// ```
#[derive(Clone, Debug)]
pub struct Planner {
    freshness: Freshness<String>,
    history: History,
    levels: Levels,
}

impl Default for Planner {
    fn default() -> Self {
        Self::new()
    }
}

impl Planner {
    /// Starts disconnected.
    pub fn new() -> Self {
        let freshness = Freshness::new(PATIENCE);
        Self { freshness, history: History::new(), levels: Levels::default() }
    }

    /// Takes the next snapshot, and gives its cues in order.
    pub fn receive(&mut self, snapshot: &Snapshot) -> Vec<Cue> {
        let Some(state) = &snapshot.state else {
            return Vec::from_iter(self.freshness.disconnect().then_some(Cue::Disconnect));
        };
        let verdict = self.freshness.judge(snapshot.at, state.time, state.ship.clone());
        if verdict == Verdict::Repeat {
            return Vec::new();
        }
        let warp = state.warp.map_or(WarpPhase::Idle, |warp| warp.phase(state.time));
        self.levels = Levels { thrust: state.thrust(), miners: state.miners(), warp };
        if verdict == Verdict::Next {
            return self.history.follow(state);
        }
        self.history = History::new();
        self.history.follow(state);
        Vec::from_iter((verdict == Verdict::Connected).then_some(Cue::Connect))
    }

    /// The levels at `at`, on the client's clock. There are none while the state is stale.
    pub fn levels(&self, at: f64) -> Option<Levels> {
        self.freshness.is_fresh(at).then_some(self.levels)
    }
}
