//! Effects for a bus, and the [`Effect`] trait for a game's own. See
//! [`Engine::add_effect`](crate::Engine::add_effect).
//!
//! Each builder method of an effect sets a parameter, which [`Engine::set_parameter`](crate::Engine::set_parameter)
//! then moves by the same name.

pub use roomtone_mixer::effects::*;

/// Reads an impulse response from a sound file, at the file's own depth.
///
/// ```no_run
/// use roomtone::effects::{Convolution, load_impulse_response};
/// # use roomtone::{Bus, Config, Engine, Tween};
/// # let mut audio = Engine::open(Config::default());
///
/// let cathedral = audio.add_bus("cathedral", Bus::Master)?;
/// audio.add_effect(cathedral, Convolution::new(load_impulse_response("nave.wav")?))?;
/// audio.set_bus_send(Bus::Music, cathedral, 0.3, Tween::INSTANT)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the file cannot be decoded, or [`ImpulseResponse::new`] refuses what it holds.
#[cfg(feature = "convolution")]
pub fn load_impulse_response(
    load: impl Into<crate::Load>,
) -> Result<ImpulseResponse, crate::SoundError> {
    let mut load = load.into();
    load.impulse_response().map_err(|fault| load.error(fault))
}
