//! The room that the listener hears, and the reverbs.

mod estimate;
mod listener_room;
mod reverbs;
mod room;
mod zone_status;

pub use estimate::Estimate;
pub(crate) use listener_room::ListenerRoom;
pub(crate) use reverbs::Reverbs;
pub use room::Room;
pub use zone_status::ZoneStatus;
