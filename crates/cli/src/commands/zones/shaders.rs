//! `roomtone zones shaders`

use std::path::PathBuf;

use anyhow::Result;
use roomtone::zones::MaterialMap;
use roomtone_bake::{ShaderUse, idle_rules, survey_shaders};
use roomtone_level::Map;

use super::bake::{MATERIAL_MAP_ALIASES, MATERIAL_MAP_HELP};
use crate::console;

#[derive(clap::Args)]
pub struct Shaders {
    /// A .bsp file, or ARCHIVE.pk3:name
    map: PathBuf,
    #[arg(long, aliases = MATERIAL_MAP_ALIASES, value_name = "FILE", help = MATERIAL_MAP_HELP)]
    material_map: Option<PathBuf>,
}

impl Shaders {
    pub fn run(self) -> Result<()> {
        let materials = self.material_map.map(MaterialMap::load).transpose()?.unwrap_or_default();
        let map = Map::load(&self.map)?;
        let shaders = survey_shaders(&map, &materials);
        let patterns = Vec::from_iter(shaders.iter().map(|shader| pattern(&shader.name)));
        let width = patterns.iter().map(|it| it.chars().count()).max().unwrap_or(0);
        let mut table = format!("{:width$}  material  # surface  evidence\n", "# shader");
        for (ShaderUse { share, material, evidence, .. }, pattern) in shaders.iter().zip(patterns) {
            let percentage = share * 100.0;
            table += &format!("{pattern:width$}  {material:8}  # {percentage:6.2}%  {evidence}\n");
        }
        console::print(&table)?;
        idle_rules(&map, &materials).for_each(console::warn);
        Ok(())
    }
}

/// A shader's name as a material map would have it, so that each line of the table is a rule.
fn pattern(name: &str) -> String {
    let name = name.replace(|it: char| it.is_control() || it == '"', "?");
    let is_word = !name.is_empty() && !name.contains([' ', '#']) && !name.contains("//");
    if is_word { name } else { format!("\"{name}\"") }
}
