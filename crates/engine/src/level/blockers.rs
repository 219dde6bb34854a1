//! Doors, and the game's own obstacles.

use std::collections::BTreeMap;

use glam::Vec3;
use roomtone_level::{Fixtures, Obstacle, Obstacles};
use roomtone_zones::Material;
use slotmap::{DefaultKey, SlotMap};

use super::frames::Frames;

/// One of a map's doors, or a [`Slab`] that the game has added. Once it is removed, or its level
/// is, the handle is stale and calls with it do nothing. The default is stale too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Blocker(DefaultKey);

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

#[derive(Default)]
pub struct Blockers {
    all: SlotMap<DefaultKey, Obstacle>,
    /// By their models.
    doors: BTreeMap<usize, Blocker>,
    has_changed: bool,
}

impl Blockers {
    /// Leaves only those of a level. The slots are kept, so that old handles stay stale.
    pub fn reset(&mut self, fixtures: &Fixtures) {
        self.all.clear();
        let mut add = |shape: &Obstacle| Blocker(self.all.insert(shape.clone()));
        let doors = fixtures.doors.iter().zip(&fixtures.door_shapes);
        self.doors = doors.map(|(door, shape)| (door.model, add(shape))).collect();
        fixtures.walls.iter().for_each(|wall| _ = add(wall));
        self.has_changed = true;
    }

    pub fn door(&self, model: usize) -> Blocker {
        self.doors.get(&model).copied().unwrap_or_default()
    }

    pub fn add(&mut self, slab: Slab, frames: &Frames) -> Blocker {
        let corner = frames.from_game.transform_point3(slab.corner.into());
        let edges = slab.edges.map(|edge| frames.from_game.transform_vector3(edge.into()));
        self.has_changed = true;
        Blocker(self.all.insert(Obstacle::new(corner, edges, slab.material)))
    }

    pub fn remove(&mut self, blocker: Blocker) {
        self.has_changed |= self.all.remove(blocker.0).is_some();
    }

    pub fn get(&self, blocker: Blocker) -> Option<&Obstacle> {
        self.all.get(blocker.0)
    }

    /// `change` says whether it changed anything.
    pub fn edit(&mut self, blocker: Blocker, change: impl FnOnce(&mut Obstacle) -> bool) {
        self.has_changed |= self.all.get_mut(blocker.0).is_some_and(change);
    }

    pub fn has_changed(&self) -> bool {
        self.has_changed
    }

    /// Them all, if any has changed since this was last asked.
    pub fn take_change(&mut self) -> Option<Obstacles> {
        std::mem::take(&mut self.has_changed).then(|| self.all.values().collect())
    }
}
