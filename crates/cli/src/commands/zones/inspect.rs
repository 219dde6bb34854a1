//! `roomtone zones dump`, `decompile` and `at`, which tell what zones hold.

use std::path::PathBuf;

use anyhow::{Context, Result};
use roomtone_files::refuse_input;

use super::{load_zones, misused};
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
    /// The point, in the map's units: X Y Z, or "(X Y Z) : YAW" as the game's `viewpos` prints it
    #[arg(required = true, num_args = 1.., action = clap::ArgAction::Set, allow_hyphen_values = true)]
    point: Vec<String>,
}

impl At {
    pub fn run(self) -> Result<()> {
        let point = point(&self.point.join(" "))
            .unwrap_or_else(|| misused("a point is three finite numbers, such as 64 -128.5 50"));
        console::print(&load_zones(&self.zones)?.explain(point).to_string())
    }
}

fn point(text: &str) -> Option<[f32; 3]> {
    let place = text.split_once(':').map_or(text, |(place, _yaw)| place);
    let words = place.split([' ', '(', ')']).filter(|word| !word.is_empty());
    let numbers = words.map(|word| word.parse().ok().filter(|it: &f32| it.is_finite()));
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}
