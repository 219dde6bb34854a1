//! A playback stream, and the thread that answers the server's requests for sound.

use std::io::{BufRead, BufWriter, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::thread::JoinHandle;
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    self, Command, CommandTag, CreatePlaybackStreamReply, PlaybackBufferAttrChanged,
    PlaybackStreamParams, Prop, Props, ProtocolError, PulseError, SampleFormat, SampleSpec,
    TagStructReader,
};
use rustix::process::{getpriority_process, setpriority_process};

use super::connection::{Connection, explain};
use super::{Pulse, Sink, channels};
use crate::output::backend::Stream;
use crate::output::feed::{Feed, Tap};
use crate::output::request::{Format, Request};
use crate::output::source::Source;
use crate::output::threads::spawn;
use crate::output::{Device, DeviceError};

/// The most frames rendered and sent at once.
const CHUNK: usize = 512;

/// The niceness that PulseAudio and PipeWire take for themselves.
const NICENESS: i32 = -11;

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

/// Where the server is sending the stream.
#[derive(Default)]
struct Route {
    sink: AtomicU32,
    latency_micros: AtomicU64,
}

/// The audio thread's end of a stream.
struct Pump {
    writer: BufWriter<UnixStream>,
    channel: u32,
    format: Format,
    feed: Feed,
    route: Arc<Route>,
    samples: Vec<f32>,
    bytes: Vec<[u8; 4]>,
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
    let route = Arc::new(Route::default());
    let queued = created.buffer_attr.target_length;
    route.sink.store(created.sink_index, Relaxed);
    route.set_latency(format, queued, created.stream_latency);
    let (feed, tap) = Feed::new(source, format, route.latency());

    // A suspended sink is silent for any length of time. Dropping the stream ends the wait.
    let socket = connection.socket();
    let clone = || socket.try_clone().map_err(|error| explain(error.into()));
    _ = socket.set_read_timeout(None);
    let (socket, writer) = (clone()?, clone()?);
    let samples = CHUNK * format.layout.channels();
    let pump = Pump {
        writer: BufWriter::with_capacity(protocol::DESCRIPTOR_SIZE + 4 * samples + 1, writer),
        channel: created.channel,
        format,
        feed,
        route: route.clone(),
        samples: vec![0.0; samples],
        bytes: vec![[0; 4]; samples],
    };
    let run = move || pump.run(connection, created.requested_bytes);
    let playback = Playback {
        server: server.clone(),
        socket,
        thread: Some(spawn("roomtone-audio", run)?),
        route,
        first_sink: created.sink_index,
        known_sink: sink.index,
    };
    Ok((playback, tap))
}

fn parameters(request: &Request, format: Format, sink: &Sink) -> PlaybackStreamParams {
    let bytes = |time| (format.frames(time) * frame_bytes(format)) as u32;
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
        buffer_attr: BufferAttr {
            target_length: bytes(request.buffer()),
            minimum_request_length: bytes(request.buffer() / 4),
            ..BufferAttr::default()
        },
        flags: StreamFlags { adjust_latency: true, no_move: pinned, ..StreamFlags::default() },
        props,
        ..PlaybackStreamParams::default()
    }
}

fn frame_bytes(format: Format) -> usize {
    size_of::<f32>() * format.layout.channels()
}

impl Route {
    fn set_latency(&self, format: Format, queued_bytes: u32, sink_micros: u64) {
        let queued = format.duration(queued_bytes as usize / frame_bytes(format));
        let micros = sink_micros.saturating_add(queued.as_micros() as u64);
        self.latency_micros.store(micros, Relaxed);
    }

    fn latency(&self) -> Duration {
        Duration::from_micros(self.latency_micros.load(Relaxed))
    }
}

impl Pump {
    /// Serves the stream until it fails. Closing the socket makes it fail.
    fn run(mut self, mut connection: Connection, first_request: u32) -> Result<(), ProtocolError> {
        // On Linux this applies to the calling thread alone. Many users are not allowed it.
        if getpriority_process(None).is_ok_and(|niceness| niceness > NICENESS) {
            _ = setpriority_process(None, NICENESS);
        }
        self.send(first_request)?;
        loop {
            let (tag, mut body) = connection.receive()?;
            let mut fields = TagStructReader::new(&mut body, protocol::MAX_VERSION);
            match tag {
                Some(CommandTag::Request) => {
                    self.send(fields.read::<protocol::Request>()?.length)?
                }
                Some(CommandTag::PlaybackStreamMoved) => self.moved(body)?,
                Some(CommandTag::PlaybackBufferAttrChanged) => {
                    let changed: PlaybackBufferAttrChanged = fields.read()?;
                    let queued = changed.buffer_attr.target_length;
                    self.route.set_latency(self.format, queued, changed.sink_input_latency);
                }
                Some(CommandTag::PlaybackStreamKilled) => {
                    return Err(ProtocolError::ServerError(PulseError::Killed));
                }
                _ => {}
            }
        }
    }

    fn send(&mut self, bytes: u32) -> Result<(), ProtocolError> {
        let frames = (bytes as usize).div_ceil(frame_bytes(self.format));
        for start in (0..frames).step_by(CHUNK) {
            let length = CHUNK.min(frames - start) * self.format.layout.channels();
            let (samples, bytes) = (&mut self.samples[..length], &mut self.bytes[..length]);
            self.feed.fill(samples);
            for (bytes, sample) in bytes.iter_mut().zip(samples) {
                *bytes = sample.to_le_bytes();
            }
            protocol::write_memblock(&mut self.writer, self.channel, bytes.as_flattened(), 0)?;
            self.writer.flush()?;
        }
        Ok(())
    }

    /// Reads a move field by field, because the library's reader allocates the sink's name.
    fn moved(&self, mut body: &[u8]) -> Result<(), ProtocolError> {
        let mut fields = TagStructReader::new(&mut body, protocol::MAX_VERSION);
        let (_channel, sink) = (fields.read_u32()?, fields.read_u32()?);
        body.skip_until(0)?;
        let mut fields = TagStructReader::new(&mut body, protocol::MAX_VERSION);
        let (_suspended, _max_length) = (fields.read_bool()?, fields.read_u32()?);
        let queued = fields.read_u32()?;
        let (_pre_buffering, _minimum_request) = (fields.read_u32()?, fields.read_u32()?);
        self.route.sink.store(sink, Relaxed);
        self.route.set_latency(self.format, queued, fields.read_usec()?);
        Ok(())
    }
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
        self.route.latency()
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
