//! Controls that the game moves while a patch plays.

use roomtone::{Offset, Tween};

use super::*;

fn siren() -> Patch {
    steered(Layer::sine(Param::control("x", [200.0, 800.0])))
}

fn pitch_now(audio: &mut Offline) -> f32 {
    frequency(&audio.record(at(0.02)))
}

#[test]
fn a_control_that_is_set_before_the_start_is_where_the_voice_starts() {
    let mut audio = mono();
    let voice = start(&mut audio, &siren(), LOOPING);
    assert_eq!(audio.control(voice, "x"), Some(0.0));
    audio.set_control(voice, "x", 0.5, INSTANT);
    assert_eq!(audio.control(voice, "x"), Some(0.5));
    assert_near("pitch", pitch_now(&mut audio), 400.0, 1.0);
}

#[test]
fn a_control_is_held_to_its_range_and_what_is_unusable_is_ignored() {
    let mut audio = mono();
    let voice = start(&mut audio, &siren(), LOOPING);
    audio.set_control(voice, "x", 7.0, INSTANT);
    audio.set_control(voice, "x", f32::NAN, INSTANT);
    audio.set_control(voice, "y", 0.0, INSTANT);
    assert_eq!([audio.control(voice, "x"), audio.control(voice, "y")], [Some(1.0), None]);
    assert_near("pitch", pitch_now(&mut audio), 800.0, 1.0);
}

#[test]
fn a_control_follows_a_jump_in_its_smoothing_time() {
    let layer = Layer::sine(4_321.0).level(Param::control("x", [0.0, 1.0]));
    let mut audio = mono();
    let voice = start(&mut audio, &of(layer).control(Control::new("x").smoothing(0.4)), LOOPING);
    assert_eq!(peak(&audio.record(at(0.1))), 0.0);
    audio.set_control(voice, "x", 1.0, INSTANT);
    let out = audio.record(SECOND);
    assert!(level_at(&out, 0.05) < 0.15 && peak(&out) <= 1.001);
    assert_near("level", level_at(&out, 0.4), 0.95, 0.01);
    audio.set_control(voice, "x", 0.0, INSTANT);
    assert_eq!(peak(&audio.record(2 * SECOND)[at(1.8)..]), 0.0);
}

#[test]
fn a_tween_runs_on_through_a_seek_and_a_change_of_rate() {
    let mut audio = mono_at(96_000);
    let voice = start(&mut audio, &siren(), LOOPING);
    audio.set_control(voice, "x", 1.0, Tween::seconds(1.0));
    audio.record(24_000);
    audio.configure(RATE, Layout::Mono);
    audio.record(at(0.1));
    audio.seek(voice, Offset::START, INSTANT);
    audio.record(at(0.16));
    assert_near("pitch half way", pitch_now(&mut audio), 400.0, 8.0);
    audio.record(at(0.6));
    assert_near("pitch at the end", pitch_now(&mut audio), 800.0, 1.0);
}

#[test]
fn controls_multiply_and_move_cut_offs_and_rates() {
    let cutoff = Param::control("x", [100.0, 400.0, 500.0]) * Param::control("y", [1.0, 2.5]);
    let tremolo = Lfo::sine(Param::control("y", [2.0, 20.0]), 0.5);
    let layer = Layer::sine(1_000.0).band_pass(cutoff, 5.0).tremolo(tremolo);
    let mut audio = mono();
    let voice = start(&mut audio, &steered(layer).control(Control::new("y")), LOOPING);
    assert!(peak(&audio.record(at(0.1))) < 0.05);
    audio.set_control(voice, "x", 0.5, INSTANT);
    audio.set_control(voice, "y", 1.0, INSTANT);
    audio.record(at(0.3));
    let out = audio.record(at(0.5));
    assert_near("tone", partial(&out, 1_000.0), 0.75, 0.01);
    assert_near("sideband", partial(&out, 1_020.0), 0.125, 0.01);
}

#[test]
fn controls_that_are_set_on_each_frame_make_no_zipper_noise() {
    let follow = |values: [f32; 2]| Param::control("x", values);
    let layers = [
        Layer::sine(200.0).level(follow([0.0, 1.0])),
        Layer::sine(follow([100.0, 400.0])),
        Layer::sine(200.0).low_pass(follow([50.0, 5_000.0]), 2.0),
        Layer::sine(100.0).fm(1.0, follow([0.0, 3.0])),
        Layer::sine(200.0).tremolo(Lfo::sine(follow([2.0, 30.0]), 1.0)),
    ];
    for layer in layers {
        let mut audio = mono();
        let voice = start(&mut audio, &steered(layer), LOOPING);
        let out = audio.run(60, |audio, tick| {
            audio.set_control(voice, "x", (tick * 7 % 11) as f32 / 10.0, INSTANT);
        });
        assert_below("zipper noise", roughness(&out), -60.0);
    }
}
