//! What each parameter does to the sound.

use std::f32::consts::LN_10;

use super::measure::*;
use super::*;

fn assert_decay(
    params: &ReverbParams,
    channels: &[Vec<f32>],
    centre: f32,
    octaves: f32,
    expected: f32,
) {
    let measured = decay_time(channels, centre, octaves);
    assert!(
        (measured / expected - 1.0).abs() < 0.1,
        "{measured} s at {centre} Hz, not {expected}: {params:?}"
    );
}

fn late_start(params: &ReverbParams) -> f32 {
    params.reflections_delay + params.late_delay
}

#[test]
fn every_preset_decays_in_its_decay_time() {
    for params in &PRESETS {
        let stereo = response(params).stereo();
        for centre in [250.0, 500.0, 1000.0] {
            assert_decay(params, &stereo, centre, 1.0, params.decay_time);
        }
    }
}

#[test]
fn the_decay_time_holds_across_its_range() {
    for (decay_time, density, diffusion) in
        [(0.1, 1.0, 1.0), (0.1, 0.0, 0.5), (0.4, 1.0, 0.0), (5.0, 0.0, 1.0), (20.0, 1.0, 1.0)]
    {
        let params = room! { decay_time: decay_time, density: density, diffusion: diffusion };
        let late = stereo(&response(&params).late);
        for centre in [250.0, 1000.0] {
            assert_decay(&params, &late, centre, 1.0, decay_time);
        }
    }
}

#[test]
fn the_ratios_set_the_decay_at_their_references() {
    for (ratio, bass, treble) in
        [(0.3, 250.0, 5000.0), (0.6, 150.0, 10_000.0), (2.0, 200.0, 4000.0)]
    {
        let params = room! {
            decay_time: 2.0, decay_hf_limit: false,
            decay_lf_ratio: ratio, lf_reference: bass,
            decay_hf_ratio: ratio, hf_reference: treble,
        };
        let late = response(&params).late;
        assert_decay(&params, &late, bass, 0.2, 2.0 * ratio);
        assert_decay(&params, &late, 1000.0, 0.5, 2.0);
        assert_decay(&params, &late, treble, 0.1, 2.0 * ratio);
    }
}

#[test]
fn the_air_limits_the_decay_of_the_treble_only_when_asked() {
    // 0.98 a metre is 60 dB a second.
    for (limit, expected) in [(true, 1.0), (false, 2.0)] {
        let params = room! { decay_time: 2.0, decay_hf_ratio: 1.0, air_absorption_gain_hf: 0.98, decay_hf_limit: limit };
        assert_decay(&params, &response(&params).late, 5000.0, 0.1, expected);
    }
}

#[test]
fn each_part_begins_after_its_delay() {
    for (early, late) in [(0.002, 0.0), (0.02, 0.036), (0.3, 0.1)] {
        let heard = response(&room! { reflections_delay: early, late_delay: late });
        let onset = |lines: &Lines| {
            lines
                .iter()
                .filter_map(|line| line.iter().position(|&sample| sample != 0.0))
                .min()
                .unwrap()
        };
        assert!(onset(&heard.early).abs_diff(frames(early)) <= 1);
        assert!(onset(&heard.late).abs_diff(frames(early + late)) <= frames(0.001));
    }
}

fn density_after(params: &ReverbParams, seconds: f32) -> f32 {
    let [left, _] = stereo(&response(params).late);
    echo_density(&left[frames(late_start(params) + seconds)..][..frames(0.02)])
}

#[test]
fn every_tail_is_as_dense_as_noise_within_a_tenth_of_a_second() {
    for params in &PRESETS {
        let density = density_after(params, 0.1);
        assert!(density > 0.85, "{density}: {params:?}");
    }
}

#[test]
fn less_diffusion_makes_a_grainier_tail() {
    let [none, half, full] =
        [0.0, 0.5, 1.0].map(|diffusion| density_after(&room! { diffusion: diffusion }, 0.05));
    assert!(none < 0.3 && none + 0.1 < half && half + 0.1 < full, "{none} {half} {full}");
}

/// The tail from 0.2 to 0.9 s, with its decay undone.
fn steady_tail(params: &ReverbParams) -> [Vec<f32>; 2] {
    let params = ReverbParams { decay_hf_ratio: 1.0, decay_hf_limit: false, ..*params };
    let growth = 3.0 * LN_10 / frames(params.decay_time) as f32;
    stereo(&response(&params).late).map(|side| {
        let tail = side[frames(0.2)..frames(0.9)].iter().enumerate();
        tail.map(|(frame, sample)| sample * (growth * frame as f32).exp()).collect()
    })
}

/// Decibels by which the strongest tone stands above the mean of the 200 Hz around it.
fn strongest_tone(params: &ReverbParams) -> f32 {
    let spectrum = Spectrum::new(&hann(&steady_tail(params)[0]), RATE);
    let prominences = (1..20).map(|index| {
        let band = 200.0 * index as f32..200.0 * (index + 1) as f32;
        let peak = spectrum.powers(band.clone()).map(|(_, power)| power).fold(0.0, f32::max);
        decibels(peak / spectrum.mean(band))
    });
    prominences.fold(0.0, f32::max)
}

#[test]
fn no_preset_rings() {
    // Noise of this length peaks about 9 dB above its mean.
    for params in &PRESETS {
        let tone = strongest_tone(params);
        assert!(tone < 13.0, "{tone} dB: {params:?}");
    }
}

#[test]
fn less_density_makes_a_more_coloured_tail() {
    let [sparse, dense] = [0.0, 1.0].map(|density| strongest_tone(&room! { density: density }));
    assert!(sparse > dense + 2.0, "{sparse} and {dense} dB");
}

#[test]
fn no_preset_flutters() {
    for params in &PRESETS {
        let params = ReverbParams { gain_hf: 1.0, ..*params };
        let ripple = range(envelope(&steady_tail(&params), 0.01));
        assert!(ripple < 2.5, "{ripple} dB: {params:?}");
    }
}

#[test]
fn the_lines_are_decorrelated_and_of_equal_power() {
    for params in &PRESETS {
        // A few reflections with only the bass left would be too few samples to judge by.
        let params = ReverbParams { gain_hf: params.gain_hf.max(0.5), ..*params };
        let heard = Recorder::new(&params).play(&impulse(frames(0.3)));
        for lines in [&heard.early, &heard.late] {
            assert!(range(lines.iter().map(|line| decibels(energy(line)))) < 1.0);
            for (index, line) in lines.iter().enumerate() {
                assert!(lines[..index].iter().all(|other| correlation(line, other) < 0.2));
            }
            let [left, right] = stereo(lines);
            assert!(correlation(&left, &right) < 0.1);
        }
    }
}

#[test]
fn the_reflections_colour_neither_surround_nor_stereo() {
    let early = response(&room! { gain_hf: 1.0, diffusion: 0.7 }).early;
    for channels in [&early[..], &stereo(&early)] {
        let spectra: Vec<_> = channels.iter().map(|channel| Spectrum::new(channel, RATE)).collect();
        let level = |hertz: f32| {
            decibels(spectra.iter().map(|spectrum| spectrum.mean(hertz..hertz + 2.0)).sum())
        };
        assert!(range((1..100).map(|index| level(37.0 * index as f32))) < 0.1);
    }
}

#[test]
fn the_echo_repeats_at_its_time_until_diffusion_washes_it_out() {
    let prominence = |echo_depth, diffusion, repeat: usize| {
        let params = room! { decay_time: 3.0, echo_time: 0.16, echo_depth: echo_depth, diffusion: diffusion, reflections_delay: 0.02, late_delay: 0.0 };
        let levels = envelope(&response(&params).late, 0.02);
        levels[1 + 8 * repeat] - levels[8 * repeat]
    };
    assert!(prominence(0.0, 1.0, 1) < 1.0);
    assert!(prominence(1.0, 1.0, 1) > 5.0);
    assert!(prominence(1.0, 1.0, 10) < 1.0);
    assert!(prominence(1.0, 0.0, 10) > 5.0);
}

#[test]
fn modulation_swings_the_pitch_by_its_depth_and_at_its_rate() {
    for depth in [0.2, 1.0] {
        let params = room! { decay_time: 0.3, modulation_depth: depth, modulation_time: 0.125 };
        let late = Recorder::new(&params).play(&sine(1000, 1.5)).late;
        let spectrum = Spectrum::new(&hann(&late[0][frames(0.5)..]), RATE);
        let (centre, spread) = spectrum.centre_and_spread(500.0..1500.0);
        let expected = 30.0 * depth * FRAC_1_SQRT_2;
        assert!(
            (centre - 1000.0).abs() < 1.0 && (spread / expected - 1.0).abs() < 0.05,
            "{centre} ± {spread} Hz"
        );
        assert!(spectrum.mean(1015.0..1017.0) > 100.0 * spectrum.mean(1011.5..1012.5));
        assert!(decibels(spectrum.total(2000.0..24e3) / spectrum.total(0.0..2000.0)) < -60.0);
    }
}
