//! A map's doors, and its walls that are models of their own.

use std::sync::Arc;

use glam::Vec3;
use roomtone_acoustics::{Bounds, Bvh};

/// One of a Quake III map's `func_door` entities, or a glTF node that is marked as a door.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Door {
    /// The number in its `model` key, which is the game's `modelindex`: 3 for `*3`. In glTF,
    /// doors count from 1 in the order of the scene's tree.
    pub model: usize,
    /// Its `targetname` or its node's name, if it has one.
    pub name: Option<String>,
    /// The box round it when it is closed, in the map's coordinates.
    pub bounds: Bounds,
    /// Whether it is open when the map begins. It then stands at its [`Self::start_offset`].
    pub starts_open: bool,
    /// How far from its bounds it is when the map begins, in the map's coordinates. It is solid
    /// there, unless it starts open and this is zero.
    pub start_offset: [f32; 3],
    /// Whether the game may have removed it, as it does in some game types. Such a door stops no
    /// sound until the game closes or moves it.
    pub is_conditional: bool,
}

/// A door or a wall, in the map's coordinates.
pub struct Model {
    pub solids: Arc<Bvh>,
    pub is_door: bool,
    /// The number that the game finds it by, if the game may change it.
    pub number: Option<usize>,
    /// Its entity's origin when it has no offset.
    pub origin: Vec3,
    pub start_offset: Vec3,
    /// Whether it lets all sound by at first.
    pub starts_passable: bool,
    /// Whether the map begins it open. The game's first call to open, close or move it then finds
    /// it closed and in its doorway, like any other door.
    pub awaits_game: bool,
}

#[derive(Default)]
pub struct MapModels {
    pub all: Vec<Model>,
    pub doors: Vec<Door>,
    pub conditional_walls: Vec<usize>,
}
