//! Sound that is made as it plays, from oscillators, noise, filters and envelopes.
//!
//! A [`Patch`] is up to 16 [`Layer`]s, and up to 8 [`Control`]s that the game moves while it plays.
//! It becomes a [`Sound`](crate::Sound), and plays wherever a recording does.
//!
//! ```
//! use roomtone::patch::{Control, Envelope, Layer, Lfo, Param, Patch};
//! use roomtone::{Config, Engine, Play, Tween};
//!
//! let fan = Patch::new()
//!     .control(Control::new("speed").smoothing(0.5))
//!     .layer(
//!         Layer::saw(Param::control("speed", [30.0, 90.0]))
//!             .low_pass(Param::control("speed", [200.0, 1_500.0]), 1.0)
//!             .level(0.3)
//!             .envelope(Envelope::held(0.2, 1.0)),
//!     )
//!     .layer(Layer::noise().band_pass(900.0, 0.7).level(0.1).tremolo(Lfo::sine(12.0, 0.5)));
//!
//! let mut audio = Engine::offline(Config::default());
//! let fan = audio.add_patch(&fan)?;
//! let voice = audio.play(fan, Play::at([3.0, 0.0, 0.0]).looping(true)); // holds
//! audio.set_control(voice, "speed", 0.8, Tween::INSTANT);
//! audio.set_looping(voice, false); // releases, and ends
//!
//! # #[cfg(feature = "toml")] {
//! let laser = audio.load_patch("laser")?; // built in; or a file, such as "sounds/door.toml"
//! audio.play(laser, Play::flat());
//! # }
//! # Ok::<(), roomtone::patch::PatchError>(())
//! ```
//!
//! A voice's pitch is its speed, as for a recording: it scales times as well as frequencies. The
//! file format is in `docs/patches.md`.

#[cfg(feature = "toml")]
mod built_in;
mod check;
mod error;
mod layer;
mod param;
#[cfg(feature = "toml")]
mod read;
#[cfg(feature = "toml")]
mod schema;

pub use error::PatchError;
pub use layer::{Layer, Lfo};
pub use param::Param;
pub use roomtone_mixer::patch::{Envelope, MAX_CONTROLS, MAX_LAYERS, Shape};

/// The description of a sound that is made as it plays. See the [module](self) for an example.
///
/// Its numbers are checked when it is made into a sound, by
/// [`Engine::add_patch`](crate::Engine::add_patch) or
/// [`SoundData::from_patch`](crate::SoundData::from_patch).
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Patch {
    layers: Vec<Layer>,
    controls: Vec<Control>,
    level: f32,
    length: f32,
}

impl Default for Patch {
    fn default() -> Self {
        Self::new()
    }
}

impl Patch {
    /// A patch with nothing in it yet.
    pub const fn new() -> Self {
        Self { layers: Vec::new(), controls: Vec::new(), level: 1.0, length: 0.0 }
    }

    /// Adds a layer.
    pub fn layer(mut self, layer: Layer) -> Self {
        self.layers.push(layer);
        self
    }

    /// Adds a control, or replaces the one of the same name.
    pub fn control(mut self, control: Control) -> Self {
        match self.controls.iter_mut().find(|it| it.name == control.name) {
            Some(old) => *old = control,
            None => self.controls.push(control),
        }
        self
    }

    /// The linear gain of the whole, from 0 to 16. 1 by default.
    pub fn level(self, level: f32) -> Self {
        Self { level, ..self }
    }

    /// The least seconds that it takes to reach its end or, if it holds, its release. This sets
    /// the beat of a patch that loops. By default it takes as long as its layers do.
    pub fn length(self, seconds: f32) -> Self {
        Self { length: seconds, ..self }
    }

    /// The names of its controls.
    pub fn control_names(&self) -> impl Iterator<Item = &str> {
        self.controls.iter().map(|control| &*control.name)
    }
}

/// Where `name` is among a patch's controls, or else what to tell its author.
pub(crate) fn find_control<'a>(
    name: &str,
    names: impl Iterator<Item = &'a str>,
) -> Result<usize, String> {
    let names = Vec::from_iter(names);
    names.iter().position(|known| *known == name).ok_or_else(|| {
        let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        format!(
            "there is no control `{}`; the sound has {}",
            name.escape_debug(),
            known.escape_debug()
        )
    })
}

/// A number from 0 to 1 that the game moves, with
/// [`Engine::set_control`](crate::Engine::set_control), and that [`Param`]s follow.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Control {
    name: Box<str>,
    initial: f32,
    smoothing: f32,
}

impl Control {
    /// A control called `name`.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), initial: 0.0, smoothing: 0.05 }
    }

    /// Where it stands until the game moves it. 0 by default.
    pub fn initial(self, initial: f32) -> Self {
        Self { initial, ..self }
    }

    /// The seconds that the sound takes to follow 95% of a jump, from 0.01 to 60. The default,
    /// 0.05, hides the steps of a value that is set once a frame. More gives a machine its inertia.
    pub fn smoothing(self, seconds: f32) -> Self {
        Self { smoothing: seconds, ..self }
    }
}
