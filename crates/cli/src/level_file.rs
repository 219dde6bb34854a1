//! A level that a command or a scene names: a map or a mesh.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use roomtone::{GameType, Level, Units, Up};
use roomtone_files::InputPath;
use roomtone_level::{Map, MeshFile};

pub struct LevelFile {
    pub path: InputPath,
    /// As the engine takes it.
    pub level: Level,
    /// Every file that it may have been made from.
    pub inputs: Vec<PathBuf>,
}

impl LevelFile {
    /// A mesh is in metres with Y up, unless it is said to be otherwise.
    pub fn load(
        path: &Path,
        per_metre: Option<f32>,
        up: Option<Up>,
        game_type: Option<GameType>,
    ) -> Result<Self> {
        let (level, path) = if MeshFile::is_mesh(path) {
            let units = Units { per_metre: per_metre.unwrap_or(1.0), up: up.unwrap_or(Up::Y) };
            (Level::load_mesh(path, units)?, InputPath::new(path))
        } else {
            ensure!(
                per_metre.is_none() && up.is_none(),
                "{} is a Quake III map, which is in inches with Z up; only a mesh takes other units",
                path.display()
            );
            (Level::load_for(path, game_type)?, InputPath::map(path))
        };
        let beside = ["azb", "materials.toml", "bin"].map(|extension| path.sibling(extension));
        let inputs = beside.iter().chain([&path]).map(|it| it.file().to_owned()).collect();
        Ok(Self { path, level, inputs })
    }

    /// As the tools take it: in inches, with Z up. Its shaders are the level's finishes.
    pub fn map(&self) -> Result<Map> {
        Ok(match MeshFile::is_mesh(&self.path) {
            true => Map::from_mesh(&MeshFile::load(&self.path)?, self.level.units()),
            false => Map::load(&self.path)?,
        })
    }

    /// What to try if a mesh has no floor.
    pub fn no_floor(&self) -> String {
        let Units { per_metre, up } = self.level.units();
        let hint = format!(
            ", with {up:?} up and {per_metre} of its units to a metre; see --up and --units-per-metre"
        );
        format!(
            "{} has no floor to walk on{}",
            self.path,
            if MeshFile::is_mesh(&self.path) { &hint } else { "" }
        )
    }
}
