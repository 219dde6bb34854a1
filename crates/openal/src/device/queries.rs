//! What a game can read of a device.

use roomtone::{DeviceStatus, Layout};

use super::{Device, outputs};
use crate::error::{AlcError, Result};
use crate::pace::REFRESH;
use crate::source::SENDS;
use crate::tokens::*;

pub const HRTF_NAME: &str = "Built-in (MIT KEMAR)";

/// What `ALC_ALL_ATTRIBUTES` lists, of those that the device has.
const ATTRIBUTES: [i32; 15] = [
    ALC_MAJOR_VERSION,
    ALC_MINOR_VERSION,
    ALC_EFX_MAJOR_VERSION,
    ALC_EFX_MINOR_VERSION,
    ALC_FREQUENCY,
    ALC_REFRESH,
    ALC_SYNC,
    ALC_FORMAT_CHANNELS_SOFT,
    ALC_FORMAT_TYPE_SOFT,
    ALC_MONO_SOURCES,
    ALC_STEREO_SOURCES,
    ALC_MAX_AUXILIARY_SENDS,
    ALC_HRTF_SOFT,
    ALC_HRTF_STATUS_SOFT,
    ALC_OUTPUT_LIMITER_SOFT,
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

    fn integer(&self, key: i32) -> Result<i32, AlcError> {
        let attributes = &self.attributes;
        Ok(match key {
            ALC_FREQUENCY => self.rate() as i32,
            ALC_REFRESH => self.require_loopback(false).map(|()| REFRESH as i32)?,
            ALC_SYNC => self.require_loopback(false).map(|()| ALC_FALSE)?,
            ALC_FORMAT_CHANNELS_SOFT => self.format()?.channels,
            ALC_FORMAT_TYPE_SOFT => self.format()?.sample,
            ALC_MONO_SOURCES => (attributes.sources - attributes.stereo_sources) as i32,
            ALC_STEREO_SOURCES => attributes.stereo_sources as i32,
            ALC_MAX_AUXILIARY_SENDS => attributes.sends as i32,
            ALC_CONNECTED => self.is_connected().into(),
            ALC_OUTPUT_LIMITER_SOFT => self.has_limiter().into(),
            ALC_NUM_HRTF_SPECIFIERS_SOFT => 1,
            ALC_HRTF_SOFT => self.is_binaural().into(),
            ALC_HRTF_STATUS_SOFT if self.is_binaural() => ALC_HRTF_ENABLED_SOFT,
            ALC_HRTF_STATUS_SOFT if attributes.hrtf == Some(true) => {
                ALC_HRTF_UNSUPPORTED_FORMAT_SOFT
            }
            ALC_HRTF_STATUS_SOFT => ALC_HRTF_DISABLED_SOFT,
            _ => Self::common_integer(key).or(Err(AlcError::Enum))?,
        })
    }

    pub fn is_binaural(&self) -> bool {
        self.config.layout == Some(Layout::Binaural)
    }

    /// The name of the output that it plays on now.
    pub fn name(&self) -> String {
        match (&self.output, self.statuses().next()) {
            (None, _) => outputs::LIBRARY.into(),
            (Some(output), Some(DeviceStatus::Playing { name, .. }))
                if output.id.is_none() || name != output.description =>
            {
                name
            }
            (Some(output), _) => output.name.clone(),
        }
    }

    fn rate(&self) -> u32 {
        match (&self.output, self.contexts.first()) {
            (None, _) => self.attributes.format.rate,
            (Some(_), Some(context)) => context.audio.rate(),
            (Some(output), None) => output.rate,
        }
    }
}
