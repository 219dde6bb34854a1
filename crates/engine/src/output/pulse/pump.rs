//! The audio thread, which answers the server's requests for sound.

use std::io::{BufRead, BufWriter, Write};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use pulseaudio::protocol::{
    self, CommandTag, CreatePlaybackStreamReply, PlaybackBufferAttrChanged, ProtocolError,
    PulseError, SetPlaybackStreamBufferAttrReply, TagStructReader,
};
use rustix::process::{getpriority_process, setpriority_process};
use thread_priority::{RealtimeThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy};

use super::connection::Connection;
use super::headroom::Headroom;
use crate::output::feed::{Feed, Tap};
use crate::output::request::Format;
use crate::output::source::Source;

/// The most frames rendered and sent at once.
const CHUNK: usize = 512;

/// Just under the real-time priority of PulseAudio's own audio threads.
const PRIORITY: u8 = 4;

/// The niceness that PulseAudio and PipeWire take for themselves.
const NICENESS: i32 = -11;

/// Where the server is sending the stream.
#[derive(Default)]
pub struct Route {
    pub sink: AtomicU32,
    pub latency_micros: AtomicU64,
}

/// The steps of headroom.
pub struct Steps {
    /// The command that moves to each. They are encoded ahead, since that allocates.
    pub commands: Vec<Vec<u8>>,
    pub current: Arc<AtomicUsize>,
}

/// The audio thread's end of a stream.
pub struct Pump {
    pub route: Arc<Route>,
    writer: BufWriter<UnixStream>,
    channel: u32,
    format: Format,
    feed: Feed,
    steps: Steps,
    headroom: Headroom,
    samples: Vec<f32>,
    bytes: Vec<[u8; 4]>,
}

pub fn frame_bytes(format: Format) -> usize {
    size_of::<f32>() * format.layout.channels()
}

fn duration(format: Format, bytes: u32) -> Duration {
    format.duration(bytes as usize / frame_bytes(format))
}

impl Pump {
    pub fn new(
        socket: UnixStream,
        created: &CreatePlaybackStreamReply,
        format: Format,
        steps: Steps,
        source: &Arc<Source>,
    ) -> (Self, Tap) {
        let queue = duration(format, created.buffer_attr.target_length);
        let in_sink = Duration::from_micros(created.stream_latency);
        let period = duration(format, created.buffer_attr.minimum_request_length).max(in_sink);
        let (feed, tap) = Feed::new(source, format, queue + in_sink);
        let samples = CHUNK * format.layout.channels();
        let mut pump = Self {
            route: Arc::default(),
            writer: BufWriter::with_capacity(protocol::DESCRIPTOR_SIZE + 4 * samples + 1, socket),
            channel: created.channel,
            format,
            feed,
            headroom: Headroom::new(queue, period, steps.current.load(Relaxed)),
            steps,
            samples: vec![0.0; samples],
            bytes: vec![[0; 4]; samples],
        };
        pump.route.sink.store(created.sink_index, Relaxed);
        pump.set_latency(created.buffer_attr.target_length, created.stream_latency);
        (pump, tap)
    }

    /// Serves the stream until it fails. Closing the socket makes it fail.
    pub fn run(mut self, mut connection: Connection, first: u32) -> Result<(), ProtocolError> {
        raise_priority();
        if let step @ 1.. = self.steps.current.load(Relaxed) {
            self.move_to(step)?;
        }
        self.send(first)?;
        // A sink takes its own time to start on a stream, so the wait for that does not count.
        let mut last_request = None;
        loop {
            connection.wait()?;
            let (tag, mut body) = connection.receive()?;
            let mut fields = TagStructReader::new(&mut body, protocol::MAX_VERSION);
            match tag {
                Some(CommandTag::Request) => {
                    let now = Instant::now();
                    self.send(fields.read::<protocol::Request>()?.length)?;
                    let wait = last_request.replace(now).map(|last| now - last);
                    if let Some(step) = wait.and_then(|wait| self.headroom.after(wait)) {
                        self.move_to(step)?;
                    }
                }
                Some(CommandTag::Reply) => {
                    let set: SetPlaybackStreamBufferAttrReply = fields.read()?;
                    self.set_latency(set.buffer_attr.target_length, set.configured_sink_latency);
                }
                Some(CommandTag::PlaybackBufferAttrChanged) => {
                    let changed: PlaybackBufferAttrChanged = fields.read()?;
                    self.set_latency(changed.buffer_attr.target_length, changed.sink_input_latency);
                }
                Some(CommandTag::PlaybackStreamMoved) => {
                    last_request = None;
                    self.moved(body)?;
                }
                Some(CommandTag::PlaybackStreamSuspended) => last_request = None,
                Some(CommandTag::PlaybackStreamKilled) => {
                    return Err(ProtocolError::ServerError(PulseError::Killed));
                }
                _ => {}
            }
        }
    }

    fn move_to(&mut self, step: usize) -> Result<(), ProtocolError> {
        self.steps.current.store(step, Relaxed);
        self.writer.write_all(&self.steps.commands[step])?;
        Ok(self.writer.flush()?)
    }

    fn set_latency(&mut self, queued_bytes: u32, sink_micros: u64) {
        let latency = duration(self.format, queued_bytes) + Duration::from_micros(sink_micros);
        self.route.latency_micros.store(latency.as_micros() as u64, Relaxed);
        self.feed.set_buffer(latency);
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
    fn moved(&mut self, mut body: &[u8]) -> Result<(), ProtocolError> {
        let mut fields = TagStructReader::new(&mut body, protocol::MAX_VERSION);
        let (_channel, sink) = (fields.read_u32()?, fields.read_u32()?);
        body.skip_until(0)?;
        let mut fields = TagStructReader::new(&mut body, protocol::MAX_VERSION);
        let (_suspended, _max_length) = (fields.read_bool()?, fields.read_u32()?);
        let queued = fields.read_u32()?;
        let (_pre_buffering, _minimum_request) = (fields.read_u32()?, fields.read_u32()?);
        self.route.sink.store(sink, Relaxed);
        self.set_latency(queued, fields.read_usec()?);
        Ok(())
    }
}

/// Takes as much as the user's limits allow, which may be nothing. It acts on this thread alone.
fn raise_priority() {
    let priority = ThreadPriority::Crossplatform(PRIORITY.try_into().expect("it is under 100"));
    let policy = ThreadSchedulePolicy::Realtime(RealtimeThreadSchedulePolicy::RoundRobin);
    let thread = thread_priority::thread_native_id();
    if thread_priority::set_thread_priority_and_policy(thread, priority, policy).is_err()
        && getpriority_process(None).is_ok_and(|niceness| niceness > NICENESS)
    {
        _ = setpriority_process(None, NICENESS);
    }
}
