//! Doors, and the game's own obstacles.

use std::collections::BTreeMap;

use glam::Vec3;
use roomtone_acoustics::{Bounds, Material, Obstacle};
use slotmap::{DefaultKey, SlotMap};

use super::frames::Frames;

/// One of a map's doors, or a [`Slab`] that the game has added. Once it is removed, or its level
/// is, the handle is stale and calls with it do nothing. The default is stale too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Blocker(DefaultKey);

/// One of a Quake III map's `func_door` entities.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Door {
    /// The number in its `model` key, which is the game's `modelindex`: 3 for `*3`.
    pub model: usize,
    /// Its `targetname`, if it has one.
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

/// The shape of a door, a crate or a vehicle: a box at any angle, in the game's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slab {
    /// Any one of its corners.
    pub corner: [f32; 3],
    /// The three edges that lead from that corner.
    pub edges: [[f32; 3]; 3],
    /// What it is made of.
    pub material: Material,
}

impl Slab {
    /// The box along the axes between two opposite corners.
    pub fn between(corner: [f32; 3], opposite: [f32; 3], material: Material) -> Self {
        let size = Vec3::from(opposite) - Vec3::from(corner);
        Self { corner, edges: Vec3::AXES.map(|axis| (axis * size).into()), material }
    }
}

/// A blocker, in the simulator's coordinates.
#[derive(Clone, Debug)]
pub struct Body {
    pub obstacle: Obstacle,
    /// The model that the game finds it by.
    pub model: Option<usize>,
    /// Its entity's origin when it has no offset.
    pub origin: Vec3,
    /// Whether the map began it open, and the game has yet to open, close or move it. The first
    /// such call finds it closed and in its doorway, like any other door.
    pub awaits_game: bool,
}

/// The blockers that a map begins with.
#[derive(Debug, Default)]
pub struct MapBlockers {
    pub doors: Vec<Door>,
    pub conditional_walls: Vec<usize>,
    pub bodies: Vec<Body>,
}

#[derive(Default)]
pub struct Blockers {
    all: SlotMap<DefaultKey, Body>,
    by_model: BTreeMap<usize, Blocker>,
    has_changed: bool,
}

impl Blockers {
    /// Leaves only those of a map. The slots are kept, so that old handles stay stale.
    pub fn reset(&mut self, bodies: &[Body]) {
        self.all.clear();
        let handles =
            bodies.iter().map(|body| (body.model, Blocker(self.all.insert(body.clone()))));
        self.by_model = handles.filter_map(|(model, handle)| Some((model?, handle))).collect();
        self.has_changed = true;
    }

    pub fn door(&self, model: usize) -> Blocker {
        self.by_model.get(&model).copied().unwrap_or_default()
    }

    pub fn add(&mut self, slab: Slab, frames: &Frames) -> Blocker {
        let corner = frames.point(slab.corner.into()).into();
        let edges = slab.edges.map(|edge| frames.vector(edge.into()));
        let obstacle = Obstacle::new(corner, edges, slab.material);
        self.has_changed = true;
        Blocker(self.all.insert(Body {
            obstacle,
            model: None,
            origin: Vec3::ZERO,
            awaits_game: false,
        }))
    }

    pub fn remove(&mut self, blocker: Blocker) {
        self.has_changed |= self.all.remove(blocker.0).is_some();
    }

    pub fn openness(&self, blocker: Blocker) -> Option<f32> {
        self.all.get(blocker.0).map(|it| if it.awaits_game { 1.0 } else { it.obstacle.openness })
    }

    pub fn set_openness(&mut self, blocker: Blocker, openness: f32) {
        self.edit(blocker, |body| body.obstacle.openness = openness);
    }

    pub fn set_offset(&mut self, blocker: Blocker, offset: Vec3) {
        self.edit(blocker, |body| body.obstacle.offset = offset);
    }

    pub fn set_origin(&mut self, blocker: Blocker, origin: Vec3) {
        self.edit(blocker, |body| body.obstacle.offset = origin - body.origin);
    }

    fn edit(&mut self, blocker: Blocker, change: impl FnOnce(&mut Body)) {
        let Some(body) = self.all.get_mut(blocker.0) else { return };
        let before = (body.obstacle.offset, body.obstacle.openness);
        if std::mem::take(&mut body.awaits_game) {
            (body.obstacle.offset, body.obstacle.openness) = (Vec3::ZERO, 0.0);
        }
        change(body);
        self.has_changed |= (body.obstacle.offset, body.obstacle.openness) != before;
    }

    pub fn has_changed(&self) -> bool {
        self.has_changed
    }

    /// Them all, if any has changed since this was last asked.
    pub fn take_change(&mut self) -> Option<impl Iterator<Item = &Obstacle>> {
        std::mem::take(&mut self.has_changed).then(|| self.all.values().map(|it| &it.obstacle))
    }
}
