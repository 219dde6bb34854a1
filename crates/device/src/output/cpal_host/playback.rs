//! A cpal stream: its configuration and its two callbacks.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use cpal::traits::{DeviceTrait, StreamTrait};
use cpal::{
    BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig,
    SupportedBufferSize, SupportedStreamConfig,
};
use roomtone_dsp::OUTPUT_RATES;
use rtrb::{Consumer, RingBuffer};

use super::{describe, explain, find, thread};
use crate::output::backend::{Direction, Stream};
use crate::output::channels::Router;
use crate::output::feed::{CHUNK, Feed, FeedMonitor};
use crate::output::format::Format;
use crate::output::slot::RendererSlot;
use crate::{Device, DeviceError, OutputConfig};

/// A device plays one period while the next is filled.
const PERIODS: u32 = 2;

/// For how many polls in a row an unclassified error is tolerated.
const TOLERATED_POLLS: u32 = 5;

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
    let mut period = format.frames(request.buffer() / PERIODS) as u32;
    let mut config = supported.config();
    if let SupportedBufferSize::Range { min, max } = *supported.buffer_size() {
        period = period.min(max).max(min);
        config.buffer_size = BufferSize::Fixed(period);
    }
    let buffer = |period: u32| format.duration(period as usize) * PERIODS;
    let (feed, monitor) = Feed::new(slot, format, buffer(period));
    let router = Router::new(feed, format.layout, config.channels.into());
    let open = |reporter| build(output, config, router, reporter);
    // A shorter period than was asked for means more of them, not a smaller buffer.
    let latency =
        |stream: &cpal::Stream| buffer(stream.buffer_size().unwrap_or(period).max(period));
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

/// Finds a configuration for `wanted`. Nothing converts on the way to the device, so where it
/// lacks the rate or the channels, the mix takes the device's own.
fn negotiate(
    output: &cpal::Device,
    device: &Device,
    wanted: Format,
) -> Result<(Format, SupportedStreamConfig, Build), DeviceError> {
    let ranges: Vec<_> = output.supported_output_configs().map_err(explain)?.collect();
    for layout in [wanted.layout, device.layout] {
        let channels = layout.channels().max(device.channels);
        let rates = [wanted.rate, device.rate, 48_000].into_iter();
        for rate in rates.filter(|rate| OUTPUT_RATES.contains(rate)) {
            for (sample_format, build) in BUILDERS {
                let supported = ranges
                    .iter()
                    .filter(|it| usize::from(it.channels()) == channels)
                    .filter(|it| it.sample_format() == sample_format)
                    .find_map(|it| it.try_with_sample_rate(rate));
                if let Some(supported) = supported {
                    return Ok((Format { rate, layout }, supported, build));
                }
            }
        }
    }
    Err(DeviceError::Failed(format!(
        "\"{}\" has no sample rate and format that can be played",
        device.description
    )))
}

fn build<T: SizedSample + FromSample<f32>>(
    output: &cpal::Device,
    config: StreamConfig,
    mut router: Router,
    mut reporter: Reporter,
) -> Result<cpal::Stream, cpal::Error> {
    let fill = move |out: &mut [T], _: &_| fill(&mut router, out);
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
                    && running.troubled_polls < TOLERATED_POLLS =>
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
