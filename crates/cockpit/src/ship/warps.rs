//! The three moments of a warp, and the two phases between them.

use super::{Cue, State, Warp};
use crate::confirmed::{Once, has_reached};

/// Three for each warp.
const REMEMBERED_MOMENTS: usize = 3 * 512;

/// What the warp drive is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum WarpPhase {
    /// Nothing.
    #[default]
    Idle,
    /// Charging, and how far it has got, from 0 to 1.
    Charging(f32),
    /// Carrying the ship.
    Travelling,
}

impl Warp {
    fn moments(&self) -> [(Cue, f64); 3] {
        [
            (Cue::WarpCharge, self.start),
            (Cue::WarpEntry, self.start + self.warmup),
            (Cue::WarpArrival, self.end),
        ]
    }

    pub(super) fn phase(&self, time: f64) -> WarpPhase {
        match self.moments().map(|(_, moment)| has_reached(time, moment)) {
            [true, false, false] => {
                WarpPhase::Charging(((time - self.start) / self.warmup).clamp(0.0, 1.0) as f32)
            }
            [_, true, false] => WarpPhase::Travelling,
            _ => WarpPhase::Idle,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Warps {
    /// The last snapshot's.
    last: Option<Warp>,
    heard: Once,
}

impl Warps {
    pub fn new() -> Self {
        Self { last: None, heard: Once::new(REMEMBERED_MOMENTS) }
    }

    pub fn follow(&mut self, state: &State, cues: &mut Vec<Cue>) {
        let last = std::mem::replace(&mut self.last, state.warp);
        if let Some(gone) = last.filter(|last| state.warp.is_none_or(|warp| warp.id != last.id)) {
            // Each moment is spent, so that a cancelled warp is silent even if it is listed again.
            for (cue, moment) in gone.moments() {
                let is_new = self.heard.is_new((gone.id, cue), state.time);
                if is_new && cue == Cue::WarpArrival && has_reached(state.time, moment) {
                    cues.push(cue);
                }
            }
        }
        let Some(warp) = state.warp else { return };
        for (cue, moment) in warp.moments() {
            if has_reached(state.time, moment) && self.heard.is_new((warp.id, cue), state.time) {
                cues.push(cue);
            }
        }
    }
}
