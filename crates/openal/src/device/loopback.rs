//! Rendering into the game's memory.

use roomtone::Layout;
use zerocopy::FromBytes;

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
    sample_bytes: usize,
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
            _ => return None,
        };
        let sample_bytes = match sample {
            ALC_BYTE_SOFT | ALC_UNSIGNED_BYTE_SOFT => 1,
            ALC_SHORT_SOFT | ALC_UNSIGNED_SHORT_SOFT => 2,
            ALC_INT_SOFT | ALC_UNSIGNED_INT_SOFT | ALC_FLOAT_SOFT => 4,
            _ => return None,
        };
        let rate = u32::try_from(rate).ok().filter(|rate| roomtone::OUTPUT_RATES.contains(rate))?;
        Some(Self { rate, layout, channels, sample, sample_bytes })
    }

    pub fn frame_bytes(&self) -> usize {
        self.layout.channels() * self.sample_bytes
    }

    /// Fills `out`, which holds whole frames, with the sum of `contexts`.
    pub fn render(&self, contexts: &mut [Context], scratch: &mut Vec<f32>, out: &mut [u8]) {
        contexts.iter_mut().for_each(Context::apply);
        if let (ALC_FLOAT_SOFT, [only], Ok(out)) =
            (self.sample, &mut *contexts, <[f32]>::mut_from_bytes(out))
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
            self.encode(sum, out);
        }
    }

    fn encode(&self, samples: &[f32], out: &mut [u8]) {
        fn each<const N: usize>(samples: &[f32], out: &mut [u8], encode: impl Fn(f32) -> [u8; N]) {
            for (out, &sample) in out.as_chunks_mut().0.iter_mut().zip(samples) {
                *out = encode(sample);
            }
        }
        // `round` would be a call for each sample.
        let rounded = |units: f32| units + 0.5_f32.copysign(units);
        // A cast saturates, and flipping the top bit makes a signed sample unsigned.
        let byte = |sample: f32| rounded(sample * 128.0) as i8;
        let short = |sample: f32| rounded(sample * 32_768.0) as i16;
        let int = |sample: f32| (sample * 2_147_483_648.0) as i32;
        match self.sample {
            ALC_BYTE_SOFT => each(samples, out, |it| byte(it).to_ne_bytes()),
            ALC_UNSIGNED_BYTE_SOFT => each(samples, out, |it| (byte(it) ^ i8::MIN).to_ne_bytes()),
            ALC_SHORT_SOFT => each(samples, out, |it| short(it).to_ne_bytes()),
            ALC_UNSIGNED_SHORT_SOFT => {
                each(samples, out, |it| (short(it) ^ i16::MIN).to_ne_bytes())
            }
            ALC_INT_SOFT => each(samples, out, |it| int(it).to_ne_bytes()),
            ALC_UNSIGNED_INT_SOFT => each(samples, out, |it| (int(it) ^ i32::MIN).to_ne_bytes()),
            _ => each(samples, out, f32::to_ne_bytes),
        }
    }
}
