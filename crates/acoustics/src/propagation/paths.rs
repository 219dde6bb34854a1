//! What the simulator finds for one source, as plain values.

use glam::{Vec3, Vec3A};

use super::Loss;

/// What lies between a source and a listener. It stays useful while both move a little, for
/// [`Self::paths`] follows them with no new ray.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Propagation {
    source: Vec3,
    transmission_loss: Loss,
    diffraction: Option<Diffraction>,
    surface_loss: Loss,
    /// Those of the direct and the diffracted path, and the loss scale that gave them.
    gains: ([EnergyGains; 2], f32),
    /// Where the listener and the source were said to be.
    pub(crate) ends: [Vec3; 2],
    /// `None` if there was no budget to search for diffraction.
    pub(crate) revision: Option<Revision>,
}

/// Counts the changes that may outdate a [`Propagation`] whose ends have not moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Revision {
    pub routes: u32,
    pub obstacles: u32,
}

/// The shortest path that was found round the edges of what occludes a source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Diffraction {
    /// The corner nearest to the listener, which the sound arrives from.
    pub first: Vec3,
    /// The corner nearest to the source.
    pub last: Vec3,
    /// The path's length from one to the other, in metres.
    pub between: f32,
    /// Its diffraction loss, and the transmission loss of any doors on it.
    pub loss: Loss,
}

/// One path by which sound reaches the listener.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PropagationPath {
    /// A unit vector from the listener toward where the sound arrives from.
    pub direction: Vec3A,
    /// In metres.
    pub length: f32,
    /// What is left after its losses. Distance attenuation is for the caller to apply.
    pub gains: EnergyGains,
}

/// Ratios of energy, from 0 to 1. Their square roots are gains on amplitude.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EnergyGains {
    /// At all frequencies.
    pub broadband: f32,
    /// A further factor at 5 kHz.
    pub treble: f32,
}

impl Propagation {
    pub(super) fn new(
        source: Vec3,
        transmission_loss: Loss,
        diffraction: Option<Diffraction>,
        surface_loss: Loss,
    ) -> Self {
        // At a scale of 0 nothing is lost, and so nothing is left to diffract.
        let gains = ([1.0, 0.0].map(|broadband| EnergyGains { broadband, treble: 1.0 }), 0.0);
        let (ends, revision) = Default::default();
        Self { source, transmission_loss, diffraction, surface_loss, gains, ends, revision }
    }

    /// Where the source is taken to be: out of any wall that it is set into.
    pub fn source(&self) -> Vec3 {
        self.source
    }

    /// Where it seems to be: at the first diffracting edge, if there is one.
    pub fn apparent_source(&self) -> Vec3 {
        self.diffraction.map_or(self.source, |it| it.first)
    }

    /// That of the walls and obstacles on the direct path.
    pub fn transmission_loss(&self) -> Loss {
        self.transmission_loss
    }

    /// The path through open space, if the direct path is occluded and one was found.
    pub fn diffraction(&self) -> Option<&Diffraction> {
        self.diffraction.as_ref()
    }

    /// What every path loses at the surface of a liquid.
    pub fn surface_loss(&self) -> Loss {
        self.surface_loss
    }

    /// Whether the direct path loses nothing, and so is the only one.
    pub fn is_unobstructed(&self) -> bool {
        self.transmission_loss == Loss::NONE && self.surface_loss == Loss::NONE
    }

    /// Whether the ray budget allowed a search for diffraction.
    pub fn is_complete(&self) -> bool {
        self.revision.is_some()
    }

    /// The direct path, which is transmitted through whatever is on it, and the diffracted path if
    /// there is one. They join the places where the listener and the source now are.
    ///
    /// `loss_scale` multiplies every loss in decibels, so 1 changes nothing. The gains are cached
    /// until it changes.
    #[inline]
    pub fn paths(
        &mut self,
        listener: Vec3A,
        source: Vec3A,
        loss_scale: f32,
    ) -> (PropagationPath, Option<PropagationPath>) {
        if self.gains.1 != loss_scale {
            self.gains = (self.gains_at(loss_scale), loss_scale);
        }
        let [direct, diffracted] = self.gains.0;
        let diffracted = self.diffraction.as_ref().map(|it| {
            let (direction, first_leg) = (Vec3A::from(it.first) - listener).normalize_and_length();
            let length = first_leg + it.between + source.distance(it.last.into());
            PropagationPath { direction, length, gains: diffracted }
        });
        let (direction, length) = (source - listener).normalize_and_length();
        (PropagationPath { direction, length, gains: direct }, diffracted)
    }

    fn gains_at(&self, loss_scale: f32) -> [EnergyGains; 2] {
        let ratio = |decibels: f32| (decibels * loss_scale * -std::f32::consts::LN_10 / 10.0).exp();
        let gains = |loss: Loss, share: f32| {
            let Loss { broadband, treble } = loss + self.surface_loss;
            EnergyGains { broadband: ratio(broadband) * share, treble: ratio(treble) }
        };
        // Only what is not transmitted is left to diffract, so the two paths never carry more than
        // an unobstructed one.
        let untransmitted = 1.0 - ratio(self.transmission_loss.broadband);
        let diffraction_loss = self.diffraction.map_or(Loss::NONE, |it| it.loss);
        [gains(self.transmission_loss, 1.0), gains(diffraction_loss, untransmitted)]
    }
}
