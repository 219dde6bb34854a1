//! A map's doors, and its walls that are models of their own.

use std::collections::BTreeSet;

use roomtone_zones::{Bounds, Material};

use crate::level::bodies;
use crate::map::WORLD_MODEL;
use crate::{Entity, Map, Obstacle, Shader};

/// A game has no more models than this.
const MOST_MODELS: usize = 256;
/// The `spawnflags` bit of a door that starts open.
const STARTS_OPEN: u32 = 1;

/// One of a Quake III map's `func_door` entities.
#[derive(Clone, Debug, PartialEq)]
pub struct Door {
    /// The number in its `model` key, which is the game's `modelindex`: 3 for `*3`.
    pub model: usize,
    /// Its `targetname`, if it has one.
    pub name: Option<String>,
    /// The box round it as the map has it, in the map's coordinates.
    pub bounds: Bounds,
    /// Whether it is open when the map begins.
    pub starts_open: bool,
}

/// What stands in sound's way in a map, and is no part of its world.
#[derive(Clone, Default)]
pub struct Fixtures {
    /// In the order of the map's entities.
    pub doors: Vec<Door>,
    /// Each of those doors, as the map begins.
    pub door_shapes: Vec<Obstacle>,
    /// Each `func_static` and `func_wall`.
    pub walls: Vec<Obstacle>,
}

impl Fixtures {
    /// All that a map has.
    pub fn new(map: &Map) -> Self {
        let (mut all, mut seen) = (Self::default(), BTreeSet::from([WORLD_MODEL]));
        // Each brush and surface is of one model, unless the map is damaged.
        let mut parts = map.part_count();
        let models = map.entities().filter_map(|entity| {
            let model = entity.get("model")?.strip_prefix('*')?.parse().ok()?;
            let is_fixture =
                ["func_door", "func_static", "func_wall"].iter().any(|it| entity.is(it));
            let size = map.brushes_of(model).len() + map.surfaces_of(model).len();
            parts = parts.checked_sub(size).filter(|_| is_fixture && seen.insert(model))?;
            Some((entity, model))
        });
        for (entity, model) in models.take(MOST_MODELS) {
            all.add(entity, model, shape(map, entity, model));
        }
        all
    }

    fn add(&mut self, entity: Entity, model: usize, mut shape: Obstacle) {
        if !entity.is("func_door") {
            return self.walls.push(shape);
        }
        let (name, starts_open) =
            (entity.get("targetname").map(Into::into), entity.has_flag(STARTS_OPEN));
        shape.openness = f32::from(starts_open);
        let bounds = Bounds { min: shape.extent().min.into(), max: shape.extent().max.into() };
        self.doors.push(Door { model, name, bounds, starts_open });
        self.door_shapes.push(shape);
    }
}

fn shape(map: &Map, entity: Entity, model: usize) -> Obstacle {
    let sides = map.brushes_of(model).iter().flat_map(|brush| map.sides(brush));
    let mut materials = sides.map(|side| map.shader(side.shader).material());
    let material = materials.find(|&it| it != Material::Unknown).unwrap_or_default();
    let home = entity.origin().unwrap_or_default();
    Obstacle::of_shape(bodies(map, model, Shader::is_solid), home, material)
}
