//! A game level as sound meets it.
//!
//! [`Map`] reads a Quake III map, and [`Level`] prepares it for rays. [`Echoes`] measures what a
//! place in it sounds like. A [`Space`] is a level, a [`Mesh`] or any other [`Geometry`], in which
//! a [`Tracer`] finds the ways that sound takes. Lengths are in Quake units (inches), with Z up.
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
mod echoes;
mod estimate;
mod fixtures;
mod geometry;
mod level;
mod load;
mod map;
mod material;
mod mesh;
mod obj;
mod rays;
mod room_finder;
mod scatter;
mod space;
mod ways;

pub use echoes::{BOUNCES, Echoes};
pub use estimate::{Estimate, Estimator};
pub use fixtures::{Door, Fixtures};
pub use geometry::{Geometry, Units, Up, Wall};
pub use glam::Vec3;
pub use level::{FAR, Level};
pub use load::LevelError;
pub use map::{Brush, Entity, Leaf, MAX_MAP_BYTES, Map, MapError, Shader, Side, Surface};
pub use material::Clue;
pub use mesh::{Mesh, MeshError, Triangle};
pub use rays::Hit;
pub use room_finder::RoomFinder;
pub use scatter::Scatter;
pub use space::Space;
pub use ways::{Detour, Loss, Obstacle, Obstacles, Tracer, Ways};

/// Quake units are inches.
pub const UNITS_PER_METRE: f32 = 39.37;
