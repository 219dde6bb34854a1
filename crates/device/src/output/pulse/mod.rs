//! PulseAudio's native protocol, which PipeWire serves too.

mod audio_thread;
mod channels;
mod connection;
mod error;
mod latency;
mod playback;
mod properties;
mod recording;
mod settings;
mod sinks;
mod socket;
mod tagstruct;

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use super::backend::{Backend, Direction, Opened, position_of};
use super::slot::RendererSlot;
use crate::{Device, DeviceError, OutputConfig};
use connection::Connection;
use playback::Routing;
use settings::Settings;
use sinks::Sink;

/// A sound server, running or not.
#[derive(Clone)]
pub struct Pulse {
    settings: Arc<Settings>,
    direction: Direction,
    /// Which of [`latency::STEPS`] is in use. It outlasts a stream, as the machine's load does.
    step: Arc<AtomicUsize>,
}

impl Pulse {
    pub fn from_environment(direction: Direction) -> Self {
        Self { direction, settings: Settings::of_this_process().into(), step: Arc::default() }
    }

    /// The server at `socket`, with only these variables and no `client.conf`.
    #[cfg(test)]
    pub fn at(socket: &std::path::Path, variables: &[(&str, &str)]) -> Self {
        let server = [("PULSE_SERVER", socket.to_str().unwrap())];
        let environment = server.iter().chain(variables).map(|it| (it.0.into(), it.1.into()));
        let settings = Settings::new(&environment.collect(), socket.parent().unwrap());
        Self { direction: Direction::Playback, settings: settings.into(), step: Arc::default() }
    }

    #[cfg(test)]
    pub fn capturing(self) -> Self {
        Self { direction: Direction::Capture, ..self }
    }

    /// What the user's settings put in place of the server's default.
    fn preferred(&self) -> Option<&str> {
        match self.direction {
            Direction::Playback => self.settings.sink.as_deref(),
            Direction::Capture => self.settings.source.as_deref(),
        }
    }

    fn connect(&self) -> Result<(Connection, Vec<Sink>), DeviceError> {
        let mut connection = Connection::open(&self.settings)?;
        let sinks = sinks::list(&mut connection, self.direction, self.preferred())?;
        Ok((connection, sinks))
    }

    /// Looks a sink up on a connection of its own, to leave the playing one undisturbed.
    fn device_at(&self, index: u32) -> Result<Device, DeviceError> {
        let sink = self.connect()?.1.into_iter().find(|it| it.index == index);
        sink.map(|it| it.device).ok_or(DeviceError::NoDevice)
    }

    /// The sink that a new stream is meant for, and how it is tied to it.
    fn choose<'a>(
        &self,
        sinks: &'a [Sink],
        config: &OutputConfig,
        moved_to: Option<&Device>,
    ) -> Result<(&'a Sink, Routing), DeviceError> {
        let moved = moved_to.and_then(|to| sinks.iter().find(|it| it.device.id == to.id));
        let sink = match (moved, &config.device) {
            (Some(sink), _) => sink,
            (None, Some(name)) => {
                let names = sinks.iter().map(|it| (&*it.device.id, &*it.device.description));
                &sinks[position_of(name, names)?]
            }
            (None, None) => sinks.iter().find(|it| it.device.is_default).ok_or_else(|| {
                self.preferred()
                    .map(String::from)
                    .map_or(DeviceError::NoDevice, DeviceError::NotFound)
            })?,
        };
        let is_named = config.device.is_some() || self.preferred().is_some();
        let routing = if config.device.is_some() && !config.fall_back {
            Routing::Pinned
        } else if is_named || !sink.device.is_default {
            Routing::StartsOnSink
        } else {
            Routing::FollowsDefault
        };
        Ok((sink, routing))
    }
}

impl Backend for Pulse {
    fn devices(&self) -> Result<Vec<Device>, DeviceError> {
        Ok(self.connect()?.1.into_iter().map(|it| it.device).collect())
    }

    fn open(
        &self,
        config: &OutputConfig,
        moved_to: Option<&Device>,
        slot: &Arc<RendererSlot>,
    ) -> Result<Opened, DeviceError> {
        let latency = self.settings.latency.unwrap_or(config.latency);
        let config = &OutputConfig { latency, ..config.clone() };
        let (connection, sinks) = self.connect()?;
        let (expected, routing) = self.choose(&sinks, config, moved_to)?;
        let start =
            if self.direction == Direction::Capture { recording::start } else { playback::start };
        let (mut stream, monitor) = start(self, connection, config, expected, routing, slot)?;
        let mut device = &expected.device;
        // The server may put the stream elsewhere, and the first poll reports that as a move. Just
        // after a move it must not: a program that moves every new stream would cause a loop.
        let actual = sinks.iter().find(|it| it.index == stream.first_sink);
        if let (Some(actual), Some(_)) = (actual, moved_to) {
            stream.known_sink = actual.index;
            device = &actual.device;
        }
        Ok(Opened { stream: Box::new(stream), device: device.clone(), monitor })
    }
}
