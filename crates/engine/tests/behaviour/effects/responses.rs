//! Each effect against its declared response, by formulas that its code does not use.

use std::f32::consts::{PI, TAU};

use super::*;

/// The gain of a biquad, in decibels.
fn biquad(b: [f32; 3], a: [f32; 3], hertz: f32) -> f32 {
    decibels(gain_at(&b, hertz) / gain_at(&a, hertz))
}

const HERTZ: [f32; 7] = [200.0, 700.0, 1_400.0, 2_100.0, 3_000.0, 6_000.0, 15_000.0];

#[test]
fn a_filter_has_the_response_of_the_cookbooks_biquad() {
    for (pass, q) in [Pass::Low, Pass::High, Pass::Band, Pass::Notch]
        .into_iter()
        .flat_map(|it| [(it, 0.707), (it, 6.0)])
    {
        let (sine, cosine) = (TAU * 2_000.0 / RATE as f32).sin_cos();
        let alpha = sine / (2.0 * q);
        let b = match pass {
            Pass::Low => [0.5, 1.0, 0.5].map(|it| it * (1.0 - cosine)),
            Pass::High => [0.5, -1.0, 0.5].map(|it| it * (1.0 + cosine)),
            Pass::Band => [alpha, 0.0, -alpha],
            _ => [1.0, -2.0 * cosine, 1.0],
        };
        let filter = || ResonantFilter::new(pass, 2_000.0).resonance(q);
        let response = through(filter(), &[1.0], 8_192);
        for hertz in HERTZ {
            let expected = biquad(b, [1.0 + alpha, -2.0 * cosine, 1.0 - alpha], hertz);
            assert_near(
                &format!("{pass:?} at {hertz} Hz"),
                decibels(gain_at(&response, hertz)),
                expected,
                0.02,
            );
        }
        let declared = filter().response().unwrap()(&[2_000.0, q], 1_000.0);
        assert_near("declared", decibels(declared), decibels(gain_at(&response, 1_000.0)), 0.1);
    }
}

#[test]
fn an_equaliser_has_the_response_of_the_cookbooks_biquad() {
    let shapes = [BandShape::Bell, BandShape::LowShelf, BandShape::HighShelf];
    for (shape, gain) in shapes.into_iter().flat_map(|it| [(it, 9.0), (it, -15.0)]) {
        let ((sine, cosine), root) =
            ((TAU * 1_500.0 / RATE as f32).sin_cos(), 10_f32.powf(gain / 40.0));
        let alpha = sine / (2.0 * 0.9);
        let shelf = |a: f32, cosine: f32, sign: f32| {
            let (middle, side) = (a + 1.0 - (a - 1.0) * cosine, 2.0 * a.sqrt() * alpha);
            [middle + side, sign * 2.0 * (a - 1.0 - (a + 1.0) * cosine), middle - side]
                .map(|it| it * a)
        };
        let shelves = |sign: f32| {
            (
                shelf(root, sign * cosine, sign),
                shelf(root.recip(), sign * cosine, sign).map(|it| it * root * root),
            )
        };
        let (b, a) = match shape {
            BandShape::Bell => [root, root.recip()]
                .map(|it| [1.0 + alpha * it, -2.0 * cosine, 1.0 - alpha * it])
                .into(),
            BandShape::LowShelf => shelves(1.0),
            _ => shelves(-1.0),
        };
        let response = through(Equaliser::new(shape, 1_500.0, gain).q(0.9), &[1.0], 8_192);
        for hertz in HERTZ {
            assert_near(
                &format!("{shape:?} at {hertz} Hz"),
                decibels(gain_at(&response, hertz)),
                biquad(b, a, hertz),
                0.02,
            );
        }
    }
}

#[test]
fn a_compressor_follows_its_static_curve_and_its_time_constants() {
    let compressor =
        || Compressor::default().threshold(-20.0).ratio(4.0).knee(8.0).attack(0.01).release(0.1);
    for (input, output) in [(-30.0, -30.0), (-20.0, -20.75), (-12.0, -18.0), (0.0, -15.0)] {
        let level =
            through(compressor().makeup(3.0), &[10_f32.powf(input / 20.0); SECOND], SECOND / 2);
        assert_near(
            &format!("from {input} dB"),
            decibels(level[SECOND / 2 - 1]),
            output + 3.0,
            0.02,
        );
    }
    let burst = [vec![1.0; SECOND / 2], vec![0.01; SECOND]].concat();
    let out = through(compressor().attack(0.000_1), &burst, SECOND);
    assert_near("a release later", decibels(out[SECOND * 6 / 10] / 0.01), -15.0 / 1_f32.exp(), 0.1);
    let out = through(compressor(), &burst, SECOND);
    assert_near(
        "an attack later",
        decibels(out[SECOND / 100]),
        -15.0 * (1.0 - (-1_f32).exp()),
        0.1,
    );
}

#[test]
fn a_side_chain_turns_a_bus_down_for_another_and_cannot_make_a_cycle() {
    let mut audio = engine(Layout::Stereo);
    let compressor = Compressor::default().threshold(-20.0).ratio(100.0).knee(0.0).release(0.01);
    let insert = audio.add_effect(Bus::Effects, compressor).unwrap();
    assert_eq!(audio.set_side_chain(insert, Some(Bus::Master)), Err(roomtone::BusError::Cycle));
    audio.set_side_chain(insert, Some(Bus::Music)).unwrap();
    audio.hold(0.5, Play::at(RIGHT));
    assert_near("alone", audio.level(), 0.5, 1e-3);
    let key = audio.hold(1.0, Play::at([-1.0, 0.0, 0.0]).bus(Bus::Music));
    audio.record(SECOND / 10);
    assert_near("under the key, dB", decibels(audio.level() / 0.5), -19.8, 0.1);
    audio.stop(key, INSTANT);
    audio.record(SECOND / 4);
    assert_near("after it", audio.level(), 0.5, 1e-3);
}

#[test]
fn distortion_is_its_curve_with_fewer_aliases() {
    let curve = |it: f32| 10.0 * it / (10.0 * it).hypot(1.0);
    let distortion = || Distortion::default().drive(20.0).level(0.0);
    for level in [0.01, 0.1, -0.5] {
        assert_near("level", through(distortion(), &[level; 99], 50)[49], curve(level), 1e-4);
    }
    // The harmonics of 3,100 Hz that fold to below it.
    let aliases =
        |samples: &[f32]| 10.0 * Spectrum::of(samples).within(&(20.0..3_000.0)).log10() as f32;
    let plain = Vec::from_iter(sine_at(RATE, 3_100.0, 1.0, SECOND / 2).into_iter().map(curve));
    assert_below(
        "aliases against a plain clipper's, dB",
        aliases(&of_sine(distortion(), 3_100.0, 1.0)) - aliases(&plain),
        -20.0,
    );
}

#[test]
fn a_delay_repeats_on_exact_frames_and_outlasts_its_voice() {
    for frames in [48, 100, 96_000] {
        let delay =
            Delay::default().time(frames as f32 / RATE as f32).feedback(0.5).wet(0.8).dry(0.25);
        let mut expected = vec![0.0; 3 * frames + 9];
        [0.25, 0.8, 0.4, 0.2]
            .into_iter()
            .zip(0..)
            .for_each(|(it, echo)| expected[echo * frames] = it);
        assert_below(
            "error",
            difference(&through(delay, &[1.0], expected.len()), &expected),
            -120.0,
        );
    }
    let out =
        through(Delay::default().time(0.01).feedback(0.5).damping(0.5).wet(1.0), &[1.0], 1_440);
    assert_near("a damped echo at 5 kHz", decibels(gain_at(&out[960..], 5_000.0) / 0.5), -2.7, 0.2);
}

#[test]
fn a_chorus_sweeps_its_delay_as_far_and_as_fast_as_it_says() {
    let chorus = Chorus::default().delay(0.01).depth(0.5).rate(2.0).mix(1.0);
    let out = through(chorus, &ramp(SECOND), SECOND);
    for frame in (1_000..SECOND).step_by(1_777) {
        let time = frame as f32 / RATE as f32;
        assert_near(
            "delay, ms",
            1e3 * (time - out[frame]),
            10.0 + 5.0 * (TAU * 2.0 * time).sin(),
            0.002,
        );
    }
}

#[test]
fn a_flanger_that_stands_still_is_a_comb_filter() {
    let response = through(Chorus::flanger().depth(0.0).delay(0.001), &[1.0], 4_096);
    // Half of the sound, and half of a copy that has a feedback of a half, and a B-spline's droop.
    for (hertz, phase) in [(1_000.0, 1.0), (500.0, -1.0)] {
        let copy = phase * (2.0 + (TAU * hertz / RATE as f32).cos()) / 3.0;
        let expected = 0.5 + 0.5 * copy / (1.0 - 0.5 * copy);
        assert_near(&format!("at {hertz} Hz"), gain_at(&response, hertz), expected, 1e-3);
    }
}

#[test]
fn a_ring_modulator_gives_the_sum_and_the_difference() {
    let out = of_sine(RingModulator::default().frequency(300.0), 1_000.0, 0.8);
    let amplitude = |hertz| 2.0 * gain_at(&out, hertz) / out.len() as f32;
    for (hertz, expected) in [(700.0, 0.4), (1_000.0, 0.0), (1_300.0, 0.4)] {
        assert_near(&format!("at {hertz} Hz"), amplitude(hertz), expected, 1e-3);
    }
}

#[test]
fn a_frequency_shifter_adds_its_hertz_and_leaves_little_of_the_other_sideband() {
    for (hertz, shift) in [(100.0, 250.0), (1_000.0, -300.0), (9_000.0, 2_000.0)] {
        let out = of_sine(FrequencyShifter::default().shift(shift), hertz, 0.5);
        assert_near("level, dB", decibels(rms(&out) / 0.5), -3.01, 0.05);
        assert_below(
            "all else, dB",
            Spectrum::of(&out).outside(hertz + shift - 20.0..hertz + shift + 20.0),
            -43.0,
        );
    }
}

#[test]
fn a_pitch_shifter_moves_a_tone_by_its_interval_at_a_steady_level() {
    for (hertz, semitones) in
        [(110.0, 12.0), (440.0, 7.0), (440.0, -12.0), (1_234.0, -5.0), (300.0, 24.0), (300.0, 0.5)]
    {
        let out = of_sine(PitchShifter::default().semitones(semitones), hertz, 0.5);
        let wanted = hertz * (semitones / 12.0_f32).exp2();
        assert_near("cents off", 1_200.0 * (frequency(&out) / wanted).log2(), 0.0, 3.0);
        assert_near("level, dB", decibels(rms(&out) / 0.5), -3.01, 0.2);
        assert_below(
            "all else, dB",
            Spectrum::of(&out).outside(wanted - 15.0..wanted + 15.0),
            -30.0,
        );
    }
    let folded = of_sine(PitchShifter::default().semitones(12.0), 20_000.0, 1.0);
    assert_below("what would alias, dB", decibels(peak(&folded)), -45.0);
}

#[test]
fn convolution_is_the_direct_sum_with_no_latency() {
    for length in [1, 64, 65, 512, 513, 4_097, 13_000] {
        let (response, input) = (hall(length), noise(700));
        let mut expected = vec![0.0; length + 800];
        for (delay, sample) in input.iter().enumerate() {
            expected[delay..].iter_mut().zip(&response).for_each(|(sum, tap)| *sum += sample * tap);
        }
        let convolution =
            Convolution::new(ImpulseResponse::new(RATE, 1, &response).unwrap().unnormalised());
        let error = difference(&through(convolution, &input, expected.len()), &expected);
        assert_below(
            &format!("error with {length} taps"),
            error - decibels(peak(&expected)),
            -110.0,
        );
    }
}

#[test]
fn an_impulse_response_is_normalised_and_keeps_its_response_at_another_rate() {
    let loud = Convolution::new(ImpulseResponse::new(RATE, 1, &hall(20_000)).unwrap());
    assert_near(
        "noise, dB",
        decibels(rms(&through(loud, &noise(SECOND), SECOND)[20_000..]) / rms(&noise(SECOND))),
        0.0,
        0.5,
    );
    for rate in [22_050, 96_000] {
        // Two clicks a millisecond or so apart, which make a comb.
        let mut samples = vec![0.0; 400];
        (samples[100], samples[100 + rate / 1_000]) = (1.0, 1.0);
        let comb = Convolution::new(
            ImpulseResponse::new(rate as u32, 1, &samples).unwrap().unnormalised(),
        );
        let response = through(comb, &[1.0], 2_048);
        for hertz in [300.0, 1_000.0, 5_200.0] {
            let expected = 2.0 * (PI * hertz * (rate / 1_000) as f32 / rate as f32).cos().abs();
            assert_near(&format!("from {rate} Hz"), gain_at(&response, hertz), expected, 0.005);
        }
    }
}

#[test]
fn a_stereo_response_from_a_file_gives_each_side_its_own_channel() {
    let file = |channels, samples: &[f32]| {
        load_impulse_response(roomtone::Load::bytes("hall.wav", wav_at(RATE, channels, samples)))
    };
    let mut audio = engine(Layout::Stereo);
    audio
        .add_effect(
            Bus::Master,
            Convolution::new(file(2, &[0.5, 0.0, 0.0, 1e-6]).unwrap().unnormalised()),
        )
        .unwrap();
    play_exactly(&mut audio, &[1.0], Play::at(AHEAD));
    let out = audio.record(2);
    assert_near("the right, which 16 bits would lose", out[3] / out[0], 2e-6, 1e-9);
    let refusal = |channels, samples: &[f32]| file(channels, samples).unwrap_err().to_string();
    assert_eq!(refusal(1, &[0.0; 9]), "hall.wav: the impulse response is silent");
    assert!(
        refusal(4, &[1.0; 8]).contains("1 or 2 channels")
            && refusal(1, &vec![1.0; 21 * SECOND]).contains("20 seconds")
    );
}

#[test]
fn a_four_band_equaliser_has_the_response_of_its_four_bands() {
    let bands = [
        (BandShape::LowShelf, 200.0, 5.0),
        (BandShape::Bell, 500.0, -8.0),
        (BandShape::Bell, 3_000.0, 4.0),
        (BandShape::HighShelf, 6_000.0, -12.0),
    ];
    let apart = bands
        .map(|(shape, hertz, gain)| through(Equaliser::new(shape, hertz, gain), &[1.0], 8_192));
    let four = FourBandEqualiser::default()
        .low_gain(5.0)
        .low_mid_gain(-8.0)
        .high_mid_gain(4.0)
        .high_gain(-12.0);
    let together = through(four, &[1.0], 8_192);
    for hertz in HERTZ {
        let expected = apart.iter().map(|it| decibels(gain_at(it, hertz))).sum();
        assert_near(&format!("at {hertz} Hz"), decibels(gain_at(&together, hertz)), expected, 0.02);
    }
}

#[test]
fn echoes_pass_from_side_to_side_and_each_pair_is_lower_by_the_feedback() {
    let mut audio = engine(Layout::Stereo);
    audio
        .add_effect(Bus::Effects, Echo::default().delay(0.01).gap(0.02).feedback(0.5).damping(0.0))
        .unwrap();
    play_exactly(&mut audio, &[1.0], Play::at(RIGHT));
    let sides = channels(&audio.record(3_000), Layout::Stereo);
    for (side, frame, level) in [
        (0, 0, 0.0),
        (1, 0, 0.0),
        (0, 480, 1.0),
        (1, 480, 0.0),
        (1, 1_440, 1.0),
        (0, 1_920, 0.5),
        (1, 2_880, 0.5),
    ] {
        assert_near(&format!("side {side} at {frame}"), sides[side][frame], level, 0.02);
    }
}

#[test]
fn an_auto_wahs_peak_is_where_the_level_puts_it() {
    // The envelope of a sine with a fast attack and a slow release is its amplitude.
    let wah = || AutoWah::default().attack(0.000_1).release(1.0).sensitivity(1.0).gain(12.0);
    let gain = |hertz, amplitude| decibels(peak(&of_sine(wah(), hertz, amplitude)) / amplitude);
    assert_near("on the peak", gain(20.0 + 2_480.0 * 0.2, 0.2), 12.0, 0.5);
    assert_near("when it is quiet", gain(20.0 + 2_480.0 * 0.2, 0.02), 0.0, 0.5);
}

#[test]
fn a_vocal_morpher_passes_a_vowels_first_formant_most() {
    let level = |vowel, hertz| rms(&of_sine(VocalMorpher::new([Some(vowel); 2]), hertz, 0.1));
    assert!(level(Vowel::A, 800.0) > 5.0 * level(Vowel::A, 270.0));
    assert!(level(Vowel::I, 270.0) > 5.0 * level(Vowel::I, 800.0));
}
