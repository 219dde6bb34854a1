//! `roomtone demo`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use roomtone::Layout;

use super::options::DeviceOptions;
use crate::director::Report;
use crate::scene::{self, Scene};
use crate::stage::{self, Commentary};
use crate::{console, tour};

/// What is written when there is no device.
const FALLBACK: &str = "roomtone-demo.wav";

#[derive(clap::Args)]
pub struct Demo {
    /// Write this WAV file, and play nothing
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["device", "latency"])]
    out: Option<PathBuf>,
    /// Mix for headphones: the same as `--layout binaural`
    #[arg(long, conflicts_with = "layout")]
    headphones: bool,
    /// mono, stereo, binaural, quad, 5.1 or 7.1 [default: the device's, or stereo]
    #[arg(long, value_parser = layout)]
    layout: Option<Layout>,
    #[command(flatten)]
    device: DeviceOptions,
}

impl Demo {
    pub fn run(self) -> Result<()> {
        let mut scene = tour::scene()?;
        let output = &mut scene.config.output;
        output.layout = self.layout.or(self.headphones.then_some(Layout::Binaural));
        self.device.apply(output);
        if let Some(path) = &self.out {
            return write(&scene, path);
        }
        match stage::open(&scene.config) {
            Ok(engine) => stage::play(&scene, engine, captions()),
            // Whoever names a device wants that device, and not a file.
            Err(reason) if self.device.device.is_some() => {
                Err(reason).context("cannot play the demo")
            }
            Err(reason) => {
                console::note(format_args!("No sound device: {reason}"));
                write(&scene, FALLBACK.as_ref())
            }
        }
    }
}

fn layout(word: &str) -> Result<Layout, String> {
    roomtone_files::document::choose(word, &scene::layouts())
        .map_err(|wanted| format!("it must be {wanted}"))
}

fn write(scene: &Scene, path: &Path) -> Result<()> {
    stage::render(scene, path, captions())?;
    console::print(&format!("Wrote {}\n", path.display()))
}

fn captions() -> impl Commentary {
    let mut captions = tour::CAPTIONS.into_iter().peekable();
    move |report: &Report| {
        let due = || captions.next_if(|&(at, _)| scene::time(at) <= report.now);
        let lines = std::iter::from_fn(due).map(|(at, text)| format!("{at:4.1} s  {text}\n"));
        lines.collect()
    }
}
