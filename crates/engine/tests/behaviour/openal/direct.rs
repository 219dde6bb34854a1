//! The straight way: shelves, cones, air and the laws of distance.

use roomtone::{Attenuation, Cone, DistanceModel, Filter, Layout, Play};

use crate::kit::*;

fn assert_levels<const N: usize>(what: &str, play: Play, hertz: [f32; N], expected: [f32; N]) {
    for config in for_each_vector_width(Layout::Mono) {
        let out = response(config, play);
        for (hertz, expected) in hertz.into_iter().zip(expected) {
            assert_near(what, decibels(gain_at(&out[0], hertz)), expected, 1.0);
        }
    }
}

#[test]
fn shelf_filters_are_within_one_decibel() {
    for (filter, expected) in [
        (Filter::low_pass(0.5), [0.0, 0.0, 0.0, -6.0, -12.0]),
        (Filter::low_pass(0.1), [0.0, 0.0, -0.6, -20.0, -39.0]),
        (Filter::low_pass(0.01), [0.0, -0.2, -11.7, -40.0, -65.6]),
        (Filter::high_pass(0.5), [-12.0, -6.0, -0.1, 0.0, 0.0]),
        (Filter::high_pass(0.1), [-39.3, -20.0, -1.4, 0.0, 0.0]),
        (Filter::high_pass(0.01), [-67.7, -40.0, -16.0, -0.2, 0.0]),
    ] {
        let hertz = [50.0, 250.0, 1_000.0, 5_000.0, 15_000.0];
        assert_levels("shelf", Play::at(AHEAD).direct(filter), hertz, expected);
    }
}

pub const CONE: Cone =
    Cone { inner_degrees: 60.0, outer_degrees: 240.0, outer_gain: 0.2, outer_high: 0.4 };

#[test]
fn cones_are_within_one_decibel() {
    for (degrees, expected) in [
        (30.0_f32, [0.0, 0.0]),
        (60.0, [-2.7, -4.6]),
        (90.0, [-6.6, -11.1]),
        (120.0, [-14.0, -21.9]),
        (180.0, [-14.0, -21.9]),
    ] {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let play = Play::at(AHEAD).cone(CONE, [sine, 0.0, cosine]);
        assert_levels("cone", play, [50.0, 5_000.0], expected);
    }
}

#[test]
fn the_air_is_within_one_decibel() {
    let air = Attenuation { air_absorption: 1.0, ..Attenuation::default() };
    // The level at 5 kHz against that at 50 Hz, from 40 and 100 m.
    for (attenuation, expected) in [
        (air, [-2.0, -5.0]),
        (Attenuation { air_absorption: 3.0, ..air }, [-5.9, -14.9]),
        (Attenuation { rolloff: 0.5, ..air }, [-1.0, -2.5]),
        (Attenuation { min_metres: 10.0, ..air }, [-1.5, -4.5]),
        (Attenuation { max_metres: 20.0, ..air }, [-2.0, -5.0]),
    ] {
        for (metres, expected) in [40.0, 100.0].into_iter().zip(expected) {
            let play = Play::at([metres, 0.0, 0.0]).attenuation(attenuation);
            let out = &response(config(Layout::Mono), play)[0];
            assert_near("air", decibels(gain_at(out, 5_000.0) / gain_at(out, 50.0)), expected, 1.0);
        }
    }
}

#[test]
fn each_law_of_distance_gives_the_same_gain() {
    use DistanceModel::*;
    for (model, expected) in [
        (None, [1.0, 1.0, 1.0, 1.0, 1.0]),
        (Inverse, [1.6667, 1.0, 0.4545, 0.122, 0.0617]),
        (InverseClamped, [1.0, 1.0, 0.4545, 0.122, 0.122]),
        (Linear, [1.0444, 1.0, 0.8667, 0.2, 0.0]),
        (LinearClamped, [1.0, 1.0, 0.8667, 0.2, 0.2]),
        (Exponent, [1.7411, 1.0, 0.4804, 0.1585, 0.091]),
        (ExponentClamped, [1.0, 1.0, 0.4804, 0.1585, 0.1585]),
    ] {
        let law = Attenuation {
            model,
            min_metres: 2.0,
            max_metres: 20.0,
            rolloff: 0.8,
            max_gain: 4.0,
            ..Attenuation::default()
        };
        let mut audio = mono();
        let voice = audio.hold(1.0, Play::at(AHEAD).attenuation(law));
        for (metres, expected) in [1.0, 2.0, 5.0, 20.0, 40.0].into_iter().zip(expected) {
            audio.set_position(voice, [metres, 0.0, 0.0]);
            assert_near("law of distance", audio.level(), expected, 0.001);
        }
    }
}
