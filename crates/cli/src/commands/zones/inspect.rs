//! `roomtone zones dump`, `decompile` and `at`, which tell what zones hold.

use std::path::PathBuf;

use anyhow::{Context, Result};
use roomtone_files::refuse_input;

use super::load_zones;
use crate::console;

#[derive(clap::Args)]
pub struct Dump {
    /// An .azb sidecar or .audiozones text
    pub zones: PathBuf,
}

impl Dump {
    pub fn run(self) -> Result<()> {
        let mut dump = Vec::new();
        load_zones(&self.zones)?.dump(&mut dump)?;
        console::print_bytes(&dump)
    }
}

#[derive(clap::Args)]
pub struct Decompile {
    /// An .azb sidecar
    sidecar: PathBuf,
    /// The .audiozones file to write [default: standard output]
    #[arg(short, long, alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Decompile {
    pub fn run(self) -> Result<()> {
        let text = load_zones(&self.sidecar)?.decompile();
        let text = text.with_context(|| format!("cannot decompile {}", self.sidecar.display()))?;
        let Some(output) = &self.output else {
            return console::print_bytes(&text);
        };
        refuse_input(output, [&self.sidecar])?;
        Ok(roomtone_files::write(output, &text)?)
    }
}

#[derive(clap::Args)]
pub struct At {
    /// An .azb sidecar or .audiozones text
    zones: PathBuf,
    /// The point, in the map's units. It may be in parentheses, as the game's `viewpos` prints it.
    #[arg(
        required = true,
        num_args = 3,
        action = clap::ArgAction::Set,
        value_names = ["X", "Y", "Z"],
        allow_hyphen_values = true,
        value_parser = coordinate
    )]
    point: Vec<f32>,
}

impl At {
    pub fn run(self) -> Result<()> {
        let point = self.point.try_into().expect("three values are required");
        console::print(&load_zones(&self.zones)?.explain(point).to_string())
    }
}

fn coordinate(word: &str) -> Result<f32, &'static str> {
    let number = word.trim_matches(['(', ')']).parse().ok().filter(|it: &f32| it.is_finite());
    number.ok_or("a coordinate is a finite number, such as -128.5")
}
