//! Repeats, stale spells, disconnections and baselines.

use super::*;

#[test]
fn a_baseline_is_silent_and_what_it_holds_counts_as_heard() {
    let other_ship = at(9.0, state!(ship: "other".into()));
    for (before, cues) in
        [(gone(9.0), "|connect|"), (at(8.0, state!()), "connect||"), (other_ship, "connect||")]
    {
        assert_eq!(plan([before, at(10.0, eventful()), at(11.0, eventful())]), cues);
    }
}

#[test]
fn a_baseline_in_a_warp_leaves_the_rest_of_it_to_be_heard() {
    assert_eq!(plan_states(vec![warp(1, -1.0, 2.0, 2.0); 3]), "connect|warp-entry|warp-arrival");
}

#[test]
fn a_baseline_forgets_alarms_and_warps() {
    let snapshots =
        [(0.0, 0.1), (5.0, 0.25), (6.0, 0.1)].map(|(time, capacitor)| at(time, state!(capacitor)));
    assert_eq!(plan(snapshots), "connect||capacitor-low");
    let snapshots = [at(0.0, warp(1, 0.0, 0.0, 5.5)), at(5.0, state!()), at(6.0, state!())];
    assert_eq!(plan(snapshots), "connect||");
}

#[test]
fn state_is_stale_after_two_seconds_however_many_repeats_come() {
    let docked = || state!(docked: true);
    assert_eq!(plan([at(0.3, state!()), at(2.29, docked())]), "connect|dock");
    let repeat = Snapshot { at: 2.0, ..at(0.3, state!()) };
    assert_eq!(plan([at(0.3, state!()), repeat, at(2.3, docked())]), "connect||");
}

#[test]
fn a_repeat_is_ignored_whatever_its_ship_and_however_stale_the_state() {
    let repeat = |when| Snapshot { at: when, ..at(1.0, state!(ship: "other".into())) };
    assert_eq!(
        plan([at(1.0, state!()), repeat(1.5), at(2.0, state!(docked: true))]),
        "connect||dock"
    );
    let mut planner = Planner::new();
    for snapshot in [at(1.0, state!()), repeat(9.0), at(f64::NAN, state!())] {
        planner.receive(&snapshot);
    }
    assert_eq!(planner.levels(9.0), None);
}

#[test]
fn a_disconnection_is_stale_at_once_and_forgets_the_servers_clock() {
    let mut planner = Planner::new();
    planner.receive(&at(10.0, eventful()));
    assert_eq!(planner.receive(&gone(10.1)), [Cue::Disconnect]);
    assert_eq!((planner.receive(&gone(10.2)), planner.levels(10.2)), (vec![], None));
    assert_eq!(planner.receive(&Snapshot { at: 10.3, ..at(1.0, state!()) }), [Cue::Connect]);
}

#[test]
fn a_disconnection_cancels_no_warp() {
    let trip = |time| at(time, warp(1, 0.0, 1.0, 2.0));
    assert_eq!(
        plan([trip(0.0), gone(0.2), trip(0.5), trip(2.0)]),
        "connect|disconnect|connect|warp-entry warp-arrival"
    );
}
