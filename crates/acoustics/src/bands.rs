//! The three frequency bands that everything is worked out in.

use glam::Vec3A;

/// The centres of the three octave bands, in hertz. Every `[f32; 3]` by band is in this order.
pub const BANDS: [f32; 3] = [250.0, 1_000.0, 4_000.0];

/// In metres a second, in air at 20 °C.
pub const SPEED_OF_SOUND: f32 = 343.3;

/// A value for each band.
pub(crate) type Bands = Vec3A;

/// In metres.
pub(crate) const WAVELENGTHS: Bands =
    Bands::new(SPEED_OF_SOUND / BANDS[0], SPEED_OF_SOUND / BANDS[1], SPEED_OF_SOUND / BANDS[2]);

/// The exponent of the energy that a metre of air takes: 1.31, 4.66 and 29.7 dB a kilometre.
const AIR_ABSORPTION: Bands = Bands::new(0.000_302, 0.001_073, 0.006_84);

/// The share of its energy by band that sound keeps over so many metres of air, by ISO 9613-1 at
/// 20 °C and 50% humidity.
#[inline]
pub fn air_absorption(metres: f32) -> [f32; 3] {
    through_air(metres).into()
}

#[inline]
pub(crate) fn through_air(metres: f32) -> Bands {
    // The reciprocal of a series for exp(x / 4), to the fourth power. That is within 0.1 dB down to
    // -20 dB, and is worked out for every flight of every ray.
    let x = AIR_ABSORPTION * (0.25 * metres);
    let root = (1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x / 24.0)))).recip();
    (root * root) * (root * root)
}

/// The share of energy that is left after a loss in decibels.
pub(crate) fn after_loss(decibels: Bands) -> Bands {
    (decibels * (-std::f32::consts::LN_10 / 10.0)).exp()
}
