//! All that is in sound's way: the level, its doors, and what the game has added.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, Vec3};
use roomtone_acoustics::{Bvh, Finish, Material, Piece, Scene, Shape, Up};
use slotmap::{DefaultKey, SlotMap};

use super::{Level, Materials};
use crate::tracked::Tracked;

/// One of a map's doors, a [`Slab`] or a [piece](crate::Engine::add_piece) that the game has added.
/// Once it is removed, or its level is, the handle is stale and calls with it do nothing. The
/// default is stale too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Blocker(DefaultKey);

/// The shape of a door, a crate or a vehicle: a box at any angle, in the game's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slab {
    /// Any one of its corners.
    pub corner: [f32; 3],
    /// The three edges that lead from that corner.
    pub edges: [[f32; 3]; 3],
    /// What it is made of. The level's [`Materials`] may name the class.
    pub material: Material,
}

impl Slab {
    /// The box along the axes between two opposite corners.
    pub fn between(corner: [f32; 3], opposite: [f32; 3], material: Material) -> Self {
        let size = Vec3::from(opposite) - Vec3::from(corner);
        Self { corner, edges: Vec3::AXES.map(|axis| (axis * size).into()), material }
    }

    /// As a piece in the game's coordinates.
    pub(crate) fn piece(&self, materials: &Materials) -> Piece {
        let solid = Bvh::cuboid(Vec3::ZERO, self.edges.map(Vec3::from));
        let shape = Shape::new(
            Arc::new(solid),
            [materials.surface(&Finish::of_class(self.material), true)],
        );
        let mut piece = Piece::new(shape, Affine3A::from_translation(self.corner.into()));
        piece.is_blocker = true;
        piece
    }
}

/// Where something is, and how far it is open.
#[derive(Clone, Copy, PartialEq)]
struct State {
    /// Takes its own coordinates to the scene's.
    home: Affine3A,
    /// How far it has been moved from there, in the scene's metres.
    offset: Vec3,
    openness: f32,
    /// As [`Model::awaits_game`](super::door::Model::awaits_game).
    awaits_game: bool,
}

/// What one handle stands for.
struct Placed {
    parts: Vec<Piece>,
    /// The parts where they now are. It is empty from when the state changes until they are needed.
    in_scene: Vec<Piece>,
    state: State,
    /// A door's entity's origin when it has no offset, in the scene's metres.
    origin: Vec3,
}

impl Placed {
    fn in_scene(&mut self) -> &[Piece] {
        if self.in_scene.is_empty() {
            let to_scene = Affine3A::from_translation(self.state.offset) * self.state.home;
            self.in_scene.extend(self.parts.iter().map(|part| {
                let mut piece = part.placed(to_scene * part.to_scene());
                piece.openness = self.state.openness;
                piece
            }));
        }
        &self.in_scene
    }
}

#[derive(Default)]
pub struct Pieces {
    /// The slots outlast a level, so that old handles stay stale.
    placed: Tracked<SlotMap<DefaultKey, Placed>>,
    /// The level's own, which has no handle.
    world: Option<Piece>,
    up: Vec3,
    /// By their models.
    doors: BTreeMap<usize, Blocker>,
    scene: Option<Arc<Scene>>,
}

impl Pieces {
    /// Leaves only those of a level.
    pub fn reset(&mut self, level: Option<&Level>) {
        self.placed.clear();
        (self.world, self.doors, self.scene) = Default::default();
        let Some(level) = level else { return };
        let metres = level.units.per_metre.recip();
        let home = Affine3A::from_scale(Vec3::splat(metres));
        self.world = Some(level.world().placed(home));
        self.up = if level.units.up == Up::Y { Vec3::Y } else { Vec3::Z };
        for model in &level.models.all {
            let (offset, openness) = (model.start_offset * metres, model.starts_passable.into());
            let state = State { home, offset, openness, awaits_game: model.awaits_game };
            let parts = vec![level.model(model, Vec3::ZERO)];
            let handle = Blocker(self.placed.insert(Placed {
                parts,
                in_scene: vec![],
                state,
                origin: model.origin * metres,
            }));
            self.doors.extend(model.number.map(|number| (number, handle)));
        }
    }

    pub fn revision(&self) -> u64 {
        self.placed.revision()
    }

    pub fn door(&self, model: usize) -> Blocker {
        self.doors.get(&model).copied().unwrap_or_default()
    }

    pub fn add(&mut self, parts: Vec<Piece>, home: Affine3A) -> Blocker {
        let state = State { home, offset: Vec3::ZERO, openness: 0.0, awaits_game: false };
        Blocker(self.placed.insert(Placed { parts, in_scene: vec![], state, origin: Vec3::ZERO }))
    }

    pub fn remove(&mut self, blocker: Blocker) {
        if self.placed.contains_key(blocker.0) {
            self.placed.remove(blocker.0);
        }
    }

    pub fn openness(&self, blocker: Blocker) -> Option<f32> {
        let state = self.placed.get(blocker.0)?.state;
        Some(if state.awaits_game { 1.0 } else { state.openness })
    }

    pub fn set_openness(&mut self, blocker: Blocker, openness: f32) {
        self.edit(blocker, |state, _| state.openness = openness);
    }

    pub fn set_offset(&mut self, blocker: Blocker, offset: Vec3) {
        self.edit(blocker, |state, _| state.offset = offset);
    }

    pub fn set_origin(&mut self, blocker: Blocker, origin: Vec3) {
        self.edit(blocker, |state, own| state.offset = origin - own);
    }

    pub fn set_home(&mut self, blocker: Blocker, home: Affine3A) {
        self.edit(blocker, |state, _| state.home = home);
    }

    /// `change` is also given the origin. A game may set the same value on every frame, and that
    /// must not outdate the rays.
    fn edit(&mut self, blocker: Blocker, change: impl FnOnce(&mut State, Vec3)) {
        let Some(Placed { state, origin, in_scene, .. }) =
            self.placed.untracked().get_mut(blocker.0)
        else {
            return;
        };
        let before = *state;
        if std::mem::take(&mut state.awaits_game) {
            (state.offset, state.openness) = (Vec3::ZERO, 0.0);
        }
        change(state, *origin);
        if *state != before {
            in_scene.clear();
            self.placed.touch();
        }
    }

    /// Them all, as they now are.
    pub fn scene(&mut self) -> Arc<Scene> {
        let kept = self.scene.take().filter(|scene| scene.revision() == self.revision());
        let scene = kept.unwrap_or_else(|| self.build().into());
        self.scene.insert(scene).clone()
    }

    pub fn build(&mut self) -> Scene {
        let revision = self.revision();
        let parts = self.placed.untracked().values_mut().flat_map(Placed::in_scene);
        Scene::new(self.world.iter().chain(parts).cloned(), self.up.to_array(), revision)
    }
}
