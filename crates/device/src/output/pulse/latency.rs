//! Adaptive latency: how much more to buffer on a machine that schedules the audio thread late.
//!
//! An underrun nearly always follows a near miss. So the server's queue is lengthened on a near
//! miss, and not only once a gap has been heard.

use std::time::Duration;

/// What may be added to the latency that the game asked for.
pub const STEPS: [Duration; 3] =
    [Duration::ZERO, Duration::from_millis(25), Duration::from_millis(75)];

/// A longer wait is a suspended device or a stopped process, which no step would cover.
const OUTAGE: Duration = Duration::from_millis(250);

/// The hysteresis: how long a step is kept after the last wait that called for it.
const CALM: Duration = Duration::from_secs(300);

/// Chooses among [`STEPS`] by the waits between a server's requests.
pub struct AdaptiveLatency {
    /// The wait when nothing is late.
    period: Duration,
    /// How late a request can be served with no underrun, at the first step.
    slack: Duration,
    step: usize,
    calm: Duration,
}

impl AdaptiveLatency {
    /// For a server that holds `queue` of sound at the first step, and asks once a `period`.
    pub fn new(queue: Duration, period: Duration, step: usize) -> Self {
        Self { period, slack: queue.saturating_sub(period).max(period), step, calm: Duration::ZERO }
    }

    /// Notes a wait, and gives the step to move to, if any.
    pub fn after(&mut self, wait: Duration) -> Option<usize> {
        if wait > OUTAGE.max(2 * self.period) {
            return None;
        }
        let lateness = wait.saturating_sub(self.period);
        let is_ample = |extra: &Duration| lateness <= (self.slack + *extra) * 2 / 3;
        let needed = STEPS.iter().position(is_ample).unwrap_or(STEPS.len() - 1);
        self.calm += wait;
        if needed < self.step && self.calm < CALM {
            return None;
        }
        let step = needed.max(self.step.saturating_sub(1));
        self.calm = Duration::ZERO;
        (std::mem::replace(&mut self.step, step) != step).then_some(step)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The time in seconds and the step of each change, for runs of waits in milliseconds.
    fn changes(queue: u64, period: u64, runs: &[(u64, usize)]) -> Vec<(u64, usize)> {
        let [queue, period] = [queue, period].map(Duration::from_millis);
        let (mut adaptive, mut now) = (AdaptiveLatency::new(queue, period, 0), 0);
        let waits = runs.iter().flat_map(|&(wait, count)| std::iter::repeat_n(wait, count));
        let change = |wait| {
            now += wait;
            adaptive.after(Duration::from_millis(wait)).map(|step| (now / 1_000, step))
        };
        waits.filter_map(change).collect()
    }

    #[test]
    fn a_punctual_server_a_slow_device_and_an_outage_add_nothing() {
        assert_eq!(changes(18, 6, &[(6, 100), (12, 100), (3_000, 1)]), []);
        assert_eq!(changes(62, 50, &[(50, 100), (55, 100)]), []);
    }

    #[test]
    fn a_near_miss_adds_a_step_and_a_long_stall_all_of_them() {
        assert_eq!(changes(18, 6, &[(16, 2), (6, 200), (35, 2)]), [(0, 1), (1, 2)]);
        assert_eq!(changes(18, 6, &[(200, 1)]), [(0, 2)]);
    }

    #[test]
    fn a_step_is_given_back_after_five_minutes_without_need_of_it() {
        assert_eq!(changes(18, 6, &[(60, 1), (5, 200_000)]), [(0, 2), (300, 1), (600, 0)]);
        let stalls_again = [(16, 1), (5, 40_000), (16, 1), (5, 100_000)];
        assert_eq!(changes(18, 6, &stalls_again), [(0, 1), (500, 0)]);
    }
}
