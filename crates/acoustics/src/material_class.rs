//! The classes of material that a surface can have.

use std::fmt;
use std::str::FromStr;

/// What a surface is made of. Files store it by its position, so the order is fixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Material {
    /// Nothing is known of the surface.
    #[default]
    Unknown,
    /// A surface with no marked character, such as wood or glass.
    Neutral,
    /// Rock, brick or concrete.
    Stone,
    /// Plates, pipes or grates.
    Metal,
    /// Water, slime or lava.
    Liquid,
    /// Open sky.
    Sky,
    /// Cloth, earth or flesh.
    Soft,
}

impl Material {
    /// Every value, in order: `ALL[value as usize]` is `value`.
    pub const ALL: &[Self] = {
        use Material::*;
        &[Unknown, Neutral, Stone, Metal, Liquid, Sky, Soft]
    };
    /// How each of [`Self::ALL`] is printed. It is parsed in any case.
    pub const NAMES: &[&str] = &["unknown", "neutral", "stone", "metal", "liquid", "sky", "soft"];
}

/// A word that names no [`Material`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` is not a material; the choices are {}", .0.escape_debug(), Material::NAMES.join(", "))]
pub struct UnknownMaterial(pub String);

impl fmt::Display for Material {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(Self::NAMES[*self as usize])
    }
}

impl FromStr for Material {
    type Err = UnknownMaterial;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let index = Self::NAMES.iter().position(|name| name.eq_ignore_ascii_case(word));
        index.map(|index| Self::ALL[index]).ok_or_else(|| UnknownMaterial(word.into()))
    }
}
