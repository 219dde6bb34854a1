//! What a surface does to sound.

/// What a surface does to sound, in each of the [`BANDS`](crate::BANDS).
///
/// ```
/// use roomtone_acoustics::AcousticMaterial;
///
/// let thick_carpet = AcousticMaterial { absorption: [0.2, 0.6, 0.75], ..AcousticMaterial::CARPET };
/// assert_eq!(AcousticMaterial::built_in("brick"), Some(AcousticMaterial::BRICK));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AcousticMaterial {
    /// The absorption coefficient: the share of the energy that is not reflected, from 0 to 1.
    pub absorption: [f32; 3],
    /// The scattering coefficient: the share of what is reflected that leaves by Lambert's law, and
    /// not as from a mirror, from 0 to 1.
    pub scattering: f32,
    /// The loss through a wall of it, in decibels, from 0 to 200. A wall's two faces count once.
    pub transmission_loss: [f32; 3],
}

macro_rules! built_in {
    ($($constant:ident $name:literal $absorption:tt $scattering:literal $loss:tt $doc:literal;)*) => {
        impl AcousticMaterial {
            $(
                #[doc = $doc]
                pub const $constant: Self =
                    Self { absorption: $absorption, scattering: $scattering, transmission_loss: $loss };
            )*

            /// Each built-in material, with its name.
            pub const BUILT_IN: &[(&str, Self)] = &[$(($name, Self::$constant)),*];
        }
    };
}

// Round figures, within the ranges that tables of building acoustics give for bare surfaces.
built_in! {
    ACOUSTIC_TILE "acoustic-tile" [0.55, 0.80, 0.75] 0.1 [12.0, 20.0, 30.0] "A suspended ceiling, or a studio's foam.";
    AUDIENCE "audience" [0.55, 0.80, 0.82] 0.7 [40.0, 52.0, 62.0] "Upholstered seats, or a crowd, on a solid floor.";
    BRICK "brick" [0.03, 0.04, 0.07] 0.2 [40.0, 52.0, 60.0] "An unglazed brick wall.";
    CARPET "carpet" [0.08, 0.37, 0.60] 0.2 [42.0, 56.0, 68.0] "Heavy carpet on a solid floor.";
    CONCRETE "concrete" [0.01, 0.02, 0.03] 0.1 [42.0, 56.0, 68.0] "A poured wall or slab.";
    CURTAIN "curtain" [0.35, 0.70, 0.65] 0.4 [3.0, 7.0, 14.0] "Heavy cloth, hung in folds.";
    EARTH "earth" [0.25, 0.50, 0.60] 0.5 [50.0, 62.0, 72.0] "Soil or mud.";
    FOLIAGE "foliage" [0.15, 0.35, 0.60] 0.9 [1.0, 2.0, 5.0] "A hedge, or the crown of a tree.";
    FURNITURE "furniture" [0.28, 0.30, 0.40] 0.6 [28.0, 40.0, 46.0] "A wall that is lined with shelves and furnishings.";
    GLASS "glass" [0.15, 0.05, 0.03] 0.05 [22.0, 32.0, 33.0] "A window's pane.";
    GRASS "grass" [0.26, 0.65, 0.90] 0.5 [50.0, 62.0, 72.0] "A lawn or a meadow.";
    GRATE "grate" [0.40, 0.40, 0.40] 0.8 [2.5, 3.0, 3.5] "Bars or mesh, which most sound passes.";
    GRAVEL "gravel" [0.50, 0.68, 0.80] 0.6 [50.0, 62.0, 72.0] "Loose stones.";
    ICE "ice" [0.01, 0.02, 0.03] 0.1 [38.0, 50.0, 60.0] "Thick ice.";
    MARBLE "marble" [0.01, 0.01, 0.02] 0.05 [44.0, 58.0, 70.0] "Polished stone.";
    METAL "metal" [0.10, 0.06, 0.05] 0.15 [24.0, 35.0, 42.0] "Sheet steel, as in a door or a bulkhead.";
    PLASTER "plaster" [0.02, 0.04, 0.05] 0.1 [38.0, 50.0, 58.0] "Plaster on masonry.";
    PLASTERBOARD "plasterboard" [0.12, 0.05, 0.08] 0.1 [26.0, 42.0, 44.0] "A stud wall.";
    ROCK "rock" [0.04, 0.06, 0.08] 0.45 [52.0, 66.0, 78.0] "A cliff, or the wall of a cave.";
    SAND "sand" [0.30, 0.50, 0.75] 0.4 [50.0, 62.0, 72.0] "Dry sand.";
    SKY "sky" [1.00, 1.00, 1.00] 0.0 [120.0, 120.0, 120.0] "A sky box. Sound that reaches it is gone.";
    SNOW "snow" [0.70, 0.92, 0.95] 0.4 [35.0, 55.0, 70.0] "Fresh snow.";
    STONE "stone" [0.03, 0.04, 0.06] 0.25 [45.0, 58.0, 68.0] "Dressed stone blocks.";
    TILE "tile" [0.01, 0.02, 0.02] 0.05 [40.0, 52.0, 62.0] "Glazed tiles on masonry.";
    WOOD "wood" [0.15, 0.09, 0.08] 0.2 [18.0, 26.0, 32.0] "Boards, panelling or a door.";
}

impl AcousticMaterial {
    /// The built-in material of some name.
    pub fn built_in(name: &str) -> Option<Self> {
        Self::BUILT_IN.iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| it.1)
    }

    /// The same, with the furniture, trim and roughness that a real room has and a level's geometry
    /// lacks. Without them, a bare room reverberates several times as long as a real one.
    #[must_use]
    pub fn cluttered(self) -> Self {
        const CLUTTER: [f32; 3] = [0.11, 0.13, 0.15];
        let absorption =
            [0, 1, 2].map(|it| 1.0 - (1.0 - self.absorption[it]) * (1.0 - CLUTTER[it]));
        Self { absorption, scattering: self.scattering.max(0.35), ..self }
    }

    /// Clamps each number to its range. NaN is taken for 0.
    #[must_use]
    pub fn clamped(self) -> Self {
        let clamp = |value: f32, most: f32| if value > 0.0 { value.min(most) } else { 0.0 };
        Self {
            absorption: self.absorption.map(|it| clamp(it, 1.0)),
            scattering: clamp(self.scattering, 1.0),
            transmission_loss: self.transmission_loss.map(|it| clamp(it, 200.0)),
        }
    }
}
