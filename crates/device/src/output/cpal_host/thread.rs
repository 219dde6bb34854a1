//! The one thread that calls cpal.
//!
//! It lives as long as the process. On Windows, cpal keeps COM objects that belong to the first
//! thread to call it, and they die with that thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use crate::DeviceError;
use crate::output::threads::spawn;

/// How long a driver has to answer.
const TIMEOUT: Duration = Duration::from_secs(5);

type Job = Box<dyn FnOnce() + Send>;

static JOBS: LazyLock<Result<Sender<Job>, DeviceError>> = LazyLock::new(|| {
    #[cfg(windows)]
    super::windows::pin_module();
    let (sender, jobs) = mpsc::channel::<Job>();
    spawn("roomtone-driver", move || {
        jobs.into_iter().for_each(|job| job());
    })?;
    Ok(sender)
});

/// Runs `job` on the thread, and waits a limited time for its result.
pub fn call<T: Send + 'static>(
    job: impl FnOnce() -> Result<T, DeviceError> + Send + 'static,
) -> Result<T, DeviceError> {
    let (sender, answer) = mpsc::channel();
    let asked = Instant::now();
    _ = JOBS.clone()?.send(Box::new(move || {
        // Nobody waits any more for the jobs that piled up behind a hung driver.
        if asked.elapsed() < TIMEOUT {
            _ = sender.send(survive(job));
        }
    }));
    let answer = answer.recv_timeout(TIMEOUT);
    answer.map_err(|_| DeviceError::NotAnswering)?
}

/// Turns a panic into an error. cpal panics on some devices that it cannot describe.
pub fn survive<T>(job: impl FnOnce() -> Result<T, DeviceError>) -> Result<T, DeviceError> {
    let outcome = catch_unwind(AssertUnwindSafe(job));
    outcome.unwrap_or_else(|_| Err(DeviceError::Failed("the device's driver failed".to_owned())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_thread_outlives_a_panic() {
        assert!(matches!(call::<()>(|| panic!("as cpal may")), Err(DeviceError::Failed(_))));
        assert_eq!(call(|| Ok(7)), Ok(7));
    }
}
