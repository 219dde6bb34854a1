//! Nothing that a game does to a voice makes a click.

use roomtone::{Bus, VoiceState, WhenFull};
use roomtone::{Config, Engine, InstanceCap, Layout, Offline, Offset, Sound, Voice};

use crate::kit::*;

/// The frames in one cycle of the test tone.
const CYCLE: usize = SECOND / 100;

/// Interrupts a loud 100 Hz tone all round its cycle. `act` returns anything that it renders.
fn assert_no_click(what: &str, act: impl Fn(&mut Offline, Sound, Voice) -> Vec<f32>) {
    let mut worst = 0.0_f32;
    for config in for_each_vector_width(Layout::Mono) {
        let mut audio = Engine::offline(Config { real_voices: 1, voices: 1, ..config });
        for phase in (0..CYCLE).step_by(13) {
            let sound = audio.add(&tone(100.0, 0.9));
            let voice = audio.play(sound, LOOPING);
            let mut out = audio.record(2 * CYCLE + phase);
            assert!(peak(&out) > 0.89);
            out.extend(act(&mut audio, sound, voice));
            out.extend(audio.record(SETTLE));
            worst = worst.max(step(&out));
            audio.stop_all(INSTANT);
            audio.record(SETTLE);
        }
    }
    assert_below(&format!("step on {what}"), worst, 0.02);
}

fn assert_falls_silent(audio: &mut Offline) -> Vec<f32> {
    let out = audio.record(SETTLE);
    assert_eq!(peak(&out[SETTLE / 2..]), 0.0);
    out
}

#[test]
fn stopping_is_at_once_and_makes_no_click() {
    assert_no_click("stop", |audio, _, voice| {
        audio.stop(voice, INSTANT);
        assert_eq!(audio.state(voice), VoiceState::Stopped);
        assert_falls_silent(audio)
    });
}

#[test]
fn the_fade_survives_unloading_the_sound() {
    assert_no_click("unload", |audio, sound, voice| {
        audio.unload(sound);
        assert_eq!(audio.state(voice), VoiceState::Stopped);
        assert_falls_silent(audio)
    });
}

#[test]
fn pausing_and_resuming_are_at_once_and_make_no_click() {
    for frames in [0, 1, 100, 255, 256, 300, SETTLE] {
        assert_no_click("pause and resume", |audio, _, voice| {
            audio.pause(voice, INSTANT);
            assert_eq!(audio.state(voice), VoiceState::Paused);
            let out = audio.record(frames);
            audio.resume(voice, INSTANT);
            assert_eq!(audio.state(voice), VoiceState::Playing);
            out
        });
    }
}

#[test]
fn seeking_and_restarting_are_at_once_and_make_no_click() {
    for (what, frame) in [("restart", 0), ("seek", 120), ("seek", 240), ("seek", 360)] {
        assert_no_click(what, |audio, _, voice| {
            audio.seek(voice, Offset::Frames(frame), INSTANT);
            assert_eq!(audio.offset(voice), Some(frame));
            Vec::new()
        });
    }
}

#[test]
fn stealing_makes_no_click() {
    let cap = InstanceCap { max: 1, when_full: WhenFull::Steal };
    for cap in [None, Some(cap)] {
        assert_no_click("steal", |audio, sound, voice| {
            audio.set_instance_cap(sound, cap);
            audio.play(sound, LOOPING);
            assert_eq!(audio.state(voice), VoiceState::Stopped);
            Vec::new()
        });
    }
}

#[test]
fn sudden_changes_of_gain_make_no_click() {
    let changes: [fn(&mut Offline, Voice, bool); 4] = [
        |audio, voice, is_on| audio.set_gain(voice, is_on.into(), INSTANT),
        |audio, _, is_on| audio.set_bus_gain(Bus::Effects, is_on.into(), INSTANT),
        |audio, _, is_on| audio.set_bus_muted(Bus::Master, !is_on),
        |audio, _, is_on| audio.set_bus_paused(Bus::Master, !is_on, INSTANT),
    ];
    for change in changes {
        assert_no_click("gain", |audio, _, voice| {
            change(audio, voice, false);
            let out = assert_falls_silent(audio);
            change(audio, voice, true);
            out
        });
    }
}

#[test]
fn a_sound_that_starts_part_of_the_way_through_fades_in() {
    let mut audio = mono();
    let mut out = audio.record(1);
    audio.start(&tone(100.0, 0.9), LOOPING.offset(Offset::Frames(120)));
    out.extend(audio.record(SETTLE));
    assert!(peak(&out) > 0.89);
    assert_below("step on a late start", step(&out), 0.02);
}

#[test]
fn changes_just_before_a_planned_fade_in_make_no_click() {
    let changes: [fn(&mut Offline, Voice); 2] = [
        |audio, voice| audio.set_gain(voice, 0.9, INSTANT),
        |audio, voice| {
            audio.pause(voice, INSTANT);
            audio.resume(voice, INSTANT);
        },
    ];
    for change in changes {
        for frames in [1, 100, 249] {
            let mut audio = mono();
            let crest = LOOPING.offset(Offset::Frames(120));
            let voice = audio.start(&tone(100.0, 0.9), crest.start_at(roomtone::Frame(250)));
            let mut out = audio.record(frames);
            change(&mut audio, voice);
            out.extend(audio.record(SETTLE));
            assert_below("step on a planned start", step(&out), 0.02);
        }
    }
}
