//! The general parts, in a game with no spaceship: a rally car's dashboard, fed by a poor network.
//!
//! It prints what a game would play. `cargo run -p roomtone-cockpit --example rally`

use roomtone_cockpit::confirmed::{Edge, Freshness, Once, Threshold, Verdict};

/// What the server says of the player's car.
#[derive(Clone, Copy)]
struct Car {
    time: f64,
    number: u32,
    gear: u8,
    /// In degrees Celsius.
    coolant: f64,
    /// The id and time of each recent penalty. The server lists one until it is paid.
    penalties: &'static [(&'static str, f64)],
}

struct History {
    gear: Edge<u8>,
    overheating: Threshold,
    penalties: Once,
}

impl History {
    fn new() -> Self {
        Self {
            gear: Edge::default(),
            overheating: Threshold::reaching(110.0, 100.0),
            penalties: Once::new(64),
        }
    }

    fn follow(&mut self, car: &Car) -> Vec<&'static str> {
        let mut sounds = Vec::new();
        if let Some(before) = self.gear.change(&car.gear) {
            sounds.push(if car.gear > before { "shift up" } else { "shift down" });
        }
        if self.overheating.trips(car.coolant) {
            sounds.push("coolant alarm");
        }
        let penalties = self.penalties.sift(car.penalties, |&&(id, time)| (id, time));
        sounds.extend(penalties.iter().map(|_| "penalty buzzer"));
        sounds
    }
}

fn main() {
    let car = |time, gear, coolant, penalties| Car { time, number: 7, gear, coolant, penalties };
    let cut = &[("cut a corner", 50.5)][..];
    let packets = [
        (0.0, car(50.0, 2, 95.0, &[][..]), "the first packet"),
        (0.2, car(50.2, 3, 99.0, &[]), "third gear"),
        (0.3, car(50.0, 2, 95.0, &[]), "the first packet again"),
        (0.4, car(50.4, 3, 111.0, &[]), "running hot"),
        (0.6, car(50.6, 3, 109.0, cut), "a penalty"),
        (0.8, car(50.8, 2, 112.0, cut), "still hot, the same penalty, second gear"),
        (5.0, car(55.0, 5, 112.0, cut), "in fifth, after a gap"),
        (5.2, Car { number: 8, ..car(55.2, 1, 80.0, &[]) }, "in the spare car"),
    ];

    let (mut freshness, mut history) = (Freshness::new(0.5), History::new());
    for (at, car, story) in packets {
        let engine = if freshness.is_fresh(at) { "was running" } else { "was silent" };
        let sounds = match freshness.judge(at, car.time, car.number) {
            Verdict::Repeat => Vec::new(),
            Verdict::Next => history.follow(&car),
            Verdict::Connected | Verdict::Baseline => {
                history = History::new();
                history.follow(&car);
                Vec::new()
            }
        };
        println!("{at:.1} s  {story:41} engine {engine:12} {}", sounds.join(", "));
    }
}
