//! A scene's level, doors and blockers, in the engine.

use roomtone::{Blocker, Engine};

use crate::scene::{self, Body, Scene, Time};

pub struct Blockers<'a>(Vec<(Blocker, &'a scene::Blocker)>);

impl<'a> Blockers<'a> {
    /// Gives the engine the scene's level, and all that stands in it.
    pub fn new(scene: &'a Scene, engine: &mut Engine) -> Self {
        let columns = (scene.to_level * scene.origin.to_file()).to_cols_array_2d();
        engine.set_level_transform([0, 1, 2].map(|row| columns.map(|column| column[row])));
        engine.set_acoustics(scene.acoustics);
        engine.set_acoustic_quality(scene.acoustic_quality);
        if let Some(level) = &scene.level {
            engine.set_level(level.clone());
        }
        let handle = |blocker: &'a scene::Blocker| match blocker.body {
            Body::Slab(slab) => engine.add_blocker(slab),
            Body::Door(model) => engine.door(model),
        };
        Self(scene.blockers.iter().map(handle).zip(&scene.blockers).collect())
    }

    pub fn place(&self, engine: &mut Engine, time: Time) {
        for &(handle, blocker) in &self.0 {
            if let Some(openness) = &blocker.openness {
                engine.set_openness(handle, openness.at(time)[0]);
            }
            if let Some(offset) = &blocker.offset {
                engine.move_blocker(handle, offset.at(time));
            }
        }
    }
}
