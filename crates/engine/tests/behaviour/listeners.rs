//! The attenuation point, and the listeners of a split screen.

use roomtone::{AcousticMaterial, Ambience, EmitterKind, Layout, Listener, Play, Room};

use crate::kit::*;
use crate::level::built::{Built, direction};

#[test]
fn a_voice_fades_from_the_attenuation_point_and_is_panned_from_the_listener() {
    let mut audio = engine(Layout::Stereo);
    audio.hold(1.0, Play::at([10.0, 0.0, 0.0]));
    audio.set_attenuation_point(0, Some([12.0, 0.0, 0.0]));
    let [left, right] = *audio.record(SETTLE).last_chunk().unwrap();
    assert!(left.abs() < 1e-3 && (right - 0.5).abs() < 1e-3);
    audio.set_attenuation_point(0, None);
    assert_near("from the listener", audio.level(), 0.1, 1e-3);
}

#[test]
fn a_voice_is_heard_once_as_its_nearest_listener_hears_it_and_crosses_over_with_no_jump() {
    let mut audio = engine(Layout::Stereo);
    audio.set_listeners([[-4.0, 0.0, 0.0], [4.0, 0.0, 0.0]].map(listener_at));
    let voice = audio.hold(1.0, Play::at([-2.0, 0.0, 0.0]));
    let out = audio
        .run(121, |audio, tick| audio.set_position(voice, [tick as f32 / 30.0 - 2.0, 0.0, 0.0]));
    let [left, right] = &channels(&out, Layout::Stereo)[..] else { panic!() };
    assert!(right[400] > 0.49 && left[400] < 0.01 && left[left.len() - 1] > 0.49);
    assert_near("halfway", left[60 * TICK + 400], right[60 * TICK + 400], 0.01);
    assert_below("step", step(left), 0.001);

    audio.stop(voice, INSTANT);
    audio.hold(1.0, Play::at([6.0, 0.0, 0.0]).heard_by(0));
    assert_near("for the far one alone", audio.level(), 0.1, 1e-3);
    audio.set_listeners([listener_at([4.0, 0.0, 0.0])]);
    assert_near("with one again", audio.level(), 0.5, 1e-3);
}

#[test]
fn each_listener_has_the_room_and_the_creatures_of_its_own_place() {
    let mut audio = mono();
    let far = [1_000.0, 0.0, 0.0];
    audio.set_listeners([[0.0; 3], far].map(listener_at));
    audio.add_area(Ambience::room(Room::HALL).within([900.0, -9.0, -9.0], [1_100.0, 9.0, 9.0]));
    audio.record(SECOND / 4);
    let mut tail = |play| {
        audio.start(&impulse(), play);
        rms(&audio.record(SECOND / 2)[SECOND / 4..])
    };
    assert_eq!(tail(Play::at(AHEAD)), 0.0);
    assert!(tail(Play::relative(AHEAD).heard_by(1)) > 1e-4);

    let goat = audio.add(&[0.5; 100]);
    audio.add_emitter(EmitterKind::new(goat).every(0.1, 0.1).range(5.0), far);
    assert!(peak(&audio.record(SECOND / 4)) > 0.4);
}

#[test]
fn each_listener_has_its_own_simulation_of_a_level() {
    // A dead room and a live one, with the second listener facing the other way.
    let rooms = Built::default().room([-8.0, -2.0, -4.0], [-0.1, 2.0, 4.0], AcousticMaterial::SNOW);
    let level = rooms.room([0.1, -2.0, -4.0], [30.0, 6.0, 4.0], AcousticMaterial::BRICK).level();
    let first = listener_at([-1.0, 0.0, 0.0]);
    let second = Listener { forward: [0.0, 0.0, 1.0], ..listener_at([25.0, 0.0, 2.5]) };
    let answer = |listeners: &[Listener], position: [f32; 3]| {
        let mut audio = engine(Layout::Ambisonic);
        audio.set_level(level.clone());
        audio.set_listeners(listeners.iter().copied());
        audio.record(SECOND);
        audio.start(&impulse(), Play::at(position));
        channels(&audio.record(SECOND), Layout::Ambisonic)
    };
    // The first of these is nearer to the listener who is behind a wall from it.
    for (position, alone) in [([1.0, 0.0, 0.0], second), ([-3.0, 0.0, 1.0], first)] {
        let [shared, own] = [&[first, second][..], &[alone]].map(|it| answer(it, position));
        assert_near("level, dB", decibels(rms(&shared[0]) / rms(&own[0])), 0.0, 0.3);
        assert_below("direction", direction(&shared).distance(direction(&own)), 0.03);
    }
}
