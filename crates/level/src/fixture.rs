//! A map's doors, and its walls that are models of their own.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec3;
use roomtone_acoustics::{Bounds, Bvh};

use crate::level::bvh;
use crate::map::WORLD_MODEL;
use crate::{Entity, GameType, Map, Shader};

/// A game has no more models than this.
const MOST_MODELS: usize = 256;
/// The `spawnflags` bit of a door that starts open.
const START_OPEN: u32 = 1;
/// How much of a door stays in the doorway, unless it has a `lip` key.
const DEFAULT_LIP: f64 = 8.0;

/// A `func_door`, `func_static` or `func_wall`, or a mesh's door: what stands in sound's way in a
/// level, and is no part of its world. Lengths are in the level's units.
#[derive(Clone)]
pub struct Fixture {
    /// The number in its `model` key, which is the game's `modelindex`: 3 for `*3`.
    pub model: usize,
    /// Its `targetname`, if it has one.
    pub name: Option<String>,
    /// Whether it is a `func_door`.
    pub is_door: bool,
    /// The box round it as the map has it, which for a door is closed.
    pub bounds: Bounds,
    /// Its `origin` key, or zero: the entity's origin in the game, while it is in those bounds.
    pub origin: Vec3,
    /// Whether it is a door with the `START_OPEN` flag.
    pub starts_open: bool,
    /// How far the game moves it as the map begins, which it does to a door that starts open.
    /// It is zero for one that this would leave over the middle of its doorway.
    pub start_offset: Vec3,
    /// Whether the game may have removed it, for all that is known of the game type.
    pub is_conditional: bool,
    /// Its solids, about its origin. Their surfaces are the map's shaders.
    pub shape: Arc<Bvh>,
}

impl Map {
    /// Its fixtures, in the order of its entities: those of one game type, or else all.
    pub fn fixtures(&self, game_type: Option<GameType>) -> Vec<Fixture> {
        let mut seen = BTreeSet::from([WORLD_MODEL]);
        // Each brush and surface is of one model, unless the map is damaged.
        let mut parts = self.part_count();
        let entities = self.entities().filter(|entity| {
            ["func_door", "func_static", "func_wall"].iter().any(|class| entity.is(class))
                && game_type.is_none_or(|game_type| entity.is_in(game_type))
        });
        let fixtures = entities.filter_map(|entity| {
            let model = entity.get("model")?.strip_prefix('*')?.parse().ok()?;
            let size = self.brushes_of(model).len() + self.surfaces_of(model).len();
            parts = parts.checked_sub(size).filter(|_| seen.insert(model))?;
            Some(Fixture::new(self, entity, model, game_type))
        });
        fixtures.take(if self.is_mesh() { usize::MAX } else { MOST_MODELS }).collect()
    }
}

impl Fixture {
    fn new(map: &Map, entity: Entity, model: usize, game_type: Option<GameType>) -> Self {
        let (brushes, shape) = (map.brushes_of(model), bvh(map, model, Shader::is_solid));
        let (origin, own) = (entity.origin().unwrap_or_default(), shape.bounds());
        let [min, max] = [own.min, own.max].map(|corner| (origin + Vec3::from(corner)).into());
        let is_door = entity.is("func_door");
        let starts_open = is_door && entity.has_flag(START_OPEN);
        let corners = map.surfaces_of(model).iter().flat_map(|it| map.triangles(it)).flatten();
        let parts = corners.map(|it| Bounds::new(it.into(), it.into()));
        let whole = parts.chain(brushes.iter().map(|it| it.bounds)).reduce(Bounds::union);
        let slides_open = starts_open && !entity.is("func_door_rotating");
        Self {
            model,
            name: entity.get("targetname").map(Into::into),
            is_door,
            bounds: Bounds { min, max },
            origin,
            starts_open,
            start_offset: if slides_open {
                travel(entity, whole.unwrap_or(own))
            } else {
                Vec3::ZERO
            },
            is_conditional: entity.depends_on_edition()
                || game_type.is_none() && !GameType::ALL.iter().all(|&it| entity.is_in(it)),
            shape: shape.into(),
        }
    }

    /// Whether it is on the line between two points, while it is in its [bounds](Self::bounds).
    pub fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        self.shape.blocks(from - self.origin, direction, length)
    }
}

/// How far a door slides as it opens: its own size along its `angle`, less its `lip`. It is zero
/// if that would leave the door over the middle of its doorway.
fn travel(door: Entity, bounds: Bounds) -> Vec3 {
    let yaw = door.number("angle").map(|yaw| Vec3::Y * yaw as f32);
    let direction = match door.vector("angles").or(yaw).unwrap_or_default().to_array() {
        [0.0, -1.0, 0.0] => Vec3::Z,
        [0.0, -2.0, 0.0] => -Vec3::Z,
        [pitch, yaw, _] => Vec3::X.rotate_y(pitch.to_radians()).rotate_z(yaw.to_radians()),
    };
    // The game pads the box of every model by one unit.
    let size = Vec3::from(bounds.grown(1.0).size());
    let lip = door.number("lip").unwrap_or(DEFAULT_LIP) as f32;
    let travel = direction * (direction.abs().dot(size) - lip);
    let is_in_doorway = bounds.contains((Vec3::from(bounds.centre()) - travel).into());
    if travel.is_finite() && !is_in_doorway { travel } else { Vec3::ZERO }
}

impl std::fmt::Debug for Fixture {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Fixture").field("model", &self.model).finish_non_exhaustive()
    }
}
