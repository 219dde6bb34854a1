//! Zones and portals as plain data.

mod bounds;
mod kinds;
mod name;
mod zone;

pub use bounds::Bounds;
pub use kinds::{Curve, Flag, Flags, Material, Preset};
pub use name::{Name, NameError};
pub use zone::{Portal, Zone};
