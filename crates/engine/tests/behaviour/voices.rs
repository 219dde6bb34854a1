//! Starting, fading, pausing, seeking and ending one voice.

use roomtone::{Easing, EndReason, Engine, Event, Layout, Offset, Play, Tween, VoiceState};

use crate::kit::*;

const TENTH: usize = SECOND / 10;

#[test]
fn a_voice_starts_on_its_exact_frame_and_reports_its_end() {
    for config in for_each_vector_width(Layout::Mono) {
        for delay in [0, 1, 127, 128, 1_001, 30_000] {
            let mut audio = Engine::offline(config.clone());
            audio.record(333);
            let play = Play::flat().start_at(audio.now() + delay as u64);
            let voice = audio.start(&[0.5; 300], play);
            let out = audio.record(delay + SETTLE);
            let mut expected = vec![0.0; out.len()];
            expected[delay..][..300].fill(0.5);
            expected[delay + 300..][..240].copy_from_slice(&tail(0.5));
            assert_below("error of a start", difference(&out, &expected), -80.0);
            let end = 633 + delay as u64;
            assert!(
                matches!(audio.endings()[..], [(it, at, EndReason::Finished)] if (it, at) == (voice, end))
            );
        }
    }
}

#[test]
fn a_new_voice_takes_nothing_from_the_last() {
    for layout in Layout::ALL {
        let one_voice = roomtone::Config { real_voices: 1, voices: 1, ..config(layout) };
        let far_right = Play::at([600.0, 0.0, 0.0]);
        let fresh = heard(one_voice.clone(), clip(&noise(2_000)), far_right, 3_000);
        let mut audio = Engine::offline(one_voice);
        audio.start(&noise(2_000), Play::at([-2.0, 0.0, 0.0]));
        audio.record(5_000);
        audio.start(&noise(2_000), far_right);
        let error = difference(&audio.record(3_000), &fresh) - decibels(peak(&fresh));
        assert_below("trace of the last voice", error, -100.0);
    }
}

#[test]
fn a_drum_hit_keeps_its_peak() {
    let cycles = tone(2_000.0, 0.9).into_iter().enumerate();
    let hit: Vec<_> = cycles.map(|(frame, it)| it * (frame as f32 / -100.0).exp()).collect();
    let assert_whole = |out: Vec<f32>| {
        assert_near("peak of a hit", decibels(peak(&out) / peak(&hit)), 0.0, 0.5);
    };
    let mut audio = mono();
    audio.record(77);
    let voice = audio.start(&hit, Play::at(AHEAD));
    assert_whole(audio.record(SETTLE));
    audio.seek(voice, Offset::START, INSTANT);
    assert_whole(audio.record(SETTLE));
    let voice = audio.start(&hit, Play::at(AHEAD).paused(true));
    audio.record(SETTLE);
    audio.resume(voice, INSTANT);
    assert_whole(audio.record(SETTLE));
}

#[test]
fn a_gain_tween_has_its_length_and_shape_however_often_it_is_asked_for() {
    let quarter_way = [
        (Easing::Linear, 0.25),
        (Easing::In, 0.0625),
        (Easing::Out, 0.4375),
        (Easing::InOut, 0.156_25),
    ];
    for (easing, expected) in quarter_way {
        let mut audio = mono();
        let voice = audio.hold(0.0, Play::flat());
        let tween = Tween::seconds(0.4).eased(easing);
        let out = audio.run(30, |audio, _| audio.set_gain(voice, 1.0, tween));
        assert_eq!(audio.gain(voice), Some(1.0));
        assert_near("gain on the way", out[TENTH], expected, 0.001);
        assert_near("gain at the end", out[4 * TENTH], 1.0, 0.001);
    }
}

#[test]
fn a_pitch_tween_glides_to_its_target() {
    let mut audio = mono();
    let voice = audio.start(&tone(1_000.0, 0.5), LOOPING);
    audio.set_pitch(voice, 2.0, Tween::seconds(0.2));
    assert_eq!(audio.pitch(voice), Some(2.0));
    assert_near("mean of a glide", frequency(&audio.record(2 * TENTH)), 1_500.0, 5.0);
    assert_near("end of a glide", frequency(&audio.record(TENTH)), 2_000.0, 1.0);
}

#[test]
fn fades_in_and_out_take_their_time() {
    let fade = Tween::seconds(0.2);
    let mut audio = mono();
    let voice = audio.hold(1.0, Play::flat().fade_in(fade));
    let assert_fades = |audio: &mut roomtone::Offline, to: f32| {
        let out = audio.record(3 * TENTH);
        assert_near("half a fade", out[TENTH], 0.5, 0.001);
        assert_near("a whole fade", out[2 * TENTH], to, 0.001);
    };
    assert_fades(&mut audio, 1.0);
    audio.pause(voice, fade);
    assert_fades(&mut audio, 0.0);
    audio.resume(voice, fade);
    assert_fades(&mut audio, 1.0);
    audio.stop(voice, fade);
    assert_eq!(audio.state(voice), VoiceState::Stopping);
    assert_fades(&mut audio, 0.0);
    assert!(matches!(audio.endings()[..], [(_, _, EndReason::Stopped)]));
}

#[test]
fn a_paused_voice_goes_on_from_where_it_was() {
    let mut audio = mono();
    let voice = audio.start(&ramp(SECOND), Play::flat());
    audio.record(12_000);
    audio.pause(voice, INSTANT);
    audio.record(SECOND);
    assert_eq!(audio.offset(voice), Some(12_000));
    audio.resume(voice, INSTANT);
    assert_near("place after a pause", audio.record(12_001)[12_000], 0.5, 1e-4);
}

#[test]
fn a_seek_cross_fades_to_its_place() {
    let mut audio = mono();
    let voice = audio.start(&ramp(SECOND), Play::flat());
    audio.record(TENTH);
    audio.seek(voice, std::time::Duration::from_millis(600), Tween::seconds(0.2));
    let out = audio.record(3 * TENTH);
    assert_near("half a seek", out[TENTH], (0.2 + 0.7) / 2.0, 0.001);
    assert_near("a whole seek", out[2 * TENTH], 0.8, 0.001);
    assert!(audio.endings().is_empty());

    audio.seek(voice, Offset::Frames(u64::MAX), INSTANT);
    assert_eq!(audio.level(), 0.0);
    assert!(matches!(audio.endings()[..], [(_, _, EndReason::Finished)]));
}

#[test]
fn a_stale_handle_never_reaches_a_later_voice() {
    let mut audio = mono();
    let sound = audio.add(&[0.5; 100]);
    let stale = audio.play(sound, Play::flat());
    audio.unload(sound);
    audio.record(SETTLE);
    audio.events().for_each(drop);

    audio.hold(0.25, Play::flat());
    audio.stop(stale, INSTANT);
    audio.set_gain(stale, 0.0, INSTANT);
    audio.unload(sound);
    let refused = audio.play(sound, Play::flat());
    assert_eq!(audio.state(refused), VoiceState::Stopped);
    assert_near("level", audio.level(), 0.25, 1e-4);
    let events: Vec<_> = audio.events().collect();
    assert!(matches!(events[..], [Event::Refused { reason: roomtone::Refusal::Unloaded, .. }]));
}

#[test]
fn a_voice_is_the_same_whether_or_not_the_one_beside_it_is_filtered() {
    // With no filter among them, voices are mixed another way. The second is too quiet to count.
    for config in for_each_vector_width(Layout::Stereo) {
        let [alone, beside] = [1.0, 0.5].map(|treble| {
            let mut audio = roomtone::Engine::offline(config.clone());
            let voice = audio.start(&noise(SECOND), Play::at(AHEAD).pitch(0.9));
            let other = audio.start(&tone(100.0, 1e-7), Play::at(RIGHT).looping(true));
            audio.run(30, |audio, tick| {
                let filter =
                    |is_on, treble| roomtone::Filter::low_pass(if is_on { treble } else { 1.0 });
                audio.set_position(voice, [tick as f32 / 10.0, 0.0, -1.0]);
                audio.set_gain(voice, 1.0 - (tick % 3) as f32 / 4.0, INSTANT);
                audio.set_direct(voice, filter(tick % 10 == 7, 0.2));
                audio.set_direct(other, filter(tick % 6 < 3, treble));
            })
        });
        assert_below("difference", difference(&alone, &beside), -110.0);
    }
}
