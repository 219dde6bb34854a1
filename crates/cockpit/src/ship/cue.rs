//! The events that have a sound.

/// An event that has a sound. The cues of one snapshot come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cue {
    /// The first state of a connection has come.
    Connect,
    /// The connection has gone.
    Disconnect,
    /// The ship has docked.
    Dock,
    /// The ship has undocked.
    Undock,
    /// A new target is locked.
    Lock,
    /// The first module or drone has begun to mine.
    MiningStart,
    /// The last has stopped.
    MiningStop,
    /// The count of extractions has risen.
    Extraction,
    /// More drones are out.
    DroneLaunch,
    /// Fewer drones are out.
    DroneRecall,
    /// The capacitor is below 0.2, for the first time since it was above 0.3.
    CapacitorLow,
    /// The hold is full, for the first time since it was below 0.95.
    CargoFull,
    /// The warp drive has begun to charge.
    WarpCharge,
    /// The ship has entered warp.
    WarpEntry,
    /// The ship has left warp, at its destination.
    WarpArrival,
    /// Another ship has left warp within 200 km.
    NearbyArrival,
}

impl Cue {
    /// Every cue, in order.
    pub const ALL: [Self; 16] = [
        Self::Connect,
        Self::Disconnect,
        Self::Dock,
        Self::Undock,
        Self::Lock,
        Self::MiningStart,
        Self::MiningStop,
        Self::Extraction,
        Self::DroneLaunch,
        Self::DroneRecall,
        Self::CapacitorLow,
        Self::CargoFull,
        Self::WarpCharge,
        Self::WarpEntry,
        Self::WarpArrival,
        Self::NearbyArrival,
    ];

    /// Such as `mining-start`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Connect => "connect",
            Self::Disconnect => "disconnect",
            Self::Dock => "dock",
            Self::Undock => "undock",
            Self::Lock => "lock",
            Self::MiningStart => "mining-start",
            Self::MiningStop => "mining-stop",
            Self::Extraction => "extraction",
            Self::DroneLaunch => "drone-launch",
            Self::DroneRecall => "drone-recall",
            Self::CapacitorLow => "capacitor-low",
            Self::CargoFull => "cargo-full",
            Self::WarpCharge => "warp-charge",
            Self::WarpEntry => "warp-entry",
            Self::WarpArrival => "warp-arrival",
            Self::NearbyArrival => "nearby-arrival",
        }
    }
}
