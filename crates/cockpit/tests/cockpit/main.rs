//! The planner against its rules, and the sounds as they are rendered.
//!
//! Run with `--nocapture` to see each measured figure beside its limit.

mod cues;
mod freshness;
mod layers;
mod memory;
mod recordings;
mod repeats;
mod rules;
mod studio;

use roomtone_cockpit::{Arrival, Cue, Planner, Snapshot, State, Warp};

/// Both clocks read `time`.
fn at(time: f64, state: State) -> Snapshot {
    Snapshot { at: time, state: Some(State { time, ..state }) }
}

fn gone(at: f64) -> Snapshot {
    Snapshot { at, state: None }
}

/// The default state, but for the fields given.
#[macro_export]
macro_rules! state {
    ($($field:ident $(: $value:expr)?),*) => {
        State { $($field $(: $value)?,)* ..State::default() }
    };
}

/// Each snapshot's cues by name, with `|` between snapshots.
fn plan(snapshots: impl IntoIterator<Item = Snapshot>) -> String {
    let mut planner = Planner::new();
    let names = |it| Vec::from_iter(planner.receive(&it).into_iter().map(Cue::name)).join(" ");
    Vec::from_iter(snapshots.into_iter().map(names)).join("|")
}

/// For states that come a second apart, from 0.
fn plan_states(states: impl IntoIterator<Item = State>) -> String {
    plan(states.into_iter().zip(0..).map(|(state, time)| at(time.into(), state)))
}

fn warp(id: u64, start: f64, warmup: f64, end: f64) -> State {
    state!(warp: Some(Warp { id, start, warmup, end }))
}

fn arrival(id: impl ToString, time: f64) -> Arrival {
    Arrival { id: id.to_string(), system: String::new(), position_km: [0.0; 3], time }
}

/// Differs from the default in all that gives a cue, at 10 s or soon after.
fn eventful() -> State {
    State {
        docked: true,
        lock: Some("rock".into()),
        mining: 1,
        extracted: 1,
        drones: 1,
        capacitor: 0.1,
        cargo: 1.0,
        arrivals: vec![arrival("a", 10.0), arrival("b", 10.0)],
        ..warp(1, 8.0, 1.0, 10.0)
    }
}
