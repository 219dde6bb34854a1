//! Changing the parameters while the reverb sounds.

use super::measure::*;
use super::*;

/// Decibels above 2 kHz, relative to the whole, when two rooms alternate under a 200 Hz sine.
fn swapping_noise(rooms: [ReverbParams; 2]) -> f32 {
    let heard = Recorder::new(&rooms[0])
        .play_changing(&sine(200, 0.5), frames(0.016), |step| rooms[step % 2]);
    let spectra = heard.stereo().map(|side| Spectrum::new(&hann(&side[frames(0.16)..]), RATE));
    let above = |hertz: f32| spectra.iter().map(|side| side.total(hertz..24e3)).sum::<f32>();
    decibels(above(2000.0) / above(0.0))
}

#[test]
fn swapping_any_presets_makes_no_clicks() {
    for (index, &first) in PRESETS.iter().enumerate() {
        for &second in &PRESETS[..index] {
            let noise = swapping_noise([first, second]);
            assert!(noise < -60.0, "{noise} dB: {first:?} and {second:?}");
        }
    }
}

#[test]
fn swapping_any_one_parameter_between_its_extremes_makes_no_clicks() {
    for rooms in [
        [0.0, 1.0].map(|value| room! { density: value }),
        [0.0, 1.0].map(|value| room! { diffusion: value }),
        [0.0, 1.0].map(|value| room! { gain: value }),
        [0.0, 1.0].map(|value| room! { gain_hf: value }),
        [0.05, 1.0].map(|value| room! { gain_lf: value }),
        [0.1, 20.0].map(|value| room! { decay_time: value }),
        [0.1, 2.0].map(|value| room! { decay_hf_ratio: value }),
        [0.1, 2.0].map(|value| room! { decay_lf_ratio: value }),
        [0.0, 0.3].map(|value| room! { reflections_delay: value, reflections_gain: 3.0 }),
        [0.0, 0.1].map(|value| room! { late_delay: value }),
        [0.0, 1.0].map(|value| room! { echo_depth: value, echo_time: 0.1 }),
        [0.075, 0.25].map(|value| room! { echo_time: value, echo_depth: 1.0 }),
        [0.0, 1.0].map(|value| room! { modulation_depth: value, modulation_time: 0.1 }),
        [0.04, 4.0].map(|value| room! { modulation_time: value, modulation_depth: 1.0 }),
    ] {
        let noise = swapping_noise(rooms);
        assert!(noise < -60.0, "{noise} dB: {rooms:?}");
    }
}

/// Plays `input` while walking from one room to another in 0.65 s, with 200 updates a second.
fn walk(recorder: Recorder, input: &[f32], from: &ReverbParams, to: &ReverbParams) -> Recorder {
    recorder.play_changing(input, frames(0.005), |step| from.blend(to, step as f32 / 130.0))
}

#[test]
fn the_level_moves_smoothly_during_a_blend() {
    let (from, to) = (ReverbParams::SMALL_ROOM, ReverbParams::HALL);
    let input = noise(frames(2.0));
    for (from, to) in [(from, to), (to, from)] {
        let (before, during) = input.split_at(frames(1.0));
        let heard = walk(Recorder::new(&from).play(before), during, &from, &to);
        let levels = &envelope(&heard.stereo(), 0.05)[19..];
        assert!(levels.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 1.0), "{levels:?}");
        let ends = (levels[0] - levels[levels.len() - 1]).abs();
        assert!(range(levels.iter().copied()) < ends + 1.5, "{levels:?}");
    }
}

#[test]
fn a_blend_does_not_bend_the_pitch_of_the_tail() {
    let (from, to) = (ReverbParams::OUTDOORS, ReverbParams::HALL);
    for (from, to) in [(from, to), (to, from)] {
        let ringing = Recorder::new(&from).play(&hann(&sine(1000, 0.5)));
        let heard = walk(ringing, &vec![0.0; frames(0.7)], &from, &to);
        for line in &heard.late {
            let spectrum = Spectrum::new(&hann(&line[frames(0.5)..]), RATE);
            let (centre, _) = spectrum.centre_and_spread(500.0..2000.0);
            let cents = 1200.0 * (centre / 1000.0).log2();
            assert!(cents.abs() < 5.0, "{cents} cents");
        }
    }
}

#[test]
fn a_glide_ends_in_the_room_that_was_set() {
    let target = room! { decay_time: 0.2, density: 0.3, gain_lf: 0.5, reflections_delay: 0.05, echo_depth: 0.5, echo_time: 0.1 };
    let input = noise(frames(1.2));
    let glided = Recorder::new(&ReverbParams::HALL).play_changing(&input, frames(0.1), |step| {
        if step == 0 { ReverbParams::HALL } else { target }
    });
    for (glided, direct) in glided.lines().zip(Recorder::new(&target).play(&input).lines()) {
        let last = frames(1.1)..;
        let mut pairs = glided[last.clone()].iter().zip(&direct[last]);
        assert!(pairs.all(|(glided, direct)| (glided - direct).abs() < 1e-5));
    }
}

#[test]
fn setting_an_unchanged_value_changes_nothing() {
    let input = noise(frames(0.3));
    let start = || Recorder::new(&ReverbParams::ROOM).play(&input);
    let once = start().play_changing(&input, input.len(), |_| ReverbParams::CAVE);
    let often = start().play_changing(&input, 100, |_| ReverbParams::CAVE);
    assert!(once.lines().eq(often.lines()));
}

#[test]
fn a_reverb_that_has_fallen_silent_is_as_good_as_new() {
    let busy =
        room! { decay_time: 0.3, echo_depth: 1.0, modulation_depth: 1.0, decay_lf_ratio: 2.0 };
    let next = ReverbParams {
        modulation_depth: 0.5,
        echo_depth: 0.5,
        reflections_delay: 0.3,
        ..ReverbParams::HALL
    };
    let input = noise(frames(0.7));
    let mut used = Recorder::new(&busy).play(&input).play(&vec![0.0; frames(3.0)]);
    assert!(!used.call(&[]));
    used.reverb.set(&next);
    for (used, new) in used.play(&input).lines().zip(Recorder::new(&next).play(&input).lines()) {
        assert!(used.ends_with(new));
    }
}
