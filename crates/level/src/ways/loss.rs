//! What a wall, a bend or a door takes from a sound.

use std::f32::consts::FRAC_PI_2;
use std::ops::{Add, Mul};

use roomtone_zones::Material;

use crate::UNITS_PER_METRE;

/// A wall of up to this thickness takes what its material does.
const ORDINARY_WALL: f32 = 0.4 * UNITS_PER_METRE;
/// Each further metre from the first face to the last takes this, for so many metres.
const PER_METRE: Loss = Loss { level: 2.0, treble: 1.0 };
const MOST_METRES: f32 = 12.0;
/// Any more, and walking past a door frame would be heard as a step.
const PER_RIGHT_ANGLE: Loss = Loss { level: 1.0, treble: 9.0 };
const MOST_RIGHT_ANGLES: f32 = 3.0;
/// A door is lighter than a wall of its material, and leaks at its edges.
const DOOR_SHARE: f32 = 0.7;

/// How much quieter and duller a sound arrives, in decibels.
///
/// Real walls take 30 to 50 dB. These are less, as a game's ranges of level are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Loss {
    /// At all frequencies.
    pub level: f32,
    /// Further, at 5 kHz.
    pub treble: f32,
}

impl Loss {
    /// Nothing is in the way.
    pub const NONE: Self = Self { level: 0.0, treble: 0.0 };
    /// Between water and air.
    pub(super) const SURFACE: Self = Self { level: 6.0, treble: 14.0 };
    /// Past something that no way round was found for, where the mapped space is open.
    pub(super) const SQUEEZE: Self = Self { level: 3.0, treble: 4.0 };

    fn of(material: Material) -> Self {
        let (level, treble) = match material {
            Material::Stone => (27.0, 18.0),
            Material::Unknown => (24.0, 16.0),
            Material::Metal => (21.0, 12.0),
            Material::Neutral => (16.0, 13.0),
            Material::Soft => (10.0, 16.0),
            Material::Liquid => return Self::SURFACE,
            // Whatever is behind the sky is another world.
            Material::Sky => (50.0, 20.0),
        };
        Self { level, treble }
    }

    /// Through all that lies between a first and a last face.
    pub(super) fn wall([first, last]: [Material; 2], thickness: f32) -> Self {
        // A face that says nothing of itself is most often the hidden back of the other.
        let known = |own, other| Self::of(if own == Material::Unknown { other } else { own });
        let metres = ((thickness - ORDINARY_WALL) / UNITS_PER_METRE).clamp(0.0, MOST_METRES);
        (known(first, last) + known(last, first)) * 0.5 + PER_METRE * metres
    }

    /// Round corners whose angles add up to so many radians.
    pub(super) fn bend(radians: f32) -> Self {
        PER_RIGHT_ANGLE * (radians / FRAC_PI_2).min(MOST_RIGHT_ANGLES)
    }

    /// The open part of a doorway lets through all of the energy that falls on it.
    pub(super) fn door(material: Material, openness: f32) -> Self {
        let Self { level, treble } = Self::of(material) * DOOR_SHARE;
        let ajar =
            |loss: f32| -10.0 * (openness + (1.0 - openness) * 0.1_f32.powf(loss / 10.0)).log10();
        Self { level: ajar(level), treble: ajar(level + treble) - ajar(level) }
    }
}

impl Add for Loss {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { level: self.level + other.level, treble: self.treble + other.treble }
    }
}

impl Mul<f32> for Loss {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self { level: self.level * factor, treble: self.treble * factor }
    }
}
