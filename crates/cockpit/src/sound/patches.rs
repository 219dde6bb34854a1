//! The cockpit's sounds, which are the files in `sounds/`.

use roomtone::Patch;

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../sounds/", $name, ".toml")))),*]
    };
}

/// The name and TOML of each of the cockpit's patches: the four layers, and then one for each
/// [`Cue`](crate::Cue).
pub const PATCHES: [(&str, &str); 20] = files![
    "reactor",
    "engine",
    "mining",
    "warp",
    "connect",
    "disconnect",
    "dock",
    "undock",
    "lock",
    "mining-start",
    "mining-stop",
    "extraction",
    "drone-launch",
    "drone-recall",
    "capacitor-low",
    "cargo-full",
    "warp-charge",
    "warp-entry",
    "warp-arrival",
    "nearby-arrival"
];

/// Panics unless `name` is one of [`PATCHES`].
pub fn patch(name: &str) -> Patch {
    let (_, toml) = PATCHES.iter().find(|it| it.0 == name).expect("each sound has a file");
    Patch::parse(name, toml).expect("the cockpit's patches are valid")
}
