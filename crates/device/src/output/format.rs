//! The rate and layout of a mix, and how a game's configuration and a device decide them.

use std::time::Duration;

use roomtone_dsp::{Layout, OUTPUT_RATES};

use crate::{Device, OutputConfig};

/// On a slower device, such as a headset in a call, the system converts the mix. Mixed at the
/// device's own rate, the treble of ordinary sounds would be lost.
pub const LOWEST_CHOSEN_RATE: u32 = 44_100;

impl OutputConfig {
    pub(super) fn buffer(&self) -> Duration {
        self.latency.clamp(Duration::from_millis(5), Duration::from_millis(500))
    }

    /// The format to mix in for a device, or for the lack of one.
    pub(super) fn format(&self, device: Option<&Device>) -> Format {
        let (rate, layout) = device.map_or((48_000, Layout::Stereo), |it| (it.rate, it.layout));
        let rate = self.rate.unwrap_or(rate.max(LOWEST_CHOSEN_RATE));
        let layout = self.layout.filter(|&it| it != Layout::Ambisonic).unwrap_or(layout);
        let is_on_headphones = self.detect_headphones && device.is_some_and(|it| it.is_headphones);
        Format {
            rate: rate.clamp(*OUTPUT_RATES.start(), *OUTPUT_RATES.end()),
            layout: if is_on_headphones && layout == Layout::Stereo {
                Layout::Binaural
            } else {
                layout
            },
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
        (duration.as_secs_f64() * f64::from(self.rate)).round() as usize
    }

    pub fn duration(self, frames: usize) -> Duration {
        Duration::from_secs(frames as u64) / self.rate
    }
}
