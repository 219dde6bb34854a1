//! A playback stream: what the server is asked for, and the supervisor's hold on it.

use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::JoinHandle;
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    Command, CreatePlaybackStreamReply, PlaybackStreamParams, Prop, Props, ProtocolError,
    SampleFormat, SampleSpec, SetPlaybackStreamBufferAttrParams,
};

use super::connection::{Connection, explain};
use super::pump::{Pump, Route, Steps, frame_bytes};
use super::{Pulse, Sink, channels, headroom};
use crate::output::backend::Stream;
use crate::output::feed::Tap;
use crate::output::request::{Format, Request};
use crate::output::source::Source;
use crate::output::threads::spawn;
use crate::output::{Device, DeviceError};

/// The supervisor's end of a stream.
pub struct Playback {
    server: Pulse,
    socket: UnixStream,
    thread: Option<JoinHandle<Result<(), ProtocolError>>>,
    route: Arc<Route>,
    /// The sink that the server put the stream on.
    pub first_sink: u32,
    /// The sink that the supervisor believes the stream to be on.
    pub known_sink: u32,
}

/// Creates a stream in the format that suits `sink`, and starts to feed it.
pub fn start(
    server: &Pulse,
    mut connection: Connection,
    request: &Request,
    sink: &Sink,
    source: &Arc<Source>,
) -> Result<(Playback, Tap), DeviceError> {
    let format = request.format(Some(&sink.device));
    let create = Command::CreatePlaybackStream(parameters(request, format, sink));
    let created: CreatePlaybackStreamReply = connection.ask(&create)?;
    let resize = |extra| connection.encode(&resizing(request, format, created.channel, extra));
    let commands = headroom::STEPS.map(resize).into_iter().collect::<Result<_, _>>();
    let steps = Steps { commands: commands.map_err(explain)?, current: server.step.clone() };

    // A suspended sink is silent for any length of time. Dropping the stream ends the wait.
    let socket = connection.socket();
    let clone = || socket.try_clone().map_err(|error| explain(error.into()));
    _ = socket.set_read_timeout(None);
    let (pump, tap) = Pump::new(clone()?, &created, format, steps, source);
    let playback = Playback {
        server: server.clone(),
        socket: clone()?,
        route: pump.route.clone(),
        first_sink: created.sink_index,
        known_sink: sink.index,
        thread: Some(spawn("roomtone-audio", move || {
            pump.run(connection, created.requested_bytes)
        })?),
    };
    Ok((playback, tap))
}

fn parameters(request: &Request, format: Format, sink: &Sink) -> PlaybackStreamParams {
    let mut props = Props::new();
    props.set(Prop::MediaName, c"Game sound");
    // A stream that names no sink follows the default. One that may not move dies with its sink.
    let pinned = request.device.is_some();
    PlaybackStreamParams {
        sample_spec: SampleSpec {
            format: SampleFormat::Float32Le,
            channels: format.layout.channels() as u8,
            sample_rate: format.rate,
        },
        channel_map: channels::stream_map(format.layout, &sink.speakers),
        sink_index: pinned.then_some(sink.index),
        buffer_attr: buffer(request, format, request.buffer()),
        flags: StreamFlags { adjust_latency: true, no_move: pinned, ..StreamFlags::default() },
        props,
        ..PlaybackStreamParams::default()
    }
}

fn buffer(request: &Request, format: Format, target: Duration) -> BufferAttr {
    let bytes = |time| (format.frames(time) * frame_bytes(format)) as u32;
    BufferAttr {
        target_length: bytes(target),
        minimum_request_length: bytes(request.buffer() / 4),
        ..BufferAttr::default()
    }
}

/// The command that adds `extra` to the latency.
///
/// With `adjust_latency`, the server gives a quarter of the first target to the sink, and would
/// give it half of any more. With `early_requests` the sink keeps its quarter, and the target is
/// the queue alone, which is the part that covers a late answer.
fn resizing(request: &Request, format: Format, channel: u32, extra: Duration) -> Command {
    let target = if extra.is_zero() { request.buffer() } else { request.buffer() * 3 / 4 + extra };
    Command::SetPlaybackStreamBufferAttr(SetPlaybackStreamBufferAttrParams {
        index: channel,
        buffer_attr: buffer(request, format, target),
        adjust_latency: extra.is_zero(),
        early_requests: !extra.is_zero(),
    })
}

impl Stream for Playback {
    fn poll(&mut self) -> Result<Option<Device>, DeviceError> {
        if let Some(thread) = self.thread.take_if(|it| it.is_finished()) {
            return Err(match thread.join() {
                Ok(Err(error)) => explain(error),
                _ => DeviceError::Failed("the audio thread panicked".to_owned()),
            });
        }
        let sink = self.route.sink.load(Relaxed);
        let moved = std::mem::replace(&mut self.known_sink, sink) != sink;
        moved.then(|| self.server.device_at(sink)).transpose()
    }

    fn latency(&self) -> Duration {
        Duration::from_micros(self.route.latency_micros.load(Relaxed))
    }
}

impl Drop for Playback {
    fn drop(&mut self) {
        _ = self.socket.shutdown(Shutdown::Both);
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}
