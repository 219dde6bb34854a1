//! Starting threads, and waiting a limited time for them.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::device::DeviceError;

/// Starts a named thread.
pub fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<JoinHandle<T>, DeviceError> {
    let thread = thread::Builder::new().name(name.to_owned()).spawn(work);
    thread.map_err(|error| DeviceError::Failed(format!("a thread cannot be started: {error}")))
}

/// Polls `done` for up to `limit`, and returns whether it came true.
pub fn wait_until(limit: Duration, mut done: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !done() {
        if start.elapsed() >= limit {
            return false;
        }
        thread::sleep(Duration::from_millis(1));
    }
    true
}
