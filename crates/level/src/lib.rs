//! Reads a game's level files into geometry, materials, doors and entities.
//!
//! [`Map`] reads a Quake III map, and [`Level`] prepares it for rays. Its lengths are in Quake
//! units (inches), with Z up. [`MeshFile`] reads glTF or OBJ. Either is geometry for
//! [`roomtone_acoustics`], and [`Map::from_mesh`] lets a tool treat the two alike.
//!
//! ```
//! use roomtone_level::build::MapBuilder;
//! use roomtone_level::{Level, Map, Vec3};
//!
//! let file = MapBuilder::new().room([0, 0, 0], [512, 512, 256], "textures/brick").bytes();
//! let level = Level::new(Map::parse(&file)?);
//! let ceiling = level.cast(Vec3::new(256.0, 256.0, 56.0), Vec3::Z, 1000.0).unwrap();
//! assert_eq!(ceiling.distance, 200.0);
//! # Ok::<(), roomtone_level::MapError>(())
//! ```

pub mod build;
mod finish;
mod fixture;
mod game_type;
mod gltf;
mod level;
mod load;
mod map;
mod material;
mod mesh;
mod obj;

pub use finish::guess_finish;
pub use fixture::Fixture;
pub use game_type::{GameType, UnknownGameType};
pub use glam::{Affine3A, Vec3};
pub use level::{FAR, Level};
pub use load::{LevelError, MAX_GLTF_BYTES};
pub use map::{Brush, Entity, Leaf, MAX_MAP_BYTES, Map, MapError, Shader, Side, Surface};
pub use material::Clue;
pub use mesh::MeshFile;
pub use roomtone_acoustics::Hit;

/// Quake units are inches.
pub const UNITS_PER_METRE: f32 = roomtone_acoustics::Units::QUAKE.per_metre;
