//! Tests of the whole layer, and the renderer and waits that they share.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(target_os = "linux")]
mod capture;
#[cfg(target_os = "linux")]
mod fallback;
pub mod mock;
#[cfg(target_os = "linux")]
mod pulse;
mod supervision;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use roomtone_dsp::Layout;
use roomtone_testkit::eventually;

use super::backend::Backend;
use super::format::Format;
use super::threads::wait_until;
use super::{Output, Render};
use crate::{DeviceError, DeviceStatus, OutputConfig};

/// Frames in one tooth of the test signal.
const TOOTH: usize = 4096;

/// A sawtooth, raised by a sixteenth for each channel, so that a sample tells its place exactly.
fn signal(frame: usize, channel: usize) -> f32 {
    (channel + 1) as f32 / 16.0 + (frame % TOOTH) as f32 / (16 * TOOTH) as f32
}

/// What a renderer has been asked to do.
struct Log {
    format: Format,
    configurations: usize,
    frames: usize,
    seconds: f64,
}

struct Sawtooth(Arc<Mutex<Log>>);

impl Render for Sawtooth {
    fn configure(&mut self, rate: u32, layout: Layout) {
        let mut log = self.0.lock().unwrap();
        log.format = Format { rate, layout };
        log.configurations += 1;
    }

    fn render(&mut self, out: &mut [f32]) {
        let mut log = self.0.lock().unwrap();
        for frame in out.chunks_mut(log.format.layout.channels()) {
            for (channel, sample) in frame.iter_mut().enumerate() {
                *sample = signal(log.frames, channel);
            }
            log.frames += 1;
            log.seconds += f64::from(log.format.rate).recip();
        }
    }
}

/// An output that plays the sawtooth, seen as a game sees it.
struct Game {
    output: Output,
    log: Arc<Mutex<Log>>,
}

impl Game {
    fn start(backend: impl Backend, retry: Duration, config: OutputConfig) -> Self {
        let log = Arc::new(Mutex::new(Log {
            format: config.format(None),
            configurations: 0,
            frames: 0,
            seconds: 0.0,
        }));
        let output = Output::start_on(backend, retry, config, Sawtooth(log.clone()));
        Self { output, log }
    }

    #[track_caller]
    fn next_change(&mut self) -> DeviceStatus {
        let mut change = None;
        eventually(|| {
            change = self.output.take_change();
            change.is_some()
        });
        change.unwrap()
    }

    #[track_caller]
    fn expect_playing(&self, device: &str, expected_rate: u32, expected_layout: Layout) {
        let expected = (device, expected_rate, expected_layout);
        self.expect_status(|status| {
            matches!(status, DeviceStatus::Playing { name, rate, layout, .. }
                if (&**name, *rate, *layout) == expected)
        });
        let Format { rate, layout } = self.log.lock().unwrap().format;
        assert_eq!((device, rate, layout), expected);
    }

    #[track_caller]
    fn expect_failure(&self, reason: DeviceError) {
        let expected = DeviceStatus::Unavailable { reason };
        self.expect_status(|status| *status == expected);
    }

    #[track_caller]
    fn expect_status(&self, wanted: impl Fn(&DeviceStatus) -> bool) {
        let reached = wait_until(PATIENCE, || wanted(&self.output.status()));
        assert!(reached, "still {}", self.output.status());
    }

    /// Waits for more rendering, and checks that it does not outrun the wall clock. The slack is
    /// for lost time that is being made up.
    #[track_caller]
    fn expect_time_to_run(&self) {
        let seconds = || self.log.lock().unwrap().seconds;
        let (start, before) = (Instant::now(), seconds());
        eventually(|| seconds() > before + 0.3);
        assert!(seconds() - before < start.elapsed().as_secs_f64() + 1.1);
    }

    /// Drops the output, and checks that the renderer went with it in good time.
    #[track_caller]
    fn quit(self) {
        let start = Instant::now();
        drop(self.output);
        assert!(start.elapsed() < Duration::from_secs(1));
        assert_eq!(Arc::strong_count(&self.log), 1);
    }
}

/// Long enough for a very busy machine. A passing test never waits it out.
const PATIENCE: Duration = Duration::from_secs(20);

fn named(device: &str) -> OutputConfig {
    OutputConfig { device: Some(device.to_owned()), ..OutputConfig::default() }
}

/// The largest step between neighbouring samples of the first channel, apart from the sawtooth's.
fn largest_step(samples: &[f32], channels: usize) -> f32 {
    let first: Vec<_> = samples.iter().step_by(channels).collect();
    let steps = first.windows(2).filter(|pair| {
        // At the end of a tooth the signal halves, at whatever level it is faded to.
        !(0.45..0.55).contains(&(pair[1] / pair[0]))
    });
    steps.fold(0.0, |largest, pair| (pair[1] - pair[0]).abs().max(largest))
}
