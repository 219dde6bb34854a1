//! The system's outputs, by the names that a game sees.

use roomtone::{DeviceError, devices};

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

#[derive(Clone)]
pub struct Output {
    /// Its description, with a number if another has the same.
    pub name: String,
    pub description: String,
    /// `None` follows the system's default.
    pub id: Option<String>,
    pub rate: u32,
}

/// Every output, with the default first. Those that are described alike are numbered.
pub fn list() -> Result<Vec<Output>, DeviceError> {
    let devices = devices()?;
    let mut outputs = Vec::new();
    for (index, device) in devices.iter().enumerate() {
        let name =
            match devices[..index].iter().filter(|it| it.description == device.description).count()
            {
                0 => device.description.clone(),
                before => format!("{} #{}", device.description, before + 1),
            };
        let output = Output {
            name,
            description: device.description.clone(),
            id: Some(device.id.clone()),
            rate: device.rate,
        };
        outputs.insert(if device.is_default { 0 } else { index }, output);
    }
    Ok(outputs)
}

/// Whether `name` is that of this library or another, in any case.
pub fn is_library(name: &str) -> bool {
    [LIBRARY].iter().chain(&OTHER_LIBRARIES).any(|it| it.eq_ignore_ascii_case(name))
}

/// The output that a game means by `name`. If there is none, the cause is printed.
pub fn find(name: Option<&str>) -> Result<Output, AlcError> {
    let is_default =
        |name: &str| name.is_empty() || is_library(name) || name.starts_with(LOKI_SETTINGS);
    let found = list().and_then(|outputs| match name.filter(|name| !is_default(name.trim())) {
        None => {
            let first = outputs.into_iter().next().ok_or(DeviceError::NoDevice)?;
            Ok(Output { id: None, ..first })
        }
        Some(name) => {
            let prefixed = name.split_once(" on ").filter(|(library, _)| is_library(library));
            let name = prefixed.map_or(name, |(_, output)| output);
            let is_meant = |it: &Output| it.name == name || it.id.as_deref() == Some(name);
            outputs.into_iter().find(is_meant).ok_or_else(|| DeviceError::NotFound(name.into()))
        }
    });
    found.inspect_err(|cause| warn(cause)).or(Err(AlcError::Value))
}
