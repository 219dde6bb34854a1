//! Nothing folds back from above half the output's rate.

use super::*;

type Maker = fn(Param) -> Layer;

/// In each, every partial is a multiple of the pitch.
const WAVES: [(&str, Maker); 10] = [
    ("sine", Layer::sine),
    ("triangle", Layer::triangle),
    ("saw", Layer::saw),
    ("square", Layer::square),
    ("pulse", |pitch| Layer::pulse(pitch, 0.05)),
    ("64 equal harmonics", |pitch| Layer::harmonics(pitch, [0.1; 64])),
    ("gentle FM", |pitch| Layer::sine(pitch).fm(1.0, 2.0)),
    ("wild FM", |pitch| Layer::sine(pitch).fm(3.0, 50.0)),
    ("ring", |pitch| Layer::saw(pitch).ring(2.0, 1.0)),
    ("filtered saw", |pitch| Layer::saw(pitch).high_pass(2_000.0, 4.0)),
];

/// The share of the power that is not near a multiple of `pitch`, in decibels. Silence has none.
fn stray(samples: &[f32], pitch: f32, width: f32) -> f32 {
    if peak(samples) == 0.0 {
        return f32::NEG_INFINITY;
    }
    let spectrum = Spectrum::of(samples);
    let gaps = (0..).map(|order| order as f32 * pitch).take_while(|&hertz| hertz < 24_000.0);
    let between: f64 = gaps.map(|it| spectrum.within(&(it + width..it + pitch - width))).sum();
    10.0 * (between / spectrum.within(&(0.0..24_321.0))).log10() as f32
}

#[test]
fn no_wave_aliases_at_any_pitch_or_rate() {
    for (name, make) in WAVES {
        let mut worst = f32::NEG_INFINITY;
        for rate in [8_000, 44_100, 48_000, 192_000] {
            let stride = if rate == RATE { 1 } else { 3 };
            for pitch in (0..21).step_by(stride).map(|step| 61.3 * 1.347_f32.powi(step)) {
                let mut audio = mono_at(rate);
                start(&mut audio, &of(make(pitch.into())), LOOPING);
                audio.record(rate as usize / 20);
                let samples = audio.record(rate as usize / 4);
                // Spectra take the rate to be 48 kHz.
                let scale = RATE as f32 / rate as f32;
                worst = worst.max(stray(&samples, pitch * scale, 18.0 * scale));
            }
        }
        assert_below(&format!("aliasing of {name}"), worst, -60.0);
    }
}

#[test]
fn no_width_of_vectors_aliases() {
    for config in for_each_vector_width(Layout::Mono) {
        for (name, make) in WAVES {
            let samples = steady(config.clone(), make(1_234.5.into()));
            assert!(peak(&samples) > 0.3, "{name}");
            assert_below(name, stray(&samples, 1_234.5, 10.0), -60.0);
        }
    }
}

#[test]
fn a_voice_that_is_pitched_past_the_output_falls_silent() {
    for (name, make) in WAVES {
        let play = LOOPING.pitch(30.0);
        let out = heard(config(Layout::Mono), data(&of(make(1_000.0.into()))), play, TICK);
        assert_eq!(peak(&out), 0.0, "{name}");
    }
}

#[test]
fn the_fastest_swings_leave_no_images() {
    let swing = || Lfo::sine(40.0, 1.0);
    for layer in [Layer::sine(200.0).tremolo(swing()), Layer::sine(200.0).vibrato(swing())] {
        assert_below("images of a swing", Spectrum::of(&held(layer)).outside(0.0..600.0), -60.0);
    }
}
