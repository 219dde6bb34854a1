//! A playing PCM: its configuration, and the audio thread that fills it.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use roomtone_dsp::OUTPUT_RATES;
use rustix::io::Errno;

use super::encoding::Encoding;
use super::explain;
use super::pcm::Pcm;
use crate::output::backend::Stream;
use crate::output::channels::Router;
use crate::output::feed::{CHUNK, Feed, FeedMonitor};
use crate::output::format::{Format, LOWEST_CHOSEN_RATE};
use crate::output::slot::RendererSlot;
use crate::output::threads::{failure_of, raise_priority, spawn};
use crate::{Device, DeviceError, OutputConfig};

/// How many periods the buffer is asked to have.
pub const PERIODS: usize = 4;

/// How soon the audio thread sees that it is to stop, on a device that takes no sound.
pub const WAIT: Duration = Duration::from_millis(50);

/// The supervisor's end of a stream, in either direction.
pub struct AlsaStream {
    thread: Option<JoinHandle<Result<(), DeviceError>>>,
    stopped: Arc<AtomicBool>,
    latency: Duration,
}

struct AudioThread {
    router: Router,
    format: Format,
    encoding: Encoding,
    buffer_frames: usize,
    /// When all that has been written will have played, by the wall clock.
    played_at: Instant,
    bytes: Vec<u8>,
}

/// Configures `pcm` as near to `config` as it allows, and starts to feed it.
pub fn start(
    mut pcm: Pcm,
    device: &Device,
    config: &OutputConfig,
    slot: &Arc<RendererSlot>,
) -> Result<(AlsaStream, FeedMonitor), DeviceError> {
    let wanted = config.format(Some(device));
    let channels = wanted.layout.channels().max(device.channels);
    // ALSA's resampler is linear by default, so it serves only rates that we would not mix at.
    let own_rate = pcm.negotiate(channels, wanted.rate, false).map_err(explain)?.rate;
    let may_resample =
        own_rate < wanted.rate.min(LOWEST_CHOSEN_RATE) || own_rate > *OUTPUT_RATES.end();
    let params = pcm.negotiate(channels, wanted.rate, may_resample).map_err(explain)?;
    let (rate, channels, encoding) = (params.rate, params.channels, params.encoding);
    if !OUTPUT_RATES.contains(&rate) {
        let name = &device.description;
        return Err(DeviceError::Failed(format!("\"{name}\" plays only at {rate} Hz")));
    }
    let layout = if channels < wanted.layout.channels() { device.layout } else { wanted.layout };
    let format = Format { rate, layout };
    let frames = format.frames(config.buffer());
    let buffer_frames = params.install(frames / PERIODS, frames).map_err(explain)?;

    let latency = format.duration(buffer_frames);
    let (feed, monitor) = Feed::new(slot, format, latency);
    let mut audio = AudioThread {
        router: Router::new(feed, layout, channels),
        format,
        encoding,
        buffer_frames,
        played_at: Instant::now(),
        bytes: vec![0; CHUNK * channels * encoding.bytes()],
    };
    let stream = AlsaStream::start(pcm, latency, move |pcm, stopped| {
        let outcome = audio.top_up(pcm, stopped);
        if outcome.as_ref().is_err_and(|error| Errno::from_io_error(error) == Some(Errno::PIPE)) {
            audio.router.feed().note_dropout();
        }
        outcome
    })?;
    Ok((stream, monitor))
}

impl AlsaStream {
    /// Starts a thread that calls `transfer` until the stream is dropped, which the flag then says.
    pub fn start(
        mut pcm: Pcm,
        latency: Duration,
        mut transfer: impl FnMut(&mut Pcm, &AtomicBool) -> io::Result<()> + Send + 'static,
    ) -> Result<Self, DeviceError> {
        let stopped = Arc::<AtomicBool>::default();
        let flag = stopped.clone();
        let run = move || {
            raise_priority();
            pcm.library.silence_this_thread();
            while !flag.load(Relaxed) {
                if let Err(error) = transfer(&mut pcm, &flag) {
                    match Errno::from_io_error(&error) {
                        // An underrun or an overrun, or a machine that has woken from suspend.
                        Some(Errno::PIPE | Errno::STRPIPE) => pcm.prepare().map_err(explain)?,
                        Some(Errno::INTR) => {}
                        _ => return Err(explain(error)),
                    }
                }
            }
            Ok(())
        };
        Ok(Self { thread: Some(spawn("roomtone-audio", run)?), stopped, latency })
    }
}

impl AudioThread {
    /// Waits for room in the buffer, and fills it.
    fn top_up(&mut self, pcm: &mut Pcm, stopped: &AtomicBool) -> io::Result<()> {
        if !pcm.wait(WAIT)? {
            return Ok(());
        }
        let frames = pcm.available()?.min(self.buffer_frames);
        if frames == 0 {
            // A plug-in may wake us for nothing, and a real-time thread must not spin.
            thread::sleep(Duration::from_millis(1));
        }
        for start in (0..frames).step_by(CHUNK) {
            self.write(pcm, stopped, CHUNK.min(frames - start))?;
        }
        // The `null` and `file` plug-ins have no clock and are always empty, so time would race.
        let now = Instant::now();
        self.played_at = self.played_at.max(now) + self.format.duration(frames);
        if pcm.available()? >= self.buffer_frames {
            let buffer = self.format.duration(self.buffer_frames);
            thread::sleep((self.played_at - now).saturating_sub(buffer).min(buffer));
        }
        Ok(())
    }

    fn write(&mut self, pcm: &mut Pcm, stopped: &AtomicBool, frames: usize) -> io::Result<()> {
        let encoding = self.encoding;
        let bytes = &mut self.bytes[..frames * self.router.channels() * encoding.bytes()];
        let samples = self.router.render(frames);
        for (out, sample) in bytes.chunks_exact_mut(encoding.bytes()).zip(samples) {
            encoding.encode(sample, out);
        }
        let mut rest = &*bytes;
        while !rest.is_empty() && !stopped.load(Relaxed) {
            match pcm.write(rest) {
                Ok(written) => rest = &rest[written..],
                Err(error) if error.kind() == ErrorKind::WouldBlock => _ = pcm.wait(WAIT)?,
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

impl Stream for AlsaStream {
    fn poll(&mut self) -> Result<Option<Device>, DeviceError> {
        failure_of(&mut self.thread).map_or(Ok(None), Err)
    }

    fn latency(&self) -> Duration {
        self.latency
    }
}

impl Drop for AlsaStream {
    fn drop(&mut self) {
        self.stopped.store(true, Relaxed);
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}
