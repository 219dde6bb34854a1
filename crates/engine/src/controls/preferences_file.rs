//! The file that keeps the player's levels.

use std::fmt;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use roomtone_files::ReadError;
use serde_json::Value;

use super::{BusLevels, Preferences};

/// The four values take under 100 bytes, and a bus's level about 20.
const MAX_BYTES: u64 = 4 << 10;

/// Why preferences could not be found, loaded or saved. It displays as the file and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PreferencesError(String);

impl Preferences {
    /// Where a game's `sound.json` belongs: in a folder of the name `game`, in `$XDG_DATA_HOME` or
    /// `~/.local/share` on Linux, `%APPDATA%` on Windows, and `~/Library/Application Support` on
    /// macOS. A game that has a data folder of its own may use any path.
    ///
    /// # Errors
    ///
    /// If the user has no home folder.
    pub fn path(game: &str) -> Result<PathBuf, PreferencesError> {
        let folders = choose_native_strategy()
            .map_err(|_| PreferencesError("there is no home folder to hold sound.json".into()))?;
        Ok(folders.data_dir().join(game).join("sound.json"))
    }

    /// The preferences in a file, or else the defaults.
    ///
    /// A file that is unreadable, invalid, incomplete, over 4 KiB or out of range also gives a
    /// reason, and is left as it is. One that does not exist is no fault.
    pub fn load(path: impl AsRef<Path>) -> (Self, Option<PreferencesError>) {
        let (preferences, _, fault) = Self::load_with_buses(path);
        (preferences, fault)
    }

    /// The same, with the file's levels for [other buses](crate::Engine::set_bus_levels).
    pub fn load_with_buses(path: impl AsRef<Path>) -> (Self, BusLevels, Option<PreferencesError>) {
        let path = path.as_ref();
        let loaded = match roomtone_files::read(path, MAX_BYTES) {
            Ok(bytes) => {
                Self::parse(&bytes).map_err(|cause| format!("{}: {cause}", path.display()))
            }
            Err(ReadError::Io { cause, .. }) if cause.kind() == ErrorKind::NotFound => {
                Ok(Default::default())
            }
            Err(error) => Err(error.to_string()),
        };
        match loaded {
            Ok((preferences, buses)) => (preferences, buses, None),
            Err(reason) => (Self::default(), BusLevels::new(), Some(PreferencesError(reason))),
        }
    }

    /// Replaces the file, whole or not at all, and makes any folders that it lacks. Its levels for
    /// other buses are kept.
    ///
    /// # Errors
    ///
    /// If a level is not from 0 to 1, or the file cannot be written. The old file is kept.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), PreferencesError> {
        self.save_with_buses(&Self::load_with_buses(&path).1, path)
    }

    /// The same, with these levels for other buses.
    ///
    /// # Errors
    ///
    /// As for [`Self::save`], or if the file would be over 4 KiB.
    pub fn save_with_buses(
        &self,
        buses: &BusLevels,
        path: impl AsRef<Path>,
    ) -> Result<(), PreferencesError> {
        let path = path.as_ref();
        let refuse =
            |cause| Err(PreferencesError(format!("{} was not saved: {cause}", path.display())));
        let levels =
            [("master", self.master), ("ambience", self.ambience), ("effects", self.effects)];
        let mut levels = levels.into_iter().chain(buses.iter().map(|it| (&**it.0, *it.1)));
        if let Some((key, level)) = levels.find(|it| !is_level(it.1.into())) {
            return refuse(not_a_level(key, level));
        }
        let mut text = self.to_string();
        if let Some(buses) = serde_json::to_string(buses).ok().filter(|_| !buses.is_empty()) {
            text.insert_str(text.len() - 1, &format!(",\"buses\":{buses}"));
        }
        if text.len() as u64 >= MAX_BYTES {
            return refuse("it would be over 4 KiB".into());
        }
        roomtone_files::write(path, format!("{text}\n").as_bytes())
            .map_err(|error| PreferencesError(error.to_string()))
    }

    /// Other keys are ignored, so that a file from a later version still gives its levels.
    fn parse(bytes: &[u8]) -> Result<(Self, BusLevels), String> {
        let text = roomtone_files::text(bytes);
        let json: Value =
            serde_json::from_str(&text).map_err(|error| format!("not a JSON object: {error}"))?;
        let values = json.as_object().ok_or("not a JSON object")?;
        let value = |key| values.get(key).ok_or_else(|| format!("\"{key}\" is missing"));
        let level = |key| {
            let value = value(key)?;
            let level = value.as_f64().filter(|&level| is_level(level));
            level.map(|level| level as f32).ok_or_else(|| not_a_level(key, value))
        };
        let switch = |key| {
            let value = value(key)?;
            value.as_bool().ok_or_else(|| format!("\"{key}\" must be true or false, not {value}"))
        };
        // An earlier game may have a key of this name for its own use, so only levels are read of it.
        let buses = values.get("buses").and_then(Value::as_object).into_iter().flatten();
        let buses = buses.filter_map(|(name, it)| {
            Some((name.clone(), it.as_f64().filter(|&it| is_level(it))? as f32))
        });
        let preferences = Self {
            master: level("master")?,
            ambience: level("ambience")?,
            effects: level("effects")?,
            muted: switch("muted")?,
        };
        Ok((preferences, buses.collect()))
    }
}

fn is_level(number: f64) -> bool {
    (0.0..=1.0).contains(&number)
}

fn not_a_level(key: &str, value: impl fmt::Display) -> String {
    format!("\"{key}\" must be a number from 0 to 1, not {value}")
}
