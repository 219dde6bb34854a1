//! Alarms that do not chatter.

/// A threshold with hysteresis: it trips once as a value passes one mark, and resets only when the
/// value goes back past a second. So a value that wavers about the first gives one alarm.
#[derive(Clone, Debug)]
pub struct Threshold {
    side: Side,
    trip: f64,
    reset: f64,
    is_tripped: bool,
}

#[derive(Clone, Copy, Debug)]
enum Side {
    Low,
    High,
}

impl Threshold {
    /// Trips below `trip`, and is ready again above `reset`.
    pub fn below(trip: f64, reset: f64) -> Self {
        Self { side: Side::Low, trip, reset, is_tripped: false }
    }

    /// Trips at or above `trip`, and is ready again below `reset`.
    pub fn reaching(trip: f64, reset: f64) -> Self {
        Self { side: Side::High, trip, reset, is_tripped: false }
    }

    /// Takes the next value, and says whether it sets off the alarm. NaN changes nothing.
    pub fn trips(&mut self, value: f64) -> bool {
        let (is_past, is_clear) = match self.side {
            Side::Low => (value < self.trip, value > self.reset),
            Side::High => (value >= self.trip, value < self.reset),
        };
        let was_tripped = self.is_tripped;
        self.is_tripped = is_past || was_tripped && !is_clear;
        is_past && !was_tripped
    }
}
