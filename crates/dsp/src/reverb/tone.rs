//! The shapes of the reverb's filters, all of which are shelves.

use std::f32::consts::PI;

/// Prewarps a frequency for the bilinear transform, after clamping it to just under Nyquist.
pub fn prewarp(frequency: f32, rate: f32) -> f32 {
    (PI * (frequency / rate).min(0.49)).tan()
}

/// A second-order shelf, as steep as it can be without overshoot.
///
/// Any positive values of the fields make such a shelf, so they are safe to interpolate.
#[derive(Clone, Copy)]
pub struct ShelfShape {
    /// The warped frequency of the poles.
    pub corner: f32,
    /// The square roots of the gains far below and far above the corner.
    pub roots: [f32; 2],
}

impl ShelfShape {
    /// Has `gain` at the warped frequency `centre`, and its square far below.
    pub fn low(centre: f32, gain: f32) -> Self {
        Self { corner: centre / gain.sqrt(), roots: [gain, 1.0] }
    }

    /// Has `gain` at the warped frequency `centre`, and its square far above.
    pub fn high(centre: f32, gain: f32) -> Self {
        Self { corner: centre * gain.sqrt(), roots: [1.0, gain] }
    }

    pub fn amplified(mut self, gain: f32) -> Self {
        self.roots = self.roots.map(|root| root * gain.sqrt());
        self
    }

    fn power_at(&self, warped: f32) -> f32 {
        let above = (warped / self.corner).powi(4);
        (self.roots[0].powi(4) + self.roots[1].powi(4) * above) / (1.0 + above)
    }
}

/// A low shelf and a high shelf in series.
#[derive(Clone, Copy)]
pub struct Tone(pub [ShelfShape; 2]);

impl Tone {
    /// The gain in power at a warped frequency.
    pub fn power_at(&self, warped: f32) -> f32 {
        self.0[0].power_at(warped) * self.0[1].power_at(warped)
    }
}
