//! Transmission loss through walls and doors, and diffraction loss round edges.

use std::f32::consts::FRAC_PI_2;
use std::ops::{Add, Mul};

use crate::Material;

/// A wall of up to this many metres has its material's transmission loss.
const ORDINARY_WALL: f32 = 0.4;
/// Each further metre from the first face to the last adds this, for so many metres.
const PER_METRE: Loss = Loss { broadband: 2.0, treble: 1.0 };
const MOST_METRES: f32 = 12.0;
/// Diffraction loss. With any more, walking past a door frame would be heard as a step.
const PER_RIGHT_ANGLE: Loss = Loss { broadband: 1.0, treble: 9.0 };
const MOST_RIGHT_ANGLES: f32 = 3.0;
/// A door is lighter than a wall of its material, and leaks at its edges.
const DOOR_SHARE: f32 = 0.7;

/// A transmission or diffraction loss, in decibels.
///
/// Real walls lose 30 to 50 dB. These losses are smaller, to suit a game's dynamic range.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Loss {
    /// At all frequencies.
    pub broadband: f32,
    /// Further, at 5 kHz.
    pub treble: f32,
}

impl Loss {
    /// Nothing is in the way.
    pub const NONE: Self = Self { broadband: 0.0, treble: 0.0 };
    /// Between water and air.
    pub(super) const SURFACE: Self = Self { broadband: 6.0, treble: 14.0 };
    /// Past something that the lattice missed, and that no path round was found for.
    pub(super) const UNMAPPED: Self = Self { broadband: 3.0, treble: 4.0 };

    fn transmission(material: Material) -> Self {
        let (broadband, treble) = match material {
            Material::Stone => (27.0, 18.0),
            Material::Unknown => (24.0, 16.0),
            Material::Metal => (21.0, 12.0),
            Material::Neutral => (16.0, 13.0),
            Material::Soft => (10.0, 16.0),
            Material::Liquid => return Self::SURFACE,
            // Whatever is behind the sky is another world.
            Material::Sky => (50.0, 20.0),
        };
        Self { broadband, treble }
    }

    /// The transmission loss of all that lies between a first and a last face.
    pub(super) fn wall([first, last]: [Material; 2], thickness: f32) -> Self {
        // A face that says nothing of itself is most often the hidden back of the other.
        let known =
            |own, other| Self::transmission(if own == Material::Unknown { other } else { own });
        let metres = (thickness - ORDINARY_WALL).clamp(0.0, MOST_METRES);
        (known(first, last) + known(last, first)) * 0.5 + PER_METRE * metres
    }

    /// Round edges whose angles add up to so many radians.
    pub(super) fn diffraction(radians: f32) -> Self {
        PER_RIGHT_ANGLE * (radians / FRAC_PI_2).min(MOST_RIGHT_ANGLES)
    }

    /// The open part of a doorway lets through all of the energy that falls on it.
    pub(crate) fn door(material: Material, openness: f32) -> Self {
        let Self { broadband, treble } = Self::transmission(material) * DOOR_SHARE;
        let ajar =
            |loss: f32| -10.0 * (openness + (1.0 - openness) * 0.1_f32.powf(loss / 10.0)).log10();
        Self { broadband: ajar(broadband), treble: ajar(broadband + treble) - ajar(broadband) }
    }
}

impl Add for Loss {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { broadband: self.broadband + other.broadband, treble: self.treble + other.treble }
    }
}

impl Mul<f32> for Loss {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self { broadband: self.broadband * factor, treble: self.treble * factor }
    }
}
