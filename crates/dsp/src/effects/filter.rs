//! A resonant filter.

use super::parameter::parameters;
use super::svf::{Section, Svf};
use super::{Block, Effect, Parameter, Response};

/// What a [`ResonantFilter`] lets by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pass {
    /// What is below the cutoff.
    #[default]
    Low,
    /// What is above it.
    High,
    /// What is near it, with a gain of 1 at the cutoff itself.
    Band,
    /// All but what is near it.
    Notch,
}

/// A second-order filter, which falls by 12 dB an octave.
#[derive(Default)]
pub struct ResonantFilter {
    initial: Initial,
    pass: Pass,
    svf: Svf,
}

parameters! { ResonantFilter:
    /// In hertz.
    CUTOFF cutoff: logarithmic(10.0..=24_000.0, 1_000.0);
    /// Its Q, which for a low-pass or a high-pass is the gain at the cutoff. The default is
    /// Butterworth's, the most that makes no peak.
    RESONANCE resonance: logarithmic(0.001..=40.0, std::f32::consts::FRAC_1_SQRT_2);
}

impl ResonantFilter {
    /// With a cutoff in hertz.
    pub fn new(pass: Pass, cutoff: f32) -> Self {
        Self { pass, ..Self::default() }.cutoff(cutoff)
    }
}

fn design(pass: Pass, values: &[f32]) -> Section {
    let low = Section::low_pass(values[CUTOFF], values[RESONANCE]);
    let mix = match pass {
        Pass::Low => low.mix,
        Pass::High => [1.0, -low.damping, -1.0],
        Pass::Band => [0.0, low.damping, 0.0],
        Pass::Notch => [1.0, -low.damping, 0.0],
    };
    Section { mix, ..low }
}

impl Effect for ResonantFilter {
    fn parameters(&self) -> Vec<Parameter> {
        self.initial.0.clone()
    }

    fn prepare(&mut self, _: u32, _: usize) {
        self.svf = Svf::default();
    }

    fn process(&mut self, block: &mut Block) {
        self.svf.process(block, |values| [design(self.pass, values)]);
    }

    fn response(&self) -> Option<Response> {
        let pass = self.pass;
        Some(Box::new(move |values, hertz| design(pass, values).gain_at(hertz)))
    }
}
