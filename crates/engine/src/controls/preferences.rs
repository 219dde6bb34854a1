//! The player's levels.

use std::collections::BTreeMap;
use std::fmt;

/// The player's levels and mute, for [`Engine::set_preferences`](crate::Engine::set_preferences).
///
/// Levels are linear gains from 0 to 1. They multiply the game's own bus gains, and never replace
/// them. It displays as the JSON of its file.
///
/// ```no_run
/// use roomtone::{Config, Engine, Preferences};
///
/// let mut audio = Engine::open(Config::default());
/// let path = Preferences::path("goat-farm")?;
/// let (mut preferences, fault) = Preferences::load(&path);
/// if let Some(fault) = fault {
///     eprintln!("using the default sound settings: {fault}");
/// }
/// audio.set_preferences(preferences);
///
/// // The player moves a slider:
/// preferences.master = 0.8;
/// audio.set_preferences(preferences);
/// preferences.save(&path)?;
/// # Ok::<(), roomtone::PreferencesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preferences {
    /// The level of all game sound: effects, ambience, music and their reverb. 0.45 by default.
    pub master: f32,
    /// The level of the ambience bus. 0.35 by default.
    pub ambience: f32,
    /// The level of the effects bus. 0.65 by default.
    pub effects: f32,
    /// Whether game sound is silenced. Speech is not.
    pub muted: bool,
}

/// The player's level for each of some buses, by their [names](crate::Engine::add_bus), as linear gains
/// from 0 to 1. See [`Engine::set_bus_levels`](crate::Engine::set_bus_levels).
pub type BusLevels = BTreeMap<String, f32>;

impl Default for Preferences {
    fn default() -> Self {
        Self { master: 0.45, ambience: 0.35, effects: 0.65, muted: false }
    }
}

impl Preferences {
    /// Changes nothing. An engine has these until it is given others.
    pub const UNITY: Self = Self { master: 1.0, ambience: 1.0, effects: 1.0, muted: false };
}

impl fmt::Display for Preferences {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { master, ambience, effects, muted } = self;
        write!(
            formatter,
            r#"{{"master":{master:?},"ambience":{ambience:?},"effects":{effects:?},"muted":{muted}}}"#
        )
    }
}
