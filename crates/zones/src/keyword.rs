//! How keywords and the names of enum values are spelled.

use roomtone_acoustics::{Material, UnknownMaterial};
pub(crate) use roomtone_files::same_keyword;

/// A word that names no value of the enum that it was parsed as.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a {kind}; the choices are {}", quote(word), choices.join(", "))]
pub struct UnknownKeyword {
    pub(crate) word: String,
    pub(crate) kind: &'static str,
    pub(crate) choices: &'static [&'static str],
}

impl From<UnknownMaterial> for UnknownKeyword {
    fn from(UnknownMaterial(word): UnknownMaterial) -> Self {
        Self { word, kind: "material", choices: Material::NAMES }
    }
}

/// Shows a piece of input in a message: on one line, with invisible characters spelled out, and
/// cut short if it is long.
pub(crate) fn quote(input: &str) -> String {
    const LONGEST: usize = 64;
    let mut characters = input.chars();
    let mut shown = String::new();
    for character in characters.by_ref().take(LONGEST) {
        match character {
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    let cut = if characters.next().is_some() { "…" } else { "" };
    format!("`{shown}{cut}`")
}

/// Defines an enum whose values are written as keywords, with `Display` and `FromStr`.
/// A value's first spelling is the one that is printed.
macro_rules! keywords {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $type:ident as $kind:literal {
            $($(#[$value_attribute:meta])* $value:ident = $name:literal $(| $alias:literal)*,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility enum $type {
            $($(#[$value_attribute])* $value,)+
        }

        impl $type {
            /// Every value, in order: `ALL[value as usize]` is `value`.
            pub const ALL: &[Self] = &[$(Self::$value),+];
            const NAMES: &[&str] = &[$($name),+];
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(Self::NAMES[*self as usize])
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::keyword::UnknownKeyword;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                const SPELLINGS: &[&[&str]] = &[$(&[$name $(, $alias)*]),+];
                let is_word = |spelling: &&str| $crate::keyword::same_keyword(word, spelling);
                match SPELLINGS.iter().position(|spellings| spellings.iter().any(is_word)) {
                    Some(index) => Ok(Self::ALL[index]),
                    None => Err($crate::keyword::UnknownKeyword {
                        word: word.to_owned(),
                        kind: $kind,
                        choices: Self::NAMES,
                    }),
                }
            }
        }
    };
}
pub(crate) use keywords;
