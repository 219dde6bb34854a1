//! `AL_ROOMTONE_level`: a context's level, and its doors.

mod load;
mod transform;

use std::collections::BTreeMap;

use roomtone::{AcousticMaterial, Blocker, Engine, Slab};

use crate::environment;
use crate::error::{Error, Result, require, warn};
use crate::names::Names;
use load::{Content, MATERIALS};
pub use load::{Loaded, Outcome};
pub use transform::Transform;

#[derive(Default)]
pub struct Level {
    /// `None` with no level.
    units_per_metre: Option<f32>,
    transform: Transform,
    pub doors: Names<Blocker>,
    /// The model and name of each of the map's own doors and conditional walls.
    models: Vec<(usize, u32)>,
    /// By their patterns. Each level takes them after any of its own.
    pub named_materials: BTreeMap<String, AcousticMaterial>,
    /// What came of the last load.
    pub status: String,
}

/// What the environment asks of each new context.
pub struct Wish(Option<Transform>, Option<Outcome>);

impl Wish {
    pub fn read() -> Self {
        let transform =
            environment::read("ROOMTONE_LEVEL_TRANSFORM", Transform::SYNTAX, Transform::parse);
        Self(
            transform,
            environment::raw("ROOMTONE_LEVEL").map(|path| Loaded::from_file(path.as_ref())),
        )
    }
}

impl Level {
    /// The length of one of the game's units, as the level has it.
    pub fn metres_per_unit(&self) -> Option<f32> {
        Some(self.transform.scale / self.units_per_metre?)
    }

    /// The game knows nothing of this level, and so will never open its doors. They start open,
    /// and so do the walls that it may have removed.
    pub fn grant(&mut self, Wish(transform, outcome): Wish, engine: &mut Engine) {
        self.set_transform(transform.unwrap_or_default(), engine);
        let Some(outcome) = outcome else {
            return;
        };
        let verdict = if self.load(outcome, engine).is_ok() { "gives" } else { "is ignored:" };
        warn(format_args!("ROOMTONE_LEVEL {verdict} {}", self.status));
        self.doors.iter().for_each(|(_, door)| engine.set_openness(*door, 1.0));
    }

    pub fn load(&mut self, outcome: Outcome, engine: &mut Engine) -> Result {
        self.status = outcome.as_ref().map_or_else(String::clone, Loaded::describe);
        let Loaded { content, units_per_metre } = outcome.or(Err(Error::Value))?;
        self.clear(engine);
        let mut models = Vec::new();
        match content {
            Content::Walls(level) => {
                models.extend(level.doors().iter().map(|door| door.model));
                models.extend(level.conditional_walls());
                let own = level.materials().clone();
                let all = self.named_materials.iter().fold(own, |all, it| all.with(it.0, *it.1));
                engine.set_level(level.with_materials(all));
            }
            Content::Zones(zones) => engine.set_zones(zones),
        }
        self.units_per_metre = Some(units_per_metre);
        self.models
            .extend(models.into_iter().map(|model| (model, self.doors.add(engine.door(model)))));
        Ok(())
    }

    pub fn clear(&mut self, engine: &mut Engine) {
        engine.clear_zones();
        engine.clear_level();
        (self.units_per_metre, self.doors, self.models) = Default::default();
    }

    pub fn set_transform(&mut self, transform: Transform, engine: &mut Engine) {
        self.transform = transform;
        engine.set_level_transform(transform.rows);
    }

    pub fn find_door(&self, model: i32) -> u32 {
        let door = self.models.iter().find(|door| Ok(door.0) == usize::try_from(model));
        door.map_or(0, |door| door.1)
    }

    pub fn add_door(
        &mut self,
        corners: [[f32; 3]; 2],
        material: i32,
        engine: &mut Engine,
    ) -> Result<u32> {
        let material = *MATERIALS.get(material as usize).ok_or(Error::Enum)?;
        require(corners.as_flattened().iter().all(|it| it.is_finite()), Error::Value)?;
        require(engine.has_level(), Error::Operation)?;
        Ok(self.doors.add(engine.add_blocker(Slab::between(corners[0], corners[1], material))))
    }

    pub fn remove_door(&mut self, name: u32, engine: &mut Engine) -> Result {
        engine.remove_blocker(self.doors.remove(name).ok_or(Error::Name)?);
        self.models.retain(|door| door.1 != name);
        Ok(())
    }
}
