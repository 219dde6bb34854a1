//! Plays on the hardware for as long as there is no sound server.

use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::backend::{Backend, Opened, Stream};
use super::slot::RendererSlot;
use crate::{Device, DeviceError, OutputConfig};

/// How long a server that has gone is given to restart. It could not open a card that we held.
pub const RESTART: Duration = Duration::from_secs(5);

/// How often a stream on the hardware looks for a server.
const PROBE: Duration = Duration::from_secs(1);

/// A server that is there but fails is not passed over: it owns the hardware.
pub struct Fallback<Server, Hardware> {
    server: Server,
    hardware: Hardware,
    restart: Duration,
    sighting: Cell<Sighting>,
}

/// What the attempts to open a stream have shown of the server.
#[derive(Clone, Copy)]
enum Sighting {
    Never,
    Present,
    GoneSince(Instant),
}

impl<Server, Hardware> Fallback<Server, Hardware> {
    /// Gives a server that goes away `restart` to come back.
    pub fn new(server: Server, hardware: Hardware, restart: Duration) -> Self {
        Self { server, hardware, restart, sighting: Cell::new(Sighting::Never) }
    }

    /// Notes that there is no server, and returns whether it may be restarting.
    fn note_absence(&self) -> bool {
        if let Sighting::Present = self.sighting.get() {
            self.sighting.set(Sighting::GoneSince(Instant::now()));
        }
        matches!(self.sighting.get(), Sighting::GoneSince(it) if it.elapsed() < self.restart)
    }
}

impl<Server: Backend + Clone, Hardware: Backend> Backend for Fallback<Server, Hardware> {
    fn devices(&self) -> Result<Vec<Device>, DeviceError> {
        match self.server.devices() {
            Err(DeviceError::NoServer(tried)) => {
                self.hardware.devices().map_err(|error| both_failed(&tried, &error))
            }
            outcome => outcome,
        }
    }

    fn open(
        &self,
        config: &OutputConfig,
        moved_to: Option<&Device>,
        slot: &Arc<RendererSlot>,
    ) -> Result<Opened, DeviceError> {
        let tried = match self.server.open(config, moved_to, slot) {
            Err(DeviceError::NoServer(tried)) => tried,
            outcome => {
                self.sighting.set(Sighting::Present);
                return outcome;
            }
        };
        if self.note_absence() {
            return Err(DeviceError::NoServer(tried));
        }
        let opened = self.hardware.open(config, moved_to, slot).map_err(|error| match error {
            // With no hardware at all, the name is not what is wrong.
            DeviceError::NotFound(_) if self.hardware.devices().is_ok() => error,
            error => both_failed(&tried, &error),
        })?;
        let (server, probed_at) = (self.server.clone(), Instant::now());
        let stream = Box::new(UntilServer { stream: opened.stream, server, probed_at });
        Ok(Opened { stream, ..opened })
    }
}

fn both_failed(tried: &str, error: &DeviceError) -> DeviceError {
    DeviceError::NoServer(format!("{tried}; with ALSA, {error}"))
}

/// A stream on the hardware, which ends when a server starts.
struct UntilServer<Server> {
    stream: Box<dyn Stream>,
    server: Server,
    probed_at: Instant,
}

impl<Server: Backend> Stream for UntilServer<Server> {
    fn poll(&mut self) -> Result<Option<Device>, DeviceError> {
        if self.probed_at.elapsed() >= PROBE {
            if self.server.devices().is_ok() {
                return Err(DeviceError::Failed("a sound server has started".to_owned()));
            }
            self.probed_at = Instant::now();
        }
        self.stream.poll()
    }

    fn latency(&self) -> Duration {
        self.stream.latency()
    }
}
