//! Fades that meet one another.

use roomtone::{Bus, Offline, Offset, Play, Tween, Voice};

use crate::kit::*;

type FadeOut = fn(&mut Offline, Voice, Tween);

const STOP: FadeOut = |audio, voice, fade| audio.stop(voice, fade);
const PAUSE: FadeOut = |audio, voice, fade| audio.pause(voice, fade);
const PAUSE_BUS: FadeOut = |audio, _, fade| audio.set_bus_paused(Bus::Master, true, fade);

#[test]
fn a_quick_fade_out_overtakes_a_slow_one() {
    for (slow, quick) in
        [(STOP, STOP), (STOP, PAUSE_BUS), (PAUSE, PAUSE), (PAUSE, PAUSE_BUS), (PAUSE_BUS, STOP)]
    {
        let mut audio = mono();
        let voice = audio.hold(1.0, Play::flat());
        audio.record(SETTLE);
        slow(&mut audio, voice, Tween::seconds(9.0));
        assert!(audio.level() > 0.9);
        quick(&mut audio, voice, Tween::seconds(0.01));
        assert_eq!(audio.level(), 0.0);
    }
}

#[test]
fn asking_for_a_fade_out_on_every_frame_does_not_draw_it_out() {
    for fade_out in [STOP, PAUSE, PAUSE_BUS] {
        let mut audio = mono();
        let voice = audio.hold(1.0, Play::flat());
        audio.record(SETTLE);
        let out = audio.run(20, |audio, _| fade_out(audio, voice, Tween::seconds(0.2)));
        assert_near("half a repeated fade", out[SECOND / 10], 0.5, 0.001);
        assert_eq!(peak(&out[SECOND / 5..]), 0.0);
    }
}

#[test]
fn both_sides_of_a_slow_seek_follow_the_voice() {
    let turn_down: FadeOut = |audio, voice, fade| audio.set_gain(voice, 0.0, fade);
    let send_away: FadeOut = |audio, voice, _| audio.set_position(voice, [1e12; 3]);
    for silence in [STOP, PAUSE_BUS, turn_down, send_away] {
        for frame in [100, u64::MAX] {
            let mut audio = mono();
            let voice = audio.start(&[0.5; SECOND], Play::at(AHEAD));
            audio.record(SETTLE);
            audio.seek(voice, Offset::Frames(frame), Tween::seconds(9.0));
            assert!(audio.level() > 0.45);
            silence(&mut audio, voice, INSTANT);
            assert_below("level left by a seek", audio.level().abs(), 1e-6);
        }
    }
}

#[test]
fn a_voice_that_starts_held_keeps_its_fade_in() {
    let mut audio = mono();
    audio.set_bus_paused(Bus::Master, true, INSTANT);
    audio.hold(1.0, Play::flat().fade_in(Tween::seconds(0.2)));
    audio.record(SECOND);
    audio.set_bus_paused(Bus::Master, false, INSTANT);
    assert_near("half a held fade", audio.record(SECOND)[SECOND / 10], 0.5, 0.001);
}

#[test]
fn a_seek_does_not_cut_a_fade_in_short() {
    let fade = Tween::seconds(0.4);
    for frame in [0, 100] {
        for beginning in ["played", "resumed", "held"] {
            let mut audio = mono();
            let play = Play::flat().paused(beginning != "played");
            let play = if beginning == "resumed" { play } else { play.fade_in(fade) };
            let voice = audio.hold(1.0, play);
            if beginning == "resumed" {
                audio.resume(voice, fade);
            }
            audio.record(SECOND / 10);
            audio.seek(voice, Offset::Frames(frame), INSTANT);
            audio.resume(voice, INSTANT);
            let left = if beginning == "held" { 4 } else { 3 } * SECOND / 10;
            let out = audio.record(SECOND);
            assert_near(beginning, out[left / 2], 0.5, 0.001);
            assert_near(beginning, out[left + 256], 1.0, 0.001);
        }
    }
}

#[test]
fn a_planned_stop_begins_its_fade_on_the_exact_frame() {
    let mut audio = mono();
    let voice = audio.hold(1.0, Play::flat());
    audio.stop_at(voice, roomtone::Frame(1_001), Tween::seconds(0.1));
    let out = audio.record(8_000);
    // The corner is rounded over the 5 ms block that it falls in.
    assert_below("error before", difference(&out[..745], &[1.0; 745]), -80.0);
    assert_near("level half way", out[1_001 + 2_400], 0.5, 0.001);
    assert!(out[1_001 + 4_800..].iter().all(|&sample| sample == 0.0));
    assert!(matches!(audio.endings()[..], [(_, _, roomtone::EndReason::Stopped)]));
}
