//! A playback stream: what the server is asked for, and the supervisor's handle on it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::JoinHandle;
use std::time::Duration;

use super::audio_thread::{AudioThread, Created, Route, Steps, frame_bytes};
use super::connection::{Connection, UNSET, command};
use super::error::ProtocolError;
use super::sinks::Sink;
use super::socket::Socket;
use super::tagstruct::Writer;
use super::{Pulse, channels, latency};
use crate::output::backend::Stream;
use crate::output::feed::FeedMonitor;
use crate::output::format::Format;
use crate::output::slot::RendererSlot;
use crate::output::threads::{failure_of, spawn};
use crate::{Device, DeviceError, OutputConfig};

/// How a stream is tied to its sink.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Routing {
    /// It names no sink, so the server places it, and moves it when the default changes.
    FollowsDefault,
    /// The player can move it, and the server does if its sink goes.
    StartsOnSink,
    /// It cannot be moved, and ends with its sink.
    Pinned,
}

/// The supervisor's end of a stream, in either direction.
pub struct PulseStream {
    pub server: Pulse,
    pub socket: Socket,
    pub thread: Option<JoinHandle<Result<(), DeviceError>>>,
    pub route: Arc<Route>,
    /// The sink that the server put the stream on.
    pub first_sink: u32,
    /// The sink that the supervisor believes the stream to be on.
    pub known_sink: u32,
}

/// Creates a stream in the format that suits `sink`, and starts to feed it.
pub fn start(
    server: &Pulse,
    mut connection: Connection,
    config: &OutputConfig,
    sink: &Sink,
    routing: Routing,
    slot: &Arc<RendererSlot>,
) -> Result<(PulseStream, FeedMonitor), DeviceError> {
    let (format, latency) = (config.format(Some(&sink.device)), config.buffer());
    let arguments = creation(server, format, latency, sink, routing);
    let created = Created::read(connection.ask(command::CREATE_PLAYBACK_STREAM, arguments)?)?;
    let commands = latency::STEPS.map(|extra| {
        let arguments = resizing(created.channel, format, latency, extra);
        connection.encode(command::SET_PLAYBACK_STREAM_BUFFER_ATTR, arguments)
    });
    let steps = Steps { commands, current: server.step.clone() };

    let socket = connection.socket().try_clone().map_err(ProtocolError::Io)?;
    let (audio, monitor) = AudioThread::new(connection, &created, format, steps, slot);
    let playback = PulseStream {
        server: server.clone(),
        socket,
        route: audio.route.clone(),
        first_sink: created.sink,
        known_sink: sink.index,
        thread: Some(spawn("roomtone-audio", move || Ok(audio.run(created.requested_bytes)?))?),
    };
    Ok((playback, monitor))
}

pub fn bytes(format: Format, time: Duration) -> u32 {
    (format.frames(time) * frame_bytes(format)) as u32
}

/// The arguments of `CREATE_PLAYBACK_STREAM`.
fn creation(
    server: &Pulse,
    format: Format,
    latency: Duration,
    sink: &Sink,
    routing: Routing,
) -> Writer {
    let channels = format.layout.channels() as u8;
    let properties = server.settings.properties.iter().map(|(key, value)| (&**key, &**value));
    Writer::default()
        .float_spec(channels, format.rate)
        .channel_map(&channels::stream_map(format.layout, &sink.channel_map))
        .u32(if routing == Routing::FollowsDefault { UNSET } else { sink.index })
        .string(None) // The sink's name.
        .u32(UNSET) // maxlength
        .bools(&[false]) // corked
        .u32(bytes(format, latency)) // tlength
        .u32(UNSET) // prebuf
        .u32(bytes(format, latency / 4)) // minreq
        .u32(0) // syncid
        .unity_volumes(channels)
        .bools(&[false; 5]) // no_remap, no_remix, fix_format, fix_rate, fix_channels
        .bools(&[routing == Routing::Pinned]) // no_move
        .bools(&[false, false, true]) // variable_rate, muted, adjust_latency
        .properties(properties)
        // volume_set, early_requests, muted_set, dont_inhibit_auto_suspend, fail_on_suspend,
        // relative_volume, passthrough
        .bools(&[false; 7])
        .u8(0) // How many compressed formats follow.
}

/// The arguments of the `SET_PLAYBACK_STREAM_BUFFER_ATTR` that adds `extra` to the latency.
///
/// With `adjust_latency`, the server gives a quarter of the first target to the sink, and would
/// give it half of any more. With `early_requests` the sink keeps its quarter, and the target is
/// the queue alone, which is the part that covers a late answer.
fn resizing(channel: u32, format: Format, latency: Duration, extra: Duration) -> Writer {
    let target = if extra.is_zero() { latency } else { latency * 3 / 4 + extra };
    Writer::default()
        .u32(channel)
        .u32(UNSET) // maxlength
        .u32(bytes(format, target)) // tlength
        .u32(UNSET) // prebuf
        .u32(bytes(format, latency / 4)) // minreq
        .bools(&[extra.is_zero(), !extra.is_zero()]) // adjust_latency, early_requests
}

impl Stream for PulseStream {
    fn poll(&mut self) -> Result<Option<Device>, DeviceError> {
        if let Some(error) = failure_of(&mut self.thread) {
            return Err(error);
        }
        let sink = self.route.sink.load(Relaxed);
        let moved = std::mem::replace(&mut self.known_sink, sink) != sink;
        moved.then(|| self.server.device_at(sink)).transpose()
    }

    fn latency(&self) -> Duration {
        Duration::from_micros(self.route.latency_micros.load(Relaxed))
    }
}

impl Drop for PulseStream {
    fn drop(&mut self) {
        self.socket.close();
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}
