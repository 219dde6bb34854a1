//! `roomtone play`

use anyhow::{Context, Result};

use super::options::{DeviceOptions, SceneOptions};
use crate::stage;

#[derive(clap::Args)]
pub struct Play {
    #[command(flatten)]
    scene: SceneOptions,
    #[command(flatten)]
    device: DeviceOptions,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let mut scene = self.scene.load()?;
        self.device.apply(&mut scene.config.output);
        let engine = stage::open(&scene.config)
            .context("no sound device to play on (`roomtone render` needs none)")?;
        stage::play(&scene, engine, self.scene.commentary(&scene))
    }
}
