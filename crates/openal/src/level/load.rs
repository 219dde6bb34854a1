//! Reading a level. It is slow and needs no engine, so it is done with no lock held.

use std::path::Path;
use std::sync::Arc;

use roomtone::zones::{Material, Zones};
use roomtone::{Level, LevelError, Triangle, Units, Up, ZoneStatus};

/// A level, or why there is none.
pub type Outcome = Result<Loaded, String>;

/// By the values of their tokens.
pub const MATERIALS: [Material; 7] = {
    use Material::*;
    [Unknown, Neutral, Stone, Metal, Liquid, Sky, Soft]
};

pub struct Loaded {
    pub content: Content,
    pub units_per_metre: f32,
}

pub enum Content {
    Walls(Level),
    Zones(Arc<Zones>),
}

impl Loaded {
    /// Tells what a file is by its extension.
    pub fn from_file(path: &Path) -> Outcome {
        let is =
            |extension| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
        if is("azb") || is("audiozones") {
            Self::new(Zones::load(path).map(|zones| Content::Zones(zones.into())), Units::QUAKE)
        } else {
            Self::of_file(Level::load(path))
        }
    }

    pub fn from_mesh_file(path: &Path, units: Units) -> Outcome {
        Self::of_mesh(Level::load_mesh(path, units), units)
    }

    fn of_file(level: Result<Level, LevelError>) -> Outcome {
        let units = level.as_ref().map_or(Units::QUAKE, Level::units);
        Self::new(level.map(Content::Walls), units)
    }

    pub fn from_data(map: &[u8], sidecar: &[u8]) -> Outcome {
        let is_gltf = map.starts_with(b"glTF") || map.trim_ascii_start().starts_with(b"{");
        let units = if is_gltf { Units::metres(Up::Y) } else { Units::QUAKE };
        let level = || match is_gltf {
            true => Level::from_gltf(map, units).map_err(|cause| cause.to_string()),
            false => Level::from_map(map).map_err(|cause| format!("the map: {cause}")),
        };
        let zones = (!sidecar.is_empty()).then(|| Zones::from_azb(sidecar)).transpose();
        let content = match zones.map_err(|cause| format!("the sidecar: {cause}"))? {
            Some(zones) if map.is_empty() => Ok(Content::Zones(zones.into())),
            Some(zones) => level().map(|it| Content::Walls(it.with_zones(zones))),
            None => level().map(Content::Walls),
        };
        Self::new(content, units)
    }

    pub fn from_mesh(
        vertices: &[[f32; 3]],
        corners: &[[u32; 3]],
        materials: &[u8],
        units: Units,
    ) -> Outcome {
        let triangle = |(index, &corners)| {
            let token = materials.get(index).map_or(0, |&token: &u8| usize::from(token));
            let material = MATERIALS
                .get(token)
                .ok_or_else(|| format!("triangle {index} has the unknown material {token}"));
            material.map(|&material| Triangle { corners, material })
        };
        let triangles = corners.iter().enumerate().map(triangle).collect::<Result<Vec<_>, _>>()?;
        Self::of_mesh(Level::from_mesh(vertices, &triangles, units), units)
    }

    pub fn of_mesh(level: Result<Level, impl ToString>, units: Units) -> Outcome {
        if !(1e-6..=1e6).contains(&units.per_metre) {
            return Err(format!("{} units cannot make a metre", units.per_metre));
        }
        Self::new(level.map(Content::Walls), units)
    }

    fn new(content: Result<Content, impl ToString>, units: Units) -> Outcome {
        let content = content.map_err(|cause| cause.to_string())?;
        Ok(Self { content, units_per_metre: units.per_metre })
    }

    pub fn describe(&self) -> String {
        match &self.content {
            Content::Zones(zones) => format!("{}, and no walls", ZoneStatus::Loaded(zones.clone())),
            Content::Walls(level) => match level.zone_status() {
                zones @ ZoneStatus::Loaded(_) => format!("walls, and {zones}"),
                ZoneStatus::Invalid(cause) => {
                    format!("walls, and no zones ({cause})")
                }
                _ => "walls, and no zones".into(),
            },
        }
    }
}
