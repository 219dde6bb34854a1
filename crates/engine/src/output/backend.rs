//! What the supervisor needs from a sound system.

use std::sync::Arc;
use std::time::Duration;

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
