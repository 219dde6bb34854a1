//! The patches that come with the engine. Their files are also the format's examples.

use roomtone_files::choose;

use super::{Patch, PatchError};

macro_rules! library {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("built_in/", $name, ".toml")))),*]
    };
}

const LIBRARY: &[(&str, &str)] = library![
    "alarm",
    "beep",
    "bell",
    "clap",
    "click",
    "engine",
    "explosion",
    "footstep",
    "hum",
    "laser",
    "pickup",
    "whoosh",
    "wind"
];

impl Patch {
    /// One of the patches that come with the engine, by one of its [names](Self::built_in_names).
    ///
    /// # Errors
    ///
    /// If there is none of that name. The error lists those that there are.
    pub fn built_in(name: &str) -> Result<Self, PatchError> {
        let text = choose(name, LIBRARY).map_err(|names| {
            let name = name.escape_debug();
            PatchError(format!("there is no built-in patch `{name}`; use a .toml file, or {names}"))
        })?;
        Self::parse(name, text)
    }

    /// The names of the patches that come with the engine, such as `beep`, `laser` and `wind`.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        LIBRARY.iter().map(|&(name, _)| name)
    }
}
