//! What a game asks of a device.

use std::time::Duration;

use roomtone_dsp::Layout;

/// The device to play on, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutputConfig {
    /// A device's id or description. `None` follows the system's default.
    pub device: Option<String>,
    /// Whether a named `device` is only where to start. If so, the player can move the sound with
    /// the desktop's mixer, and it goes to the default when that device is missing. If not, which
    /// is the default, it waits for that device and plays nowhere else.
    pub fall_back: bool,
    /// `None` takes the best fit for the device, and so does [`Layout::Ambisonic`], which no device
    /// plays.
    pub layout: Option<Layout>,
    /// Whether a mix that would be stereo is [binaural](Layout::Binaural) on a device that is
    /// [headphones](crate::Device::is_headphones). Off by default.
    pub detect_headphones: bool,
    /// In Hz, clamped to the mixer's range. `None` takes the device's, or 44,100 if that is more.
    /// Core Audio always has the device's, since a change would be made for every program.
    pub rate: Option<u32>,
    /// How much sound to buffer, clamped to between 5 and 500 ms. On a sound server, up to 75 ms
    /// are added for as long as the machine is too busy to keep to it.
    pub latency: Duration,
}

impl Default for OutputConfig {
    fn default() -> Self {
        Self {
            device: None,
            fall_back: false,
            layout: None,
            detect_headphones: false,
            rate: None,
            latency: Duration::from_millis(25),
        }
    }
}
