//! Starting threads, raising their priority, and waiting a limited time for them.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::DeviceError;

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

/// Why an audio thread has ended, if it has.
#[cfg(target_os = "linux")]
pub fn failure_of(thread: &mut Option<JoinHandle<Result<(), DeviceError>>>) -> Option<DeviceError> {
    Some(match thread.take_if(|it| it.is_finished())?.join() {
        Ok(Err(error)) => error,
        _ => DeviceError::Failed("the audio thread panicked".to_owned()),
    })
}

/// Takes as much as the user's limits allow, which may be nothing. It acts on this thread alone.
#[cfg(target_os = "linux")]
pub fn raise_priority() {
    use rustix::process::{getpriority_process, setpriority_process};
    use thread_priority::{RealtimeThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy};

    /// Just under the real-time priority of PulseAudio's own audio threads.
    const PRIORITY: u8 = 4;
    /// The niceness that PulseAudio and PipeWire take for themselves.
    const NICENESS: i32 = -11;

    let priority = ThreadPriority::Crossplatform(PRIORITY.try_into().expect("it is under 100"));
    let policy = ThreadSchedulePolicy::Realtime(RealtimeThreadSchedulePolicy::RoundRobin);
    let thread = thread_priority::thread_native_id();
    if thread_priority::set_thread_priority_and_policy(thread, priority, policy).is_err()
        && getpriority_process(None).is_ok_and(|niceness| niceness > NICENESS)
    {
        _ = setpriority_process(None, NICENESS);
    }
}
