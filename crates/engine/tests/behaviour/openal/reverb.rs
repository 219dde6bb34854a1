//! The way through EFX's default reverb, with the straight way muted.

use roomtone::{Attenuation, DistanceModel, Layout, Play, ReverbParams};

use super::direct::CONE;
use crate::kit::*;

/// The levels round 500 Hz and 5 kHz, against those of a plain sound 1 m away.
fn assert_send(params: ReverbParams, play: Play, expected: [f32; 2]) {
    let [near, far] =
        [Play::at(AHEAD), play].map(|play| reverb_response(Layout::Mono, params, play, SECOND / 4));
    for (band, expected) in [200.0..800.0, 4_800.0..5_200.0].into_iter().zip(expected) {
        assert_near("send", band_gain(&far, band.clone()) - band_gain(&near, band), expected, 1.0);
    }
}

#[test]
#[rustfmt::skip]
fn a_sends_fall_with_distance_is_within_one_decibel() {
    use DistanceModel::*;
    let (law, room) = (Attenuation::default(), ReverbParams::default());
    // From 20 m, and from 100 m at low and at high frequencies.
    for (law, room, [near, far, far_treble]) in [
        (law, room, [-2.1, -11.4, -11.4]),
        (law, ReverbParams { decay_time: 0.5, ..room }, [-6.2, -30.9, -30.9]),
        (law, ReverbParams { decay_time: 5.0, ..room }, [-0.6, -3.4, -3.4]),
        (law, ReverbParams { room_rolloff: 0.5, ..room }, [-22.5, -45.4, -45.4]),
        (Attenuation { rolloff: 0.5, ..law }, room, [-1.0, -5.6, -5.6]),
        (Attenuation { min_metres: 4.0, ..law }, room, [-1.5, -10.4, -10.4]),
        (Attenuation { max_metres: 10.0, ..law }, room, [-2.0, -9.5, -9.5]),
        (Attenuation { room_rolloff: 1.0, ..law }, room, [-28.1, -51.4, -51.4]),
        (Attenuation { room_rolloff: 1.0, max_metres: 10.0, ..law }, room, [-22.0, -29.5, -29.5]),
        (Attenuation { room_rolloff: 0.5, ..law }, ReverbParams { room_rolloff: 0.5, ..room }, [-28.1, -51.4, -51.4]),
        (Attenuation { air_absorption: 1.0, ..law }, room, [-2.1, -11.4, -16.5]),
        (Attenuation { model: None, ..law }, room, [0.0, 0.0, 0.0]),
        (Attenuation { model: LinearClamped, max_metres: 50.0, ..law }, room, [-0.8, -11.6, -11.6]),
        (Attenuation { model: ExponentClamped, rolloff: 2.0, ..law }, room, [-4.4, -23.2, -23.2]),
    ] {
        let at = |metres| Play::at([0.0, 0.0, metres]).attenuation(law);
        assert_send(room, at(20.0), [near, near - law.air_absorption]);
        assert_send(room, at(100.0), [far, far_treble]);
    }
}

#[test]
fn a_cone_acts_on_the_send_too() {
    let facing_away = Play::at(AHEAD).cone(CONE, AHEAD);
    assert_send(ReverbParams::default(), facing_away, [-14.0, -21.9]);
}

/// Each speaker's response, with both parts of the reverb drawn toward `pan`.
fn panned(layout: Layout, pan: [f32; 3]) -> Vec<Vec<f32>> {
    let params = ReverbParams { reflections_pan: pan, late_pan: pan, ..ReverbParams::default() };
    reverb_response(layout, params, Play::at(AHEAD), SECOND)
}

#[test]
fn the_loudness_is_within_one_decibel_in_every_layout_and_three_when_panned() {
    // All round, and then from the right.
    for (layout, expected) in Layout::ALL.into_iter().zip([
        [-13.9, -13.9],
        [-9.3, -7.6],
        [-10.3, -9.9],
        [-8.6, -7.7],
        [-7.8, -6.2],
        [-8.7, -7.0],
    ]) {
        let [diffuse, focused] =
            [[0.0; 3], RIGHT].map(|pan| band_gain(&panned(layout, pan), 200.0..4_000.0));
        assert_near(&format!("reverb in {layout}"), diffuse, expected[0], 1.0);
        assert_near("panned reverb", focused, expected[1], 3.0);
    }
}

#[test]
fn a_pan_vector_has_x_to_the_right_and_z_ahead() {
    for (pan, expected) in [
        ([1.0, 0.0, 0.0], [-41.4, -10.7, -41.4, -10.7]),
        ([0.0, 0.0, 1.0], [-10.7, -10.7, -41.4, -41.4]),
        ([0.5, 0.0, 0.0], [-20.6, -12.9, -20.8, -13.0]),
    ] {
        for (speaker, expected) in panned(Layout::Quad, pan).chunks(1).zip(expected) {
            assert_near("reverb in one speaker", band_gain(speaker, 200.0..4_000.0), expected, 3.0);
        }
    }
}
