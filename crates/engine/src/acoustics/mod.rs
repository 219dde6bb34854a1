//! The room that the listener hears, and the reverbs.

mod reverbs;
mod room;
mod surroundings;

pub(crate) use reverbs::Reverbs;
pub use room::Room;
pub(crate) use surroundings::Surroundings;
pub use surroundings::ZoneStatus;
