//! A scene's level, and what opens and moves in it.

use roomtone::{Door, Level, Slab, ZoneStatus};

use super::{Scene, Track};
use crate::level_file::LevelFile;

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
    /// Takes a level's units too. Any zones that the scene has by now win over its sidecar.
    pub fn set_level(&mut self, LevelFile { level, inputs, .. }: LevelFile) {
        self.inputs.extend(inputs);
        match level.zone_status() {
            _ if self.zones.is_some() => {}
            ZoneStatus::Loaded(zones) => self.zones = Some((**zones).clone()),
            ZoneStatus::Invalid(fault) => {
                self.warnings.push(format!("{fault}; its zones are left out"));
            }
            _ => {}
        }
        self.config.units_per_metre = level.units().per_metre;
        self.level = Some(level);
    }

    pub fn doors(&self) -> &[Door] {
        self.level.as_ref().map_or(&[], Level::doors)
    }

    pub fn conditional_walls(&self) -> &[usize] {
        self.level.as_ref().map_or(&[], Level::conditional_walls)
    }
}
