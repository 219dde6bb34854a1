//! The system's outputs and inputs, by the names that a game sees.

use roomtone::{DeviceError, devices, microphones};

use crate::error::{AlcError, Result, warn};

/// The one device of the old enumeration, which follows the system's default output.
pub const LIBRARY: &str = "Roomtone";

/// What other libraries call the default device. Games have these written in, or saved in their
/// settings, alone or as "LIBRARY on OUTPUT".
const OTHER_LIBRARIES: [&str; 14] = [
    "OpenAL Soft",
    "openal-soft",
    "Generic Software",
    "Generic Hardware",
    "DirectSound3D",
    "DirectSound",
    "DirectSound Default",
    "DirectSound Software",
    "MMSYSTEM",
    "ALSA Default",
    "ALSA Software",
    "OSS Default",
    "PulseAudio Default",
    "PulseAudio Software",
];

/// How the settings of Loki's OpenAL start, as in `'((sampling-rate 44100))`. Old Linux games pass
/// them in place of a name.
const LOKI_SETTINGS: &str = "'(";

#[derive(Clone, Copy)]
pub enum Direction {
    Playback,
    Capture,
}

#[derive(Clone)]
pub struct Endpoint {
    /// Its description, with a number if another has the same.
    pub name: String,
    pub description: String,
    /// `None` follows the system's default.
    pub id: Option<String>,
    pub rate: u32,
}

impl Direction {
    /// Every endpoint, with the default first. Those that are described alike are numbered.
    pub fn list(self) -> Result<Vec<Endpoint>, DeviceError> {
        let devices = match self {
            Self::Playback => devices()?,
            Self::Capture => microphones()?,
        };
        let mut endpoints = Vec::new();
        for (index, device) in devices.iter().enumerate() {
            let description = device.description.clone();
            let name =
                match devices[..index].iter().filter(|it| it.description == description).count() {
                    0 => description.clone(),
                    before => format!("{description} #{}", before + 1),
                };
            let endpoint =
                Endpoint { name, description, id: Some(device.id.clone()), rate: device.rate };
            endpoints.insert(if device.is_default { 0 } else { index }, endpoint);
        }
        Ok(endpoints)
    }

    /// The endpoint that a game means by `name`. If there is none, the cause is printed.
    pub fn find(self, name: Option<&str>) -> Result<Endpoint, AlcError> {
        let is_default =
            |name: &str| name.is_empty() || is_library(name) || name.starts_with(LOKI_SETTINGS);
        let name = name.filter(|name| !is_default(name.trim())).map(|name| {
            let prefixed = name.split_once(" on ").filter(|(library, _)| is_library(library));
            prefixed.map_or(name, |(_, endpoint)| endpoint)
        });
        let missing = || match (self, name.map(String::from)) {
            (Self::Playback, name) => name.map_or(DeviceError::NoDevice, DeviceError::NotFound),
            (Self::Capture, name) => DeviceError::NoInput(name),
        };
        let is_meant = |it: &Endpoint| {
            name.is_none_or(|name| it.name == name || it.id.as_deref() == Some(name))
        };
        let found = self.list().and_then(|all| all.into_iter().find(is_meant).ok_or_else(missing));
        let found = found.inspect_err(|cause| warn(cause)).or(Err(AlcError::Value))?;
        Ok(Endpoint { id: name.and(found.id), ..found })
    }
}

/// Whether `name` is that of this library or another, in any case.
pub fn is_library(name: &str) -> bool {
    [LIBRARY].iter().chain(&OTHER_LIBRARIES).any(|it| it.eq_ignore_ascii_case(name))
}
