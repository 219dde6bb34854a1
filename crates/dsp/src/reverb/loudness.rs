//! How loud each part is, and in which bands.
//!
//! EFX leaves levels loosely defined, and a game that moves here from OpenAL Soft must keep its
//! mix. So this is a model of that library's levels at 48 kHz, with constants from measurements of
//! its stereo output.

use std::f32::consts::PI;

use super::ReverbParams;
use super::decay::{decay_times, gain_after};
use super::tone::{ShelfShape, Tone, prewarp};

const MODEL_RATE: f32 = 48_000.0;

/// The low, middle and high frequencies at which the late level is matched, in hertz.
const PROBES: [f32; 3] = [110.0, 1000.0, 8500.0];

/// Where the matching filter passes from one probe's gain to the next, in hertz.
const CROSSOVERS: [f32; 2] = [320.0, 3400.0];

/// The filter of `gain_lf` and `gain_hf`. It is designed at the model's rate and its corners are
/// then carried to the device's, so it sounds the same even where a reference is above half the
/// rate.
pub fn input_tone(params: &ReverbParams, rate: f32) -> Tone {
    let low = ShelfShape::low(prewarp(params.lf_reference, MODEL_RATE), params.gain_lf.max(0.001));
    let high =
        ShelfShape::high(prewarp(params.hf_reference, MODEL_RATE), params.gain_hf.max(0.001));
    Tone([low, high].map(|mut shelf| {
        shelf.corner = prewarp(shelf.corner.atan() * MODEL_RATE / PI, rate);
        shelf
    }))
}

/// The model's delays shrink with density by this factor.
fn scale(params: &ReverbParams) -> f32 {
    params.density.cbrt().max(0.1)
}

/// The gain from the input to each line of reflections, before the gain parameters.
pub fn early_level(params: &ReverbParams) -> f32 {
    let second_bounce = gain_after(60.0 * 0.062 * scale(params) / params.decay_time);
    (0.4 + 0.31 * second_bounce.powi(2)).sqrt()
}

/// The gain and the filter that bring a tail to the right level, before the gain parameters.
/// `power_at` gives the tail's own gain in power at a warped frequency.
pub fn match_late_level(
    params: &ReverbParams,
    rate: f32,
    power_at: impl Fn(f32) -> f32,
) -> (f32, Tone) {
    let probes = PROBES.map(|probe| probe.min(0.4 * rate));
    let wanted = late_powers(params, probes);
    let [low, middle, high] =
        std::array::from_fn(|band| (wanted[band] / power_at(prewarp(probes[band], rate))).sqrt());
    let tone = Tone([
        ShelfShape::low(prewarp(CROSSOVERS[0], rate), (low / middle).sqrt()),
        ShelfShape::high(prewarp(CROSSOVERS[1], rate), (high / middle).sqrt()),
    ]);
    (middle, tone)
}

/// The model's gain in power to each late line: that of one long feedback loop, whose input is
/// scaled for the decay time averaged over the spectrum.
fn late_powers(params: &ReverbParams, frequencies: [f32; 3]) -> [f32; 3] {
    let pass = 0.16 * scale(params);
    let gain = |time: f32| gain_after(60.0 * pass / time);
    let [low, middle, high] = decay_times(params).map(|time| time.clamp(0.1, 20.0));
    let (bass, treble) = (params.lf_reference, params.hf_reference);
    let mean_time = (low * bass + middle * (treble - bass) + high * (20e3 - treble)) / 20e3;
    let feed = 0.36 * (1.0 - gain(mean_time).powi(2));
    let absorption = Tone([
        ShelfShape::low(prewarp(bass, MODEL_RATE), gain(low) / gain(middle)),
        ShelfShape::high(prewarp(treble, MODEL_RATE), gain(high) / gain(middle)),
    ]);
    frequencies.map(|frequency| {
        // Every pass dulls the treble a little, whatever the parameters.
        let pass_gain = gain(middle) * gain_after(1.4 * (frequency / PROBES[2]).powi(2));
        let kept = absorption.power_at(prewarp(frequency, MODEL_RATE)) * pass_gain.powi(2);
        // With a ratio near 2 the far end of a shelf would never decay, and have no finite level.
        feed / (1.0 - kept.min(gain(16.0 * middle).powi(2)))
    })
}
