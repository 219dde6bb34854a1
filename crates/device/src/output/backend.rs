//! What the supervisor needs from a sound system.

use std::sync::Arc;
use std::time::Duration;

use super::feed::FeedMonitor;
use super::slot::RendererSlot;
use crate::{Device, DeviceError, OutputConfig};

/// Which way sound goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Playback,
    Capture,
}

/// A sound system, for one [`Direction`]. Its calls may block.
pub trait Backend: Send + 'static {
    fn devices(&self) -> Result<Vec<Device>, DeviceError>;

    /// Starts a stream that plays a [`Feed`](super::feed::Feed) of `slot`.
    ///
    /// `moved_to` is where the system moved the previous stream, and so is likely to put this one.
    fn open(
        &self,
        config: &OutputConfig,
        moved_to: Option<&Device>,
        slot: &Arc<RendererSlot>,
    ) -> Result<Opened, DeviceError>;
}

/// A running stream, and what it plays on.
pub struct Opened {
    pub stream: Box<dyn Stream>,
    pub device: Device,
    pub monitor: FeedMonitor,
}

/// A running stream. Dropping it stops it.
pub trait Stream {
    /// Gives the device that the system has moved the stream to since the last call, if any.
    /// An error means that the stream is dead.
    fn poll(&mut self) -> Result<Option<Device>, DeviceError>;

    /// How much sound is buffered between the mixer and the device.
    fn latency(&self) -> Duration;
}

/// Finds `name` among `(id, description)` pairs, and gives its position.
///
/// An exact id wins. Otherwise case and surrounding space do not matter, as people type names.
pub fn position_of<'a>(
    name: &str,
    mut names: impl Iterator<Item = (&'a str, &'a str)> + Clone,
) -> Result<usize, DeviceError> {
    let folded = |text: &str| text.trim().to_lowercase();
    let wanted = folded(name);
    let exact = names.clone().position(|(id, _)| id == name);
    exact
        .or_else(|| names.position(|(id, text)| folded(id) == wanted || folded(text) == wanted))
        .ok_or_else(|| DeviceError::NotFound(name.to_owned()))
}
