//! Which changes are cues, and what the levels follow.

use roomtone_cockpit::WarpPhase;

use super::*;

#[test]
fn the_cues_of_one_snapshot_come_in_order() {
    assert_eq!(
        plan([at(9.0, state!()), at(10.0, eventful()), at(11.0, state!())]),
        "connect|dock lock mining-start extraction drone-launch capacitor-low cargo-full \
         warp-charge warp-entry warp-arrival nearby-arrival nearby-arrival\
         |undock mining-stop drone-recall"
    );
}

#[test]
fn a_lock_sounds_for_each_new_target_and_not_when_lost() {
    let locks = [Some("a"), Some("a"), Some("b"), None, Some("b")];
    let states = locks.map(|lock| state!(lock: lock.map(String::from)));
    assert_eq!(plan_states(states), "connect||lock||lock");
}

#[test]
fn mining_that_passes_between_modules_and_drones_goes_on() {
    let miners = [(0, 0), (1, 0), (0, 2), (u64::MAX, 1), (0, 0)];
    let states = miners.map(|(mining, drones_mining)| state!(mining, drones_mining));
    assert_eq!(plan_states(states), "connect|mining-start|||mining-stop");
}

#[test]
fn a_rise_in_extractions_sounds_once_and_a_fall_is_silent() {
    let states = [5, 9, 9, 2, 3].map(|extracted| state!(extracted));
    assert_eq!(plan_states(states), "connect|extraction|||extraction");
}

#[test]
fn alarms_wait_for_their_second_mark() {
    let states = [1.0, 0.2, 0.19, 0.3, 0.1, 0.31, 0.1].map(|capacitor| state!(capacitor));
    assert_eq!(plan_states(states), "connect||capacitor-low||||capacitor-low");
    let states = [0.0, 0.99, 1.0, 0.95, 1.0, 0.94, 1.0].map(|cargo| state!(cargo));
    assert_eq!(plan_states(states), "connect||cargo-full||||cargo-full");
}

#[test]
fn each_moment_of_a_warp_sounds_once_though_its_timetable_slips() {
    let (planned, late) = (warp(1, 2.0, 1.0, 4.0), warp(1, 3.0, 1.0, 5.0));
    let states = [vec![planned; 4], vec![late; 3], vec![state!()]].concat();
    assert_eq!(plan_states(states), "connect||warp-charge|warp-entry||warp-arrival||");
}

#[test]
fn a_warp_that_goes_early_is_cancelled_for_good_and_one_that_goes_on_time_arrives() {
    let trip = || warp(1, 1.0, 1.5, 3.0);
    assert_eq!(
        plan_states([state!(), trip(), state!(), trip(), state!()]),
        "connect|warp-charge|||"
    );
    assert_eq!(
        plan_states([state!(), trip(), trip(), state!(), trip()]),
        "connect|warp-charge||warp-arrival|"
    );
}

#[test]
fn a_warp_is_gone_when_another_takes_its_place() {
    let next = || warp(2, 1.0, 5.0, 9.0);
    assert_eq!(plan_states([warp(1, 0.0, 0.0, 1.0), next()]), "connect|warp-charge warp-arrival");
    assert_eq!(plan_states([warp(1, 0.0, 0.0, 1.5), next(), next()]), "connect|warp-charge|");
}

#[test]
fn a_moment_is_reached_despite_rounding() {
    let snapshots = [0.2, 0.3].map(|time| at(time, warp(1, 0.1, 0.2, 9.0)));
    assert_eq!(plan(snapshots), "connect|warp-entry");
}

#[test]
fn an_arrival_must_be_near_and_recent() {
    let is_heard = |system: &str, position_km, time| {
        let arrivals = vec![Arrival { system: system.into(), position_km, ..arrival("a", time) }];
        let state = state!(arrivals, system: "home".into(), position_km: [1_000.0, 0.0, 0.0]);
        plan([at(8.0, state!()), at(9.3, state)]).ends_with("nearby-arrival")
    };
    assert!(is_heard("home", [1_000.0, 120.0, -160.0], 7.3));
    assert!(!is_heard("home", [1_000.0, 120.0, -160.01], 7.3));
    assert!(!is_heard("home", [1_000.0, 120.0, -160.0], 7.29));
    assert!(!is_heard("away", [1_000.0, 120.0, -160.0], 7.3));
}

#[test]
fn an_arrival_is_judged_once_however_it_is_listed() {
    let far = Arrival { position_km: [300.0, 0.0, 0.0], ..arrival("far", 1.0) };
    let listed = || state!(arrivals: vec![arrival("a", 1.0), arrival("a", 1.0), far.clone()]);
    let closer = State { position_km: [150.0, 0.0, 0.0], ..listed() };
    assert_eq!(plan_states([state!(), listed(), state!(), closer]), "connect|nearby-arrival||");
}

#[test]
fn levels_follow_what_was_measured() {
    let levels = |time, state| {
        let mut planner = Planner::new();
        planner.receive(&at(time, state));
        planner.levels(time).unwrap()
    };
    for (acceleration, max_acceleration, thrust) in
        [(2.0, 8.0, 0.25), (9.0, 8.0, 1.0), (2.0, 0.0, 0.0), (0.0, 0.0, 0.0), (f64::NAN, 8.0, 0.0)]
    {
        assert_eq!(levels(0.0, state!(acceleration, max_acceleration)).thrust, thrust);
    }
    assert_eq!(levels(0.0, state!(mining: 1, drones: 5, drones_mining: 2)).miners, 3);
    use WarpPhase::*;
    let phases = [0.0, 2.0, 5.0, 7.0].map(|time| levels(time, warp(1, 1.0, 4.0, 7.0)).warp);
    assert_eq!(phases, [Idle, Charging(0.25), Travelling, Idle]);
}
