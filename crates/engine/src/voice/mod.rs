//! The game thread's record of the voices, and the policies that place and choose them.

mod cap;
pub(crate) mod choice;
mod expendable;
mod fade_in;
mod placement;
mod play;
mod queue;
mod record;
mod spatial;

pub(crate) use cap::Verdict;
pub use cap::{InstanceCap, WhenFull};
pub(crate) use expendable::Expendable;
pub(crate) use fade_in::FadeIn;
pub(crate) use placement::Scene;
pub use play::Play;
pub(crate) use queue::Queue;
pub use queue::QueueStatus;
pub use record::VoiceState;
pub(crate) use record::{Fate, Playing, Record, audibility};
pub use spatial::{Anchor, ReverbSend};
pub(crate) use spatial::{Shade, Spatial};
