//! From where things are to how they sound: small pure functions of geometry.

mod attenuation;
mod cone;
mod doppler;
mod listener;
mod projection;

pub use attenuation::{Attenuation, DistanceModel};
pub use cone::Cone;
pub use doppler::Doppler;
pub(crate) use listener::Ears;
pub use listener::{Axes, Listener};
pub use projection::Projection;
