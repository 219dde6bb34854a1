//! One band of a parametric equaliser.

use super::parameter::parameters;
use super::svf::{Section, Svf};
use super::{Block, Effect, Parameter, Response};

/// Which frequencies an [`Equaliser`] acts on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BandShape {
    /// Those round its own.
    #[default]
    #[doc(alias = "peaking")]
    Bell,
    /// Those below it.
    LowShelf,
    /// Those above it.
    HighShelf,
}

/// One band of a parametric EQ. Insert one for each band, or else a
/// [`FourBandEqualiser`](super::FourBandEqualiser).
#[derive(Default)]
#[doc(alias = "EQ", alias = "equalizer")]
pub struct Equaliser {
    initial: Initial,
    shape: BandShape,
    svf: Svf,
}

parameters! { Equaliser:
    /// In hertz: a bell's centre, or where a shelf has half of its gain in decibels.
    FREQUENCY frequency: logarithmic(10.0..=24_000.0, 1_000.0);
    /// In decibels.
    GAIN gain: linear(-60.0..=30.0, 0.0);
    /// Higher is narrower, or steeper.
    Q q: logarithmic(0.01..=200.0, std::f32::consts::FRAC_1_SQRT_2);
}

impl Equaliser {
    /// With a frequency in hertz, and a gain in decibels.
    pub fn new(shape: BandShape, frequency: f32, gain: f32) -> Self {
        Self { shape, ..Self::default() }.frequency(frequency).gain(gain)
    }
}

/// `values` are the frequency, the gain and the Q.
pub(super) fn design(shape: BandShape, values: &[f32]) -> Section {
    let (root, k) = (10_f32.powf(values[GAIN] / 40.0), values[Q].recip());
    let gain = root * root;
    let (detune, damping, mix) = match shape {
        BandShape::Bell => (1.0, k / root, [1.0, k / root * (gain - 1.0), 0.0]),
        BandShape::LowShelf => (root.sqrt().recip(), k, [1.0, k * (root - 1.0), gain - 1.0]),
        BandShape::HighShelf => (root.sqrt(), k, [gain, k * (root - gain), 1.0 - gain]),
    };
    Section { frequency: values[FREQUENCY], detune, damping, mix }
}

impl Effect for Equaliser {
    fn parameters(&self) -> Vec<Parameter> {
        self.initial.0.clone()
    }

    fn prepare(&mut self, _: u32, _: usize) {
        self.svf = Svf::default();
    }

    fn process(&mut self, block: &mut Block) {
        self.svf.process(block, |values| [design(self.shape, values)]);
    }

    fn response(&self) -> Option<Response> {
        let shape = self.shape;
        Some(Box::new(move |values, hertz| design(shape, values).gain_at(hertz)))
    }
}
