//! A cpal stream: its configuration and its two callbacks.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use cpal::traits::{DeviceTrait, StreamTrait};
use cpal::{
    BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig,
    SupportedBufferSize, SupportedStreamConfig,
};
use rtrb::{Consumer, RingBuffer};

use super::{SYSTEM, describe, explain, find, thread};
use crate::output::backend::{Direction, Stream};
use crate::output::channels::Router;
use crate::output::feed::{CHUNK, Feed, FeedMonitor};
use crate::output::format::Format;
use crate::output::negotiation::Offer;
use crate::output::slot::RendererSlot;
use crate::{Device, DeviceError, OutputConfig};

/// For how many polls in a row an unclassified error is tolerated. On Windows, any ends cpal's thread.
const TOLERATED_POLLS: u32 = if cfg!(windows) { 0 } else { 5 };

type Build = fn(&cpal::Device, StreamConfig, Router, Reporter) -> Result<cpal::Stream, cpal::Error>;

/// The sample formats that can be played, best first.
const BUILDERS: [(SampleFormat, Build); 4] = [
    (SampleFormat::F32, build::<f32>),
    (SampleFormat::I32, build::<i32>),
    (SampleFormat::I24, build::<cpal::I24>),
    (SampleFormat::I16, build::<i16>),
];

/// A started stream, which belongs on cpal's thread.
pub struct Running {
    _stream: cpal::Stream,
    direction: Direction,
    latency: Duration,
    failure: Consumer<cpal::Error>,
    /// How many polls in a row have found an error.
    troubled_polls: u32,
    rerouted: Arc<AtomicBool>,
}

/// The supervisor's handle on a stream. It is `None` only while being dropped.
pub struct CpalStream(pub Option<Running>);

/// The state of the error callback.
pub struct Reporter {
    slot: Arc<RendererSlot>,
    failure: rtrb::Producer<cpal::Error>,
    rerouted: Arc<AtomicBool>,
}

/// Starts a stream on `output`, as near to the request as the device allows.
pub fn start(
    output: &cpal::Device,
    device: &Device,
    request: &OutputConfig,
    slot: &Arc<RendererSlot>,
) -> Result<(Running, FeedMonitor), DeviceError> {
    let (format, supported, build) = negotiate(output, device, request.format(Some(device)))?;
    let sizes = match *supported.buffer_size() {
        SupportedBufferSize::Range { min, max } => Some(min..=max),
        SupportedBufferSize::Unknown => None,
    };
    let buffering = SYSTEM.buffering(format.frames(request.buffer()) as u32, sizes);
    let buffer_size = buffering.request.map_or(BufferSize::Default, BufferSize::Fixed);
    let config = StreamConfig { buffer_size, ..supported.config() };
    let (feed, monitor) = Feed::new(slot, format, format.duration(buffering.held as usize));
    let router = Router::new(feed, format.layout, config.channels.into());
    let open = |reporter| build(output, config, router, reporter);
    // The device may have a longer period than was asked for, and holds two.
    let latency = |stream: &cpal::Stream| {
        format.duration(buffering.held.max(2 * stream.buffer_size().unwrap_or(0)) as usize)
    };
    Ok((Running::start(Direction::Playback, slot, open, latency)?, monitor))
}

impl Running {
    pub fn start(
        direction: Direction,
        slot: &Arc<RendererSlot>,
        open: impl FnOnce(Reporter) -> Result<cpal::Stream, cpal::Error>,
        latency: impl FnOnce(&cpal::Stream) -> Duration,
    ) -> Result<Self, DeviceError> {
        let ((producer, failure), rerouted) =
            (RingBuffer::new(1), Arc::new(AtomicBool::new(false)));
        let reporter =
            Reporter { failure: producer, rerouted: rerouted.clone(), slot: slot.clone() };
        let stream = open(reporter).map_err(explain)?;
        stream.play().map_err(explain)?;
        Ok(Self {
            latency: latency(&stream),
            _stream: stream,
            direction,
            troubled_polls: 0,
            failure,
            rerouted,
        })
    }
}

/// Finds a configuration for `wanted`. Where the device lacks the rate or the channels, the mix takes
/// the device's own.
fn negotiate(
    output: &cpal::Device,
    device: &Device,
    wanted: Format,
) -> Result<(Format, SupportedStreamConfig, Build), DeviceError> {
    let rank = |sample| BUILDERS.iter().position(|it| it.0 == sample);
    let mut ranges = Vec::from_iter(output.supported_output_configs().into_iter().flatten());
    ranges.retain(|it| rank(it.sample_format()).is_some());
    ranges.sort_by_key(|it| rank(it.sample_format()));
    let offers = Vec::from_iter(ranges.iter().map(|it| Offer {
        channels: it.channels().into(),
        rates: it.min_sample_rate()..=it.max_sample_rate(),
    }));
    let unplayable = || {
        let name = &device.description;
        DeviceError::Failed(format!("\"{name}\" has no sample rate and format that can be played"))
    };
    let (format, offer) = SYSTEM.negotiate(device, &offers, wanted).ok_or_else(unplayable)?;
    let supported = match offer {
        Some(offer) => ranges[offer].with_sample_rate(format.rate),
        None => output.default_output_config().map_err(explain)?,
    };
    Ok((format, supported, BUILDERS[rank(supported.sample_format()).ok_or_else(unplayable)?].1))
}

fn build<T: SizedSample + FromSample<f32>>(
    output: &cpal::Device,
    config: StreamConfig,
    mut router: Router,
    mut reporter: Reporter,
) -> Result<cpal::Stream, cpal::Error> {
    #[cfg(windows)]
    let mut at_first = Some(super::windows::raise_priority);
    let fill = move |out: &mut [T], _: &_| {
        #[cfg(windows)]
        at_first.take().inspect(|raise_priority| raise_priority());
        fill(&mut router, out);
    };
    output.build_output_stream(config, fill, move |error| reporter.report(error), None)
}

fn fill<T: SizedSample + FromSample<f32>>(router: &mut Router, out: &mut [T]) {
    // Full scale itself is one step past the largest 24-bit sample.
    const PEAK: f32 = 1.0 - f32::EPSILON;
    let channels = router.channels();
    for out in out.chunks_mut(CHUNK * channels) {
        let samples = router.render(out.len() / channels);
        for (out, sample) in out.iter_mut().zip(samples) {
            *out = T::from_sample(sample.clamp(-1.0, PEAK));
        }
    }
}

impl Reporter {
    pub fn report(&mut self, error: cpal::Error) {
        match error.kind() {
            ErrorKind::Xrun => self.slot.note_dropout(),
            ErrorKind::RealtimeDenied => {}
            ErrorKind::DeviceChanged => self.rerouted.store(true, Relaxed),
            // A dead stream may report in a busy loop. One error for each poll is enough.
            _ => _ = self.failure.push(error),
        }
    }
}

impl Stream for CpalStream {
    fn poll(&mut self) -> Result<Option<Device>, DeviceError> {
        let running = self.0.as_mut().ok_or(DeviceError::NoDevice)?;
        match running.failure.pop() {
            Err(_) => running.troubled_polls = 0,
            Ok(error)
                if error.kind() == ErrorKind::BackendError
                    && running.troubled_polls != TOLERATED_POLLS =>
            {
                running.troubled_polls += 1;
            }
            Ok(error) => return Err(explain(error)),
        }
        let rerouted = running.rerouted.swap(false, Relaxed);
        let direction = running.direction;
        let default = || thread::call(move || describe(&find(None, direction)?, direction));
        rerouted.then(default).transpose()
    }

    fn latency(&self) -> Duration {
        self.0.as_ref().map_or(Duration::ZERO, |it| it.latency)
    }
}

impl Drop for CpalStream {
    fn drop(&mut self) {
        let running = self.0.take();
        _ = thread::call(move || {
            drop(running);
            Ok(())
        });
    }
}
