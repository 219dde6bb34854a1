//! Each part of a layer does what its numbers say.

use std::f32::consts::PI;

use super::*;

#[test]
fn waves_have_their_pitch_and_their_harmonics() {
    let pulse = |order: f32| 4.0 / (PI * order) * (PI * order * 0.25).sin().abs();
    let cases = [
        (Layer::sine(220.0), [1.0, 0.0, 0.0]),
        (Layer::triangle(220.0), [8.0, 0.0, 8.0 / 9.0].map(|it| it / (PI * PI))),
        (Layer::saw(220.0), [2.0, 1.0, 2.0 / 3.0].map(|it| it / PI)),
        (Layer::square(220.0), [4.0, 0.0, 4.0 / 3.0].map(|it| it / PI)),
        (Layer::pulse(220.0, 0.25), [1.0, 2.0, 3.0].map(pulse)),
        (Layer::harmonics(220.0, [0.2, -0.5, 0.3]), [0.2, 0.5, 0.3]),
        (Layer::sine(440.0).ring(0.5, 1.0), [0.5, 0.0, 0.5]),
        // Bessel functions of 0.5, of orders 1, 0 and 1.
        (Layer::sine(440.0).fm(0.5, 0.5), [0.2423 - 0.0026, 0.9385, 0.2423]),
    ];
    for (layer, amplitudes) in cases {
        let samples = held(layer);
        for (hertz, expected) in [220.0, 440.0, 660.0].into_iter().zip(amplitudes) {
            assert_near("a harmonic", partial(&samples, hertz), expected, 0.004);
        }
    }
}

#[test]
fn a_pulse_is_high_for_its_width() {
    let samples = held(Layer::pulse(100.0, 0.2));
    let high = samples.iter().filter(|&&it| it > 0.6).count();
    assert_near("share that is high", high as f32 / samples.len() as f32, 0.2, 0.005);
}

#[test]
fn a_low_saw_is_bright_to_the_top_of_hearing() {
    let level = partial(&held(Layer::saw(40.0)), 17_000.0);
    assert_near("harmonic 425", level * 425.0 * PI / 2.0, 1.0, 0.03);
}

#[test]
fn an_envelope_waits_rises_holds_falls_and_ends() {
    let envelope = Envelope::struck(0.1, 0.2).delay(0.05).hold(0.1);
    let patch = of(Layer::sine(4_321.0).level(0.5).envelope(envelope)).level(1.6);
    assert_eq!(data(&patch).info().frames, at(0.45) as u64);
    let samples = once(&patch);
    assert_eq!(peak(&samples[..at(0.049)]), 0.0);
    for (seconds, level) in [(0.1, 0.4), (0.2, 0.8), (0.35, 0.05)] {
        assert_near("level", level_at(&samples, seconds), level, 0.015);
    }
    assert_eq!(peak(&samples[at(0.45)..]), 0.0);
}

#[test]
fn a_sweep_moves_by_equal_ratios_from_the_end_of_the_delay() {
    let sweep = Param::sweep([(0.0, 400.0), (0.4, 6_400.0), (0.5, 6_400.0), (0.5, 1_000.0)]);
    let envelope = Envelope::struck(0.001, 0.1).delay(0.1).hold(0.7);
    let samples = once(&of(Layer::sine(sweep).envelope(envelope)));
    for (seconds, hertz) in [(0.2, 800.0), (0.3, 1_600.0), (0.55, 6_400.0), (0.61, 1_000.0)] {
        let measured = frequency(&samples[at(seconds - 0.005)..at(seconds + 0.005)]);
        assert_near("pitch", measured / hertz, 1.0, 0.01);
    }
}

#[test]
fn each_repeat_and_each_lap_is_the_same_note() {
    let layer = Layer::sine(Param::sweep([(0.0, 300.0), (0.05, 100.0)]))
        .envelope(Envelope::struck(0.002, 0.08))
        .tremolo(Lfo::sine(17.0, 0.8))
        .repeat(0.1, 3);
    let samples = heard(config(Layout::Mono), data(&of(layer).length(0.5)), LOOPING, SECOND);
    let notes: Vec<_> = samples.chunks(at(0.1)).collect();
    assert!(peak(notes[0]) > 0.5);
    for index in [1, 2, 5, 6, 7] {
        assert_below("change between notes", difference(notes[0], notes[index]), -40.0);
    }
    assert_eq!(peak(&samples[at(0.3)..at(0.499)]), 0.0);
}

#[test]
fn filters_have_their_cut_off_slope_and_resonance() {
    let gains = |filtered: fn(Layer) -> Layer| {
        [250.0, 1_000.0, 4_000.0].map(|hertz| decibels(peak(&held(filtered(Layer::sine(hertz))))))
    };
    let cases = [
        (gains(|it| it.low_pass(1_000.0, 0.707)), [0.0, -3.0, -24.4]),
        (gains(|it| it.high_pass(1_000.0, 4.0)), [-23.6, 12.0, 0.5]),
        (gains(|it| it.band_pass(1_000.0, 8.0)), [-29.6, 0.0, -29.7]),
    ];
    for (measured, expected) in cases.into_iter().flat_map(|(a, b)| a.into_iter().zip(b)) {
        assert_near("gain", measured, expected, 0.3);
    }
}

#[test]
fn a_resonant_filter_that_is_thrown_about_stays_bounded_at_any_rate() {
    for rate in [8_000, 22_050, 48_000, 192_000] {
        let mut audio = mono_at(rate);
        let wobble = Lfo::new(Shape::Square, 40.0, 48.0);
        start(&mut audio, &of(Layer::saw(50.0).low_pass(2_000.0, 100.0).wobble(wobble)), LOOPING);
        let out = audio.record(rate as usize);
        assert!((0.5..30.0).contains(&peak(&out)), "{}", peak(&out));
    }
}

#[test]
fn noise_is_white_and_keeps_its_level_through_a_filter() {
    let white = held(Layer::noise());
    assert_near("RMS", rms(&white), 1.0 / 3.0, 0.01);
    let spectrum = Spectrum::of(&white);
    let tilt = spectrum.within(&(0.0..8_000.0)) / spectrum.within(&(16_000.0..24_000.0));
    assert_near("tilt", tilt as f32, 1.0, 0.15);
    for layer in [Layer::noise().low_pass(300.0, 0.7), Layer::noise().band_pass(3_000.0, 10.0)] {
        assert_near("level", decibels(3.0 * rms(&held(layer))), 0.0, 1.5);
    }
}

#[test]
fn noise_repeats_from_render_to_render_but_not_from_voice_to_voice() {
    let render = |voices: usize, layers: usize| {
        let mut audio = mono();
        let patch = (0..layers).fold(Patch::new(), |patch, _| patch.layer(Layer::noise()));
        for _ in 0..voices {
            start(&mut audio, &patch, LOOPING);
        }
        audio.record(SECOND / 2)
    };
    assert_eq!(render(2, 2), render(2, 2));
    // Sixteen of the same would be 24 dB up.
    assert_near("sum of 16", decibels(rms(&render(4, 4)) / rms(&render(1, 1))), 12.0, 0.2);
}

#[test]
fn vibrato_and_tremolo_have_their_rate_depth_and_shape() {
    let lasting = |layer: Layer| once(&of(layer).length(1.0));
    let samples = lasting(Layer::sine(1_000.0).vibrato(Lfo::new(Shape::Square, 2.0, 12.0)));
    assert_near("high", frequency(&samples[at(0.05)..at(0.2)]), 2_000.0, 1.0);
    assert_near("low", frequency(&samples[at(0.3)..at(0.45)]), 500.0, 1.0);

    let samples = lasting(Layer::sine(4_321.0).tremolo(Lfo::sine(2.0, 0.6)));
    for (seconds, level) in [(0.125, 1.0), (0.25, 0.7), (0.375, 0.4), (0.625, 1.0)] {
        assert_near("sine", level_at(&samples, seconds), level, 0.02);
    }
    let samples = lasting(Layer::sine(4_321.0).tremolo(Lfo::new(Shape::Strike, 2.0, 1.0)));
    assert!(level_at(&samples, 0.53) > 0.95 && level_at(&samples, 0.8) < 0.05);

    let samples = lasting(Layer::sine(4_321.0).tremolo(Lfo::new(Shape::Random, 20.0, 1.0)));
    let levels: Vec<_> = (1..20).map(|cycle| level_at(&samples, cycle as f32 / 20.0)).collect();
    assert!(levels.iter().any(|&it| it < 0.3) && levels.iter().any(|&it| it > 0.7), "{levels:?}");
}

#[test]
fn a_patch_sounds_the_same_at_any_output_rate() {
    let envelope = Envelope::struck(0.01, 0.6).delay(0.02).hold(0.3);
    let layers = [
        Layer::saw(Param::sweep([(0.0, 200.0), (0.5, 90.0)])).low_pass(500.0, 2.0),
        Layer::sine(300.0).fm(1.4, 1.5).tremolo(Lfo::sine(6.0, 0.7)),
    ];
    for layer in layers {
        let patch = of(layer.envelope(envelope));
        // The level in each of two bands, in each quarter of a second.
        let levels = |rate: u32| {
            let mut audio = mono_at(rate);
            start(&mut audio, &patch, Play::flat());
            let scale = RATE as f32 / rate as f32;
            [(); 2].map(|()| {
                let spectrum = Spectrum::of(&audio.record(rate as usize / 4));
                [(0.0, 700.0), (700.0, 1_300.0)].map(|(low, high)| {
                    let power = spectrum.within(&(low * scale..high * scale)) as f32;
                    decibels(power.sqrt() * scale)
                })
            })
        };
        let usual = levels(RATE);
        for rate in [16_000, 22_050, 44_100, 96_000, 192_000] {
            for (level, usual) in levels(rate).as_flattened().iter().zip(usual.as_flattened()) {
                assert_near("level at another rate", *level, *usual, 0.5);
            }
        }
    }
}

#[test]
fn noise_is_as_strong_in_each_hertz_at_any_output_rate() {
    for layer in [Layer::noise(), Layer::noise().band_pass(900.0, 1.0)] {
        let [usual, others @ ..] = [RATE, 8_000, 44_100, 192_000].map(|rate| {
            let mut audio = mono_at(rate);
            start(&mut audio, &of(layer.clone()), LOOPING);
            let scale = RATE as f32 / rate as f32;
            let spectrum = Spectrum::of(&audio.record(4 * rate as usize));
            decibels((spectrum.within(&(0.0..1_500.0 * scale)) as f32).sqrt() * scale)
        });
        for level in others {
            assert_near("noise at another rate", level, usual, 0.6);
        }
    }
}
