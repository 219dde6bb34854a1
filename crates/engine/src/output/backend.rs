//! What the supervisor needs from a sound system.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::device::{Device, DeviceError};
use super::feed::Tap;
use super::request::Request;
use super::source::Source;

/// A sound system. Its calls may block.
pub trait Backend: Send + 'static {
    fn devices(&self) -> Result<Vec<Device>, DeviceError>;

    /// Starts a stream that plays a [`Feed`](super::feed::Feed) of `source`.
    ///
    /// `moved_to` is where the system moved the previous stream, and so is likely to put this one.
    fn open(
        &self,
        request: &Request,
        moved_to: Option<&Device>,
        source: &Arc<Source>,
    ) -> Result<Opened, DeviceError>;
}

/// A running stream, and what it plays on.
pub struct Opened {
    pub stream: Box<dyn Stream>,
    pub device: Device,
    pub tap: Tap,
}

/// A running stream. Dropping it stops it.
pub trait Stream {
    /// Gives the device that the system has moved the stream to since the last call, if any.
    /// An error means that the stream is dead.
    fn poll(&mut self) -> Result<Option<Device>, DeviceError>;

    /// How much sound is buffered between the mixer and the device.
    fn latency(&self) -> Duration;
}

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
