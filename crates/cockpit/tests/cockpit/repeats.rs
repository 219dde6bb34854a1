//! Within one connection, copies of earlier snapshots change nothing.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use proptest::{collection, option};

use super::*;

prop_compose! {
    /// Drawn from few values, so that ids recur and marks are crossed. Its times are from now.
    fn any_state()(
        ship in select(&["own", "own", "own", "own", "own", "remote"][..]),
        (docked, lock) in (any::<bool>(), option::of(select(&["a", "b"][..]))),
        [mining, drones, drones_mining, extracted] in [0..2_u64, 0..3, 0..2, 0..4],
        (capacitor, cargo) in (select(&[0.1, 0.25, 0.9][..]), select(&[0.5, 0.97, 1.0][..])),
        warp in option::of((0..6_u64, -2.0..1.0, 0.0..2.0)),
        arrivals in collection::vec((0..20, -3.0..0.0), 0..3),
    ) -> State {
        let warp = warp.map(|(id, start, warmup)| Warp { id, start, warmup, end: start + 2.0 * warmup });
        let arrivals = arrivals.into_iter().map(|(id, time)| arrival(id, time)).collect();
        let (ship, lock) = (ship.to_owned(), lock.map(String::from));
        state!(ship, docked, lock, mining, drones, drones_mining, extracted, capacitor, cargo, warp, arrivals)
    }
}

/// Some gaps are stale spells.
fn any_flight() -> impl Strategy<Value = Vec<Snapshot>> {
    collection::vec((0.0..2.3, any_state()), 1..40).prop_map(|steps| {
        let mut time = 0.0;
        let snapshot = |(gap, mut state): (f64, State)| {
            time += gap;
            let warp_times = state.warp.iter_mut().flat_map(|it| [&mut it.start, &mut it.end]);
            for moment in warp_times.chain(state.arrivals.iter_mut().map(|it| &mut it.time)) {
                *moment += time;
            }
            at(time, state)
        };
        steps.into_iter().map(snapshot).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// A copy comes with its first `at`, or with a later one.
    #[test]
    fn copies_of_earlier_snapshots_change_no_cue_and_no_level(
        flight in any_flight(),
        copies in collection::vec((any::<[Index; 2]>(), option::of(0.0..3.0)), 1..60),
    ) {
        let (mut clean, mut noisy) = (Planner::new(), Planner::new());
        for (place, snapshot) in flight.iter().enumerate() {
            prop_assert_eq!(noisy.receive(snapshot), clean.receive(snapshot));
            for ([_, which], delay) in copies.iter().filter(|it| it.0[0].index(flight.len()) == place) {
                let mut copy = which.get(&flight[..=place]).clone();
                copy.at = delay.map_or(copy.at, |delay| snapshot.at + delay);
                prop_assert_eq!(noisy.receive(&copy), []);
                prop_assert_eq!(noisy.levels(copy.at), clean.levels(copy.at));
            }
        }
    }
}
