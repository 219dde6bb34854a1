//! What the server has confirmed.

/// What the client knew at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    /// The client's clock when it came, in seconds.
    pub at: f64,
    /// `None` when disconnected.
    pub state: Option<State>,
}

/// A ship, as the server has it. Nothing here is a prediction, or a command that may yet fail.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// The server's clock, in seconds.
    pub time: f64,
    /// The ship that the pilot is confirmed to control, which may not be the one in view.
    pub ship: String,
    /// The star system that it is in.
    pub system: String,
    /// Its place in that system.
    pub position_km: [f64; 3],
    /// The magnitude that was measured, in any unit.
    pub acceleration: f64,
    /// The most that the ship can do, in the same unit.
    pub max_acceleration: f64,
    /// Whether it is docked.
    pub docked: bool,
    /// How many of its mining modules are running.
    pub mining: u64,
    /// How many drones it has out.
    pub drones: u64,
    /// How many of those are mining.
    pub drones_mining: u64,
    /// How many extractions there have been.
    pub extracted: u64,
    /// The id of its locked target.
    pub lock: Option<String>,
    /// From 0 to 1, and 1 by default.
    pub capacitor: f64,
    /// How full the hold is, from 0 to 1.
    pub cargo: f64,
    /// The warp that is planned or under way.
    pub warp: Option<Warp>,
    /// Other ships that have lately left warp.
    pub arrivals: Vec<Arrival>,
}

/// A warp's timetable, in seconds on the server's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Warp {
    /// Tells it from the ship's other warps.
    pub id: u64,
    /// When the drive begins to charge.
    pub start: f64,
    /// How long it charges before the ship travels.
    pub warmup: f64,
    /// When the ship arrives.
    pub end: f64,
}

/// Another ship's leaving warp.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrival {
    /// Tells it from other arrivals.
    pub id: String,
    /// The star system.
    pub system: String,
    /// The place in that system.
    pub position_km: [f64; 3],
    /// When, on the server's clock.
    pub time: f64,
}

impl Default for State {
    fn default() -> Self {
        Self {
            time: 0.0,
            ship: String::new(),
            system: String::new(),
            position_km: [0.0; 3],
            acceleration: 0.0,
            max_acceleration: 0.0,
            docked: false,
            mining: 0,
            drones: 0,
            drones_mining: 0,
            extracted: 0,
            lock: None,
            capacitor: 1.0,
            cargo: 0.0,
            warp: None,
            arrivals: Vec::new(),
        }
    }
}

impl State {
    pub(super) fn miners(&self) -> u64 {
        self.mining.saturating_add(self.drones_mining)
    }

    pub(super) fn thrust(&self) -> f32 {
        let share = self.acceleration / self.max_acceleration;
        if self.max_acceleration > 0.0 && share > 0.0 { share.min(1.0) as f32 } else { 0.0 }
    }
}
