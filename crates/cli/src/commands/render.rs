//! `roomtone render`

use std::path::PathBuf;

use anyhow::Result;

use super::options::SceneOptions;
use crate::stage;

#[derive(clap::Args)]
pub struct Render {
    /// The WAV file to write, as 32-bit floats at 48 kHz
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    scene: SceneOptions,
}

impl Render {
    pub fn run(self) -> Result<()> {
        let scene = self.scene.load()?;
        stage::render(&scene, &self.out, self.scene.commentary(&scene))
    }
}
