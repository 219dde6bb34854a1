//! From where things are to how they sound: small pure functions of geometry.

mod attenuation;
mod bearing;
mod cone;
mod doppler;
mod extent;
mod listener;
mod projection;
mod soundstage;

pub use attenuation::{Attenuation, DistanceModel};
pub use bearing::Anchor;
pub(crate) use bearing::{Bearing, Bend, Pose};
pub use cone::Cone;
pub use doppler::Doppler;
pub use extent::Extent;
pub(crate) use listener::Ears;
pub use listener::{Axes, Listener};
pub use projection::{ChannelRule, Falloff, Projection};
pub(crate) use projection::{Channels, FreeField};
pub use soundstage::Soundstage;
