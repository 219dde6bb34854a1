//! Rendered sound against the formulas of room acoustics, none of which the simulator is fitted to.

use glam::Vec3;
use roomtone::{AcousticControls, AcousticMaterial, Attenuation};

use super::built::*;
use super::*;

/// When the sample of [`impulse`] comes, in seconds.
const CLICK: f32 = 100.0 / SECOND as f32;

#[test]
fn a_shoebox_decays_as_eyring_says_at_the_level_that_sabine_says() {
    for (size, absorption) in
        [([2.0, 2.4, 3.0], 0.3), ([7.0, 3.0, 9.0], 0.1), ([20.0, 14.0, 35.0], 0.2)]
    {
        let [x, y, z]: [f32; 3] = size;
        let (volume, area) = (x * y * z, 2.0 * (x * y + y * z + z * x));
        let (ear, source) = ([0.3 * x, 0.4 * y, 0.3 * z], [0.6 * x, 0.5 * y, 0.7 * z]);
        let mut audio =
            Built::default().room([0.0; 3], size, absorbing(absorption, 0.8)).heard_from(ear);
        let response = answer(&mut audio, Play::at(source), 4 * SECOND);

        let eyring = 0.161 * volume / (-area * (1.0 - absorption).ln());
        let measured = decay_time(&response[0][SECOND / 40..], 500.0..2_000.0);
        // The measure's own window is 40 ms long.
        let within = (0.15 * eyring).max(0.05);
        assert_near(&format!("RT60 of {size:?}, against Eyring's"), measured, eyring, within);
        let reflected = 16.0 * std::f32::consts::PI * (1.0 - absorption) / (area * absorption);
        let sabine = 10.0 * (distance(ear, source).powi(-2) + reflected).log10();
        assert_near(
            &format!("level in {size:?}, dB"),
            band_gain(&response[..1], 500.0..2_000.0),
            sabine,
            1.5,
        );
    }
}

#[test]
fn each_band_decays_as_its_own_absorption_says() {
    let material = AcousticMaterial { absorption: [0.08, 0.2, 0.4], ..absorbing(0.0, 0.8) };
    let mut audio =
        Built::default().room([0.0; 3], [8.0, 5.0, 10.0], material).heard_from([2.0; 3]);
    let response = answer(&mut audio, Play::at([5.0, 2.0, 7.0]), 4 * SECOND);
    for (hertz, absorption) in OCTAVES.into_iter().zip(material.absorption) {
        let eyring = 0.161 * 400.0 / (-340.0 * (1.0 - absorption).ln());
        let measured = decay_time(&response[0][SECOND / 40..], hertz * 0.85..hertz * 1.2);
        assert_near(&format!("RT60 at {hertz} Hz, against Eyring's"), measured / eyring, 1.0, 0.25);
    }
}

#[test]
fn a_screen_takes_what_maekawa_says_and_the_sound_comes_over_its_top() {
    for (height, near, far) in [(1.7, 4.0, 9.0), (2.2, 3.0, 3.0), (3.0, 5.0, 5.0), (5.0, 3.0, 12.0)]
    {
        let (ear, top, source) = ([-near, 1.5, 0.0], [0.0, height, 0.0], [far, 1.5, 0.0]);
        let screen = Built::default().sheet([0.0, -200.0, -200.0], [0.0, height, 200.0], ANECHOIC);
        let response = answer(&mut screen.heard_from(ear), Play::at(source), 4_096);
        let path_difference = distance(ear, top) + distance(top, source) - (near + far);
        for hertz in OCTAVES {
            let fresnel_number = 2.0 * path_difference * hertz / SPEED_OF_SOUND;
            let maekawa = 10.0 * (3.0 + 20.0 * fresnel_number).log10();
            let loss = -decibels(near + far) - octave(&response, hertz);
            assert_near(
                &format!("{height} m at {hertz} Hz, dB"),
                loss.min(25.0),
                maekawa.min(25.0),
                3.0,
            );
        }
        let turn = direction(&response).angle_between(Vec3::from(top) - Vec3::from(ear));
        assert_below("degrees from the top", turn.to_degrees(), 5.0);
    }
}

#[test]
fn a_wall_transmits_as_its_material_says() {
    let material = AcousticMaterial { transmission_loss: [10.0, 20.0, 28.0], ..ANECHOIC };
    let cell = Built::default().room([-2.0; 3], [2.0; 3], material);
    let response = answer(&mut cell.heard_from([0.0; 3]), Play::at([4.0, 0.0, 0.0]), 4_096);
    for (hertz, loss) in OCTAVES.into_iter().zip(material.transmission_loss) {
        assert_near(
            &format!("{hertz} Hz, dB"),
            octave(&response, hertz),
            -decibels(4.0) - loss,
            2.0,
        );
    }
}

#[test]
fn an_opening_between_rooms_passes_energy_by_its_area() {
    let (wall, area) = (absorbing(0.1, 0.8), 2.0 * (6.0 * 3.0 + 3.0 * 6.0 + 6.0 * 6.0));
    for side in [0.25_f32, 0.5, 1.0, 2.0] {
        let hole = [1.5 - side / 2.0, -side / 2.0, 1.5 + side / 2.0, side / 2.0];
        let rooms = Built::default().room([-6.0, 0.0, -3.0], [6.0, 3.0, 3.0], wall);
        let rooms = rooms.partition([0.0, -3.0, 3.0, 3.0], hole, wall);
        let response =
            answer(&mut rooms.heard_from([-3.0, 1.5, 2.0]), Play::at([3.0, 1.5, 2.0]), 3 * SECOND);

        // The balance of energy in two diffuse fields.
        let (opening, absorbed) = (side * side, 0.1 * (area - side * side));
        let energy =
            16.0 * std::f32::consts::PI * opening / (absorbed * (absorbed + 2.0 * opening));
        let measured = band_gain(&response[..1], 500.0..2_000.0);
        assert_near(&format!("through {side} m square, dB"), measured, 10.0 * energy.log10(), 3.0);
    }
}

#[test]
fn a_near_wall_and_a_far_cliff_answer_from_the_image_source() {
    for (gap, half_size) in [(2.0_f32, 20.0_f32), (40.0, 30.0), (290.0, 120.0)] {
        let (ear, source, image) = ([0.0; 3], [0.0, 0.0, -3.0], [2.0 * gap, 0.0, -3.0]);
        let face = ([gap, -half_size, -half_size], [gap, half_size, half_size]);
        let cliff = Built::default().sheet(face.0, face.1, absorbing(0.05, 0.05));
        let response = answer(&mut cliff.heard_from(ear), Play::at(source), 2 * SECOND);

        let length = distance(ear, image);
        let delay = (length - 3.0) / SPEED_OF_SOUND;
        let after = CLICK + delay / 2.0;
        let measured = time_of_peak(&between(&response, after, 2.0)[0]) + after - CLICK;
        assert_near("delay, s", measured, delay, (0.02 * delay).max(0.001));
        let echo = between(&response, CLICK + measured - 0.002, CLICK + measured + 0.004);
        let expected = -decibels(length) - 0.45 - 4.7e-3 * length;
        assert_near(&format!("from {gap} m, dB"), octave(&echo, 1_000.0), expected, 3.0);
        assert_below("degrees", direction(&echo).angle_between(image.into()).to_degrees(), 15.0);
    }
}

#[test]
fn air_absorbs_as_iso_9613_says() {
    let level = Attenuation { rolloff: 0.0, ..Attenuation::default() };
    let play = Play::at([0.0, 0.0, -500.0]).attenuation(level);
    let response = answer(&mut Built::default().heard_from([0.0; 3]), play, 4_096);
    for (hertz, a_kilometre) in OCTAVES.into_iter().zip([1.3, 4.7, 30.0]) {
        assert_near(
            &format!("{hertz} Hz, dB"),
            decibels(gain_at(&response[0], hertz)),
            -a_kilometre / 2.0,
            1.0,
        );
    }
}

#[test]
fn with_travel_time_a_sound_is_as_late_as_its_path_is_long() {
    let screen = Built::default().sheet([0.0, -200.0, -200.0], [0.0, 12.0, 200.0], ANECHOIC);
    for (source, length) in [([-16.0, 0.0, -170.0], 170.0), ([16.0, 0.0, 0.0], 40.0)] {
        let mut audio = screen.heard_from([-16.0, 0.0, 0.0]);
        audio.set_acoustics(AcousticControls { travel_time: true, ..AcousticControls::PHYSICAL });
        let arrives = time_of_peak(&answer(&mut audio, Play::at(source), SECOND)[0]) - CLICK;
        assert_near("seconds", arrives, length / SPEED_OF_SOUND, 0.002);
    }
}

#[test]
fn a_footstep_on_a_floor_that_is_one_plane_is_heard_above_it_and_not_below() {
    let floor = AcousticMaterial { transmission_loss: [40.0; 3], ..ANECHOIC };
    let floor = Built::default().sheet([-90.0, 0.0, -90.0], [90.0, 0.0, 90.0], floor);
    for height in [0.0, 0.02, 0.15] {
        let [above, below] = [1.6, -1.4].map(|y| {
            let (ear, step) = ([0.0, y, 0.0], [2.0, height, 0.0]);
            let response = answer(&mut floor.heard_from(ear), Play::at(step), 4_096);
            octave(&response, 1_000.0) + decibels(distance(ear, step))
        });
        assert_near(&format!("above a step at {height} m, dB"), above, 0.0, 0.5);
        assert_near(&format!("below a step at {height} m, dB"), below, -40.0, 2.0);
    }
}
