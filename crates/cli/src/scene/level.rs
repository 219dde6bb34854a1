//! A scene's level, and what opens and moves in it.

use std::path::Path;

use roomtone::{Axes, Door, GameType, Level, LevelError, Slab, Units, Up, ZoneStatus};
use roomtone_files::InputPath;

use super::{Listener, Scene, Track};

/// One of the map's doors, or an occluder of the scene's own.
pub struct Blocker {
    pub body: Body,
    /// With none, it stays as it begins.
    pub openness: Option<Track<1>>,
    pub offset: Option<Track>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Body {
    /// A door or a conditional wall, by the number of its model.
    Door(usize),
    Slab(Slab),
}

impl Scene {
    /// Loads a map or a mesh, and its sidecars. Any zones that the scene has by now win over the sidecar.
    pub fn load_level(
        &mut self,
        path: &Path,
        game_type: Option<GameType>,
    ) -> Result<(), LevelError> {
        let (level, file, units) = if InputPath::new(path).has_extension("obj") {
            let units = Units::metres(Up::Y);
            self.config.axes = Axes::RightHandedYUp;
            self.listener = Listener::facing([0.0, 0.0, -1.0], [0.0, 1.0, 0.0]);
            (Level::load_obj(path, units)?, InputPath::new(path), units)
        } else {
            (Level::load_for(path, game_type)?, InputPath::map(path), Units::QUAKE)
        };
        let files = [file.sibling("azb"), file.sibling("materials.toml"), file];
        self.inputs.extend(files.map(|it| it.as_ref().to_owned()));
        match level.zone_status() {
            _ if self.zones.is_some() => {}
            ZoneStatus::Loaded(zones) => self.zones = Some((**zones).clone()),
            ZoneStatus::Invalid(fault) => {
                self.warnings.push(format!("{fault}; its zones are left out"));
            }
            _ => {}
        }
        self.level = Some(level);
        self.config.units_per_metre = units.per_metre;
        Ok(())
    }

    pub fn doors(&self) -> &[Door] {
        self.level.as_ref().map_or(&[], Level::doors)
    }

    pub fn conditional_walls(&self) -> &[usize] {
        self.level.as_ref().map_or(&[], Level::conditional_walls)
    }
}
