//! The engine as a client of the acoustic simulator.
//!
//! ```text
//! simulation   hands the simulator the listener, the blockers and the voices
//! active       turns what comes back for one voice into its occlusion
//! voice_paths  one voice's propagation paths, blended into a gain, a filter and a direction
//! occlusion    applies those to the voice's direct path and sends, and smooths them
//! presets      turns room estimates into presets
//! next_rooms   reverbs for rooms other than the listener's
//! blockers     doors, and the game's own obstacles
//! frames       the game's coordinates, the level's and the simulator's
//! files        levels from Quake III maps and OBJ files
//! ```

mod active;
mod blockers;
mod files;
mod frames;
mod next_rooms;
mod occlusion;
mod presets;
mod simulation;
mod voice_paths;

use std::sync::Arc;

pub(crate) use active::UpdateContext;
use blockers::MapBlockers;
pub use blockers::{Blocker, Door, Slab};
pub use files::{GameType, LevelError, MapError};
pub(crate) use occlusion::Occlusion;
pub use presets::Estimate;
use roomtone_acoustics::{AcousticScene, Geometry, Mesh, MeshError, Triangle, Units};
use roomtone_zones::Zones;
pub(crate) use simulation::Simulation;
pub(crate) use voice_paths::VoicePaths;

use crate::ZoneStatus;

/// A level that is ready for [`Engine::set_level`](crate::Engine::set_level).
///
/// Making one takes some hundredths or tenths of a second, and needs no engine, so a game can do
/// it on its loading thread. A clone shares the same memory.
#[derive(Clone, Debug)]
pub struct Level {
    scene: Arc<AcousticScene>,
    blockers: Arc<MapBlockers>,
    zones: ZoneStatus,
}

impl Level {
    fn new(scene: AcousticScene) -> Self {
        Self { scene: scene.into(), blockers: Arc::default(), zones: ZoneStatus::None }
    }

    /// Takes the triangles of any game's level. Its collision mesh is the one to give.
    pub fn from_mesh(
        vertices: &[[f32; 3]],
        triangles: &[Triangle],
        units: Units,
    ) -> Result<Self, MeshError> {
        Ok(Self::new(AcousticScene::from_mesh(Mesh::new(vertices, triangles, units.up)?, units)))
    }

    /// Uses the game's own ray caster.
    pub fn from_geometry(geometry: impl Geometry + 'static, units: Units) -> Self {
        Self::new(AcousticScene::new(geometry, units))
    }

    /// The same level with these zones, in place of any that it had.
    #[must_use]
    pub fn with_zones(self, zones: impl Into<Arc<Zones>>) -> Self {
        Self { zones: ZoneStatus::Loaded(zones.into()), ..self }
    }

    /// The doors of its map. [`Engine::door`](crate::Engine::door) gives the handle of each.
    pub fn doors(&self) -> &[Door] {
        &self.blockers.doors
    }

    /// The models of the walls that its map has in some game types only. Like a
    /// [conditional](Door::is_conditional) door, each has a [handle](crate::Engine::door), and
    /// stops no sound until the game closes or moves it.
    pub fn conditional_walls(&self) -> &[usize] {
        &self.blockers.conditional_walls
    }

    /// Whether it has zones of its own, and if not, why.
    pub fn zone_status(&self) -> &ZoneStatus {
        &self.zones
    }
}
