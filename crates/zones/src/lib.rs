//! Acoustic zones: boxes that say how each part of a level sounds.
//!
//! A designer writes them as `.audiozones` text, and a game ships them as a binary `.azb`
//! sidecar. [`Zones`] reads and writes both, and finds the zone at a point.
//! Lengths are in Quake units (inches), with Z up.
//!
//! ```
//! use roomtone_zones::{Preset, Zones};
//!
//! let zones = Zones::compile(
//!     b"zone nave {
//!         bounds 0 0 0  1024 512 512
//!         environment hall
//!         portal porch { bounds 0 192 0  0 320 128  openness 0.8 }
//!     }
//!     zone porch { bounds -128 192 0  0 320 128 }",
//! )?;
//!
//! let here = zones.locate([32.0, 256.0, 64.0]).unwrap();
//! assert_eq!(zones.zones()[here.zone].preset, Preset::Hall);
//!
//! // So near the door, the nave has begun to sound like the porch.
//! let blend = here.blend.unwrap();
//! assert_eq!((blend.target, blend.amount), (1, 0.45));
//! # Ok::<(), roomtone_zones::CompileError>(())
//! ```

mod acoustics;
pub mod audit;
mod azb;
mod dump;
mod explain;
mod keyword;
pub mod limits;
mod load;
mod lookup;
#[cfg(feature = "text")]
mod materials;
mod model;
#[cfg(feature = "text")]
mod text;
mod validate;
mod zones;

pub use acoustics::{Acoustics, Doubt, Misfit};
pub use azb::AzbError;
pub use keyword::UnknownKeyword;
pub use load::{LoadCause, LoadError};
pub use lookup::{Blend, Location};
#[cfg(feature = "text")]
pub use materials::{MaterialMap, Rule};
pub use model::{Bounds, Curve, Flag, Flags, Material, Name, NameError, Portal, Preset, Zone};
#[cfg(feature = "text")]
pub use text::{CompileError, TooMuchText};
pub use validate::{InvalidZones, ZoneFault};
pub use zones::Zones;
