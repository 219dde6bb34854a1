//! Patches in TOML, the built-in ones, and mistakes.

use roomtone::VoiceState;

use super::*;

const EVERYTHING: &str = r#"
level = 0.5
length = 2

[controls]
load = { initial = 0.25, smoothing = 0.5 }
heat = 1

[[layer]]
wave = "Pulse"
width = [[0, 0.5], [1, 0.1]]
pitch = { value = [[0, 1], [2, 2]], load = [50, 100] }
level = { value = 0.5, heat = [0, 1] }
envelope = { delay = 0.1, attack = 0.2, hold = 0.3, decay = 0.4, sustain = 0.5, release = 0.6 }
filter = { pass = "high", cutoff = 300, resonance = 2 }
vibrato = { rate = 5, depth = 0.5 }
tremolo = { rate = 3, depth = 0.2, shape = "strike" }
wobble = { rate = 1, depth = 12, shape = "random" }
ring = { ratio = 1.5, depth = 0.3 }

[[layer]]
wave = "sine"
pitch = 440
fm = { ratio = 2, index = 3 }
envelope = { decay = 0.1 }
repeat = { every = 0.2, times = 3 }
"#;

#[test]
fn a_file_says_all_that_rust_can() {
    let pitch = Param::sweep([(0.0, 1.0), (2.0, 2.0)]) * Param::control("load", [50.0, 100.0]);
    let envelope =
        Envelope { delay: 0.1, attack: 0.2, hold: 0.3, decay: 0.4, sustain: 0.5, release: 0.6 };
    let pulse = Layer::pulse(pitch, Param::sweep([(0.0, 0.5), (1.0, 0.1)]))
        .level(Param::control("heat", [0.0, 1.0]) * 0.5)
        .envelope(envelope)
        .high_pass(300.0, 2.0)
        .vibrato(Lfo::sine(5.0, 0.5))
        .tremolo(Lfo::new(Shape::Strike, 3.0, 0.2))
        .wobble(Lfo::new(Shape::Random, 1.0, 12.0))
        .ring(1.5, 0.3);
    let sine = Layer::sine(440.0).fm(2.0, 3.0).envelope(Envelope::struck(0.005, 0.1));
    let patch = (of(pulse).layer(sine.repeat(0.2, 3)).level(0.5).length(2.0))
        .control(Control::new("load").initial(0.25).smoothing(0.5))
        .control(Control::new("heat").initial(1.0));
    assert_eq!(Patch::parse("all.toml", EVERYTHING).unwrap(), patch);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("drôle de son.toml");
    let text = format!("\u{feff}{}", EVERYTHING.replace('\n', "\r\n"));
    std::fs::write(&path, Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();
    assert_eq!(Patch::load(&path).unwrap(), patch);
}

#[test]
fn a_mistake_in_a_file_points_at_its_line() {
    let mistakes = [
        ("level = 0.5\n", "level = -1\n", "`level` must be from 0 to 16"),
        ("heat = 1", "heat = 2", "`controls.heat.initial` must be from 0 to 1"),
        ("heat = 1", "value = 1", "a control cannot be called `value`"),
        ("smoothing = 0.5", "smoothing = 0", "must be from 0.01 to 60"),
        ("\"Pulse\"", "\"plus\"", "`wave` must be one of sine, triangle"),
        ("[1, 0.1]]", "[1, 1.1]]", "`width` must be from 0.01 to 0.99"),
        ("[[0, 1], [2, 2]]", "[[2, 1], [0, 2]]", "in order of time"),
        ("[[0, 1], [2, 2]]", "[1, 2]", "must be [seconds, value]"),
        ("load = [50, 100]", "lode = [50, 100]", "no control `lode`; the sound has load, heat"),
        ("load = [50, 100]", "load = [50, 20000]", "`pitch` must be from 1 to 24000"),
        ("load = [50, 100]", "load = [50]", "`pitch.load` must be 2 to 32 numbers"),
        ("hold = 0.3", "hold = nan", "`envelope.hold` must be from 0 to 240"),
        ("sustain = 0.5", "sustain = 0", "`release` needs a `sustain` above 0"),
        ("cutoff = 300", "cutoff = 0", "`filter.cutoff` must be from 1 to 24000"),
        ("resonance", "q", "unknown key `q`"),
        ("rate = 5", "rate = 500", "`vibrato.rate` must be from 0.01 to 40"),
        ("ring = { ratio = 1.5, depth", "fm = { ratio = 1.5, index", "`fm` needs a sine"),
        ("pitch = 440", "pitch = \"440\"", "must be a number, with no quotes"),
        ("pitch = 440", "width = 0.5", "`width` needs `wave = \"pulse\"`"),
        ("every = 0.2", "every = 0.05", "no shorter than the envelope's"),
        ("times = 3", "times = 0", "from 1 to 1000"),
    ];
    for (right, wrong, cause) in mistakes {
        let line = EVERYTHING[..EVERYTHING.find(right).unwrap()].matches('\n').count() + 1;
        let error = Patch::parse("all.toml", EVERYTHING.replacen(right, wrong, 1)).unwrap_err();
        let error = error.to_string();
        assert!(error.contains(cause) && error.contains(&format!("all.toml:{line}:")), "{error}");
    }
}

#[test]
fn a_mistake_in_rust_names_its_layer() {
    let fault = |patch: Patch| SoundData::from_patch(&patch).unwrap_err().to_string();
    assert_eq!(
        fault(of(Layer::noise()).layer(Layer::saw(f32::INFINITY))),
        "layer 2 of the patch: `pitch` must be from 1 to 24000"
    );
    assert_eq!(fault(Patch::new()), "a patch has 1 to 16 layers, not 0");
    let crowded = (0..17).fold(Patch::new(), |patch, _| patch.layer(Layer::noise()));
    assert!(fault(crowded).ends_with("not 17"));
    let endless = Layer::noise().envelope(Envelope::struck(0.1, 0.1)).repeat(1.0, 1_000);
    assert!(fault(of(endless)).ends_with("at most 240 seconds"));
}

#[test]
fn a_missing_patch_is_named() {
    let error = Patch::load("lazer").unwrap_err().to_string();
    assert!(error.contains("`lazer`") && error.contains("laser, "), "{error}");
    assert!(Patch::load("nowhere.toml").unwrap_err().to_string().contains("nowhere.toml"));
    assert_eq!(Patch::load("Laser"), Patch::built_in("laser"));
}

#[test]
fn built_in_patches_are_well_heard_never_clip_and_end_in_silence() {
    for name in Patch::built_in_names() {
        let patch = Patch::built_in(name).unwrap();
        for value in [0.0, 1.0] {
            let mut audio = mono();
            let voice = start(&mut audio, &patch, Play::flat());
            patch.control_names().for_each(|it| audio.set_control(voice, it, value, INSTANT));
            let out = audio.record(data(&patch).info().frames as usize);
            assert!((0.05..1.0).contains(&peak(&out)), "{name}: {}", peak(&out));
            assert!(out[0] == 0.0 && peak(&out[out.len() - 48..]) < 1e-4, "{name}");
            assert_eq!(audio.state(voice), VoiceState::Stopped);
        }
    }
}

#[test]
fn the_engine_is_louder_and_brighter_with_more_throttle() {
    let sounds = [0.0, 0.5, 1.0].map(|throttle| {
        let mut audio = mono();
        let voice = start(&mut audio, &Patch::built_in("engine").unwrap(), LOOPING);
        audio.set_control(voice, "throttle", throttle, INSTANT);
        let out = audio.record(2 * SECOND).split_off(SECOND);
        (rms(&out), Spectrum::of(&out).outside(0.0..500.0))
    });
    assert!(sounds.is_sorted_by(|a, b| a.0 * 1.2 < b.0 && a.1 + 2.0 < b.1), "{sounds:?}");
}
