//! `roomtone zones bake` and `compile`, which each write a sidecar.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::RangedU64ValueParser;
use roomtone::zones::limits::MAX_ZONES;
use roomtone::zones::{MaterialMap, Zones};
use roomtone_bake::{Baked, Recipe, bake};
use roomtone_files::{InputPath, refuse_input};
use roomtone_level::{Level, Map};

use crate::console::{self, counted};

#[derive(clap::Args)]
pub struct Bake {
    /// A .bsp file, or ARCHIVE.pk3:name
    pub map: PathBuf,
    /// The sidecar to write [default: beside the map, or here for a map in an archive]
    #[arg(short, long, alias = "out", value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub options: BakeOptions,
    /// Bake and warn, but write nothing
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Clone, clap::Args)]
pub struct BakeOptions {
    /// An .audiozones file, whose zones are added to the generated ones
    #[arg(long, aliases = ["override", "overrides"], value_name = "FILE")]
    pub merge: Option<PathBuf>,
    #[arg(long, aliases = MATERIAL_MAP_ALIASES, value_name = "FILE", help = MATERIAL_MAP_HELP)]
    material_map: Option<PathBuf>,
    /// The most zones, generated and merged together [default: 1024]
    #[arg(long, value_name = "N", value_parser = zone_count())]
    max_zones: Option<usize>,
}

pub const MATERIAL_MAP_ALIASES: [&str; 2] = ["materials", "material-overrides"];
pub const MATERIAL_MAP_HELP: &str = "Rules that say what shaders are made of";

pub fn zone_count() -> RangedU64ValueParser<usize> {
    (1..=MAX_ZONES as u64).into()
}

impl BakeOptions {
    pub fn is_any_given(&self) -> bool {
        self.inputs().next().is_some() || self.max_zones.is_some()
    }

    /// The files that they name.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.merge.iter().chain(&self.material_map).map(PathBuf::as_path)
    }

    /// Bakes the level that was read from `map`, and gives the warnings.
    pub fn bake(&self, level: &Level, map: &InputPath) -> Result<Baked> {
        let materials =
            &self.material_map.as_ref().map(MaterialMap::load).transpose()?.unwrap_or_default();
        let authored = self.merge.as_ref().map(Zones::load_overrides).transpose()?.flatten();
        let max_zones = self.max_zones.unwrap_or(MAX_ZONES);
        let recipe = Recipe { max_zones, materials, authored: authored.as_ref() };
        let baked = bake(level, &recipe).with_context(|| map.clone())?;
        baked.warnings.iter().for_each(console::warn);
        Ok(baked)
    }
}

impl Bake {
    pub fn run(self) -> Result<()> {
        let map = InputPath::map(&self.map);
        let output = self.output.unwrap_or_else(|| usual_output(&map, "azb"));
        refuse_input(&output, self.options.inputs().chain([map.file()]))?;
        let zones = self.options.bake(&Level::new(Map::load(&map)?), &map)?.zones;
        if self.dry_run {
            return announce("Would write", &zones, &output);
        }
        write(&zones, &output)
    }
}

#[derive(clap::Args)]
pub struct Compile {
    /// The .audiozones file
    pub text: PathBuf,
    /// The sidecar to write [default: beside the text]
    #[arg(short, long, alias = "out", value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl Compile {
    pub fn run(self) -> Result<()> {
        let text = InputPath::new(&self.text);
        let output = self.output.unwrap_or_else(|| usual_output(&text, "azb"));
        refuse_input(&output, [&text])?;
        anyhow::ensure!(
            !text.has_extension("bsp"),
            "{text} is a map, not text; use `roomtone zones bake`, or `audiozonesc --from-bsp`"
        );
        write(&Zones::load_text(&text)?, &output)
    }
}

/// An archive's folder is the game's, where a loose sidecar would be no use.
pub fn usual_output(input: &InputPath, extension: &str) -> PathBuf {
    let name = input.entry().and_then(|entry| Path::new(entry).file_name());
    name.map_or(input.file(), Path::new).with_extension(extension)
}

fn write(zones: &Zones, output: &Path) -> Result<()> {
    roomtone_files::write(output, &zones.to_azb())?;
    announce("Wrote", zones, output)
}

fn announce(deed: &str, zones: &Zones, output: &Path) -> Result<()> {
    let portals = zones.zones().iter().map(|zone| zone.portals.len()).sum();
    let (zones, portals) = (counted(zones.zones().len(), "zone"), counted(portals, "portal"));
    console::print(&format!("{deed} {}: {zones}, {portals}\n", output.display()))
}
