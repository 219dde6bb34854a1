//! What a level says of its surfaces, and what they are taken to be made of.

use crate::{AcousticMaterial, Material, Surface};

/// Cloth, earth or flesh.
const SOFT: AcousticMaterial =
    AcousticMaterial { transmission_loss: [12.0, 20.0, 32.0], ..AcousticMaterial::EARTH };

/// The most that a guessed door takes, in decibels. Whatever it is made of, it leaks at its edges.
const DOOR_LOSS: [f32; 3] = [20.0, 27.0, 32.0];

/// What some of a level's surfaces are called, and what they are taken to be made of.
#[derive(Clone, Debug, PartialEq)]
pub struct Finish {
    /// A mesh's material, or a map's shader.
    pub name: String,
    /// Its class, as zones know it.
    pub class: Material,
    /// The material that the game gave with the geometry, if it did.
    pub given: Option<AcousticMaterial>,
    /// The built-in material that its name or its flags point to.
    pub bare: Option<AcousticMaterial>,
    /// What its class or its material was told from, such as ``"`brick` in its name"``. It may be empty.
    pub evidence: String,
}

impl Finish {
    /// One for each class, in their order, and named as it is.
    pub fn of_classes() -> Vec<Self> {
        Material::ALL.iter().map(|&class| Self::of_class(class)).collect()
    }

    /// One that is known only by its class.
    pub fn of_class(class: Material) -> Self {
        Self { name: class.to_string(), class, given: None, bare: None, evidence: String::new() }
    }

    /// One whose material the game has given.
    pub fn of_material(material: AcousticMaterial) -> Self {
        Self { name: String::new(), given: Some(material), ..Self::of_class(Material::Neutral) }
    }

    /// Whether nothing at all is known of its material.
    pub fn is_vague(&self) -> bool {
        self.given.is_none() && self.bare.is_none() && self.class == Material::Unknown
    }

    /// What it is taken for where the user has not said. That is [cluttered](AcousticMaterial::cluttered).
    pub fn guess(&self) -> AcousticMaterial {
        self.bare_guess().cluttered()
    }

    /// The same, with no clutter.
    pub fn bare_guess(&self) -> AcousticMaterial {
        let of_class = match self.class {
            Material::Sky => AcousticMaterial::SKY,
            Material::Metal => AcousticMaterial::METAL,
            Material::Neutral => AcousticMaterial::WOOD,
            Material::Soft => SOFT,
            _ => AcousticMaterial::STONE,
        };
        self.bare.unwrap_or(of_class)
    }

    /// As the simulator takes it, on a wall or on a door. `named` is the user's material for its name.
    pub fn surface(&self, named: Option<AcousticMaterial>, is_door: bool) -> Surface {
        let (known, mut guess) = (self.given.or(named), self.guess());
        if is_door {
            guess.transmission_loss =
                [0, 1, 2].map(|it| guess.transmission_loss[it].min(DOOR_LOSS[it]));
        }
        let is_vague = named.is_none() && self.is_vague();
        Surface { class: self.class, is_vague, ..Surface::new(known.unwrap_or(guess)) }
    }
}
