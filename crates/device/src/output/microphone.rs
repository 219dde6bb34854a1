//! Capture. It is supervised as an output is, and its [`Render`] reads each buffer in place of filling it.

use std::time::Duration;

use fearless_simd::{Level, dispatch};
use roomtone_dsp::resampler::{MAX_PUSH, Resampler};
use roomtone_dsp::{Layout, OUTPUT_RATES};
use rtrb::{Consumer, Producer, RingBuffer};

use super::backend::Direction;
use super::{Output, RETRY, Render, platform};
use crate::{Device, DeviceError, DeviceStatus, OutputConfig};

/// The input to record from, and the form that the game wants its sound in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaptureConfig {
    /// An input's id or description. `None` follows the system's default. One that is named is waited
    /// for, and no other is recorded in its place.
    pub device: Option<String>,
    /// In Hz, from 8,000 to 192,000, whatever the device's own rate is. 48,000 by default.
    pub rate: u32,
    /// Whether to give two channels, interleaved, in place of one.
    pub is_stereo: bool,
    /// How much sound is kept for a game that has not read it, from 0.05 to 60 s. What comes once that
    /// is full is lost. One second by default.
    pub capacity: Duration,
}

impl Default for CaptureConfig {
    fn default() -> Self {
        Self { device: None, rate: 48_000, is_stereo: false, capacity: Duration::from_secs(1) }
    }
}

/// Lists the inputs that sound can be recorded from.
///
/// # Errors
///
/// As for [`devices`](super::devices).
pub fn microphones() -> Result<Vec<Device>, DeviceError> {
    super::list(Direction::Capture).map_err(of_input)
}

/// Records from an input, for as long as it lives. No method waits for the device.
///
/// It recovers as an output does: it follows the default, and reopens a device that comes back. While
/// there is none it gives silence, at the same pace.
#[doc(alias = "capture")]
pub struct Microphone {
    stream: Output,
    samples: Consumer<f32>,
    channels: usize,
}

impl Microphone {
    /// Starts to open an input, on another thread.
    pub fn open(config: CaptureConfig) -> Self {
        Self::open_on(platform(Direction::Capture), config)
    }

    pub(super) fn open_on(backend: impl super::Backend, config: CaptureConfig) -> Self {
        let rate = config.rate.clamp(*OUTPUT_RATES.start(), *OUTPUT_RATES.end());
        let layout = if config.is_stereo { Layout::Stereo } else { Layout::Mono };
        let channels = layout.channels();
        let frames = (config.capacity.as_secs_f64().clamp(0.05, 60.0) * f64::from(rate)) as usize;
        let (out, samples) = RingBuffer::new(frames * channels);
        let recorder = Recorder {
            out,
            channels,
            rate,
            step: 1.0,
            resampler: Resampler::new(channels),
            level: Level::new(),
        };
        let config = OutputConfig {
            device: config.device,
            layout: Some(layout),
            rate: Some(rate),
            ..OutputConfig::default()
        };
        Self { stream: Output::start_on(backend, RETRY, config, recorder), samples, channels }
    }

    /// How many frames are waiting to be read.
    pub fn available(&self) -> usize {
        self.samples.slots() / self.channels
    }

    /// Takes as many whole frames as are waiting and fit in `out`, and gives their samples.
    pub fn read<'a>(&mut self, out: &'a mut [f32]) -> &'a mut [f32] {
        let count = (out.len() / self.channels).min(self.available()) * self.channels;
        out[..count].fill_with(|| self.samples.pop().unwrap_or(0.0));
        &mut out[..count]
    }

    /// Whether it is [recording](DeviceStatus::Recording), and if not, why.
    pub fn status(&self) -> DeviceStatus {
        of_capture(self.stream.status())
    }

    /// The latest change of status since the last call. An outage is one change.
    pub fn take_change(&mut self) -> Option<DeviceStatus> {
        self.stream.take_change().map(of_capture)
    }

    /// Opens the input afresh, now. It does so by itself while there is no sound.
    pub fn retry(&mut self) {
        self.stream.retry();
    }
}

impl std::fmt::Debug for Microphone {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Microphone").field("status", &self.status()).finish_non_exhaustive()
    }
}

fn of_capture(status: DeviceStatus) -> DeviceStatus {
    match status {
        DeviceStatus::Playing { name, latency, .. } => DeviceStatus::Recording { name, latency },
        DeviceStatus::Unavailable { reason } => {
            DeviceStatus::Unavailable { reason: of_input(reason) }
        }
        other => other,
    }
}

fn of_input(error: DeviceError) -> DeviceError {
    match error {
        DeviceError::NoDevice => DeviceError::NoInput(None),
        DeviceError::NotFound(name) => DeviceError::NoInput(Some(name)),
        DeviceError::Stalled(name) => {
            DeviceError::Failed(format!("\"{name}\" is giving no sound, and may be suspended"))
        }
        other => other,
    }
}

/// Takes what the device gives to the game's rate.
struct Recorder {
    out: Producer<f32>,
    channels: usize,
    rate: u32,
    /// The device's frames for each of the game's.
    step: f64,
    resampler: Resampler,
    level: Level,
}

impl Render for Recorder {
    fn configure(&mut self, rate: u32, _: Layout) {
        self.step = f64::from(rate) / f64::from(self.rate);
    }

    fn render(&mut self, captured: &mut [f32]) {
        let (channels, mut frame) = (self.channels, [0.0; 2]);
        dispatch!(self.level, simd => for piece in captured.chunks(MAX_PUSH * channels) {
            self.resampler.push(piece);
            while self.resampler.next(simd, self.step, |channel, sample| frame[channel] = sample) {
                if let Ok(chunk) = self.out.write_chunk_uninit(channels) {
                    chunk.fill_from_iter(frame.map(|it| if it.is_finite() { it } else { 0.0 }));
                }
            }
        });
    }
}
