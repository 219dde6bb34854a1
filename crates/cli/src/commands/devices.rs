//! `roomtone devices`

use anyhow::{Context, Result};
use roomtone::Device;

use crate::console;

/// `inputs` lists microphones in place of outputs.
pub fn run(inputs: bool) -> Result<()> {
    let list = if inputs { roomtone::microphones } else { roomtone::devices };
    let devices = list().context("cannot list the sound devices")?;
    if devices.is_empty() {
        console::note("There are no sound devices.");
    }
    let width = devices.iter().map(|it| it.id.chars().count()).max();
    let line = |device: &Device| {
        format!(
            "{:width$}  {} ({}, {} Hz{})\n",
            device.id,
            device.description,
            device.layout,
            device.rate,
            if device.is_default { ", default" } else { "" },
            width = width.unwrap_or(0),
        )
    };
    console::print(&String::from_iter(devices.iter().map(line)))
}
