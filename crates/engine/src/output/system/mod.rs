//! The system's own interface, through cpal: WASAPI, Core Audio or ALSA.

mod channels;
mod playback;
mod thread;

use std::sync::Arc;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait};

use super::backend::{Backend, Opened};
use super::device::{Device, DeviceError};
use super::request::{Request, position_of};
use super::source::Source;

pub struct System;

impl Backend for System {
    fn devices(&self) -> Result<Vec<Device>, DeviceError> {
        thread::call(|| {
            let outputs = outputs()?;
            Ok(outputs.iter().filter_map(|it| describe(it).ok()).collect())
        })
    }

    fn open(
        &self,
        request: &Request,
        _moved_to: Option<&Device>,
        source: &Arc<Source>,
    ) -> Result<Opened, DeviceError> {
        let (request, source) = (request.clone(), source.clone());
        let (stream, device, tap) = thread::call(move || {
            let output = find(request.device.as_deref())?;
            let device = describe(&output)?;
            let (stream, tap) = playback::start(&output, &device, &request, &source)?;
            Ok((stream, device, tap))
        })?;
        Ok(Opened { stream: Box::new(playback::Playback(Some(stream))), device, tap })
    }
}

/// Every output. ALSA leaves its default out unless its configuration describes it.
fn outputs() -> Result<Vec<cpal::Device>, DeviceError> {
    let host = cpal::default_host();
    let mut outputs: Vec<_> = host.output_devices().map_err(explain)?.collect();
    let unlisted = |default: &cpal::Device| outputs.iter().all(|it| id(it) != id(default));
    outputs.extend(host.default_output_device().filter(unlisted));
    Ok(outputs)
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
