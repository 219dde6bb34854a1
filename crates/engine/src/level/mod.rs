//! Hearing a level: its walls, corners, doors and rooms.
//!
//! ```text
//! hearing     shares each update's rays among the voices
//! listening   casts one voice's rays
//! next_rooms  reverbs for rooms other than the listener's
//! trace       what those rays found, and the sound that calls for
//! shadow      what that does to a voice
//! blockers    doors, and the game's own obstacles
//! frames      the game's coordinates, the level's and the tracer's
//! ```

mod blockers;
mod frames;
mod hearing;
mod listening;
mod next_rooms;
mod shadow;
mod trace;

use std::path::Path;
use std::sync::Arc;

pub use blockers::{Blocker, Slab};
pub(crate) use hearing::Hearing;
pub(crate) use listening::Moment;
use roomtone_files::InputPath;
pub use roomtone_level::Door;
use roomtone_level::{
    Geometry, LevelError, Map, MapError, Mesh, MeshError, Space, Triangle, Units,
};
use roomtone_zones::Zones;
pub(crate) use shadow::Shadow;
pub(crate) use trace::Trace;

use crate::ZoneStatus;

/// A level that is ready for [`Engine::set_level`](crate::Engine::set_level).
///
/// Making one takes some hundredths or tenths of a second, and needs no engine, so a game can do
/// it on its loading thread. A clone shares the same memory.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) space: Arc<Space>,
    pub(crate) zones: ZoneStatus,
}

impl Level {
    /// Loads a Quake III map, and the zones of the `.azb` file beside it if there is one. The map
    /// may be in an archive, as `ARCHIVE.pk3:oa_dm1`.
    ///
    /// A missing or invalid sidecar is no error: [`Self::zone_status`] tells of it, and rooms are
    /// then estimated.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LevelError> {
        let source = InputPath::map(path);
        Ok(Self::from(Map::load(&source)?).with_sidecar_of(&source))
    }

    /// Loads a mesh from a Wavefront OBJ file, and its sidecar as [`Self::load`] does. Materials
    /// are judged from their names, such as `brick` or `metal_door`.
    pub fn load_obj(path: impl AsRef<Path>, units: Units) -> Result<Self, LevelError> {
        let mesh = Mesh::load_obj(&path, units.up)?;
        Ok(Self::new(Space::from_mesh(mesh, units)).with_sidecar_of(&InputPath::new(path)))
    }

    fn new(space: Space) -> Self {
        Self { space: space.into(), zones: ZoneStatus::None }
    }

    fn with_sidecar_of(self, source: &InputPath) -> Self {
        Self { zones: Zones::load(source.sibling("azb")).into(), ..self }
    }

    /// Reads a Quake III map from memory.
    pub fn from_map(file: &[u8]) -> Result<Self, MapError> {
        Map::parse(file).map(Self::from)
    }

    /// Takes the triangles of any game's level. Its collision mesh is the one to give.
    pub fn from_mesh(
        vertices: &[[f32; 3]],
        triangles: &[Triangle],
        units: Units,
    ) -> Result<Self, MeshError> {
        Ok(Self::new(Space::from_mesh(Mesh::new(vertices, triangles, units.up)?, units)))
    }

    /// Uses the game's own ray caster.
    pub fn from_geometry(geometry: impl Geometry + 'static, units: Units) -> Self {
        Self::new(Space::new(geometry, units))
    }

    /// The same level with these zones, in place of any that it had.
    #[must_use]
    pub fn with_zones(self, zones: impl Into<Arc<Zones>>) -> Self {
        Self { zones: ZoneStatus::Loaded(zones.into()), ..self }
    }

    /// The doors of its map. [`Engine::door`](crate::Engine::door) gives the handle of each.
    pub fn doors(&self) -> &[Door] {
        &self.space.fixtures().doors
    }

    /// Whether it has zones of its own, and if not, why.
    pub fn zone_status(&self) -> &ZoneStatus {
        &self.zones
    }
}

impl From<Map> for Level {
    fn from(map: Map) -> Self {
        Self::new(Space::from_level(roomtone_level::Level::new(map)))
    }
}
