//! Guesses from a surface's name which built-in material it is.

use roomtone_acoustics::{AcousticMaterial, Finish, Material};

use crate::material::first_word;
use crate::{Clue, Shader};

/// Words that tell more of a material than its class does. See [`first_word`] for `=`.
#[rustfmt::skip]
const WORDS: [(AcousticMaterial, &[&str]); 20] = [
    (AcousticMaterial::ACOUSTIC_TILE, &["acoustic", "=foam"]),
    (AcousticMaterial::AUDIENCE, &["audience", "seating", "sofa", "couch", "upholster", "mattress"]),
    (AcousticMaterial::BRICK, &["brick", "brik"]),
    (AcousticMaterial::CARPET, &["carpet", "=rug"]),
    (AcousticMaterial::CONCRETE, &["concr", "crete", "cement", "beton", "asphalt"]),
    (AcousticMaterial::CURTAIN, &["curtain", "drape"]),
    (AcousticMaterial::EARTH, &["soil", "=mud", "=dirt", "=earth", "terrain"]),
    (AcousticMaterial::FOLIAGE, &["foliage", "hedge"]),
    (AcousticMaterial::FURNITURE, &["furni", "shelf", "shelves", "bookcase"]),
    (AcousticMaterial::GLASS, &["glass", "window"]),
    (AcousticMaterial::GRASS, &["grass", "moss", "lawn"]),
    (AcousticMaterial::GRAVEL, &["gravel", "pebble"]),
    (AcousticMaterial::ICE, &["=ice"]),
    (AcousticMaterial::MARBLE, &["marble"]),
    (AcousticMaterial::PLASTERBOARD, &["plasterboard", "drywall", "gypsum"]),
    (AcousticMaterial::PLASTER, &["plaster", "stucco"]),
    (AcousticMaterial::ROCK, &["rock", "cliff", "cave", "boulder"]),
    (AcousticMaterial::SAND, &["=sand"]),
    (AcousticMaterial::SNOW, &["snow"]),
    (AcousticMaterial::TILE, &["tile", "ceramic"]),
];

impl Shader {
    /// Its name, and what that and its flags say that it is made of.
    pub fn finish(&self) -> Finish {
        let name = self.name.to_ascii_lowercase();
        let own = name.rsplit(['/', '\\']).next().unwrap_or_default();
        // Flags come first. In `metal_tile` the metal does, though only the tile is a word here.
        let is_settled = matches!(
            self.clue(),
            Some(Clue::Flag(_) | Clue::Contents | Clue::Word(_, Material::Metal))
        );
        let (word, bare) = first_word(own, &WORDS).filter(|_| !is_settled).unzip();
        let clue = word.map(|it| Clue::Word(it, self.material())).or(self.clue());
        let evidence = clue.map(|it| it.to_string()).unwrap_or_default();
        Finish { name: self.name.clone(), class: self.material(), given: None, bare, evidence }
    }
}

/// What a name alone says of a surface.
pub fn guess_finish(name: &str) -> Finish {
    Shader { name: name.into(), flags: 0, contents: 0 }.finish()
}
