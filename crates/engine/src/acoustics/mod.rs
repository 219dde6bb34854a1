//! The room that the listener hears, and the reverbs.

mod reverbs;
mod room;
mod surroundings;
mod zone_status;

pub(crate) use reverbs::Reverbs;
pub use room::Room;
pub(crate) use surroundings::Surroundings;
pub use zone_status::ZoneStatus;
