//! Effects for a bus, and the [`Effect`] trait for a game's own.
//!
//! | Effect | Parameters |
//! |---|---|
//! | [`ResonantFilter`] | `cutoff`, `resonance` |
//! | [`Equaliser`] | `frequency`, `gain`, `q` |
//! | [`FourBandEqualiser`] | The same, after `low_`, `low_mid_`, `high_mid_` and `high_` |
//! | [`Compressor`] | `threshold`, `ratio`, `knee`, `attack`, `release`, `makeup` |
//! | [`Distortion`] | `drive`, `level`, `mix` |
//! | [`Delay`] | `time`, `feedback`, `damping`, `wet`, `dry` |
//! | [`Chorus`], which is also the flanger | `delay`, `depth`, `rate`, `phase`, `feedback`, `mix` |
//! | [`RingModulator`] | `frequency`, `mix` |
//! | [`FrequencyShifter`] | `shift` |
//! | [`PitchShifter`] | `semitones` |
//! | [`AutoWah`] | `attack`, `release`, `sensitivity`, `gain` |
//! | [`VocalMorpher`] | `first_tuning`, `second_tuning`, `rate` |
//! | `Convolution`, with the feature `convolution` | `wet`, `dry` |
//!
//! Each treats every channel alike, so a sound keeps its direction in every layout. These others
//! hear a bus as an omnidirectional microphone would, and replace its sound:
//!
//! | Effect | Parameters |
//! |---|---|
//! | [`Echo`] | `delay`, `gap`, `feedback`, `damping`, `spread` |
//! | [`EaxReverb`] | Those of a room |
//! | [`SpeakerFeed`] | None |

mod auto_wah;
mod block;
mod chorus;
mod compressor;
#[cfg(feature = "convolution")]
mod convolution;
mod delay;
mod delay_line;
mod distortion;
mod eax_reverb;
mod echo;
mod equaliser;
mod filter;
mod four_band_equaliser;
mod frequency_shifter;
mod oscillator;
mod parameter;
mod pitch_shifter;
mod ring_modulator;
mod speaker_feed;
mod svf;
mod swept_line;
mod vocal_morpher;

use fearless_simd::{f32x4, prelude::*};

pub use auto_wah::AutoWah;
pub use block::{Block, MAX_CHANNELS, magnitudes};
pub use chorus::Chorus;
pub use compressor::Compressor;
#[cfg(feature = "convolution")]
pub use convolution::{Convolution, ImpulseResponse, ImpulseResponseError};
pub use delay::Delay;
pub use distortion::Distortion;
pub use eax_reverb::EaxReverb;
pub use echo::Echo;
pub use equaliser::{BandShape, Equaliser};
pub use filter::{Pass, ResonantFilter};
pub use four_band_equaliser::FourBandEqualiser;
pub use frequency_shifter::{FrequencyShifter, Sideband};
pub use oscillator::Waveform;
pub use parameter::Parameter;
pub use pitch_shifter::PitchShifter;
pub use ring_modulator::RingModulator;
pub use speaker_feed::SpeakerFeed;
pub use vocal_morpher::{VocalMorpher, Vowel};

/// The linear gain of an effect, given the values of its parameters and a frequency in hertz.
pub type Response = Box<dyn Fn(&[f32], f32) -> f32 + Send + Sync>;

/// A signal processor that is inserted on a bus.
///
/// A bus has more channels than the output: its speakers, then any ambisonic field that is yet to
/// be decoded, and then its voices' sends to the reverbs. Do the same to each, and the effect works
/// in every layout.
///
/// ```
/// use roomtone_dsp::effects::{Block, Effect, Parameter};
///
/// struct BitCrusher;
///
/// impl Effect for BitCrusher {
///     fn parameters(&self) -> Vec<Parameter> {
///         vec![Parameter::linear("bits", 1.0..=16.0, 6.0)]
///     }
///
///     fn process(&mut self, block: &mut Block) {
///         let steps = block.parameter(0).exp2();
///         for (_, samples) in block.channels() {
///             samples.iter_mut().for_each(|it| *it = (*it * steps).round() / steps);
///         }
///     }
/// }
/// ```
pub trait Effect: Send + 'static {
    /// What the game can move as it plays. A [`Block`] numbers them in this order.
    fn parameters(&self) -> Vec<Parameter> {
        Vec::new()
    }

    /// Clears its state, and makes it ready for so many channels at a sample rate. It is called
    /// before the first block and whenever the output changes, and it may allocate.
    fn prepare(&mut self, rate: u32, channels: usize) {
        _ = (rate, channels);
    }

    /// Processes a block in place, on the audio thread. It must not allocate, lock, block or panic.
    /// A block that it leaves with NaN or infinity is bypassed.
    fn process(&mut self, block: &mut Block);

    /// The longest that it can hold sound while its output is silent, in seconds. Once its input
    /// and its output have both been silent for longer, it is not called until there is input again.
    fn longest_delay(&self) -> f32 {
        0.0
    }

    /// Its magnitude response, if it is a filter. A level's late reverb does not pass through
    /// inserts below the master, and is given their tone from this.
    fn response(&self) -> Option<Response> {
        None
    }
}

impl Effect for Box<dyn Effect> {
    fn parameters(&self) -> Vec<Parameter> {
        (**self).parameters()
    }

    fn prepare(&mut self, rate: u32, channels: usize) {
        (**self).prepare(rate, channels);
    }

    fn process(&mut self, block: &mut Block) {
        (**self).process(block);
    }

    fn longest_delay(&self) -> f32 {
        (**self).longest_delay()
    }

    fn response(&self) -> Option<Response> {
        (**self).response()
    }
}

/// Zero for what is under -300 dB, so that no feedback decays into denormals.
#[inline(always)]
fn flushed(sample: f32) -> f32 {
    if sample.abs() < 1e-15 { 0.0 } else { sample }
}

#[inline(always)]
fn flushed_lanes<S: Simd>(samples: f32x4<S>) -> f32x4<S> {
    samples.abs().simd_lt(1e-15).select(f32x4::splat(samples.simd, 0.0), samples)
}
