//! Plays through a second backend where the first has no server.

use std::sync::Arc;

use super::backend::{Backend, Opened};
use super::device::{Device, DeviceError};
use super::request::Request;
use super::source::Source;

/// A server that is there but fails is not passed over: it owns the hardware.
pub struct Fallback<First, Second>(pub First, pub Second);

impl<First: Backend, Second: Backend> Fallback<First, Second> {
    fn either<T>(
        &self,
        attempt: impl Fn(&dyn Backend) -> Result<T, DeviceError>,
    ) -> Result<T, DeviceError> {
        match attempt(&self.0) {
            Err(DeviceError::NoServer(tried)) => attempt(&self.1).map_err(|error| match error {
                DeviceError::NotFound(_) => error,
                _ => DeviceError::NoServer(format!("{tried}; with ALSA, {error}")),
            }),
            outcome => outcome,
        }
    }
}

impl<First: Backend, Second: Backend> Backend for Fallback<First, Second> {
    fn devices(&self) -> Result<Vec<Device>, DeviceError> {
        self.either(|backend| backend.devices())
    }

    fn open(
        &self,
        request: &Request,
        moved_to: Option<&Device>,
        source: &Arc<Source>,
    ) -> Result<Opened, DeviceError> {
        self.either(|backend| backend.open(request, moved_to, source))
    }
}
