//! The audio thread, which answers the server's requests for sound.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::connection::{Connection, Header, command, header};
use super::error::{ProtocolError, Result};
use super::latency::{AdaptiveLatency, STEPS};
use super::tagstruct::Reader;
use crate::output::feed::{CHUNK, Feed, FeedMonitor};
use crate::output::format::Format;
use crate::output::slot::RendererSlot;
use crate::output::threads::raise_priority;

/// Where the server is sending the stream.
#[derive(Default)]
pub struct Route {
    pub sink: AtomicU32,
    pub latency_micros: AtomicU64,
}

/// The steps of added latency.
pub struct Steps {
    /// The command that moves to each. They are encoded ahead, since that allocates.
    pub commands: [Vec<u8>; STEPS.len()],
    pub current: Arc<AtomicUsize>,
}

/// How the server buffers a stream.
struct Buffering {
    /// `tlength`: how full the server keeps its queue.
    queue_bytes: u32,
    /// `minreq`: the least that it asks for.
    request_bytes: u32,
    sink_latency: Duration,
}

impl Buffering {
    /// Reads a `pa_buffer_attr`, lets `between` read what follows, and reads the sink's latency.
    fn read(fields: &mut Reader, between: impl FnOnce(&mut Reader) -> Result<()>) -> Result<Self> {
        let (_max_length, queue_bytes) = (fields.u32()?, fields.u32()?);
        let (_prebuffer, request_bytes) = (fields.u32()?, fields.u32()?);
        between(fields)?;
        let sink_latency = Duration::from_micros(fields.microseconds()?);
        Ok(Self { queue_bytes, request_bytes, sink_latency })
    }
}

/// The reply to `CREATE_PLAYBACK_STREAM`.
pub struct Created {
    pub channel: u32,
    pub requested_bytes: u32,
    pub sink: u32,
    buffering: Buffering,
}

impl Created {
    pub fn read(mut fields: Reader) -> Result<Self> {
        let (channel, _index, requested_bytes) = (fields.u32()?, fields.u32()?, fields.u32()?);
        let mut sink = 0;
        let buffering = Buffering::read(&mut fields, |fields| {
            fields.skip(2)?; // The sample specification and the channel map.
            sink = fields.u32()?;
            fields.skip(2) // The sink's name, and whether it is suspended.
        })?;
        Ok(Self { channel, requested_bytes, sink, buffering })
    }
}

/// The audio thread's end of a stream.
pub struct AudioThread {
    pub route: Arc<Route>,
    connection: Connection,
    channel: u32,
    format: Format,
    feed: Feed,
    steps: Steps,
    adaptive: AdaptiveLatency,
    samples: Vec<f32>,
    packet: Vec<[u8; 4]>,
}

pub fn frame_bytes(format: Format) -> usize {
    size_of::<f32>() * format.layout.channels()
}

fn duration(format: Format, bytes: u32) -> Duration {
    format.duration(bytes as usize / frame_bytes(format))
}

impl AudioThread {
    pub fn new(
        connection: Connection,
        created: &Created,
        format: Format,
        steps: Steps,
        slot: &Arc<RendererSlot>,
    ) -> (Self, FeedMonitor) {
        let Buffering { queue_bytes, request_bytes, sink_latency } = created.buffering;
        let queue = duration(format, queue_bytes);
        let period = duration(format, request_bytes).max(sink_latency);
        let (feed, monitor) = Feed::new(slot, format, queue + sink_latency);
        let samples = CHUNK * format.layout.channels();
        let mut audio = Self {
            route: Arc::default(),
            connection,
            channel: created.channel,
            format,
            feed,
            adaptive: AdaptiveLatency::new(queue, period, steps.current.load(Relaxed)),
            steps,
            samples: vec![0.0; samples],
            packet: Vec::with_capacity(Header::default().len() + samples),
        };
        audio.route.sink.store(created.sink, Relaxed);
        audio.set_latency(&created.buffering);
        (audio, monitor)
    }

    /// Serves the stream until it fails. Closing the socket makes it fail.
    pub fn run(mut self, first_request: u32) -> Result<()> {
        raise_priority();
        if let step @ 1.. = self.steps.current.load(Relaxed) {
            self.move_to(step)?;
        }
        self.send(first_request)?;
        // A sink takes its own time to start on a stream, so the wait for that does not count.
        let mut last_request = None;
        loop {
            self.connection.wait()?;
            let (command, mut fields) = self.connection.receive()?;
            if command != command::REPLY {
                // Every event starts with the stream's channel, and there is only one stream.
                _ = fields.u32();
            }
            match command {
                command::REQUEST => {
                    let (now, bytes) = (Instant::now(), fields.u32()?);
                    self.send(bytes)?;
                    let wait = last_request.replace(now).map(|last| now - last);
                    if let Some(step) = wait.and_then(|wait| self.adaptive.after(wait)) {
                        self.move_to(step)?;
                    }
                }
                command::REPLY | command::PLAYBACK_BUFFER_ATTR_CHANGED => {
                    let buffering = Buffering::read(&mut fields, |_| Ok(()))?;
                    self.set_latency(&buffering);
                }
                command::PLAYBACK_STREAM_MOVED => {
                    last_request = None;
                    self.route.sink.store(fields.u32()?, Relaxed);
                    fields.skip(2)?; // The sink's name, and whether it is suspended.
                    let buffering = Buffering::read(&mut fields, |_| Ok(()))?;
                    self.set_latency(&buffering);
                }
                command::UNDERFLOW => self.feed.note_dropout(),
                command::PLAYBACK_STREAM_SUSPENDED => last_request = None,
                command::PLAYBACK_STREAM_KILLED => return Err(ProtocolError::Killed),
                _ => {}
            }
        }
    }

    fn move_to(&mut self, step: usize) -> Result<()> {
        self.steps.current.store(step, Relaxed);
        self.connection.send(&self.steps.commands[step])
    }

    fn set_latency(&mut self, buffering: &Buffering) {
        let latency = duration(self.format, buffering.queue_bytes) + buffering.sink_latency;
        self.route.latency_micros.store(latency.as_micros() as u64, Relaxed);
        self.feed.set_buffer(latency);
    }

    fn send(&mut self, bytes: u32) -> Result<()> {
        let frames = (bytes as usize).div_ceil(frame_bytes(self.format));
        for start in (0..frames).step_by(CHUNK) {
            let length = CHUNK.min(frames - start) * self.format.layout.channels();
            let samples = &mut self.samples[..length];
            self.feed.fill(samples);
            self.packet.clear();
            self.packet.extend(header(size_of_val(samples), self.channel));
            self.packet.extend(samples.iter().map(|sample| sample.to_le_bytes()));
            self.connection.send(self.packet.as_flattened())?;
        }
        Ok(())
    }
}
