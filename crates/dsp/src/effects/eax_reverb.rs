//! The reverb, as an insert.

use fearless_simd::{Level, dispatch};

use super::{Block, Effect, Parameter};
use crate::Layout;
use crate::reverb::{ReverbOutput, ReverbParams, ReverbReturn};

/// Replaces a bus's sound with its reverb, for a bus that others send to.
///
/// Its parameters are the numbers of [`ReverbParams`], by the same names; the axes of the two pans,
/// from `reflections_right` to `late_ahead`; and `decay_hf_limit`, which is 0 or 1.
#[derive(Default)]
pub struct EaxReverb {
    params: ReverbParams,
    running: Option<Box<(ReverbReturn, ReverbOutput)>>,
}

impl EaxReverb {
    /// One that starts with these parameters.
    pub fn new(params: ReverbParams) -> Self {
        Self { params: params.clamped(), running: None }
    }
}

impl Effect for EaxReverb {
    fn parameters(&self) -> Vec<Parameter> {
        let mut params = self.params;
        let limit = Parameter::linear("decay_hf_limit", 0.0..=1.0, params.decay_hf_limit.into());
        let numbers =
            params.numbers().map(|(name, range, value)| Parameter::linear(name, range, *value));
        [limit].into_iter().chain(numbers).collect()
    }

    fn prepare(&mut self, rate: u32, _: usize) {
        let reverb = ReverbReturn::new(Level::new(), Layout::Mono, rate, self.params, 1.0);
        self.running = Some((reverb, ReverbOutput::default()).into());
    }

    fn longest_delay(&self) -> f32 {
        1.0
    }

    fn process(&mut self, block: &mut Block) {
        let Some((reverb, lines)) = self.running.as_deref_mut() else { return };
        reverb.set_output(block.level, block.layout);
        if block.elapsed == 0 {
            self.params.decay_hf_limit = block.parameter(0) >= 0.5;
            for ((.., value), number) in self.params.numbers().zip(1..) {
                *value = block.parameter(number);
            }
            reverb.set_params(self.params.clamped(), block.period as u32);
        }
        dispatch!(block.level, _simd => {
            let (input, frames) = (block.take_omni(), block.frames);
            let has_output = reverb.process(&input[..frames], lines);
            reverb.pan(lines, frames, #[inline(always)] |channel, line, gain| {
                if has_output {
                    block.add(channel, line, gain);
                }
            });
        });
    }
}
