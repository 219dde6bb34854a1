//! The system's own interface, through cpal: WASAPI or Core Audio.

mod playback;
mod thread;

use std::sync::Arc;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait};

use super::backend::{Backend, Opened, position_of};
use super::channels;
use super::slot::RendererSlot;
use crate::{Device, DeviceError, OutputConfig};

pub struct CpalHost;

impl Backend for CpalHost {
    fn devices(&self) -> Result<Vec<Device>, DeviceError> {
        thread::call(|| {
            let outputs = outputs()?;
            Ok(outputs.iter().filter_map(|it| describe(it).ok()).collect())
        })
    }

    fn open(
        &self,
        config: &OutputConfig,
        _moved_to: Option<&Device>,
        slot: &Arc<RendererSlot>,
    ) -> Result<Opened, DeviceError> {
        let (config, slot) = (config.clone(), slot.clone());
        let (stream, device, monitor) = thread::call(move || {
            let output = find(config.device.as_deref())?;
            let device = describe(&output)?;
            let (stream, monitor) = playback::start(&output, &device, &config, &slot)?;
            Ok((stream, device, monitor))
        })?;
        Ok(Opened { stream: Box::new(playback::Playback(Some(stream))), device, monitor })
    }
}

fn outputs() -> Result<Vec<cpal::Device>, DeviceError> {
    Ok(cpal::default_host().output_devices().map_err(explain)?.collect())
}

/// Finds a device without opening any other.
fn find(name: Option<&str>) -> Result<cpal::Device, DeviceError> {
    let Some(name) = name else {
        let default = cpal::default_host().default_output_device();
        return default.ok_or(DeviceError::NoDevice);
    };
    let mut outputs = outputs()?;
    let names: Vec<_> = outputs.iter().map(|it| (id(it), description(it))).collect();
    let position = position_of(name, names.iter().map(|(id, text)| (&**id, &**text)))?;
    Ok(outputs.swap_remove(position))
}

fn id(output: &cpal::Device) -> String {
    output.id().map(|it| it.id().to_owned()).unwrap_or_default()
}

fn description(output: &cpal::Device) -> String {
    let description = output.description();
    description.map_or_else(|_| id(output), |it| it.name().to_owned())
}

fn describe(output: &cpal::Device) -> Result<Device, DeviceError> {
    let config = output.default_output_config().map_err(explain)?;
    let default = cpal::default_host().default_output_device();
    Ok(Device {
        id: id(output),
        description: description(output),
        channels: config.channels().into(),
        layout: channels::best_layout(config.channels().into()),
        rate: config.sample_rate(),
        is_default: default.is_some_and(|it| id(&it) == id(output)),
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
