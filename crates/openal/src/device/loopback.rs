//! Rendering into the game's memory.

use std::f32::consts::FRAC_1_SQRT_2;

use roomtone::Layout;
use zerocopy::FromBytes;

use super::encoding::{encode, sample_bytes};
use crate::context::Context;
use crate::tokens::*;

/// Samples that are converted at a time. Every layout's frames divide it.
const CHUNK: usize = 24 * 128;

#[derive(Clone, Copy)]
pub struct LoopbackFormat {
    pub rate: u32,
    pub layout: Layout,
    /// The tokens that the game gave.
    pub channels: i32,
    pub sample: i32,
    pub ambisonics: Option<Ambisonics>,
    pub(super) sample_bytes: usize,
}

impl Default for LoopbackFormat {
    fn default() -> Self {
        Self::new(48_000, ALC_STEREO_SOFT, ALC_FLOAT_SOFT).expect("it is supported")
    }
}

impl LoopbackFormat {
    /// `None` if it is not supported.
    pub fn new(rate: i32, channels: i32, sample: i32) -> Option<Self> {
        let layout = match channels {
            ALC_MONO_SOFT => Layout::Mono,
            ALC_STEREO_SOFT => Layout::Stereo,
            ALC_QUAD_SOFT => Layout::Quad,
            ALC_5POINT1_SOFT => Layout::Surround51,
            ALC_7POINT1_SOFT => Layout::Surround71,
            ALC_BFORMAT3D_SOFT => Layout::Ambisonic,
            _ => return None,
        };
        let sample_bytes = sample_bytes(sample)?;
        let rate = u32::try_from(rate).ok().filter(|rate| roomtone::OUTPUT_RATES.contains(rate))?;
        Some(Self { rate, layout, channels, sample, ambisonics: None, sample_bytes })
    }

    pub fn frame_bytes(&self) -> usize {
        self.layout.channels() * self.sample_bytes
    }

    /// Fills `out`, which holds whole frames, with the sum of `contexts`.
    pub fn render(&self, contexts: &mut [Context], scratch: &mut Vec<f32>, out: &mut [u8]) {
        contexts.iter_mut().for_each(Context::apply);
        if let (ALC_FLOAT_SOFT, None, [only], Ok(out)) =
            (self.sample, self.ambisonics, &mut *contexts, <[f32]>::mut_from_bytes(out))
        {
            return only.audio.render(out);
        }
        scratch.resize(2 * CHUNK, 0.0);
        for out in out.chunks_mut(CHUNK * self.sample_bytes) {
            let samples = out.len() / self.sample_bytes;
            let (sum, part) = scratch[..2 * samples].split_at_mut(samples);
            sum.fill(0.0);
            for context in &mut *contexts {
                context.audio.render(part);
                sum.iter_mut().zip(&*part).for_each(|(sum, sample)| *sum += sample);
            }
            self.ambisonics.inspect(|it| it.convert(sum));
            encode(self.sample, sum, out);
        }
    }
}

/// The order and weights of a loopback device's B-format.
#[derive(Clone, Copy)]
pub struct Ambisonics {
    /// The tokens that the game gave.
    pub layout: i32,
    pub scaling: i32,
}

impl Ambisonics {
    /// `None` if it is not supported.
    pub fn new(layout: i32, scaling: i32, order: i32) -> Option<Self> {
        let is_known = matches!(layout, ALC_FUMA_SOFT | ALC_ACN_SOFT)
            && matches!(scaling, ALC_FUMA_SOFT | ALC_SN3D_SOFT | ALC_N3D_SOFT);
        (is_known && order == 1).then_some(Self { layout, scaling })
    }

    /// From the engine's AmbiX.
    fn convert(self, samples: &mut [f32]) {
        let (omni, axes) = match self.scaling {
            ALC_FUMA_SOFT => (FRAC_1_SQRT_2, 1.0),
            ALC_N3D_SOFT => (1.0, 3_f32.sqrt()),
            _ => (1.0, 1.0),
        };
        for frame in samples.as_chunks_mut().0 {
            let [w, y, z, x] = *frame;
            let [first, second, third] =
                if self.layout == ALC_FUMA_SOFT { [x, y, z] } else { [y, z, x] };
            *frame = [omni * w, axes * first, axes * second, axes * third];
        }
    }
}
