//! What a material's name says. A mesh has none of a map's flags, so its sky, its liquids
//! and its editor's tool faces are known by the names that Quake and Source editors give them.

use roomtone_acoustics::{Finish, Material};

use crate::guess_finish;

/// What editors and exporters put before a tool's own name.
const PREFIXES: [&str; 5] = ["textures", "common", "tools", "tools", "aaa"];
#[rustfmt::skip]
const TOOLS: [&str; 16] = [
    "hint", "hintskip", "hintlocal", "subtlehint", "skip", "origin", "areaportal", "clusterportal",
    "antiportal", "donotenter", "nodrop", "lightgrid", "nodrawnonsolid", "occluder",
    "blocklight", "fog",
];
/// What may stand before or after `clip`.
#[rustfmt::skip]
const CLIPPED: [&str; 11] = [
    "", "player", "monster", "npc", "bot", "weap", "weapon", "missile", "grenade", "full", "metal",
];

/// There is none for tool faces, which stop no sound.
pub fn finish(name: &str) -> Option<Finish> {
    let guess = guess_finish(name);
    let name = guess.name.to_ascii_lowercase().replace('\\', "/");
    let (folder, own) = name.rsplit_once('/').unwrap_or(("", &name));
    // Blender numbers its copies, as in `clip.001`, and some exporters name the image's file.
    let stem = own.split('.').next().unwrap_or_default();
    let letters = stem.replace(|it: char| !it.is_ascii_alphabetic(), "");
    let word = PREFIXES.iter().fold(&*letters, |word, it| word.strip_prefix(it).unwrap_or(word));
    let is_in = |wanted: &str| folder.split('/').any(|it| it == wanted);
    let clipped = word.strip_suffix("clip").or(word.strip_prefix("clip"));
    // Quake III's `nodraw` is not solid, though Source's is.
    let is_tool = word.starts_with("trigger")
        || TOOLS.contains(&word)
        || clipped.is_some_and(|it| CLIPPED.contains(&it))
        || word == "nodraw" && name.contains("common");
    if is_tool {
        None
    } else if is_in("skies") || ["sky", "skybox"].contains(&word) {
        Some(Finish { class: Material::Sky, bare: None, evidence: "its name".into(), ..guess })
    } else if is_in("liquids") || own.starts_with('*') || ["water", "slime", "lava"].contains(&word)
    {
        Some(Finish { class: Material::Liquid, evidence: "its name".into(), ..guess })
    } else {
        Some(guess)
    }
}

/// A name or a word of the user's, for an error.
pub fn quote(word: &str) -> String {
    format!("`{}`", String::from_iter(word.chars().take(60)).escape_debug())
}
