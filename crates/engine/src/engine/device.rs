//! The sound device.

#[cfg(feature = "devices")]
use roomtone_device::Output;

use super::Engine;
use crate::DeviceStatus;
#[cfg(feature = "devices")]
use crate::{Config, OutputConfig};

#[cfg(feature = "devices")]
impl Engine {
    /// Starts an engine that plays on a sound device. It needs the default feature `devices`.
    ///
    /// The device is opened on another thread, so this neither waits nor fails. With no device the
    /// game goes on in silence, time runs, and [`Self::device_status`] says why.
    pub fn open(config: Config) -> Self {
        let output = config.output.clone();
        let (mut engine, renderer) = Self::with_renderer(config);
        engine.load.is_on.store(true, std::sync::atomic::Ordering::Relaxed);
        engine.output = Some(Output::start(output, renderer));
        engine
    }

    /// Moves to another device, layout, rate or latency, as from a game's options. Voices keep
    /// their places. An engine that was not made by [`Self::open`] ignores this.
    pub fn set_output(&mut self, config: OutputConfig) {
        if let Some(output) = &mut self.output {
            output.reopen(config);
        }
    }

    /// Opens the device afresh, now. The engine does this by itself while there is no sound; this
    /// is for a button that says "retry".
    pub fn retry_device(&mut self) {
        if let Some(output) = &mut self.output {
            output.retry();
        }
    }
}

impl Engine {
    /// Whether sound is reaching a device, and if not, why. It displays as plain words.
    pub fn device_status(&self) -> DeviceStatus {
        #[cfg(feature = "devices")]
        if let Some(output) = &self.output {
            return output.status();
        }
        DeviceStatus::Offline
    }
}
