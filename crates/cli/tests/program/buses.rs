//! A scene's buses, effects, tempo, sizes and listeners, and `--explain`.

use roomtone_testkit::measure::{peak, subtract};

use super::*;

#[test]
fn a_cutoff_follows_its_points_on_a_bus_of_the_scenes_own() {
    let bus = "[bus.radio]\nparent = 'effects'\neffects = [{ kind = 'filter', pass = 'low', cutoff = [[1, 4000], [1.5, 250]] }]";
    let out = mono(
        &format!("buses.effects = 0.5\n{bus}"),
        "",
        &["bus = 'Radio'\nlooping = true\ngain_db = 6.0206"],
    )
    .samples;
    for (from, to, expected) in [(0.5, 1.0, 0.0), (1.245, 1.255, -3.0), (1.6, 2.0, -24.1)] {
        assert_near("level", level(part(&out, from, to)), expected, 0.4);
    }
}

#[test]
fn every_kind_of_effect_changes_the_sound() {
    let dry = mono("", "", &[""]).samples;
    for effect in [
        "'filter', pass = 'high', resonance = 4",
        "'EQ', shape = 'low_shelf', frequency = 3000, gain = -9, q = 0.7",
        "'compressor', threshold = -30, side_chain = 'effects'",
        "'distortion', drive = 30",
        "'delay', time = 0.1, feedback = 0.2",
        "'chorus'",
        "'flanger', rate = 2",
        "'ring-modulator', frequency = 30",
        "'frequency-shifter', shift = -100",
        "'pitch-shifter', semitones = 3",
        "'convolution', file = 'tone.wav', level = 'recorded', wet = 0.001",
    ] {
        let wet =
            mono(&format!("[bus.master]\neffects = [{{ kind = {effect} }}]"), "", &[""]).samples;
        assert!(level(&wet) > -40.0 && level(&subtract(&wet, &dry)) > -20.0, "{effect}");
    }
}

#[test]
fn sends_ducking_and_a_banks_buses_are_heard() {
    let folder = Folder::new();
    folder.write(
        "bank.toml",
        "[bus.stems]\nparent = 'music'\nducked_by.speech = { depth = 12 }\nsends.return = 1",
    );
    let top = "output = 'mono'\nbank = 'bank.toml'\n[bus.return]\ngain = [[0.5, 0], [0.5, 1]]";
    let out = folder
        .render(scene(
            top,
            "bus = 'stems'\nlooping = true",
            &["gain = 0.5", "bus = 'speech'\nat = 1\ngain = 0.01"],
        ))
        .samples;
    for (from, to, expected) in [(0.1, 0.5, -6.0), (0.6, 1.0, 0.0), (1.2, 2.0, -11.7)] {
        assert_near("level", level(part(&out, from, to)), expected, 0.1);
    }
}

#[test]
fn a_play_on_a_beat_waits_out_its_buses_pause_and_speed() {
    let play = "bus = 'music'\nbeat = 2\nstop_beat = 2.5\nlooping = true";
    let steady = mono("[bus.master]\ntempo = 240", "", &[play]);
    assert_eq!((onset(&steady.samples), &*steady.events[0]), (Some(SECOND / 2), "0.5 start tone"));
    assert_eq!(peak(part(&steady.samples, 0.64, 2.0)), 0.0);
    let held = mono("[bus.music]\ntempo = 240\nspeed = 0.5\npaused = [[0.2, 0.6]]", "", &[play]);
    assert_near("onset, s", onset(&held.samples).unwrap() as f32 / SECOND as f32, 1.4, 0.006);
}

#[test]
fn sizes_and_listeners_decide_the_sides() {
    let sides = |top: &str, play: &str| {
        stereo(&Folder::new().render(scene(top, "", &[play])).samples)
            .map(|it| level(part(&it, 0.1, 0.9)))
    };
    let [left, right] = sides("", "position = [0, 0.05, 0]\nradius = 5");
    assert_near("inside a sphere", left - right, 0.0, 0.2);
    let [left, right] = sides("", "position = [90, 2, 0]\nline = [400, 0, 0]");
    assert!(left > -9.0 && (5.0..20.0).contains(&(left - right)));
    let split = "[[listener]]\n[[listener]]\nposition = [0, 51, 0]\nattenuation_point = [0, 52, 0]";
    assert_near("to the second's right", sides(split, "position = [0, 50, 0]")[1], -6.0, 0.1);
    assert_near(
        "to the first's left",
        sides(split, "position = [0, 50, 0]\nlistener = 1")[0],
        -34.0,
        0.1,
    );
}

#[test]
fn explain_gives_each_voices_level_and_the_cause_of_each_silence() {
    let folder = Folder::new();
    let plays = ["position = [10, 0, 0]", "bus = 'stems'", "at = 0.1"];
    folder.write(
        "scene.toml",
        scene("buses.music = 0\n[bus.stems]\nparent = 'music'", "max_instances = 2", &plays),
    );
    let explain =
        |at| folder.roomtone(&["render", "scene.toml", "-o", "out.wav", "--explain", at]).assert();
    let printed = stdout(&explain("0.5").success());
    assert_says(&printed, "At 0.501 s: 2 voices; load ");
    assert_says(
        &printed,
        "tone on effects: -20.0 dB = gain 0.0, distance -20.0 (10.0 m), cone 0.0, occlusion 0.0, buses 0.0",
    );
    assert_says(&printed, "tone on stems, under music: silent, as its bus is turned down; -inf dB");
    assert_says(&printed, "was refused: the sound is at its cap");
    assert_says(&stderr(&explain("3").code(1)), "outside the scene's 2 seconds");
}
