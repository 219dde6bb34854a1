//! Direction and distance, in any game's coordinates.

use glam::Vec3;
use roomtone::{
    Anchor, Attenuation, Axes, Config, Engine, Layout, Listener, Offline, Play, SoundData,
};

use crate::kit::*;

/// Each set of axes, with the listener's first ahead, right and up.
const FRAMES: [(Axes, [Vec3; 3]); 4] = [
    (Axes::RightHandedYUp, [Vec3::NEG_Z, Vec3::X, Vec3::Y]),
    (Axes::RightHandedZUp, [Vec3::X, Vec3::NEG_Y, Vec3::Z]),
    (Axes::LeftHandedYUp, [Vec3::Z, Vec3::X, Vec3::Y]),
    (Axes::LeftHandedZUp, [Vec3::X, Vec3::Y, Vec3::Z]),
];

/// How much louder noise is on the right than on the left, in decibels.
fn lean(audio: &mut Offline, play: Play) -> f32 {
    audio.start(&noise(SETTLE), play);
    let ears = channels(&audio.record(2 * SETTLE), audio.layout());
    decibels(rms(&ears[1]) / rms(&ears[0]))
}

#[test]
fn a_source_on_the_right_is_louder_on_the_right() {
    for layout in [Layout::Stereo, Layout::Binaural] {
        let mut least = f32::MAX;
        for (axes, [mut ahead, mut right, up]) in FRAMES {
            let mut audio = Engine::offline(Config { axes, ..config(layout) });
            let (position, first_right) = (Vec3::new(10.0, -20.0, 30.0), right);
            for _ in 0..4 {
                audio.set_listener(Listener {
                    position: position.to_array(),
                    forward: ahead.to_array(),
                    up: up.to_array(),
                    velocity: [0.0; 3],
                });
                for metres in [0.5, 5.0, 500.0] {
                    let in_world = Play::at((position + right * metres).to_array());
                    let relative = Play::relative((first_right * metres).to_array());
                    least = least.min(lean(&mut audio, in_world)).min(lean(&mut audio, relative));
                }
                (ahead, right) = (right, -ahead);
            }
        }
        assert_below(&format!("far ear in {layout}"), -least, -6.0);
    }
}

#[test]
fn the_listener_first_faces_as_its_axes_say() {
    for (axes, [ahead, _, up]) in FRAMES {
        let config = Config { axes, ..config(Layout::Quad) };
        let listener = Engine::offline(config.clone()).listener();
        assert_eq!([listener.forward, listener.up], [ahead.to_array(), up.to_array()]);
        let speakers = response(config, Play::at(ahead.to_array()));
        assert!(rms(&speakers[0]) > 10.0 * rms(&speakers[2]));
    }
}

#[test]
fn zero_distance_plays_centred() {
    for layout in [Layout::Stereo, Layout::Binaural, Layout::Quad] {
        for play in [Play::at([0.0; 3]), Play::relative([0.0; 3]), Play::at([1e-30; 3])] {
            assert_near("lean at zero", lean(&mut engine(layout), play), 0.0, 0.01);
        }
    }
}

#[test]
fn distances_are_in_metres_whatever_the_units() {
    for units_per_metre in [0.01, 1.0, 39.37] {
        let mut audio = Engine::offline(Config { units_per_metre, ..config(Layout::Mono) });
        let voice = audio.hold(1.0, Play::at([0.0; 3]));
        for (metres, expected) in [(0.5, 1.0), (1.0, 1.0), (4.0, 0.25)] {
            audio.set_position(voice, [metres * units_per_metre, 0.0, 0.0]);
            assert_near("gain of distance", audio.level(), expected, 1e-4);
        }
        audio.set_units_per_metre(2.0 * units_per_metre);
        assert_near("gain of distance", audio.level(), 0.5, 1e-4);
    }
}

#[test]
fn a_playing_voice_follows_changes_of_anchor_and_attenuation() {
    let mut audio = mono();
    audio.set_listener(listener_at([-5.0, 0.0, 0.0]));
    let voice = audio.hold(1.0, Play::at([5.0, 0.0, 0.0]));
    assert_near("in the world", audio.level(), 0.1, 1e-4);
    audio.set_anchor(voice, Anchor::Listener);
    assert_near("on the listener", audio.level(), 0.2, 1e-4);
    audio.set_default_attenuation(Attenuation::linear(0.0, 10.0));
    assert_near("by the default", audio.level(), 0.5, 1e-4);
    audio.set_attenuation(voice, Some(Attenuation::linear(0.0, 20.0)));
    assert_near("by its own law", audio.level(), 0.75, 1e-4);
    audio.set_anchor(voice, Anchor::None);
    assert_near("flat", audio.level(), 1.0, 1e-4);
}

#[test]
fn left_only_music_stays_left_only_and_uncoloured_under_the_hrtf() {
    let left = noise(4_000);
    let stereo: Vec<_> = left.iter().flat_map(|&sample| [sample, 0.0]).collect();
    let music = SoundData::from_samples(RATE, 2, &stereo).unwrap();
    let out = heard(config(Layout::Binaural), music, Play::flat(), left.len());
    let ears = channels(&out, Layout::Binaural);
    assert_below("change to music", difference(&ears[0], &left), -80.0);
    assert_eq!(peak(&ears[1]), 0.0);
}

#[test]
fn each_channel_of_a_flat_sound_goes_to_its_own_speaker() {
    for layout in [Layout::Stereo, Layout::Quad, Layout::Surround51, Layout::Surround71] {
        let count = layout.channels();
        let samples = noise(count * 500);
        let data = SoundData::from_samples(RATE, count, &samples).unwrap();
        let out = heard(config(layout), data, Play::flat(), 500);
        assert_below("change to a bed", difference(&out, &samples), -80.0);
    }
}
