//! `roomtone level`

mod materials;
mod measure;
mod view;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use roomtone::{GameType, Materials, Up};

use super::options::number;
use crate::level_file::LevelFile;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List a level's materials, with what was guessed and why, as a materials file to edit
    Materials(materials::ListMaterials),
    /// Measure decay times, level and clarity at a place, and list the propagation paths
    Measure(measure::Measure),
    /// Write a page that shows how a level sounds all over, with its leaks and unknown materials
    View(view::View),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Materials(materials) => materials.run(),
            Self::Measure(measure) => measure.run(),
            Self::View(view) => view.run(),
        }
    }
}

/// A level, and how to read it.
#[derive(clap::Args)]
pub struct LevelOptions {
    /// A .gltf, .glb, .obj or .bsp file, or ARCHIVE.pk3:name
    level: PathBuf,
    /// How many of a mesh's units make a metre; TrenchBroom's are about 32 [default: 1]
    #[arg(long, alias = "units-per-meter", value_name = "N", value_parser = scale)]
    units_per_metre: Option<f32>,
    /// The axis that points up in a mesh [default: y]
    #[arg(long, value_name = "AXIS", ignore_case = true, value_parser = axis())]
    up: Option<Up>,
    /// A materials file [default: NAME.materials.toml, beside the level]
    #[arg(long, value_name = "FILE")]
    materials: Option<PathBuf>,
    /// ffa, tournament, single, team, ctf, oneflag, obelisk, harvester, elimination, lms, dd or dom
    /// [default: walls and doors that only some game types have stop no sound]
    #[arg(long, value_name = "NAME")]
    pub game_type: Option<GameType>,
}

impl LevelOptions {
    pub fn load(&self) -> Result<LevelFile> {
        let mut file = LevelFile::load(&self.level, self.units_per_metre, self.up, self.game_type)?;
        if let Some(path) = &self.materials {
            file.level = file.level.with_materials(Materials::load(path)?);
            file.inputs.push(path.clone());
        }
        Ok(file)
    }
}

fn axis() -> impl TypedValueParser<Value = Up> {
    let names = PossibleValuesParser::new(["y", "z"]);
    names.map(|name| if name.eq_ignore_ascii_case("y") { Up::Y } else { Up::Z })
}

fn scale(word: &str) -> Result<f32, String> {
    number(word, 1e-6..=1e6).map(|it| it as f32)
}

fn coordinate(word: &str) -> Result<f32> {
    word.parse()
        .ok()
        .filter(|it: &f32| it.abs() < 1e9)
        .context("it must be a number, within a billion of 0")
}

/// As a command takes it.
fn words(point: [f32; 3]) -> String {
    point.map(|it| ((f64::from(it) * 100.0).round() / 100.0 + 0.0).to_string()).join(" ")
}
