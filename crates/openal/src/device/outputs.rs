//! The system's outputs, by the names that a game sees.

use roomtone::{DeviceError, devices};

use crate::error::{AlcError, Result, warn};

/// The one device of the old enumeration, which follows the system's default output.
pub const LIBRARY: &str = "Roomtone";

/// Games have these written in, or saved in their settings, as names for the default.
const OTHER_LIBRARIES: [&str; 6] = [
    "OpenAL Soft",
    "Generic Software",
    "Generic Hardware",
    "DirectSound3D",
    "DirectSound",
    "MMSYSTEM",
];

#[derive(Clone)]
pub struct Output {
    pub name: String,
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
        let output = Output { name, id: Some(device.id.clone()), rate: device.rate };
        outputs.insert(if device.is_default { 0 } else { index }, output);
    }
    Ok(outputs)
}

/// The output that a game means by `name`. If there is none, the cause is printed.
pub fn find(name: Option<&str>) -> Result<Output, AlcError> {
    let is_default = |name: &str| {
        ["", LIBRARY].iter().chain(&OTHER_LIBRARIES).any(|it| it.eq_ignore_ascii_case(name))
    };
    let found = list().and_then(|outputs| match name.filter(|name| !is_default(name)) {
        None => {
            let first = outputs.into_iter().next().ok_or(DeviceError::NoDevice)?;
            Ok(Output { id: None, ..first })
        }
        Some(name) => {
            let name = name.strip_prefix("OpenAL Soft on ").unwrap_or(name);
            let is_meant = |it: &Output| it.name == name || it.id.as_deref() == Some(name);
            outputs.into_iter().find(is_meant).ok_or_else(|| DeviceError::NotFound(name.into()))
        }
    });
    found.inspect_err(|cause| warn(cause)).or(Err(AlcError::Value))
}
