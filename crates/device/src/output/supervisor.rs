//! Opens a stream, watches it, and opens another when it ends: the same for every backend.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::backend::{Backend, Opened};
use super::mailbox::{Mailbox, Order};
use super::slot::RendererSlot;
use crate::{Device, DeviceError, DeviceStatus, OutputConfig};

/// How often a stream is looked at until it plays.
const EAGER_POLL: Duration = Duration::from_millis(20);

/// How often it is looked at from then on. Waking a thread costs more than mixing a few voices.
const POLL: Duration = Duration::from_millis(100);

/// A stream that takes no sound for this long is reported.
const STALLED: Duration = Duration::from_secs(1);

/// A stream that takes no sound for this long is replaced. A wireless device needs seconds to
/// wake, and would never play if it were reopened sooner.
const ABANDONED: Duration = Duration::from_secs(5);

pub struct Supervisor<B> {
    pub backend: B,
    /// The pause after a failure.
    pub retry: Duration,
    pub config: OutputConfig,
    pub mailbox: Arc<Mailbox>,
    pub slot: Arc<RendererSlot>,
}

/// Why a stream was closed, or never opened.
enum End {
    Ordered(Order),
    /// The system moved it to a device that calls for another format.
    Moved(Device),
    /// It died in play. That is no outage unless the next one fails too.
    Lost,
    Failed(DeviceError),
}

impl<B: Backend> Supervisor<B> {
    /// Keeps a stream open until ordered to stop.
    pub fn run(mut self) {
        let mut moved_to = None;
        loop {
            let opened = self.open(moved_to.take().as_ref());
            let order = match opened.map_or_else(End::Failed, |opened| self.watch(opened)) {
                End::Ordered(order) => Some(order),
                End::Moved(device) => {
                    moved_to = Some(device);
                    None
                }
                End::Lost => None,
                End::Failed(reason) => {
                    self.slot.release();
                    self.mailbox.fail(reason);
                    self.mailbox.take_order(self.retry)
                }
            };
            match order {
                Some(Order::Reopen(config)) => self.config = config,
                Some(Order::Stop) => return,
                None => {}
            }
        }
    }

    fn open(&self, moved_to: Option<&Device>) -> Result<Opened, DeviceError> {
        let open = |config| self.backend.open(config, moved_to, &self.slot);
        let default = OutputConfig { device: None, ..self.config.clone() };
        match open(&self.config) {
            Err(_) if self.config.fall_back && self.config.device.is_some() => open(&default),
            outcome => outcome,
        }
    }

    fn watch(&self, opened: Opened) -> End {
        let Opened { mut stream, mut device, monitor } = opened;
        if let Err(reason) = self.slot.configure(monitor.format) {
            return End::Failed(reason);
        }
        let mut playing = false;
        let mut last_flow = Instant::now();
        let end = loop {
            if let Some(order) = self.mailbox.take_order(if playing { POLL } else { EAGER_POLL }) {
                break End::Ordered(order);
            }
            match stream.poll() {
                Err(_) if playing => return End::Lost,
                Err(reason) => return End::Failed(reason),
                Ok(Some(new)) if self.config.format(Some(&new)) != monitor.format => {
                    break End::Moved(new);
                }
                Ok(Some(new)) => device = new,
                Ok(None) => {}
            }
            if monitor.flowed() {
                (playing, last_flow) = (true, Instant::now());
                self.mailbox.publish(DeviceStatus::Playing {
                    name: device.description.clone(),
                    rate: monitor.format.rate,
                    layout: monitor.format.layout,
                    latency: stream.latency(),
                });
            } else if last_flow.elapsed() > STALLED + stream.latency() {
                playing = false;
                let reason = DeviceError::Stalled(device.description.clone());
                if last_flow.elapsed() > ABANDONED {
                    return End::Failed(reason);
                }
                self.mailbox.fail(reason);
            }
        };
        if playing || monitor.flowed() {
            monitor.drain();
        }
        end
    }
}
