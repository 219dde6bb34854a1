//! Turns a level into acoustic zones, and says how well any zones describe it. It also maps a
//! level's simulated acoustics, and plans a walk round it.
//!
//! ```
//! use roomtone_bake::{Fidelity, Recipe, bake};
//! use roomtone_level::build::MapBuilder;
//! use roomtone_level::{Level, Map};
//! use roomtone_zones::{Material, Preset};
//!
//! let file = MapBuilder::new().room([0, 0, 0], [1024, 1024, 512], "textures/brick").bytes();
//! let level = Level::new(Map::parse(&file)?);
//! let zones = bake(&level, &Recipe::default())?.zones;
//! let nave = &zones.zones()[0];
//! assert_eq!((nave.preset, nave.material), (Preset::Hall, Material::Stone));
//! assert_eq!(Fidelity::measure(&level, &zones).wrong(), 0.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod acoustic_map;
mod fidelity;
mod floors;
mod generate;
pub mod paks;
mod rays;
mod review;
mod route;
mod shaders;
pub mod sweep;
mod view;
mod votes;

pub use acoustic_map::{AcousticMap, Survey};
pub use fidelity::{Fault, Fidelity, Trouble, Verdict};
pub use generate::{BakeError, BakeWarning, Baked, Recipe, bake, idle_rules};
pub use review::Review;
pub use route::{Gait, Route, Waypoint};
pub use shaders::{ShaderUse, survey_shaders};
pub use view::{LevelView, View};
