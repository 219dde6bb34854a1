//! An output: opens a device, keeps it playing, and keeps time when there is none.
//!
//! ```text
//! game thread     Output: leaves orders in the mailbox, and reads the status from it
//! supervisor      opens, watches and reopens a backend's stream; the only one that may hang
//! device thread   the backend's own; renders through a Feed
//! clock           renders into nothing whenever no device does
//! ```

#[cfg(target_os = "linux")]
mod alsa;
mod backend;
mod channels;
#[cfg(not(target_os = "linux"))]
mod cpal_host;
#[cfg(target_os = "linux")]
mod fallback;
mod feed;
mod format;
mod mailbox;
mod microphone;
#[cfg(any(test, not(target_os = "linux")))]
mod negotiation;
#[cfg(target_os = "linux")]
mod pulse;
mod slot;
mod supervisor;
#[cfg(test)]
mod tests;
mod threads;

use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;

use backend::{Backend, Direction};
use mailbox::Mailbox;
pub use microphone::{CaptureConfig, Microphone, microphones};
pub use slot::Render;
use slot::RendererSlot;
use supervisor::Supervisor;
use threads::{spawn, wait_until};

use crate::{Device, DeviceError, DeviceStatus, OutputConfig};

/// The pause between attempts to open a device.
const RETRY: Duration = Duration::from_millis(500);

/// The longest that dropping an [`Output`] waits for its threads.
const SHUTDOWN: Duration = Duration::from_millis(300);

/// The longest that [`devices`] waits for an answer.
const LISTING: Duration = Duration::from_secs(3);

/// Lists the outputs that sound can be played on.
///
/// # Errors
///
/// Fails if the sound system cannot be reached, or has not answered within three seconds.
pub fn devices() -> Result<Vec<Device>, DeviceError> {
    list(Direction::Playback)
}

fn list(direction: Direction) -> Result<Vec<Device>, DeviceError> {
    let (sender, answer) = mpsc::channel();
    spawn("roomtone-list", move || sender.send(platform(direction).devices()))?;
    answer.recv_timeout(LISTING).map_err(|_| DeviceError::NotAnswering)?
}

fn platform(direction: Direction) -> impl Backend {
    #[cfg(target_os = "linux")]
    return fallback::Fallback::new(
        pulse::Pulse::from_environment(direction),
        alsa::Alsa(direction),
        fallback::RESTART,
    );
    #[cfg(not(target_os = "linux"))]
    return cpal_host::CpalHost(direction);
}

/// Plays a renderer on a device, for as long as it lives. No method waits for the device.
///
/// Dropping it fades the sound out, lets the device play what it holds, and drops the renderer.
/// In the child of a `fork` it plays nothing, and dropping it leaves the parent's sound alone.
pub struct Output {
    config: OutputConfig,
    mailbox: Arc<Mailbox>,
    slot: Arc<RendererSlot>,
    threads: Vec<JoinHandle<()>>,
    /// The process that has the threads.
    #[cfg(unix)]
    process: u32,
}

impl Output {
    /// Starts to open a device.
    ///
    /// Until one opens, the renderer runs at the configured rate and layout, or else in stereo at
    /// 48 kHz. It must come configured for that.
    pub fn start(config: OutputConfig, renderer: impl Render) -> Self {
        Self::start_on(platform(Direction::Playback), RETRY, config, renderer)
    }

    fn start_on(
        backend: impl Backend,
        retry: Duration,
        config: OutputConfig,
        renderer: impl Render,
    ) -> Self {
        let mailbox = Arc::new(Mailbox::default());
        let slot = Arc::new(RendererSlot::new(renderer, &config));
        let supervisor = Supervisor {
            backend,
            retry,
            config: config.clone(),
            mailbox: mailbox.clone(),
            slot: slot.clone(),
        };
        let clock = slot.clone();
        let threads = [
            spawn("roomtone-clock", move || clock.keep_time()),
            spawn("roomtone-device", move || supervisor.run()),
        ]
        .into_iter()
        .filter_map(|thread| thread.map_err(|reason| mailbox.fail(reason)).ok())
        .collect();
        Self {
            config,
            mailbox,
            slot,
            threads,
            #[cfg(unix)]
            process: std::process::id(),
        }
    }

    /// Whether this is a copy that `fork` made. The threads are not copied, and a lock that one of
    /// them held stays locked.
    fn is_inherited(&self) -> bool {
        #[cfg(unix)]
        return self.process != std::process::id();
        #[cfg(not(unix))]
        return false;
    }

    /// What the output is doing now.
    pub fn status(&self) -> DeviceStatus {
        if self.is_inherited() {
            let reason = "the device belongs to the process that this one was forked from";
            return DeviceStatus::Unavailable { reason: DeviceError::Failed(reason.to_owned()) };
        }
        self.mailbox.status()
    }

    /// How many times a device has run dry while it played.
    pub fn dropouts(&self) -> u64 {
        self.slot.dropouts()
    }

    /// The latest change of status since the last call. Cheap enough for every frame.
    ///
    /// An outage is one change, however many attempts fail and whatever their reasons.
    pub fn take_change(&mut self) -> Option<DeviceStatus> {
        self.mailbox.take_change()
    }

    /// Closes the device, if one is open, and tries `config` at once.
    ///
    /// The status is [`DeviceStatus::Opening`] on return, and the outcome is always a change.
    pub fn reopen(&mut self, config: OutputConfig) {
        self.config = config;
        self.retry();
    }

    /// As [`Self::reopen`], with the configuration that it has.
    pub fn retry(&mut self) {
        if !self.is_inherited() {
            self.mailbox.reopen(self.config.clone());
        }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if self.is_inherited() {
            return std::mem::forget(std::mem::take(&mut self.threads));
        }
        self.mailbox.stop();
        self.slot.stop_clock();
        self.threads.iter().for_each(|it| it.thread().unpark());
        wait_until(SHUTDOWN, || self.threads.iter().all(|it| it.is_finished()));
        // A thread that is stuck in a driver is left to end by itself, without the renderer.
        drop(self.slot.take());
        for thread in self.threads.drain(..).filter(JoinHandle::is_finished) {
            _ = thread.join();
        }
    }
}
