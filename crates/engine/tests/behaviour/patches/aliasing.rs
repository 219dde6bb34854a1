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

/// A sweep smears its harmonics, so its phase is worked out afresh, and the sound is fitted with
/// sines and cosines of each multiple of that which the output can carry. An alias fits none.
fn misfit(samples: &[f32], first: usize, turns: impl Fn(f64) -> f64) -> f64 {
    let count = samples.len();
    let phase = |frame: usize| turns((first + frame) as f64 / f64::from(RATE));
    let slowest = (phase(1) - phase(0)).min(phase(count) - phase(count - 1));
    let mut rest: Vec<f64> = samples.iter().map(|&it| it.into()).collect();
    let mut basis: Vec<Vec<f64>> = Vec::new();
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let remove = |from: &mut [f64], unit: &[f64]| {
        let share = dot(from, unit);
        from.iter_mut().zip(unit).for_each(|(it, unit)| *it -= share * unit);
    };
    for order in 0..=(0.5 / slowest) as u32 {
        // A harmonic may be fading in or out, so its amplitude may be any gentle curve.
        for (power, offset) in (0..8).flat_map(|power| [(power, 0.0), (power, 0.25)]) {
            let value = |frame: usize| {
                let is_carried = f64::from(order) * (phase(frame + 1) - phase(frame)) < 0.5;
                let angle = std::f64::consts::TAU * (f64::from(order) * phase(frame) + offset);
                let place = 2.0 * frame as f64 / count as f64 - 1.0;
                if is_carried { angle.sin() * place.powi(power) } else { 0.0 }
            };
            let mut vector: Vec<f64> = (0..count).map(value).collect();
            basis.iter().for_each(|unit| remove(&mut vector, unit));
            let length = dot(&vector, &vector).sqrt();
            if length > 1e-6 {
                vector.iter_mut().for_each(|it| *it /= length);
                remove(&mut rest, &vector);
                basis.push(vector);
            }
        }
    }
    dot(&rest, &rest)
}

#[test]
fn sweeps_do_not_alias() {
    for (name, make) in &WAVES[..9] {
        let mut worst = f32::NEG_INFINITY;
        // The fastest stops short of the top, where the fade of its fundamental would be too brief
        // to fit, and would be counted against it.
        let top: f32 = if *name == "ring" { 7e3 } else { 21e3 };
        for (from, to, seconds) in [(2e3, 24e3, 0.4), (24e3, 2e3, 0.4), (top / 10.0, top, 0.06)] {
            let samples = once(&of(make(Param::sweep([(0.0, from), (seconds, to)]))));
            let pace = f64::from(to / from).ln() / f64::from(seconds);
            let turns = |time: f64| f64::from(from) * (pace * time).exp() / pace;
            let swept = &samples[256..at(seconds) / 256 * 256];
            let slices = swept.chunks(256).zip(1..);
            let error: f64 = slices.map(|(slice, index)| misfit(slice, 256 * index, turns)).sum();
            let error = (error / swept.len() as f64).sqrt() as f32;
            worst = worst.max(decibels(error / rms(swept)));
        }
        assert_below(&format!("aliasing of swept {name}"), worst, -60.0);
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
