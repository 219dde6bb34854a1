//! Keys for sounds, levels and the output.

use super::*;

#[test]
fn gains_apply_from_the_first_frame() {
    for (top, play, first) in [
        ("", "gain = 0.5", 0.25),
        ("[buses]\nmaster = 0.5\nmusic = 0.5", "bus = 'music'", 0.125),
        ("[buses]\nmaster = 0.5\neffects = 0", "bus = 'speech'", 0.5),
    ] {
        assert_near("a sample", mono(top, "", &[play]).samples[0], first, 0.001);
    }
}

#[test]
fn a_fade_in_takes_its_time() {
    assert_near("a sample", mono("", "", &["fade_in = 0.5"]).samples[12_000], 0.25, 0.001);
}

#[test]
fn the_limiter_holds_full_scale_unless_it_is_off() {
    let peak = |top| mono(top, "", &["gain = 4"]).samples.into_iter().fold(0.0, f32::max);
    assert!(peak("") <= 1.0);
    assert_near("the peak", peak("limiter = false"), 2.0, 0.01);
}

#[test]
fn offsets_and_loop_points_work_in_memory_and_streamed() {
    let folder = Folder::new();
    folder.add_sound("tone.wav", 48_000, &[tone(500.0, 24_000), tone(2_000.0, 24_000)].concat());
    for stream in [false, true] {
        let sound = format!("stream = {stream}\nloop_frames = [24000, 48000]");
        let play = "looping = true\noffset = 0.25";
        let out = folder.render(scene("output = 'mono'", &sound, &[play])).samples;
        assert_near("the pitch", frequency(part(&out, 0.0, 0.25)), 500.0, 5.0);
        assert_near("the pitch", frequency(part(&out, 0.25, 2.0)), 2_000.0, 2.0);
    }
}

#[test]
fn raw_samples_are_read_as_described() {
    let folder = Folder::new();
    folder.write("tone.wav", [192; 4_000]);
    let sound = "raw = { format = 'u8', rate = 8000 }";
    let out = folder.render(scene("output = 'mono'", sound, &[""]));
    assert_near("a sample", out.samples[12_000], 0.5, 0.001);
    assert_eq!(out.events[1], "0.5 end tone");
}

#[test]
fn the_seed_alone_decides_the_spreads() {
    let play = "looping = true\ngain_spread = 3\npitch_spread = 1";
    let render = |seed| mono(&format!("seed = {seed}"), "", &[play]).samples;
    let takes = [1, 2, 3, 4].map(render);
    assert!(takes[0] == render(1));
    for (take, other) in takes.iter().zip(&takes[1..]) {
        assert_near("the level", level(take), 0.0, 3.0);
        assert_near("the pitch", frequency(take), 1_001.5, 58.5);
        assert!(level(take) != level(other) && frequency(take) != frequency(other));
    }
}

#[test]
fn a_sofa_file_replaces_the_built_in_head() {
    let sofa = concat!(env!("CARGO_MANIFEST_DIR"), "/../engine/tests/fixtures/hrtf/sphere.sofa");
    let [own, built_in] = [format!("hrtf = '{sofa}'"), String::new()].map(|hrtf| {
        let top = format!("output = 'binaural'\n{hrtf}");
        Folder::new().render(scene(&top, "", &["position = [0, 1, 0]"])).samples
    });
    assert!(level(&own) > -20.0 && own != built_in);
}

#[test]
fn a_scene_as_people_save_and_type_it_sounds_the_same() {
    let folder = Folder::new();
    let plays = ["at = 1.0\nposition = 'listener'\nbus = 'effects'"];
    let clean = scene("output = '5.1'\nreverb = 'stone-room'", "max_instances = 4", &plays);
    let utf16 = format!("\u{feff}{clean}");
    let expected = folder.render(&clean).samples;
    for variant in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [b"# caf\xe9\n", clean.as_bytes()].concat(),
        clean.replace("1.0", "1").replace("= 4", "= 4.0").replace("'5.1'", "5.1").into(),
        clean
            .replace("stone-room", "Stone_Room")
            .replace("listener", "Listener")
            .replace("effects", "EFFECTS")
            .into(),
    ] {
        assert!(folder.render(variant).samples == expected);
    }
}

#[test]
fn the_example_scenes_render() {
    let folder = Folder::new();
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/scenes");
    let paths = std::fs::read_dir(examples).unwrap().map(|it| it.unwrap().path());
    let scenes = Vec::from_iter(paths.filter(|it| it.extension().is_some_and(|it| it == "toml")));
    assert!(!scenes.is_empty());
    for scene in scenes {
        let mut render = folder.roomtone(&["render", "-o", "out.wav"]);
        render.arg(scene).assert().success().stdout("");
        assert!(level(&folder.samples("out.wav")) > -30.0);
    }
}
