//! What `demo` and `walk` share: they play if they can, and otherwise write a file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use roomtone::{Layout, OutputConfig};
use roomtone_files::choose;

use super::options::DeviceOptions;
use crate::console;
use crate::scene::{self, Scene};
use crate::stage::{self, Commentary};

#[derive(clap::Args)]
pub struct Audition {
    /// Write this WAV file, and play nothing
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["device", "latency"])]
    out: Option<PathBuf>,
    /// Mix for headphones: the same as `--layout binaural`
    #[arg(long, conflicts_with = "layout")]
    headphones: bool,
    /// The speakers to mix for [default: the device's, or stereo]
    #[arg(long, ignore_case = true, value_parser = layout())]
    layout: Option<Layout>,
    #[command(flatten)]
    device: DeviceOptions,
}

impl Audition {
    pub fn apply(&self, output: &mut OutputConfig) {
        output.layout = self.layout.or(self.headphones.then_some(Layout::Binaural));
        self.device.apply(output);
    }

    /// With no device, it writes `roomtone-NAME.wav`.
    pub fn run(&self, scene: &Scene, name: &str, commentary: impl Commentary) -> Result<()> {
        if let Some(path) = &self.out {
            return write(scene, path, commentary);
        }
        match stage::open(&scene.config) {
            Ok(engine) => stage::play(scene, engine, commentary),
            // Whoever names a device wants that device, and not a file.
            Err(reason) if self.device.device.is_some() => {
                Err(reason).context(format!("cannot play the {name}"))
            }
            Err(reason) => {
                console::note(format_args!("No sound device: {reason}"));
                write(scene, format!("roomtone-{name}.wav").as_ref(), commentary)
            }
        }
    }
}

fn layout() -> impl TypedValueParser<Value = Layout> {
    let names = PossibleValuesParser::new(scene::layouts().map(|(name, _)| name));
    names.try_map(|name| choose(&name, &scene::layouts()))
}

fn write(scene: &Scene, path: &Path, commentary: impl Commentary) -> Result<()> {
    stage::render(scene, path, commentary)?;
    console::print(&format!("Wrote {}\n", path.display()))
}
