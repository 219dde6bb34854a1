//! Zones and portals as plain data.

mod kinds;
mod name;
mod zone;

pub use kinds::{Curve, Flag, Flags, Preset};
pub use name::{Name, NameError};
pub use roomtone_acoustics::{Bounds, Material};
pub use zone::{Portal, Zone};
