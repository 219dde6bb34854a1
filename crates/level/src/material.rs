//! What a shader's flags and name say that it is made of.

use std::fmt;

use roomtone_acoustics::Material;

use crate::Shader;
use crate::map::shader::{SURFACE_FLESH, SURFACE_METAL_STEPS};

/// Words that name a material, as texture artists spell them.
#[rustfmt::skip]
const WORDS: [(Material, &[&str]); 4] = [
    (Material::Metal, &[
        "metal", "mtl", "steel", "iron", "rust", "chrome", "copper", "brass", "bronze", "zinc",
        "pewter", "alumin", "clang", "grate", "grill", "pipe", "girder", "rivet", "diamond", "tech",
        "chain", "hull", "duct", "=tin", "=met", "=vent", "=plate", "=gold",
    ]),
    (Material::Stone, &[
        "stone", "rock", "brick", "brik", "block", "concr", "crete", "cement", "beton", "marble",
        "granite", "slate", "basalt", "tile", "cobble", "cliff", "cave", "plaster", "stucco",
        "asphalt", "masonry", "pave", "=stn",
    ]),
    (Material::Soft, &[
        "carpet", "cloth", "fabric", "curtain", "canvas", "banner", "tapestry", "flesh", "skin",
        "organic", "grass", "moss", "leaves", "foliage", "snow", "soil", "straw", "=rug", "=mud",
        "=dirt", "=sand", "=earth", "=hay",
    ]),
    (Material::Neutral, &["wood", "plank", "timber", "crate", "glass", "window", "plastic"]),
];

/// Folders whose textures are mostly of one material, for a name that says no more.
const FOLDERS: [(&str, Material); 6] = [
    ("gothic", Material::Stone),
    ("castle", Material::Stone),
    ("temple", Material::Stone),
    ("base_", Material::Metal),
    ("proto", Material::Metal),
    ("terrain", Material::Soft),
];

/// A reason to think that a shader is of some material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    /// Its surface flags say sky, metal steps or flesh.
    Flag(Material),
    /// Its contents are water, slime or lava.
    Contents,
    /// Its name holds this word.
    Word(&'static str, Material),
    /// Its folder's name holds this word.
    Folder(&'static str, Material),
}

impl Clue {
    /// What it points to.
    pub fn material(self) -> Material {
        match self {
            Self::Contents => Material::Liquid,
            Self::Flag(material) | Self::Word(_, material) | Self::Folder(_, material) => material,
        }
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(Material::Sky) => formatter.write_str("the sky flag"),
            Self::Flag(Material::Metal) => formatter.write_str("the metal-steps flag"),
            Self::Flag(_) => formatter.write_str("the flesh flag"),
            Self::Contents => formatter.write_str("liquid contents"),
            Self::Word(word, _) => write!(formatter, "`{word}` in its name"),
            Self::Folder(word, _) => write!(formatter, "`{word}` in its folder"),
        }
    }
}

impl Shader {
    /// What its [clue](Self::clue) points to. It is unknown if there is none.
    pub fn material(&self) -> Material {
        self.clue().map_or(Material::Unknown, Clue::material)
    }

    /// The best evidence of its material: its contents, then its flags, its name and its folder.
    pub fn clue(&self) -> Option<Clue> {
        match self.flags {
            _ if self.is_liquid() => Some(Clue::Contents),
            _ if self.is_sky() => Some(Clue::Flag(Material::Sky)),
            flags if flags & SURFACE_METAL_STEPS != 0 => Some(Clue::Flag(Material::Metal)),
            flags if flags & SURFACE_FLESH != 0 => Some(Clue::Flag(Material::Soft)),
            _ => clue_in_name(&self.name.to_ascii_lowercase().replace('\\', "/")),
        }
    }
}

fn clue_in_name(path: &str) -> Option<Clue> {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    if let Some((word, material)) = first_word(name, &WORDS) {
        return Some(Clue::Word(word, material));
    }
    let theme = || FOLDERS.into_iter().find(|(word, _)| folder.contains(word));
    first_word(folder, &WORDS).or_else(theme).map(|(word, material)| Clue::Folder(word, material))
}

/// The first comes before what it describes, as in `metalblock`. A word marked `=` is a part of
/// too many others, and counts only with no letter beside it.
pub(crate) fn first_word<T: Copy>(
    text: &str,
    table: &[(T, &[&'static str])],
) -> Option<(&'static str, T)> {
    let is_letter = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphabetic);
    let text = text.as_bytes();
    (0..text.len()).find_map(|at| {
        table.iter().find_map(|&(material, words)| {
            words.iter().find_map(|word| {
                let bare = word.strip_prefix('=');
                let word = bare.unwrap_or(word);
                if text[at] != word.as_bytes()[0] || !text[at..].starts_with(word.as_bytes()) {
                    return None;
                }
                let is_alone =
                    !is_letter(text[..at].last()) && !is_letter(text.get(at + word.len()));
                (bare.is_none() || is_alone).then_some((word, material))
            })
        })
    })
}
