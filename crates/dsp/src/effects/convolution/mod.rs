//! Non-uniformly partitioned convolution with no latency: a direct FIR for the head of the response,
//! and then FFT stages with ever longer partitions.

mod response;
mod stage;

use fearless_simd::{dispatch, f32x16, prelude::*};

use super::parameter::parameters;
use super::{Block, Effect, Parameter};
use crate::Gain;
pub use response::{ImpulseResponse, ImpulseResponseError};
use stage::Stage;

/// The taps of the FIR, and the frames that the stages work in.
const HEAD: usize = 64;

/// Where each stage begins, which is also the size of its partitions, and where the last ends.
const BOUNDS: [usize; 4] = [HEAD, 512, 4_096, usize::MAX];

/// Convolves a bus with an impulse response, and adds no latency.
///
/// A stereo response gives its left channel to the left speakers, and its right to the right ones.
pub struct Convolution {
    initial: Initial,
    response: ImpulseResponse,
    /// For each channel of the response.
    heads: Vec<[f32; HEAD]>,
    stages: Vec<Stage>,
    channels: Vec<Channel>,
    /// How many frames it has processed.
    frames: u64,
}

struct Channel {
    /// The last whole chunk of input, and then the one that is coming in.
    recent: [f32; 2 * HEAD],
    stages: Vec<stage::Channel>,
}

parameters! { Convolution:
    /// The gain of the convolved sound.
    WET wet: linear(0.0..=16.0, 1.0);
    /// The gain of the sound itself.
    DRY dry: linear(0.0..=4.0, 0.0);
}

impl Convolution {
    /// Its spectra are worked out when it is added to a bus, in about a millisecond for each second.
    pub fn new(response: ImpulseResponse) -> Self {
        let (initial, heads, stages, channels, frames) = Default::default();
        Self { initial, response, heads, stages, channels, frames }
    }
}

impl Effect for Convolution {
    fn parameters(&self) -> Vec<Parameter> {
        self.initial.0.clone()
    }

    fn prepare(&mut self, rate: u32, channels: usize) {
        let responses = self.response.resampled(rate);
        let head = |it: &Vec<f32>| std::array::from_fn(|tap| it.get(tap).copied().unwrap_or(0.0));
        self.heads = responses.iter().map(head).collect();
        self.stages =
            BOUNDS.windows(2).filter_map(|it| Stage::new(&responses, it[0], it[1])).collect();
        let channel = |_| Channel {
            recent: [0.0; _],
            stages: self.stages.iter().map(Stage::channel).collect(),
        };
        (self.channels, self.frames) = ((0..channels).map(channel).collect(), 0);
    }

    fn longest_delay(&self) -> f32 {
        self.response.seconds()
    }

    fn process(&mut self, block: &mut Block) {
        let ramps = [block.ramp(WET), block.ramp(DRY)];
        dispatch!(block.level, simd => for (number, mut samples) in block.channels() {
            let (channel, head) = (&mut self.channels[number], &self.heads[number % self.heads.len()]);
            let (mut frames, mut ramps) = (self.frames, ramps);
            while !samples.is_empty() {
                let start = frames as usize % HEAD;
                let (run, rest) = samples.split_at_mut(samples.len().min(HEAD - start));
                channel.recent[HEAD + start..][..run.len()].copy_from_slice(run);
                let mut wet = fir(simd, head, &channel.recent);
                let wet = &mut wet[start..][..run.len()];
                for (stage, state) in self.stages.iter().zip(&channel.stages) {
                    Gain::steady(1.0).add(&state.output[frames as usize % stage.size..], wet);
                }
                ramps[1].apply(run);
                ramps[0].add(wet, run);
                ramps.iter_mut().for_each(|it| it.elapse(run.len()));
                (frames, samples) = (frames + run.len() as u64, rest);
                if frames.is_multiple_of(HEAD as u64) {
                    channel.recent.copy_within(HEAD.., 0);
                    for (stage, state) in self.stages.iter_mut().zip(&mut channel.stages) {
                        let at = stage.size + (frames - HEAD as u64) as usize % stage.size;
                        state.input[at..][..HEAD].copy_from_slice(&channel.recent[..HEAD]);
                        stage.advance(state, number, frames, HEAD);
                    }
                }
            }
        });
        self.frames += block.frames as u64;
    }
}

/// Filters the second half of `input`. Where that is not filled yet, the output is junk.
#[inline(always)]
fn fir<S: Simd>(simd: S, taps: &[f32; HEAD], input: &[f32; 2 * HEAD]) -> [f32; HEAD] {
    let mut sums = [f32x16::splat(simd, 0.0); HEAD / 16];
    for (delay, &tap) in taps.iter().enumerate() {
        for (sum, samples) in sums.iter_mut().zip(input[HEAD - delay..].as_chunks::<16>().0) {
            *sum = f32x16::from_slice(simd, samples).mul_add(tap, *sum);
        }
    }
    let mut out = [0.0; HEAD];
    sums.iter().zip(out.as_chunks_mut::<16>().0).for_each(|(sum, out)| sum.store_slice(out));
    out
}
