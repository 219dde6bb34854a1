//! Levels from Quake III maps, glTF and OBJ files. Nothing else in the engine needs their readers.

use std::path::Path;

use roomtone_acoustics::{Units, Up};
use roomtone_files::InputPath;
use roomtone_level::{Fixture, Map, MeshFile, Shader};
pub use roomtone_level::{GameType, LevelError, MapError};
use roomtone_zones::Zones;

use super::door::{MapModels, Model};
use super::{Door, Level, Materials};
use crate::Engine;

impl Level {
    /// Loads a level, and the zones of the `.azb` file beside it if there is one. It may be in an
    /// archive, as `ARCHIVE.pk3:oa_dm1`.
    ///
    /// A `.gltf`, `.glb` or `.obj` file is a [mesh](Self::load_mesh) in metres, with Y up. Any other is a
    /// Quake III map.
    ///
    /// If `NAME.materials.toml` is beside it, that gives its [materials](Materials::load). A missing
    /// or invalid `.azb` is no error: [`Self::zone_status`] tells of it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LevelError> {
        Self::load_for(path, None)
    }

    /// As [`Self::load`], with just the doors and walls that a game type keeps. With `None`, those
    /// that only some keep are [conditional](Door::is_conditional).
    pub fn load_for(
        path: impl AsRef<Path>,
        game_type: impl Into<Option<GameType>>,
    ) -> Result<Self, LevelError> {
        if MeshFile::is_mesh(&path) {
            return Self::load_mesh(path, Units::metres(Up::Y));
        }
        let source = InputPath::map(path);
        Self::of_map(Map::load(&source)?, game_type.into()).with_sidecars_of(&source)
    }

    /// Loads a `.gltf` or `.glb` file, or else a Wavefront OBJ file, and its sidecars as
    /// [`Self::load`] does. Materials are judged from their names, such as `brick` or `metal_door`.
    /// An editor's trigger, clip and hint faces are left out.
    ///
    /// In glTF, names and `extras` also give materials, and mark [doors](Self::doors), collision
    /// meshes and nodes to ignore. See `docs/levels.md`.
    ///
    /// ```no_run
    /// use roomtone::{Level, Units, Up};
    ///
    /// // TrenchBroom exports in map units.
    /// let keep = Level::load_mesh("keep.obj", Units { per_metre: 32.0, up: Up::Y })?;
    /// # Ok::<(), roomtone::LevelError>(())
    /// ```
    pub fn load_mesh(path: impl AsRef<Path>, units: Units) -> Result<Self, LevelError> {
        Self::of_file(&MeshFile::load(&path)?, units).with_sidecars_of(&InputPath::new(path))
    }

    /// Loads a Wavefront OBJ file, as [`Self::load_mesh`] does.
    pub fn load_obj(path: impl AsRef<Path>, units: Units) -> Result<Self, LevelError> {
        Self::load_mesh(path, units)
    }

    /// Reads a `.glb` file from memory, or a `.gltf` whose buffers are embedded.
    pub fn from_gltf(file: &[u8], units: Units) -> Result<Self, LevelError> {
        Ok(Self::of_file(&MeshFile::from_gltf("the glTF file", file)?, units))
    }

    fn of_file(file: &MeshFile, units: Units) -> Self {
        let mesh = file.mesh(units.up).expect("a file's reader has checked its triangles");
        Self { models: models(&file.fixtures()).into(), ..Self::of_mesh(mesh, units) }
    }

    /// Reads a Quake III map from memory.
    pub fn from_map(file: &[u8]) -> Result<Self, MapError> {
        Self::from_map_for(file, None)
    }

    /// As [`Self::from_map`], for a game type as in [`Self::load_for`].
    pub fn from_map_for(
        file: &[u8],
        game_type: impl Into<Option<GameType>>,
    ) -> Result<Self, MapError> {
        Ok(Self::of_map(Map::parse(file)?, game_type.into()))
    }

    fn of_map(map: Map, game_type: Option<GameType>) -> Self {
        let models = models(&map.fixtures(game_type)).into();
        let finishes = map.shaders().iter().map(Shader::finish).collect();
        Self { models, ..Self::new(roomtone_level::Level::new(map), finishes, Units::QUAKE) }
    }

    fn with_sidecars_of(self, source: &InputPath) -> Result<Self, LevelError> {
        let level = Self { zones: Zones::load(source.sibling("azb")).into(), ..self };
        let materials = source.sibling("materials.toml");
        match materials.size() {
            Some(_) => Ok(level.with_materials(Materials::load(materials)?)),
            None => Ok(level),
        }
    }
}

impl From<Map> for Level {
    fn from(map: Map) -> Self {
        Self::of_map(map, None)
    }
}

fn models(fixtures: &[Fixture]) -> MapModels {
    let door = |it: &Fixture| Door {
        model: it.model,
        name: it.name.clone(),
        bounds: it.bounds,
        starts_open: it.starts_open,
        start_offset: it.start_offset.into(),
        is_conditional: it.is_conditional,
    };
    let model = |it: &Fixture| Model {
        solids: it.shape.clone(),
        is_door: it.is_door,
        number: (it.is_door || it.is_conditional).then_some(it.model),
        origin: it.origin,
        start_offset: it.start_offset,
        // A door that starts open is solid where the game has moved it, if that is out of its doorway.
        starts_passable: it.is_conditional || it.starts_open && it.start_offset == glam::Vec3::ZERO,
        awaits_game: it.starts_open || it.is_conditional,
    };
    let conditional_walls = fixtures.iter().filter(|it| !it.is_door && it.is_conditional);
    MapModels {
        doors: fixtures.iter().filter(|it| it.is_door).map(door).collect(),
        conditional_walls: conditional_walls.map(|it| it.model).collect(),
        all: fixtures.iter().map(model).collect(),
    }
}

impl Engine {
    /// [Loads](Level::load) a level with its sidecars, and [uses](Self::set_level) it. After
    /// an error, the last level is still in use.
    ///
    /// ```no_run
    /// use roomtone::{Config, Engine};
    ///
    /// let mut audio = Engine::open(Config::quake());
    /// audio.load_level("baseoa/pak1-maps.pk3:oa_dm1")?;
    /// # Ok::<(), roomtone::LevelError>(())
    /// ```
    pub fn load_level(&mut self, path: impl AsRef<Path>) -> Result<(), LevelError> {
        Level::load(path).map(|level| self.set_level(level))
    }
}
