//! Doors, and the game's own obstacles.

use glam::Vec3;
use roomtone_level::{Obstacle, Obstacles, Space};
use roomtone_zones::{Bounds, Material};
use slotmap::{DefaultKey, SlotMap};

use super::frames::Frames;

/// One of a map's doors, or a [`Slab`] that the game has added. Once it is removed, or its level
/// is, the handle is stale and calls with it do nothing. The default is stale too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Blocker(DefaultKey);

/// One of a Quake III map's `func_door` entities.
#[derive(Clone, Debug, PartialEq)]
pub struct Door {
    /// For opening and moving it.
    pub blocker: Blocker,
    /// The number in its `model` key, which is the game's `modelindex`: 3 for `*3`.
    pub model: usize,
    /// Its `targetname`, if it has one.
    pub name: Option<String>,
    /// The box round it as the map has it, in the map's coordinates.
    pub bounds: Bounds,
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

#[derive(Default)]
pub struct Blockers {
    all: SlotMap<DefaultKey, Obstacle>,
    doors: Vec<Door>,
    has_changed: bool,
}

impl Blockers {
    /// Leaves only those of a level. The slots are kept, so that old handles stay stale.
    pub fn reset(&mut self, space: Option<&Space>) {
        self.all.clear();
        self.doors.clear();
        for door in space.into_iter().flat_map(Space::doors) {
            let blocker = Blocker(self.all.insert(door.obstacle.clone()));
            let (model, name, bounds) = (door.model, door.name.clone(), door.obstacle.bounds());
            self.doors.extend(door.opens.then_some(Door { blocker, model, name, bounds }));
        }
        self.has_changed = true;
    }

    pub fn doors(&self) -> &[Door] {
        &self.doors
    }

    pub fn add(&mut self, slab: Slab, frames: &Frames) -> Blocker {
        let corner = frames.from_game.transform_point3(slab.corner.into());
        let edges = slab.edges.map(|edge| frames.from_game.transform_vector3(edge.into()));
        self.has_changed = true;
        Blocker(self.all.insert(Obstacle::new(corner, edges, slab.material)))
    }

    pub fn remove(&mut self, blocker: Blocker) {
        self.has_changed |= self.all.remove(blocker.0).is_some();
        self.doors.retain(|door| door.blocker != blocker);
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
