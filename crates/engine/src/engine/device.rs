//! The sound device.

use super::Engine;
use crate::{DeviceStatus, OutputConfig};

impl Engine {
    /// Whether sound is reaching a device, and if not, why. It displays as plain words.
    pub fn device_status(&self) -> DeviceStatus {
        self.output.as_ref().map_or(DeviceStatus::Offline, |(output, _)| output.status())
    }

    /// Moves to another device, layout, rate or latency, as from a game's options. Voices keep
    /// their places. An engine that was not made by [`Self::open`] ignores this.
    pub fn set_output(&mut self, config: OutputConfig) {
        if let Some((_, current)) = &mut self.output {
            *current = config;
        }
        self.retry_device();
    }

    /// Opens the device afresh, now. The engine does this by itself while there is no sound; this
    /// is for a button that says "retry".
    pub fn retry_device(&mut self) {
        if let Some((output, config)) = &mut self.output {
            output.reopen(config.clone());
        }
    }
}
