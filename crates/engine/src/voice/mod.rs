//! One voice, as the game's thread keeps it.

mod aux_sends;
mod cap;
mod fade_in;
mod play;
mod queue;
mod record;
mod spatial;

pub use aux_sends::AuxSend;
pub(crate) use aux_sends::AuxSends;
pub use cap::{InstanceCap, WhenFull};
pub(crate) use fade_in::FadeIn;
pub use play::Play;
pub(crate) use queue::Queue;
pub use queue::QueueStatus;
pub use record::VoiceState;
pub(crate) use record::{Fate, Placed, Playing, Record};
pub use spatial::ReverbSend;
pub(crate) use spatial::{Family, Spatial, Variation};
