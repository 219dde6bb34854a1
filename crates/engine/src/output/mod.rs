//! Sound devices: opens one, keeps it playing, and keeps time when there is none.
//!
//! ```text
//! game thread     Output: leaves requests in the mailbox, and reads the status from it
//! supervisor      opens, watches and reopens a backend's stream; the only one that may hang
//! device thread   the backend's own; renders through a Feed
//! clock           renders into nothing whenever no device does
//! ```

mod backend;
mod device;
#[cfg(all(target_os = "linux", feature = "alsa"))]
mod fallback;
mod feed;
mod mailbox;
#[cfg(target_os = "linux")]
mod pulse;
mod request;
mod source;
mod supervisor;
#[cfg(any(not(target_os = "linux"), feature = "alsa"))]
mod system;
#[cfg(test)]
mod tests;
mod threads;

use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;

use backend::Backend;
pub use device::{Device, DeviceError, DeviceStatus};
use mailbox::Mailbox;
pub use request::Request;
pub use source::Render;
use source::Source;
use supervisor::Supervisor;
use threads::{spawn, wait_until};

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
    let (sender, answer) = mpsc::channel();
    spawn("roomtone-list", move || sender.send(platform().devices()))?;
    answer.recv_timeout(LISTING).map_err(|_| DeviceError::NotAnswering)?
}

fn platform() -> impl Backend {
    #[cfg(all(target_os = "linux", not(feature = "alsa")))]
    return pulse::Pulse::from_environment();
    #[cfg(all(target_os = "linux", feature = "alsa"))]
    return fallback::Fallback(pulse::Pulse::from_environment(), system::System);
    #[cfg(not(target_os = "linux"))]
    return system::System;
}

/// Plays a renderer on a device, for as long as it lives. No method waits for the device.
///
/// Dropping it fades the sound out, lets the device play what it holds, and drops the renderer.
pub struct Output {
    mailbox: Arc<Mailbox>,
    source: Arc<Source>,
    threads: Vec<JoinHandle<()>>,
}

impl Output {
    /// Starts to open a device.
    ///
    /// Until one opens, the renderer runs at the request's rate and layout, or else in stereo at
    /// 48 kHz. It must come configured for that.
    pub fn start(request: Request, renderer: impl Render) -> Self {
        Self::start_on(platform(), RETRY, request, renderer)
    }

    fn start_on(
        backend: impl Backend,
        retry: Duration,
        request: Request,
        renderer: impl Render,
    ) -> Self {
        let mailbox = Arc::new(Mailbox::default());
        let source = Arc::new(Source::new(renderer, &request));
        let supervisor = Supervisor {
            backend,
            retry,
            request,
            mailbox: mailbox.clone(),
            source: source.clone(),
        };
        let clock = source.clone();
        let threads = [
            spawn("roomtone-clock", move || clock.keep_time()),
            spawn("roomtone-device", move || supervisor.run()),
        ]
        .into_iter()
        .filter_map(|thread| thread.map_err(|reason| mailbox.fail(reason)).ok())
        .collect();
        Self { mailbox, source, threads }
    }

    /// What the output is doing now.
    pub fn status(&self) -> DeviceStatus {
        self.mailbox.status()
    }

    /// The latest change of status since the last call. Cheap enough for every frame.
    ///
    /// An outage is one change, however many attempts fail and whatever their reasons.
    pub fn take_change(&mut self) -> Option<DeviceStatus> {
        self.mailbox.take_change()
    }

    /// Closes the device, if one is open, and tries `request` at once.
    ///
    /// The status is [`DeviceStatus::Opening`] on return, and the outcome is always a change.
    pub fn reopen(&mut self, request: Request) {
        self.mailbox.reopen(request);
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.mailbox.stop();
        self.source.stop_clock();
        self.threads.iter().for_each(|it| it.thread().unpark());
        wait_until(SHUTDOWN, || self.threads.iter().all(|it| it.is_finished()));
        // A thread that is stuck in a driver is left to end by itself, without the renderer.
        drop(self.source.take());
        for thread in self.threads.drain(..).filter(JoinHandle::is_finished) {
            _ = thread.join();
        }
    }
}
