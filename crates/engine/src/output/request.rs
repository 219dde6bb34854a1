//! What a game asks of a device, and how that becomes a choice of device and format.

use std::time::Duration;

use roomtone_mixer::{Layout, OUTPUT_RATES};

use super::device::{Device, DeviceError};
use crate::units::frames_in;

/// On a slower device, such as a headset in a call, the system converts the mix. Mixed at the
/// device's own rate, the treble of ordinary sounds would alias.
const LOWEST_CHOSEN_RATE: u32 = 44_100;

/// The device to play on, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// A device's id or description. `None` follows the system's default.
    pub device: Option<String>,
    /// `None` takes the best fit for the device.
    pub layout: Option<Layout>,
    /// In Hz, held to the mixer's range. `None` takes the device's, or 44,100 if that is more.
    pub rate: Option<u32>,
    /// How much sound to buffer, held to between 5 and 500 ms. On a sound server, up to 75 ms are
    /// added for as long as the machine is too busy to keep to it.
    pub latency: Duration,
}

impl Default for Request {
    fn default() -> Self {
        Self { device: None, layout: None, rate: None, latency: Duration::from_millis(25) }
    }
}

impl Request {
    pub(super) fn buffer(&self) -> Duration {
        self.latency.clamp(Duration::from_millis(5), Duration::from_millis(500))
    }

    /// The format to mix in for a device, or for the lack of one.
    pub(super) fn format(&self, device: Option<&Device>) -> Format {
        let (rate, layout) = device.map_or((48_000, Layout::Stereo), |it| (it.rate, it.layout));
        let rate = self.rate.unwrap_or(rate.max(LOWEST_CHOSEN_RATE));
        Format {
            rate: rate.clamp(*OUTPUT_RATES.start(), *OUTPUT_RATES.end()),
            layout: self.layout.unwrap_or(layout),
        }
    }
}

/// The rate and layout of a mix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub rate: u32,
    pub layout: Layout,
}

impl Format {
    pub fn frames(self, duration: Duration) -> usize {
        frames_in(duration, self.rate) as usize
    }

    pub fn duration(self, frames: usize) -> Duration {
        Duration::from_secs(frames as u64) / self.rate
    }
}

/// Finds `name` among `(id, description)` pairs, and gives its position.
///
/// An exact id wins. Otherwise case and surrounding space do not matter, as people type names.
pub fn position_of<'a>(
    name: &str,
    mut names: impl Iterator<Item = (&'a str, &'a str)> + Clone,
) -> Result<usize, DeviceError> {
    let folded = |text: &str| text.trim().to_lowercase();
    let wanted = folded(name);
    let exact = names.clone().position(|(id, _)| id == name);
    exact
        .or_else(|| names.position(|(id, text)| folded(id) == wanted || folded(text) == wanted))
        .ok_or_else(|| DeviceError::NotFound(name.to_owned()))
}
