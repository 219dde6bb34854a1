//! How loud each part is, and in which bands.
//!
//! EFX leaves levels loosely defined, and games were mixed by ear against OpenAL Soft. So this is
//! a model of that library's levels at 48 kHz, with constants fitted to its stereo output.

use std::f32::consts::PI;

use super::ReverbParams;
use super::decay::{decay_times, gain_after};
use super::shelves::{Shelf, Tone, warp};

const MODEL_RATE: f32 = 48_000.0;

/// The low, middle and high frequencies at which the late level is matched, in hertz.
const PROBES: [f32; 3] = [110.0, 1000.0, 8500.0];

/// Where the matching filter passes from one probe's gain to the next, in hertz.
const CROSSOVERS: [f32; 2] = [320.0, 3400.0];

/// The filter of `gain_lf` and `gain_hf`.
pub fn input_tone(params: &ReverbParams, rate: f32) -> Tone {
    let low = Shelf::low(
        warp(params.lf_reference, MODEL_RATE),
        params.gain_lf.max(0.001),
    );
    let high = Shelf::high(
        warp(params.hf_reference, MODEL_RATE),
        params.gain_hf.max(0.001),
    );
    Tone([low, high].map(|mut shelf| {
        shelf.corner = warp(shelf.corner.atan() * MODEL_RATE / PI, rate);
        shelf
    }))
}

/// The model's delays shrink with density by this factor.
fn scale(params: &ReverbParams) -> f32 {
    params.density.cbrt().max(0.1)
}

/// The power of the reflections, left and right together, before any gain.
pub fn early_power(params: &ReverbParams) -> f32 {
    let second_bounce = gain_after(60.0 * 0.062 * scale(params) / params.decay_time);
    0.8 + 0.62 * second_bounce.powi(2)
}

/// The power that the late reverberation should have at each probe, before any gain.
pub struct LateLevel {
    powers: [f32; 3],
    /// The probes and the crossovers, warped for the device's rate.
    probes: [f32; 3],
    crossovers: [f32; 2],
}

impl LateLevel {
    pub fn new(params: &ReverbParams, rate: f32) -> Self {
        let pass = 0.16 * scale(params);
        let gain = |time: f32| gain_after(60.0 * pass / time);
        let [low, middle, high] = decay_times(params).map(|time| time.clamp(0.1, 20.0));
        let (bass, treble) = (params.lf_reference, params.hf_reference);
        let mean_time = (low * bass + middle * (treble - bass) + high * (20e3 - treble)) / 20e3;
        let feed = 0.72 * (1.0 - gain(mean_time).powi(2));
        let tone = Tone([
            Shelf::low(warp(bass, MODEL_RATE), gain(low) / gain(middle)),
            Shelf::high(warp(treble, MODEL_RATE), gain(high) / gain(middle)),
        ]);
        let probes = PROBES.map(|probe| probe.min(0.4 * rate));
        let power = |probe: f32| {
            let dulling = gain_after(1.4 * (probe / PROBES[2]).powi(2));
            let kept = tone.power_at(warp(probe, MODEL_RATE)) * (gain(middle) * dulling).powi(2);
            feed / (1.0 - kept.min(0.99))
        };
        Self {
            powers: probes.map(power),
            probes: probes.map(|probe| warp(probe, rate)),
            crossovers: CROSSOVERS.map(|crossover| warp(crossover, rate)),
        }
    }

    /// What to put before feedback loops with these filters, evenly mixed, so that the sum of all
    /// their passes has this level.
    pub fn feed_for(&self, loops: &[Tone]) -> Feed {
        let [low, middle, high] = std::array::from_fn(|band| {
            let kept = loops.iter().map(|tone| tone.power_at(self.probes[band]));
            let lost = 1.0 - kept.sum::<f32>() / loops.len() as f32;
            (self.powers[band] * lost).sqrt()
        });
        Feed {
            gain: middle,
            tone: Tone([
                Shelf::low(self.crossovers[0], (low / middle).sqrt()),
                Shelf::high(self.crossovers[1], (high / middle).sqrt()),
            ]),
        }
    }
}

/// The gain and the filter on the way into a feedback loop.
pub struct Feed {
    pub gain: f32,
    pub tone: Tone,
}
