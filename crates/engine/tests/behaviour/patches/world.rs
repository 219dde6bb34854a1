//! Patches in banks, sets, emitters and areas, and controls for a whole sound.

use roomtone::{Ambience, EmitterKind, Tween};

use super::*;

/// Its level shows its control.
fn dimmer(envelope: Envelope) -> Patch {
    steered(Layer::sine(4_321.0).level(Param::control("x", [0.0, 1.0])).envelope(envelope))
}

#[test]
fn a_bed_holds_and_follows_its_sounds_control() {
    let mut audio = mono();
    let sound = audio.add_patch(&dimmer(Envelope::default())).unwrap();
    audio.set_sound_control(sound, "x", 0.3, INSTANT);
    audio.add_area(Ambience::bed(sound).within([-1.0; 3], [1.0; 3]));
    assert_near("level", level_at(&audio.record(3 * SECOND), 2.9), 0.3, 0.005);
    audio.set_sound_control(sound, "x", 0.8, INSTANT);
    assert_near("level", level_at(&audio.record(SECOND), 0.2), 0.8, 0.005);
}

#[test]
fn each_call_of_an_emitter_takes_up_its_sounds_tween() {
    let mut audio = mono();
    let sound = audio.add_patch(&dimmer(Envelope::struck(0.002, 0.01).hold(0.005))).unwrap();
    audio.add_emitter(EmitterKind::new(sound).every(0.1, 0.1), AHEAD);
    audio.set_sound_control(sound, "x", 1.0, Tween::seconds(2.0));
    for expected in [0.25, 0.5, 0.75] {
        assert_near("loudest call", peak(&audio.record(SECOND / 2)), expected - 0.03, 0.04);
    }
}

#[test]
fn a_bank_names_files_and_built_in_patches_and_where_their_controls_start() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text| std::fs::write(folder.path().join(name), text).unwrap();
    write("tone.toml", "controls.x = 0\n[[layer]]\nwave = 'sine'\npitch = { x = [200, 800] }");
    write("bank.toml", "[sounds.either]\npatch = ['tone.toml', 'beep']\ncontrols = { x = 0.5 }");
    let mut audio = mono();
    let sound = audio.load_bank(folder.path().join("bank.toml")).unwrap().sound("either").unwrap();
    let mut pitches = [(); 2].map(|()| {
        audio.play(sound, Play::flat());
        frequency(&audio.record(SECOND)[..at(0.05)]).round() as u32
    });
    pitches.sort();
    assert_eq!(pitches, [400, 880]);
}

#[test]
fn the_engines_seed_decides_the_noise() {
    let noise = |seed| steady(Config { seed, ..config(Layout::Mono) }, Layer::noise());
    assert!(noise(1) == noise(1) && noise(1) != noise(2));
}
