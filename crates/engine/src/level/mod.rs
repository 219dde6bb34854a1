//! The level, and the engine's side of its simulation.
//!
//! ```text
//! heard       a voice's propagation, as what the mixer is to do
//! easing      smooths that between updates
//! simulation  when the simulator steps, and what new voices get meanwhile
//! worker      runs a step, on a thread or inline
//! pieces      the level, its doors, and what the game has added
//! frames      the game's coordinates and the simulator's
//! controls    the sound designer's hold on it
//! materials   the user's own, by name
//! files       levels from Quake III maps, glTF and OBJ files
//! ```

mod controls;
mod door;
mod easing;
#[cfg(feature = "levels")]
mod files;
mod frames;
mod heard;
mod materials;
#[cfg(feature = "levels")]
mod materials_file;
mod pieces;
mod simulation;
mod worker;

use std::sync::Arc;

pub use controls::AcousticControls;
pub(crate) use controls::Tuning;
pub use door::Door;
use door::MapModels;
pub(crate) use easing::Easing;
#[cfg(feature = "levels")]
pub use files::{GameType, LevelError, MapError};
pub(crate) use frames::Frames;
use glam::{Affine3A, Vec3};
pub(crate) use heard::{Heard, Hearings, Scales, Situation};
pub use materials::Materials;
pub use pieces::{Blocker, Slab};
use roomtone_acoustics::{
    AcousticMaterial, Finish, Geometry, GeometryCaster, Mesh, MeshError, Piece, RayCaster, Scene,
    Shape, Surface, Triangle, Units,
};
use roomtone_zones::Zones;
pub(crate) use simulation::Simulation;
pub(crate) use worker::{Input, Worker};

use crate::ZoneStatus;

/// A level that is ready for [`Engine::set_level`](crate::Engine::set_level).
///
/// Making one takes some hundredths or tenths of a second, and needs no engine, so a game can do
/// it on its loading thread. A clone shares the same memory.
#[derive(Clone)]
pub struct Level {
    caster: Arc<dyn RayCaster>,
    units: Units,
    models: Arc<MapModels>,
    finishes: Arc<[Finish]>,
    materials: Arc<Materials>,
    /// What the materials make of each finish: on a wall, and on a door.
    surfaces: [Arc<[Surface]>; 2],
    pub(crate) zones: ZoneStatus,
}

impl Level {
    /// Units that are not a positive number are taken for metres.
    fn new(caster: impl RayCaster + 'static, finishes: Arc<[Finish]>, units: Units) -> Self {
        let per_metre = Some(units.per_metre).filter(|it| (1e-6..=1e6).contains(it)).unwrap_or(1.0);
        let (models, materials, surfaces, zones) = Default::default();
        let units = Units { per_metre, ..units };
        Self { caster: Arc::new(caster), units, models, finishes, materials, surfaces, zones }
            .with_materials(Materials::new())
    }

    fn of_mesh(mesh: Mesh, units: Units) -> Self {
        let finishes = mesh.finishes().clone();
        Self::new(mesh, finishes, units)
    }

    /// Takes the triangles of any game's level. Its collision mesh is the one to give.
    pub fn from_mesh(
        vertices: &[[f32; 3]],
        triangles: &[Triangle],
        units: Units,
    ) -> Result<Self, MeshError> {
        Ok(Self::of_mesh(Mesh::new(vertices, triangles, units.up)?, units))
    }

    /// The same, with materials of the game's own. Each triangle is the indices of its three
    /// vertices, and the index of its material.
    pub fn from_mesh_with_materials(
        vertices: &[[f32; 3]],
        triangles: &[([u32; 3], u32)],
        materials: &[AcousticMaterial],
        units: Units,
    ) -> Result<Self, MeshError> {
        let finishes = materials.iter().copied().map(Finish::of_material).collect();
        let mesh = Mesh::with_finishes(vertices, triangles.iter().copied(), finishes, units.up)?;
        Ok(Self::of_mesh(mesh, units))
    }

    /// Uses the game's own ray caster.
    pub fn from_geometry(geometry: impl Geometry + 'static, units: Units) -> Self {
        Self::new(GeometryCaster(geometry), Finish::of_classes().into(), units)
    }

    /// The same level with these zones, in place of any that it had.
    #[must_use]
    pub fn with_zones(self, zones: impl Into<Arc<Zones>>) -> Self {
        Self { zones: ZoneStatus::Loaded(zones.into()), ..self }
    }

    /// The same level with these materials, in place of any that it had. Surfaces that they do not
    /// name are guessed. This takes no time.
    ///
    /// A [`Triangle`], a [`Wall`](crate::Wall) or a [`Slab`] is named by its class, such as `stone`.
    ///
    /// ```no_run
    /// use roomtone::{AcousticMaterial, Level, Materials};
    ///
    /// let materials = Materials::new().with("textures/keep/floor*", AcousticMaterial::CARPET);
    /// let level = Level::load("maps/keep.bsp")?.with_materials(materials);
    /// # Ok::<(), roomtone::LevelError>(())
    /// ```
    #[must_use]
    pub fn with_materials(self, materials: Materials) -> Self {
        let surfaces =
            |is_door| self.finishes.iter().map(|it| materials.surface(it, is_door)).collect();
        Self { surfaces: [false, true].map(surfaces), materials: materials.into(), ..self }
    }

    /// Those that were [given](Self::with_materials) to it, or found beside its file.
    pub fn materials(&self) -> &Materials {
        &self.materials
    }

    /// Its scale, and which way is up in it.
    pub fn units(&self) -> Units {
        self.units
    }

    /// What its surfaces are called, and what each is taken for unless its
    /// [materials](Self::materials) say otherwise.
    pub fn finishes(&self) -> &[Finish] {
        &self.finishes
    }

    /// As the simulator takes it, in metres, for a tool that measures it with no engine. Its doors
    /// are as they begin, or else all open.
    pub fn scene(&self, are_doors_open: bool) -> Scene {
        let mut pieces = pieces::Pieces::default();
        pieces.reset(Some(self));
        for door in self.doors().iter().filter(|_| are_doors_open) {
            pieces.set_openness(pieces.door(door.model), 1.0);
        }
        pieces.build()
    }

    /// The doors of its map. [`Engine::door`](crate::Engine::door) gives the handle of each.
    pub fn doors(&self) -> &[Door] {
        &self.models.doors
    }

    /// The models of the walls that its map has in some game types only. Like a
    /// [conditional](Door::is_conditional) door, each has a [handle](crate::Engine::door), and
    /// stops no sound until the game closes or moves it.
    pub fn conditional_walls(&self) -> &[usize] {
        &self.models.conditional_walls
    }

    /// Whether it has zones of its own, and if not, why.
    pub fn zone_status(&self) -> &ZoneStatus {
        &self.zones
    }

    /// All of it that never moves, in its own coordinates.
    fn world(&self) -> Piece {
        Piece::new(Shape::new(self.caster.clone(), self.surfaces[0].clone()), Affine3A::IDENTITY)
    }

    /// One of its map's models, moved by `offset`, in its own coordinates.
    fn model(&self, model: &door::Model, offset: Vec3) -> Piece {
        let shape =
            Shape::new(model.solids.clone(), self.surfaces[usize::from(model.is_door)].clone());
        let mut piece = Piece::new(shape, Affine3A::from_translation(model.origin + offset));
        piece.is_blocker = model.is_door;
        piece
    }

    /// All that it has in sound's way as it begins, in its own coordinates.
    pub(crate) fn parts(&self) -> Vec<Piece> {
        let solid = self.models.all.iter().filter(|model| !model.starts_passable);
        [self.world()].into_iter().chain(solid.map(|it| self.model(it, it.start_offset))).collect()
    }
}

impl std::fmt::Debug for Level {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Level");
        fields.field("units", &self.units).field("doors", &self.doors().len());
        fields.field("zones", &self.zones).finish_non_exhaustive()
    }
}
