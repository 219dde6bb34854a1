//! A patch plays as a clip does.

use std::time::Duration;

use roomtone::{EndReason, Frame, Offset, Room, Tween, VoiceState};

use super::*;

/// A 100 Hz sine at 0.9, whose own step is 0.012.
fn hum() -> Patch {
    of(Layer::sine(100.0).level(0.9).envelope(Envelope::held(0.01, 0.02)))
}

/// Its level is the seconds that it has played, up to 1.
fn rising() -> Patch {
    of(Layer::sine(4_321.0).level(Param::sweep([(0.0, 0.0), (1.0, 1.0)])))
}

fn level_now(audio: &mut Offline) -> f32 {
    peak(&audio.record(at(0.02))[at(0.018)..])
}

#[test]
fn it_starts_on_its_frame_and_ends_with_an_event_at_any_pitch() {
    for pitch in [1.0, 2.0] {
        let mut audio = mono();
        let patch = of(Layer::sine(1_000.0).envelope(Envelope::struck(0.001, 0.099)));
        let voice = start(&mut audio, &patch, Play::flat().start_at(Frame(1_001)).pitch(pitch));
        let out = audio.record(SECOND / 4);
        assert!(peak(&out[..1_001]) == 0.0 && peak(&out[1_001..1_010]) > 0.0);
        assert_near("pitch", frequency(&out[1_100..2_000]), 1_000.0 * pitch, 2.0);
        let end = 1_001 + (4_800.0 / pitch) as u64;
        assert!(
            matches!(audio.endings()[..], [(it, at, EndReason::Finished)] if (it, at) == (voice, end))
        );
    }
}

#[test]
fn it_holds_while_it_loops_and_is_released_from_where_it_is() {
    for (seconds, level) in [(0.3, 0.3), (3.0, 1.0)] {
        let mut audio = mono();
        let voice = start(&mut audio, &rising(), LOOPING);
        audio.record(at(seconds));
        audio.set_looping(voice, false);
        let out = audio.record(at(0.11));
        assert_near("level at the release", peak(&out), level, 0.01);
        assert!((0.04..0.13).contains(&(level_at(&out, 0.05) / level)));
        assert!(matches!(audio.endings()[..], [(_, _, EndReason::Finished)]));
    }
}

#[test]
fn one_that_could_hold_ends_by_itself_unless_it_loops() {
    let mut audio = mono();
    let voice = start(&mut audio, &rising(), Play::flat());
    assert_near("peak", peak(&audio.record(at(1.09))), 1.0, 0.01);
    assert_eq!(audio.state(voice), VoiceState::Playing);
    audio.record(at(0.02));
    assert_eq!(audio.state(voice), VoiceState::Stopped);
}

#[test]
fn it_can_be_paused_sought_and_started_part_of_the_way_through() {
    let mut audio = mono();
    let voice = start(&mut audio, &rising(), Play::flat().offset(Duration::from_millis(200)));
    assert_near("level from an offset", level_now(&mut audio), 0.22, 0.005);
    audio.pause(voice, INSTANT);
    assert_eq!(peak(&audio.record(SECOND)[SETTLE..]), 0.0);
    assert_eq!(audio.offset(voice), Some(at(0.22) as u64));
    audio.resume(voice, INSTANT);
    assert_near("level after a pause", level_now(&mut audio), 0.24, 0.005);
    audio.seek(voice, Duration::from_millis(700), INSTANT);
    assert_near("level after a seek", level_now(&mut audio), 0.72, 0.005);
}

#[test]
fn it_keeps_time_while_it_is_virtual() {
    let mut audio = Engine::offline(Config { real_voices: 1, ..config(Layout::Mono) });
    let voice = start(&mut audio, &rising(), LOOPING);
    audio.record(at(0.1));
    let rival = audio.start(&[0.0; 100], LOOPING.priority(1));
    assert_eq!(peak(&audio.record(at(0.5))[SETTLE..]), 0.0);
    assert!(!audio.is_real(voice));
    audio.stop(rival, INSTANT);
    assert_near("level on its return", level_now(&mut audio), 0.62, 0.005);
}

#[test]
fn it_takes_the_same_space_and_room_as_a_clip() {
    let play = Play::at([3.0, 0.0, -4.0]).velocity([-18.0, 0.0, 24.0]).looping(true);
    let sounds = [data(&of(Layer::sine(500.0).level(0.5))), clip(&tone(500.0, 0.5))];
    let [patch, clip] = sounds.map(|data| {
        let mut audio = engine(Layout::Stereo);
        audio.set_room(Room::SMALL_ROOM, INSTANT);
        let sound = audio.add_sound(data);
        audio.play(sound, play);
        audio.record(SECOND);
        audio.record(TICK)
    });
    assert!(frequency(&channels(&patch, Layout::Stereo)[1]) > 540.0);
    assert_below("difference", difference(&patch, &clip) - decibels(peak(&clip)), -40.0);
}

#[test]
fn nothing_that_is_done_to_it_clicks() {
    let acts: [fn(&mut Offline, Voice); 6] = [
        |audio, voice| audio.stop(voice, INSTANT),
        |audio, voice| audio.set_looping(voice, false),
        |audio, voice| audio.seek(voice, Offset::START, INSTANT),
        |audio, voice| audio.seek(voice, Offset::Frames(1_234), INSTANT),
        |audio, voice| audio.set_pitch(voice, 0.5, INSTANT),
        |audio, voice| audio.pause(voice, INSTANT),
    ];
    let mut worst = 0.0_f32;
    for act in acts {
        for frames in (100..4_000).step_by(173) {
            let mut audio = mono();
            let voice = start(&mut audio, &hum(), LOOPING);
            let mut out = audio.record(frames);
            act(&mut audio, voice);
            out.extend(audio.record(SETTLE));
            audio.resume(voice, INSTANT);
            out.extend(audio.record(2 * SETTLE));
            worst = worst.max(step(&out));
        }
    }
    assert_below("step", worst, 0.02);
}

#[test]
fn a_pitch_that_flips_on_each_frame_makes_no_zipper_noise() {
    let mut audio = mono();
    let voice = start(&mut audio, &hum(), LOOPING);
    let out = audio.run(60, |audio, tick| audio.set_pitch(voice, [1.0, 1.3][tick % 2], INSTANT));
    assert_below("zipper noise", roughness(&out), -60.0);
}

#[test]
fn the_size_of_a_callback_changes_nothing_and_none_touches_the_heap() {
    for config in for_each_vector_width(Layout::Stereo) {
        let [whole, parts @ ..] = [96_000, 1, 441].map(|size| {
            let (mut audio, mut renderer) = Engine::with_renderer(config.clone());
            let play = |(index, name): (u64, _)| {
                let sound = audio.load_patch(name).unwrap();
                let play = LOOPING.looping(index % 2 == 1).pitch(1.0 + 0.1 * index as f32);
                audio.play(sound, play.gain(0.3).start_at(Frame(77 * index)))
            };
            let voices: Vec<_> = (0..).zip(Patch::built_in_names()).map(play).collect();
            let mut out = Vec::new();
            for round in 0..3 {
                for &voice in &voices {
                    audio.set_control(voice, "throttle", 0.3 * round as f32, Tween::seconds(0.1));
                    audio.set_pitch(voice, 2.0 - 0.4 * round as f32, Tween::seconds(0.03));
                    audio.set_looping(voice, round < 2 && audio.is_looping(voice));
                }
                audio.update();
                out.extend(crate::callbacks::call_back(&mut renderer, 3_001, size));
            }
            out
        });
        assert!(peak(&whole) > 0.1);
        for parts in parts {
            assert_below("change with size", difference(&parts, &whole), -120.0);
        }
    }
}
