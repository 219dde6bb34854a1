//! History under a flood.

use super::*;

#[test]
fn a_fleet_too_large_to_remember_is_still_heard_once_each() {
    let mut planner = Planner::new();
    let mut arrivals = Vec::from_iter((0..20_000).map(|id| arrival(id, f64::from(id % 7) / 10.0)));
    planner.receive(&at(0.0, state!()));
    assert_eq!(planner.receive(&at(1.0, state!(arrivals: arrivals.clone()))).len(), 20_000);
    arrivals.push(arrival("straggler", 1.5));
    assert_eq!(planner.receive(&at(1.5, state!(arrivals))), [Cue::NearbyArrival]);
}

#[test]
fn memory_is_bounded_however_long_the_flight() {
    let mut planner = Planner::new();
    let mut cues = 0;
    let heap = allocation_counter::measure(|| {
        for id in 0..50_000 {
            let time = id as f64;
            let arrivals = vec![arrival(format!("{id:200}"), time)];
            cues +=
                planner.receive(&at(time, State { arrivals, ..warp(id, time, 0.0, time) })).len();
        }
    });
    assert_eq!(cues, 1 + 4 * 49_999);
    assert!(heap.bytes_max < 1 << 20, "{heap:?}");
}
