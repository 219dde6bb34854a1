//! Beds and rooms that are heard in an area.

use roomtone::{Ambience, Config, Engine, Event, InstanceCap, Layout, Listener, Load, Offline};
use roomtone::{Play, Room, SoundData, Tween, WhenFull};

use crate::kit::*;

/// A bed whose level shows its gain.
fn steady(audio: &mut Offline) -> Ambience {
    Ambience::bed(audio.add(&[1.0; 1_000]))
}

/// Makes it the part of the world between two values of X.
fn between(ambience: Ambience, from: f32, to: f32) -> Ambience {
    ambience.within([from, f32::NEG_INFINITY, -9.0], [to, f32::INFINITY, 9.0])
}

/// Puts the listener at `x`, and renders.
fn stand(audio: &mut Offline, x: f32, seconds: f32) -> Vec<f32> {
    audio.set_listener(listener_at([x, 0.0, 0.0]));
    audio.record((seconds * RATE as f32) as usize)
}

fn starts(audio: &mut Engine) -> usize {
    audio.events().filter(|it| matches!(it, Event::Bed { voice: Ok(_), .. })).count()
}

#[track_caller]
fn assert_steady(samples: &[f32], level: f32) {
    assert_below("wobble", difference(samples, &vec![level; samples.len()]), -60.0);
}

#[test]
fn a_bed_fades_in_on_entering_and_out_half_a_second_after_leaving() {
    let mut audio = mono();
    let bed = between(steady(&mut audio).gain(0.5), 10.0, 20.0);
    let area = audio.add_area(bed);
    assert_eq!(peak(&stand(&mut audio, 9.9, 1.0)), 0.0);
    let entering = stand(&mut audio, 10.1, 2.0);
    assert_near("half way in", entering[SECOND / 2], 0.25, 0.01);
    assert_steady(&entering[SECOND + SETTLE..], 0.5);
    assert!(audio.is_inside(area));

    let leaving = stand(&mut audio, 25.0, 2.0);
    assert_steady(&leaving[..SECOND / 2], 0.5);
    assert_near("half way out", leaving[SECOND], 0.25, 0.01);
    assert_below("step", step(&leaving), 1e-4);
    assert_eq!((audio.voice_count(), audio.is_inside(area), starts(&mut audio)), (0, false, 1));
}

#[test]
fn a_bed_is_unpanned_and_keeps_its_level_however_the_listener_moves() {
    let stereo = SoundData::from_samples(RATE, 2, &[0.5, 0.125].repeat(500)).unwrap();
    for (layout, data) in [
        (Layout::Stereo, stereo.clone()),
        (Layout::Stereo, clip(&[0.5; 500])),
        (Layout::Binaural, clip(&[0.5; 500])),
    ] {
        let mut audio = engine(layout);
        audio.set_room(Room::UNDERWATER, INSTANT);
        let is_mono = data.info().channels == 1;
        let sound = audio.add_sound(data);
        audio.add_area(between(Ambience::bed(sound), -100.0, 100.0));
        let out = audio.run(60, |audio, tick| {
            let (x, turn) = (tick as f32, tick as f32 / 5.0);
            let forward = [turn.sin(), 0.0, turn.cos()];
            audio.set_listener(Listener {
                forward,
                velocity: [60.0; 3],
                ..listener_at([x, 0.0, 0.0])
            });
        });
        let sides = channels(&out[SECOND / 5..], layout);
        let left = sides[0][0];
        assert!(left > 0.25);
        assert_steady(&sides[0], left);
        assert_steady(&sides[1], if is_mono { left } else { 0.125 });
    }
}

#[test]
fn dithering_on_a_border_changes_nothing() {
    let mut audio = mono();
    let (boxed, told) = (steady(&mut audio).gain(0.5), steady(&mut audio).gain(0.25));
    audio.add_area(between(boxed, -10.0, 0.0));
    let sea = audio.add_area(told);
    let quick = audio.run(300, |audio, tick| {
        audio.set_listener(listener_at([if tick % 20 < 2 { -1.0 } else { 5.0 }, 0.0, 0.0]));
        audio.set_inside(sea, tick % 7 == 0);
    });
    assert_steady(&quick[SECOND / 10..], 0.75);
    audio.set_inside(sea, true);
    stand(&mut audio, -0.1, 0.1);
    assert_steady(&stand(&mut audio, 0.4, 3.0), 0.75);
    assert_eq!(starts(&mut audio), 2);
}

#[test]
fn a_bed_that_is_entered_as_it_fades_comes_back_without_restarting() {
    let mut audio = mono();
    let bed = between(steady(&mut audio), -1.0, 1.0);
    audio.add_area(bed);
    stand(&mut audio, 0.0, 1.0);
    let out = [stand(&mut audio, 5.0, 1.2), stand(&mut audio, 0.0, 2.0)].concat();
    assert_below("step", step(&out), 1e-4);
    assert_steady(&out[5 * SECOND / 2..], 1.0);
    assert_eq!(starts(&mut audio), 1);
}

#[test]
fn neighbouring_beds_cross_fade_at_a_nearly_constant_power() {
    let mut audio = mono();
    for (hertz, from) in [(500.0, -10.0), (700.0, 0.0)] {
        let bed = Ambience::bed(audio.add(&tone(hertz, 0.5)));
        audio.add_area(between(bed, from, from + 10.0));
    }
    let before = rms(&stand(&mut audio, -5.0, 1.0)[SECOND / 2..]);
    let out = stand(&mut audio, 5.0, 2.0);
    for part in out.chunks(SECOND / 20) {
        assert_near("level in a cross-fade", decibels(rms(part) / before), 0.5, 0.6);
    }
    assert_near("the new bed", frequency(&out[7 * SECOND / 4..]), 700.0, 1.0);
}

#[test]
fn areas_with_one_sound_share_one_voice_at_the_higher_gain() {
    let mut audio = mono();
    let sea = steady(&mut audio);
    audio.add_area(between(sea.gain(0.25), 0.0, 10.0));
    audio.add_area(between(sea.gain(0.25), 8.0, 40.0));
    let surf = audio.add_area(between(sea.gain(0.5), 30.0, 40.0));
    let out = [1.0, 9.0, 20.0].map(|x| stand(&mut audio, x, 2.0)).concat();
    assert_steady(&out[SECOND / 10..], 0.25);
    assert_steady(&stand(&mut audio, 35.0, 2.0)[3 * SECOND / 2..], 0.5);
    audio.remove_area(surf);
    assert_steady(&stand(&mut audio, 35.0, 2.0)[3 * SECOND / 2..], 0.25);
    audio.clear_areas();
    audio.record(SECOND + 2 * SETTLE);
    assert_eq!((starts(&mut audio), audio.voice_count()), (1, 0));
}

#[test]
fn a_bed_is_not_crowded_out_and_takes_no_place_under_a_cap() {
    let instance_cap = Some(InstanceCap { max: 1, when_full: WhenFull::Steal });
    let mut audio =
        Engine::offline(Config { real_voices: 1, instance_cap, ..config(Layout::Mono) });
    let sound = audio.add(&[1.0; 1_000]);
    audio.add_area(between(Ambience::bed(sound).gain(0.1), -1.0, 1.0));
    audio.record(SECOND / 5);
    audio.set_default_instance_cap(instance_cap);
    audio.play(sound, Play::flat().looping(true));
    assert_steady(&audio.record(SECOND), 0.1);
    assert_eq!(audio.voice_count(), 2);
}

#[test]
fn a_bed_that_is_stopped_comes_back_and_one_that_fails_is_tried_once_a_second() {
    let mut audio = mono();
    let bed = between(steady(&mut audio), -1.0, 1.0);
    audio.add_area(bed);
    audio.record(2 * SECOND);
    audio.stop_all(INSTANT);
    assert_steady(&audio.record(2 * SECOND)[3 * SECOND / 2..], 1.0);

    let (mut audio, folder) = (mono(), tempfile::tempdir().unwrap());
    let path = folder.path().join("wind.wav");
    std::fs::write(&path, wav(&noise(SECOND))).unwrap();
    let wind = audio.load(Load::file(&path).streamed(true)).unwrap();
    std::fs::remove_file(path).unwrap();
    audio.add_area(between(Ambience::bed(wind), -1.0, 1.0));
    audio.record(7 * SECOND / 2);
    assert_eq!(starts(&mut audio), 4);
}

#[test]
fn the_last_area_added_sets_the_room_and_the_games_own_returns_outside() {
    let mut audio = mono();
    let quick = |room| Ambience::room(room).fade(Tween::seconds(0.1));
    let first = audio.add_area(quick(Room::ROOM));
    audio.add_area(between(quick(Room::HALL), 10.0, 30.0));
    audio.add_area(between(quick(Room::CAVE), 20.0, 25.0));
    audio.remove_area(first);
    audio.set_room(Room::OUTDOORS, INSTANT);
    for (x, room) in
        [(0.0, Room::OUTDOORS), (15.0, Room::HALL), (22.0, Room::CAVE), (28.0, Room::HALL)]
    {
        stand(&mut audio, x, 0.7);
        assert_eq!(audio.room(), room, "at {x}");
    }
    audio.set_room(Room::DRY, INSTANT);
    stand(&mut audio, 28.0, 0.1);
    assert_eq!(audio.room(), Room::HALL);
    stand(&mut audio, 50.0, 0.7);
    assert_eq!(audio.room().send.gain, 0.0);
}
