//! All that is remembered since the last baseline, and the cues that come of it.

use std::cmp::Ordering;

use super::warps::Warps;
use super::{Arrival, Cue, State};
use crate::confirmed::{Edge, Once, Threshold, has_reached};

/// Another ship's arrival is heard from this far, and for this long.
const NEARBY_KM: f64 = 200.0;
const RECENT_SECONDS: f64 = 2.0;

/// Room for a whole fleet to arrive at once.
const REMEMBERED_ARRIVALS: usize = 4_096;

#[derive(Clone, Debug)]
pub struct History {
    docked: Edge<bool>,
    lock: Edge<Option<String>>,
    is_mining: Edge<bool>,
    extracted: Edge<u64>,
    drones: Edge<u64>,
    capacitor: Threshold,
    cargo: Threshold,
    warps: Warps,
    arrivals: Once,
}

impl History {
    pub fn new() -> Self {
        Self {
            docked: Edge::default(),
            lock: Edge::default(),
            is_mining: Edge::default(),
            extracted: Edge::default(),
            drones: Edge::default(),
            capacitor: Threshold::below(0.2, 0.3),
            cargo: Threshold::reaching(1.0, 0.95),
            warps: Warps::new(),
            arrivals: Once::new(REMEMBERED_ARRIVALS),
        }
    }

    /// Takes in the next state, and gives what is new in it.
    pub fn follow(&mut self, state: &State) -> Vec<Cue> {
        let has_locked = self.lock.change(&state.lock).is_some() && state.lock.is_some();
        let changes = [
            either(self.docked.trend(&state.docked), Cue::Dock, Cue::Undock),
            has_locked.then_some(Cue::Lock),
            either(self.is_mining.trend(&(state.miners() > 0)), Cue::MiningStart, Cue::MiningStop),
            self.extracted.trend(&state.extracted).is_gt().then_some(Cue::Extraction),
            either(self.drones.trend(&state.drones), Cue::DroneLaunch, Cue::DroneRecall),
            self.capacitor.trips(state.capacitor).then_some(Cue::CapacitorLow),
            self.cargo.trips(state.cargo).then_some(Cue::CargoFull),
        ];
        let mut cues = Vec::from_iter(changes.into_iter().flatten());
        self.warps.follow(state, &mut cues);
        let arrivals = self.arrivals.sift(&state.arrivals, |&arrival| (&arrival.id, arrival.time));
        let nearby = arrivals.into_iter().filter(|arrival| is_nearby(arrival, state));
        cues.extend(nearby.map(|_| Cue::NearbyArrival));
        cues.sort();
        cues
    }
}

fn either(trend: Ordering, rise: Cue, fall: Cue) -> Option<Cue> {
    trend.is_ne().then_some(if trend.is_gt() { rise } else { fall })
}

fn is_nearby(arrival: &Arrival, state: &State) -> bool {
    let offsets =
        arrival.position_km.iter().zip(state.position_km).map(|(there, here)| there - here);
    arrival.system == state.system
        && has_reached(NEARBY_KM, offsets.fold(0.0, f64::hypot))
        && has_reached(arrival.time + RECENT_SECONDS, state.time)
}
