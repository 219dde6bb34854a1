//! What a walker can stand on, and walk into.

use glam::Vec3;
use roomtone_level::{Fixture, Level};

use crate::floors::{self, EAR_HEIGHT};

/// How far the head may ride above or below its usual height, as it does on a stair.
const BOB: f32 = 20.0;

pub struct Ground<'a> {
    pub level: &'a Level,
    /// The walls that are models of their own, and so no part of the level's world. A route avoids
    /// those of every game type.
    walls: Vec<Fixture>,
}

impl<'a> Ground<'a> {
    pub fn new(level: &'a Level) -> Self {
        let walls = level.map().fixtures(None).into_iter().filter(|it| !it.is_door).collect();
        Self { level, walls }
    }

    /// Whether nothing but doors is on the line between two points.
    pub fn is_passable(&self, from: Vec3, to: Vec3) -> bool {
        floors::is_passable(self.level, from, to)
            && self.walls.iter().all(|wall| !wall.blocks(from, to))
    }

    /// Whether a head is about where it would be over a floor.
    pub fn is_over_floor(&self, ear: Vec3) -> bool {
        let floor = floors::obstacle(self.level, ear, -Vec3::Z, EAR_HEIGHT + BOB);
        floor.is_some_and(|floor| floor.distance > EAR_HEIGHT - BOB)
    }
}
