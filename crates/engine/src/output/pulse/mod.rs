//! PulseAudio's native protocol, which PipeWire serves too.

mod address;
mod channels;
mod connection;
mod headroom;
mod playback;
mod pump;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use pulseaudio::protocol::{ChannelMap, Command, ServerInfo, SinkInfoList};

use super::backend::{Backend, Opened};
use super::device::{Device, DeviceError};
use super::request::{Request, position_of};
use super::source::Source;
use connection::{COOKIE_LENGTH, Connection};

/// A sound server, running or not.
#[derive(Clone)]
pub struct Pulse {
    sockets: Result<Vec<PathBuf>, DeviceError>,
    /// Asked at each connection, since a server writes its cookie when it first starts.
    cookie_path: fn() -> Option<PathBuf>,
    /// Which of [`headroom::STEPS`] is in use. It outlasts a stream, as the machine's load does.
    step: Arc<AtomicUsize>,
}

/// One of the server's outputs.
struct Sink {
    index: u32,
    speakers: ChannelMap,
    device: Device,
}

impl Pulse {
    /// The server at `socket`, whatever the environment says.
    #[cfg(test)]
    pub fn at(socket: PathBuf) -> Self {
        Self { sockets: Ok(vec![socket]), cookie_path: || None, step: Arc::default() }
    }

    pub fn from_environment() -> Self {
        Self {
            sockets: address::sockets(|name| std::env::var_os(name)),
            cookie_path: pulseaudio::cookie_path_from_env,
            step: Arc::default(),
        }
    }

    fn connect(&self) -> Result<(Connection, Vec<Sink>), DeviceError> {
        // Servers that need no cookie still refuse one of the wrong length.
        let cookie = (self.cookie_path)().and_then(|path| std::fs::read(path).ok());
        let mut cookie = cookie.unwrap_or_default();
        cookie.resize(COOKIE_LENGTH, 0);
        let mut connection = Connection::open(&self.sockets.clone()?, cookie)?;
        let server: ServerInfo = connection.ask(&Command::GetServerInfo)?;
        let sinks: SinkInfoList = connection.ask(&Command::GetSinkInfoList)?;
        let sinks = sinks.iter().map(|sink| {
            let description = sink.description.as_ref().unwrap_or(&sink.name);
            Sink {
                index: sink.index,
                speakers: sink.channel_map,
                device: Device {
                    id: sink.name.to_string_lossy().into_owned(),
                    description: description.to_string_lossy().into_owned(),
                    channels: sink.sample_spec.channels.into(),
                    layout: channels::best_layout(&sink.channel_map),
                    rate: sink.sample_spec.sample_rate,
                    is_default: server.default_sink_name.as_ref() == Some(&sink.name),
                },
            }
        });
        Ok((connection, sinks.collect()))
    }

    /// Looks a sink up on a connection of its own, to leave the playing one undisturbed.
    fn device_at(&self, index: u32) -> Result<Device, DeviceError> {
        let sink = self.connect()?.1.into_iter().find(|it| it.index == index);
        sink.map(|it| it.device).ok_or(DeviceError::NoDevice)
    }
}

impl Backend for Pulse {
    fn devices(&self) -> Result<Vec<Device>, DeviceError> {
        Ok(self.connect()?.1.into_iter().map(|it| it.device).collect())
    }

    fn open(
        &self,
        request: &Request,
        moved_to: Option<&Device>,
        source: &Arc<Source>,
    ) -> Result<Opened, DeviceError> {
        let (connection, sinks) = self.connect()?;
        let expected = if let Some(name) = &request.device {
            let names = sinks.iter().map(|it| (&*it.device.id, &*it.device.description));
            &sinks[position_of(name, names)?]
        } else {
            let moved = moved_to.and_then(|to| sinks.iter().find(|it| it.device.id == to.id));
            moved
                .or_else(|| sinks.iter().find(|it| it.device.is_default))
                .ok_or(DeviceError::NoDevice)?
        };
        let (mut stream, tap) = playback::start(self, connection, request, expected, source)?;
        let mut device = &expected.device;
        // The server may put the stream elsewhere, and the first poll reports that as a move. Just
        // after a move it must not: a program that moves every new stream would cause a loop.
        let actual = sinks.iter().find(|it| it.index == stream.first_sink);
        if let (Some(actual), Some(_)) = (actual, moved_to) {
            stream.known_sink = actual.index;
            device = &actual.device;
        }
        Ok(Opened { stream: Box::new(stream), device: device.clone(), tap })
    }
}
