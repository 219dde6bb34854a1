//! A channel strip's equaliser.

use super::equaliser::design;
use super::parameter::parameters;
use super::svf::{Section, Svf};
use super::{BandShape, Block, Effect, Parameter, Response};

/// A low shelf, two bells and a high shelf, each as an [`Equaliser`](super::Equaliser) would be, for
/// less than two of those cost.
#[derive(Default)]
pub struct FourBandEqualiser {
    initial: Initial,
    svf: Svf<4>,
}

parameters! { FourBandEqualiser:
    /// The low shelf's, in hertz.
    LOW_FREQUENCY low_frequency: logarithmic(10.0..=24_000.0, 200.0);
    /// In decibels.
    LOW_GAIN low_gain: linear(-60.0..=30.0, 0.0);
    /// Higher is steeper.
    LOW_Q low_q: logarithmic(0.01..=200.0, std::f32::consts::FRAC_1_SQRT_2);
    /// The lower bell's, in hertz.
    LOW_MID_FREQUENCY low_mid_frequency: logarithmic(10.0..=24_000.0, 500.0);
    /// In decibels.
    LOW_MID_GAIN low_mid_gain: linear(-60.0..=30.0, 0.0);
    /// Higher is narrower.
    LOW_MID_Q low_mid_q: logarithmic(0.01..=200.0, std::f32::consts::FRAC_1_SQRT_2);
    /// The upper bell's, in hertz.
    HIGH_MID_FREQUENCY high_mid_frequency: logarithmic(10.0..=24_000.0, 3_000.0);
    /// In decibels.
    HIGH_MID_GAIN high_mid_gain: linear(-60.0..=30.0, 0.0);
    /// Higher is narrower.
    HIGH_MID_Q high_mid_q: logarithmic(0.01..=200.0, std::f32::consts::FRAC_1_SQRT_2);
    /// The high shelf's, in hertz.
    HIGH_FREQUENCY high_frequency: logarithmic(10.0..=24_000.0, 6_000.0);
    /// In decibels.
    HIGH_GAIN high_gain: linear(-60.0..=30.0, 0.0);
    /// Higher is steeper.
    HIGH_Q high_q: logarithmic(0.01..=200.0, std::f32::consts::FRAC_1_SQRT_2);
}

fn sections(values: &[f32]) -> [Section; 4] {
    let band = |shape, numbers: [usize; 3]| design(shape, &numbers.map(|it| values[it]));
    [
        band(BandShape::LowShelf, [LOW_FREQUENCY, LOW_GAIN, LOW_Q]),
        band(BandShape::Bell, [LOW_MID_FREQUENCY, LOW_MID_GAIN, LOW_MID_Q]),
        band(BandShape::Bell, [HIGH_MID_FREQUENCY, HIGH_MID_GAIN, HIGH_MID_Q]),
        band(BandShape::HighShelf, [HIGH_FREQUENCY, HIGH_GAIN, HIGH_Q]),
    ]
}

impl Effect for FourBandEqualiser {
    fn parameters(&self) -> Vec<Parameter> {
        self.initial.0.clone()
    }

    fn prepare(&mut self, _: u32, _: usize) {
        self.svf = Svf::default();
    }

    fn process(&mut self, block: &mut Block) {
        self.svf.process(block, sections);
    }

    fn response(&self) -> Option<Response> {
        Some(Box::new(|values, hertz| {
            sections(values).iter().map(|it| it.gain_at(hertz)).product()
        }))
    }
}
