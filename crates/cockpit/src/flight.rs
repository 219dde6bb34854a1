//! The built-in flight: undock, warp to a belt, mine it, and come home.

use std::ops::Range;

use crate::{Arrival, Snapshot, State, Warp};

const SNAPSHOTS_A_SECOND: f64 = 10.0;
const SECONDS: f64 = 45.0;

/// The server's clock is this far ahead of the client's.
const SERVER_LEAD: f64 = 5_000.0;

/// The server stalls, and the client has only its last state to offer.
const STALL: Range<f64> = 31.0..35.0;

/// The pilot controls another ship, which has a full hold and a flat capacitor.
const AWAY: Range<f64> = 39.0..41.0;

pub fn snapshots() -> Vec<Snapshot> {
    let times = (0..=(SECONDS * SNAPSHOTS_A_SECOND) as u32).map(f64::from);
    let times = times.map(|tick| tick / SNAPSHOTS_A_SECOND).filter(|at| !STALL.contains(at));
    times.map(|at| Snapshot { at, state: (at < SECONDS).then(|| state(at)) }).collect()
}

fn state(at: f64) -> State {
    let during = |seconds: Range<f64>| seconds.contains(&at);
    let common = State {
        time: SERVER_LEAD + at,
        system: "tarn".to_owned(),
        max_acceleration: 1.0,
        ..State::default()
    };
    if during(AWAY) {
        let ship = "barge".to_owned();
        return State { ship, acceleration: 0.8, capacitor: 0.1, cargo: 1.0, ..common };
    }
    let warp = Warp { id: 1, start: SERVER_LEAD + 9.0, warmup: 3.0, end: SERVER_LEAD + 16.0 };
    let visitor = Arrival {
        id: "visitor".to_owned(),
        system: common.system.clone(),
        position_km: [90.0, 40.0, 0.0],
        time: SERVER_LEAD + 25.5,
    };
    State {
        ship: "skiff".to_owned(),
        docked: !during(2.0..43.0),
        acceleration: if during(3.5..8.0) { ((at - 3.5) / 3.0).min(1.0) } else { 0.0 },
        warp: during(9.0..16.0).then_some(warp),
        lock: during(18.0..38.0).then(|| "boulder".to_owned()),
        mining: during(19.5..36.0).into(),
        drones: 3 * u64::from(during(23.0..37.5)),
        drones_mining: 3 * u64::from(during(24.0..36.0)),
        extracted: [21.5, 24.5, 28.5].map(|time| u64::from(at >= time)).iter().sum(),
        arrivals: Vec::from_iter(during(25.5..30.0).then_some(visitor)),
        capacitor: if during(27.0..38.0) { 0.15 } else { 0.8 },
        cargo: if at >= 29.5 { 1.0 } else { 0.5 },
        ..common
    }
}
