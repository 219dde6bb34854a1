//! The system's own interface, through cpal: WASAPI or Core Audio.

mod playback;
mod recording;
mod thread;
#[cfg(windows)]
#[allow(unsafe_code)]
mod windows;

use std::sync::Arc;

use cpal::traits::{DeviceTrait, HostTrait};
use cpal::{DeviceType, ErrorKind};

use super::backend::{Backend, Direction, Opened, position_of};
use super::negotiation::System;
use super::slot::RendererSlot;
use crate::{Device, DeviceError, OutputConfig};

const SYSTEM: System = if cfg!(windows) { System::Wasapi } else { System::CoreAudio };

pub struct CpalHost(pub Direction);

impl Backend for CpalHost {
    fn devices(&self) -> Result<Vec<Device>, DeviceError> {
        let direction = self.0;
        thread::call(move || {
            let all = all(direction)?;
            let described = |it| thread::survive(|| describe(it, direction)).ok();
            Ok(all.iter().filter_map(described).collect())
        })
    }

    fn open(
        &self,
        config: &OutputConfig,
        _moved_to: Option<&Device>,
        slot: &Arc<RendererSlot>,
    ) -> Result<Opened, DeviceError> {
        let (config, slot, direction) = (config.clone(), slot.clone(), self.0);
        let (stream, device, monitor) = thread::call(move || {
            let found = find(config.device.as_deref(), direction)?;
            let device = describe(&found, direction)?;
            let (stream, monitor) = match direction {
                Direction::Playback => playback::start(&found, &device, &config, &slot)?,
                Direction::Capture => recording::start(&found, &config, &slot)?,
            };
            Ok((stream, device, monitor))
        })?;
        Ok(Opened { stream: Box::new(playback::CpalStream(Some(stream))), device, monitor })
    }
}

fn all(direction: Direction) -> Result<Vec<cpal::Device>, DeviceError> {
    Ok(match direction {
        Direction::Playback => cpal::default_host().output_devices().map_err(explain)?.collect(),
        Direction::Capture => cpal::default_host().input_devices().map_err(explain)?.collect(),
    })
}

fn default(direction: Direction) -> Option<cpal::Device> {
    match direction {
        Direction::Playback => cpal::default_host().default_output_device(),
        Direction::Capture => cpal::default_host().default_input_device(),
    }
}

/// Finds a device without opening any other.
fn find(name: Option<&str>, direction: Direction) -> Result<cpal::Device, DeviceError> {
    let Some(name) = name else { return default(direction).ok_or(DeviceError::NoDevice) };
    let mut devices = all(direction)?;
    let names_of = |it| thread::survive(|| Ok((id(it), description(it)))).unwrap_or_default();
    let names: Vec<_> = devices.iter().map(names_of).collect();
    let position = position_of(name, names.iter().map(|(id, text)| (&**id, &**text)))?;
    Ok(devices.swap_remove(position))
}

fn id(device: &cpal::Device) -> String {
    device.id().map(|it| it.id().to_owned()).unwrap_or_default()
}

fn description(device: &cpal::Device) -> String {
    let description = device.description();
    description.map_or_else(|_| id(device), |it| it.name().to_owned())
}

fn describe(device: &cpal::Device, direction: Direction) -> Result<Device, DeviceError> {
    let config = match direction {
        Direction::Playback => device.default_output_config().map_err(explain)?,
        Direction::Capture => device.default_input_config().map_err(explain)?,
    };
    Ok(Device {
        id: id(device),
        description: description(device),
        channels: config.channels().into(),
        layout: SYSTEM.layout(config.channels().into()),
        rate: config.sample_rate(),
        is_default: default(direction).is_some_and(|it| id(&it) == id(device)),
        is_headphones: device.description().is_ok_and(|it| {
            matches!(it.device_type(), DeviceType::Headphones | DeviceType::Headset)
        }),
    })
}

/// Puts a failure into a player's words.
fn explain(error: cpal::Error) -> DeviceError {
    DeviceError::Failed(match error.kind() {
        ErrorKind::DeviceNotAvailable => "the device is not connected".to_owned(),
        ErrorKind::DeviceBusy => "another program is using the device".to_owned(),
        _ => format!("the device failed: {error}"),
    })
}
