//! What a game can read of a device.

use roomtone::{DeviceStatus, Layout};

use super::{Device, Role, endpoints};
use crate::error::{AlcError, Result};
use crate::pace::REFRESH;
use crate::source::SENDS;
use crate::tokens::*;

pub const HRTF_NAME: &str = "Built-in (MIT KEMAR)";

/// What `ALC_ALL_ATTRIBUTES` lists, of those that the device has.
const ATTRIBUTES: [i32; 21] = [
    ALC_MAJOR_VERSION,
    ALC_MINOR_VERSION,
    ALC_EFX_MAJOR_VERSION,
    ALC_EFX_MINOR_VERSION,
    ALC_CAPTURE_SAMPLES,
    ALC_FREQUENCY,
    ALC_REFRESH,
    ALC_SYNC,
    ALC_FORMAT_CHANNELS_SOFT,
    ALC_FORMAT_TYPE_SOFT,
    ALC_AMBISONIC_LAYOUT_SOFT,
    ALC_AMBISONIC_SCALING_SOFT,
    ALC_AMBISONIC_ORDER_SOFT,
    ALC_MONO_SOURCES,
    ALC_STEREO_SOURCES,
    ALC_MAX_AUXILIARY_SENDS,
    ALC_HRTF_SOFT,
    ALC_HRTF_STATUS_SOFT,
    ALC_OUTPUT_LIMITER_SOFT,
    ALC_MAX_AMBISONIC_ORDER_SOFT,
    ALC_OUTPUT_MODE_SOFT,
];

impl Device {
    /// What can be read with no device.
    pub fn common_integer(key: i32) -> Result<i32, AlcError> {
        match key {
            ALC_MAJOR_VERSION | ALC_MINOR_VERSION | ALC_EFX_MAJOR_VERSION => Ok(1),
            ALC_EFX_MINOR_VERSION => Ok(0),
            ALC_MAX_AUXILIARY_SENDS => Ok(SENDS as i32),
            ALC_ATTRIBUTES_SIZE
            | ALC_ALL_ATTRIBUTES
            | ALC_FREQUENCY
            | ALC_REFRESH
            | ALC_SYNC
            | ALC_MONO_SOURCES
            | ALC_STEREO_SOURCES
            | ALC_CAPTURE_SAMPLES
            | ALC_FORMAT_CHANNELS_SOFT
            | ALC_AMBISONIC_LAYOUT_SOFT
            | ALC_AMBISONIC_SCALING_SOFT
            | ALC_AMBISONIC_ORDER_SOFT
            | ALC_MAX_AMBISONIC_ORDER_SOFT
            | ALC_FORMAT_TYPE_SOFT => Err(AlcError::Device),
            _ => Err(AlcError::Enum),
        }
    }

    pub fn integers(&self, key: i32) -> Result<Vec<i32>, AlcError> {
        let pair = |key| Some([key, self.integer(key).ok()?]);
        let all = || ATTRIBUTES.into_iter().filter_map(pair).flatten().chain([0]);
        Ok(match key {
            ALC_ALL_ATTRIBUTES => all().collect(),
            ALC_ATTRIBUTES_SIZE => vec![all().count() as i32],
            _ => vec![self.integer(key)?],
        })
    }

    /// As [`Self::integers`], with the clock and the latency in nanoseconds too.
    pub fn long_integers(&self, key: i32) -> Result<Vec<i64>, AlcError> {
        let latency = self.contexts.first().map(|it| it.audio.latency()).unwrap_or_default();
        let [clock, latency] = [self.clock(), latency].map(|it| it.as_nanos() as i64);
        Ok(match key {
            ALC_DEVICE_CLOCK_SOFT => vec![clock],
            ALC_DEVICE_LATENCY_SOFT => vec![latency],
            ALC_DEVICE_CLOCK_LATENCY_SOFT => vec![clock, latency],
            _ => self.integers(key)?.into_iter().map(i64::from).collect(),
        })
    }

    fn integer(&self, key: i32) -> Result<i32, AlcError> {
        if let Role::Capture(capture) = &self.role {
            return match key {
                ALC_MAJOR_VERSION | ALC_MINOR_VERSION => Self::common_integer(key),
                ALC_CAPTURE_SAMPLES => Ok(capture.available() as i32),
                ALC_CONNECTED => Ok(capture.is_connected().into()),
                _ => Err(AlcError::Enum),
            };
        }
        let attributes = &self.attributes;
        let ambisonics = || self.format()?.ambisonics.ok_or(AlcError::Device);
        Ok(match key {
            ALC_FREQUENCY => self.rate() as i32,
            ALC_REFRESH => self.require_output().map(|()| REFRESH as i32)?,
            ALC_SYNC => self.require_output().map(|()| ALC_FALSE)?,
            ALC_FORMAT_CHANNELS_SOFT => self.format()?.channels,
            ALC_FORMAT_TYPE_SOFT => self.format()?.sample,
            ALC_AMBISONIC_LAYOUT_SOFT => ambisonics()?.layout,
            ALC_AMBISONIC_SCALING_SOFT => ambisonics()?.scaling,
            ALC_AMBISONIC_ORDER_SOFT => ambisonics().map(|_| 1)?,
            ALC_MAX_AMBISONIC_ORDER_SOFT => 1,
            ALC_OUTPUT_MODE_SOFT => match self.layout() {
                Some(Layout::Mono) => ALC_MONO_SOFT,
                Some(Layout::Stereo) => ALC_STEREO_BASIC_SOFT,
                Some(Layout::Binaural) => ALC_STEREO_HRTF_SOFT,
                Some(Layout::Quad) => ALC_QUAD_SOFT,
                Some(Layout::Surround51) => ALC_SURROUND_5_1_SOFT,
                Some(Layout::Surround71) => ALC_SURROUND_7_1_SOFT,
                _ => ALC_ANY_SOFT,
            },
            ALC_MONO_SOURCES => (attributes.sources - attributes.stereo_sources) as i32,
            ALC_STEREO_SOURCES => attributes.stereo_sources as i32,
            ALC_MAX_AUXILIARY_SENDS => attributes.sends as i32,
            ALC_CONNECTED => self.is_connected().into(),
            ALC_OUTPUT_LIMITER_SOFT => self.has_limiter().into(),
            ALC_NUM_HRTF_SPECIFIERS_SOFT => 1,
            ALC_HRTF_SOFT => self.is_binaural().into(),
            ALC_HRTF_STATUS_SOFT if self.config.layout == Some(Layout::Binaural) => {
                ALC_HRTF_ENABLED_SOFT
            }
            ALC_HRTF_STATUS_SOFT if self.is_binaural() => ALC_HRTF_HEADPHONES_DETECTED_SOFT,
            ALC_HRTF_STATUS_SOFT if attributes.hrtf == Some(true) => {
                ALC_HRTF_UNSUPPORTED_FORMAT_SOFT
            }
            ALC_HRTF_STATUS_SOFT => ALC_HRTF_DISABLED_SOFT,
            _ => Self::common_integer(key).or(Err(AlcError::Enum))?,
        })
    }

    pub fn is_binaural(&self) -> bool {
        self.layout() == Some(Layout::Binaural)
    }

    /// The layout that it plays in, or else the one that was asked for.
    fn layout(&self) -> Option<Layout> {
        match self.statuses().next() {
            Some(DeviceStatus::Playing { layout, .. }) => Some(layout),
            _ => self.config.layout,
        }
    }

    /// The name of the output that it plays on now, or of its input.
    pub fn name(&self) -> String {
        match (&self.role, self.statuses().next()) {
            (Role::Loopback, _) => endpoints::LIBRARY.into(),
            (Role::Capture(capture), _) => capture.input.name.clone(),
            (Role::Output(output), Some(DeviceStatus::Playing { name, .. }))
                if output.id.is_none() || name != output.description =>
            {
                name
            }
            (Role::Output(output), _) => output.name.clone(),
        }
    }

    fn rate(&self) -> u32 {
        match (&self.role, self.contexts.first()) {
            (Role::Output(_), Some(context)) => context.audio.rate(),
            (Role::Output(output), None) => output.rate,
            _ => self.attributes.format.rate,
        }
    }
}
