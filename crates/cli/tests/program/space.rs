//! Positions, paths and rooms.

use super::*;

/// The left channel's level over the right's, between two times.
fn balance(listener: &str, play: &str, from: f32, to: f32) -> f32 {
    let play = format!("looping = true\n{play}");
    let out = Folder::new().render(scene(&format!("[listener]\n{listener}"), "", &[&play]));
    let [left, right] = stereo(&out.samples).map(|it| level(part(&it, from, to)));
    left - right
}

#[test]
fn plus_y_is_on_the_left_even_when_facing_straight_up_or_down() {
    for facing in ["", "facing = [0, 0, 1]", "facing = [0, 0, -1]"] {
        assert!(balance(facing, "position = [0, 2, 0]", 0.0, 1.0) > 20.0);
    }
    assert!(balance("up = [0, 0, -1]", "position = [0, 2, 0]", 0.0, 1.0) < -20.0);
}

#[test]
fn a_turning_listener_leaves_world_sounds_behind_and_takes_relative_ones_along() {
    let turn = "facing = [[0.5, 1, 0, 0], [1, 0, 1, 0]]";
    assert_near("the balance", balance(turn, "position = [2, 0, 0]", 0.0, 0.5), 0.0, 0.1);
    assert!(balance(turn, "position = [2, 0, 0]", 1.1, 2.0) < -20.0);
    assert_near(
        "the balance",
        balance(turn, "position = [2, 0, 0]\nrelative = true", 1.1, 2.0),
        0.0,
        0.1,
    );
}

#[test]
fn paths_give_velocity_and_hold_at_their_ends() {
    let moving = "path = [[0, 36.33, 0, 0], [1, 2, 0, 0]]";
    let source = mono("", "", &[&format!("looping = true\n{moving}")]).samples;
    assert_near("the pitch", frequency(part(&source, 0.0, 1.0)), 1_111.0, 2.0);
    assert_near("the pitch", frequency(part(&source, 1.0, 2.0)), 1_000.0, 2.0);
    assert_near("the level", level(part(&source, 1.1, 2.0)), -6.0, 0.1);

    for (factor, expected) in [(1, 1_100.0), (0, 1_000.0)] {
        let top = format!("doppler.factor = {factor}\n[listener]\n{moving}");
        let out = mono(&top, "", &["looping = true\nposition = [0, 0, 0]"]).samples;
        assert_near("the pitch", frequency(part(&out, 0.0, 1.0)), expected, 2.0);
    }
}

#[test]
fn a_voice_begins_where_its_path_is_at_its_start() {
    let play = "at = 1\npath = [[1, 1, 0, 0], [1, 2, 0, 0]]";
    assert_near("a sample", mono("", "", &[play]).samples[SECOND], 0.25, 0.001);
}

#[test]
fn a_sound_at_the_listener_is_left_behind_where_it_started() {
    let top = "doppler.factor = 0\n[listener]\npath = [[0, 0, 0, 0], [1, 400, 0, 0]]";
    let out = mono(top, "", &["at = 0.975\nposition = 'listener'"]).samples;
    assert_near("the level", level(part(&out, 1.1, 1.9)), -20.0, 0.05);
}

#[test]
fn distance_cones_and_filters_set_the_level() {
    let cone = "cone = { outer_degrees = 90, outer_gain = 0.1, facing";
    for (top, play, decibels) in [
        ("", String::new(), -12.0),
        ("units_per_metre = 2", String::new(), -6.0),
        ("attenuation.min_metres = 2", String::new(), -6.0),
        ("attenuation.min_metres = 2", "attenuation.rolloff = 9".into(), -20.0),
        ("", "attenuation = { model = 'linear', max_metres = 7 }".into(), -6.0),
        ("", format!("{cone} = [-1, 0, 0] }}"), -12.0),
        ("", format!("{cone} = [[0, -1, 0, 0], [0.1, 0, 1, 0]] }}"), -32.0),
        ("", "direct.gain = 0.1".into(), -32.0),
    ] {
        let out = mono(top, "", &[&format!("position = [4, 0, 0]\n{play}")]).samples;
        assert_near("the level", level(part(&out, 0.2, 0.9)), decibels, 0.1);
    }
}

#[test]
fn every_reverb_but_none_leaves_a_tail_of_its_own() {
    let tail = |name: &str| {
        let out = mono(&format!("reverb = '{name}'"), "", &["position = [1, 0, 0]"]);
        level(part(&out.samples, 1.02, 1.5))
    };
    assert!(tail("none") < -120.0);
    let rooms =
        ["small-room", "room", "stone_room", "hallway", "Hall", "outdoors", "underwater", "cave"];
    let mut tails = rooms.map(tail);
    tails.sort_by(f32::total_cmp);
    assert!(tails[0] > -90.0 && tails.is_sorted_by(|a, b| a < b), "{tails:?}");
}

#[test]
fn zones_are_in_inches_and_decide_over_the_scenes_reverb() {
    let folder = Folder::new();
    folder.write("a.audiozones", "zone a { bounds -9 -9 -9 9 9 9 environment hall }");
    let render = |top: &str| folder.render(scene(top, "", &["position = [80, 0, 0]"])).samples;
    let zoned = render("zones = 'a.audiozones'\nreverb = 'cave'");
    let plain = render("units_per_metre = 39.37\nreverb = 'hall'");
    let difference = Vec::from_iter(zoned.iter().zip(&plain).map(|(a, b)| a - b));
    assert!(level(&plain) > -30.0 && level(&difference) < -90.0);
}

#[test]
fn a_scene_sounds_the_same_however_far_from_the_origin_it_is_set() {
    let render = |far: f64| {
        let at = |x: f64, y: f64| format!("{}, {}, {}", far + x, y - far, far);
        let scene = format!(
            "seconds = 2\nlistener.path = [[0, {}], [2, {}]]\n{TONE}
            [[play]]\nsound = 'tone'\nlooping = true\ngain = 0.3\npath = [[0, {}], [2, {}]]
            [[play]]\nsound = 'tone'\ngain = 0.3\nposition = [{}]
            [[play]]\nsound = 'tone'\ngain = 0.1\nposition = [1, 1, 0]\nrelative = true
            [[emitter]]\nsound = 'tone'\ngain = 0.3\nevery = 0.5\nrange = 4\nposition = [{}]
            [[ambience]]\nsound = 'tone'\ngain = 0.1\nbounds = [{}, {}]",
            at(0.0, 0.0),
            at(0.0, 20.0),
            at(2.5, -0.9),
            at(2.5, 19.1),
            at(-1.25, 3.5),
            at(1.25, 10.25),
            at(-0.25, 5.25),
            at(0.25, 7.75),
        );
        Folder::new().render(scene)
    };
    let near = render(0.0);
    assert!(near.events.len() > 5, "{:?}", near.events);
    for far in [1e6, 1e7 + 0.5, 9e8] {
        let far = render(far);
        assert_eq!(far.events, near.events);
        let errors = far.samples.iter().zip(&near.samples).map(|(far, near)| (far - near).abs());
        assert_near("the worst error", errors.fold(0.0, f32::max), 0.0, 0.002);
    }
}

#[test]
fn zones_are_found_far_from_the_origin() {
    let folder = Folder::new();
    let zone = "zone a {\n bounds 999900 -100 -100 1000100 100 100\n environment hall\n}";
    folder.write("a.audiozones", zone);
    let tail = |x: u32| {
        let top = format!("zones = 'a.audiozones'\nlistener.position = [{x}, 0, 0]");
        let out = folder.render(scene(&top, "", &[&format!("position = [{x}, 40, 0]")])).samples;
        out[out.len() * 6 / 10..].iter().any(|sample| sample.abs() > 1e-4)
    };
    assert_eq!([1_000_000, 1_010_000].map(tail), [true, false]);
}
