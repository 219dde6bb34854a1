//! The designer's controls, materials, and what overrules the simulation.

use roomtone::{AcousticControls, AcousticMaterial, Attenuation, Decibels, Materials, Room};

use super::built::*;
use super::*;

const SEAT: [f32; 3] = [2.0, 1.5, 2.0];
const STAGE: [f32; 3] = [5.0, 1.5, 6.0];
const PHYSICAL: AcousticControls = AcousticControls::PHYSICAL;

fn hall() -> Built {
    Built::default().room([0.0; 3], [8.0, 5.0, 10.0], absorbing(0.15, 0.8))
}

/// The level of all that comes after the direct sound, and its RT60.
fn reverb(audio: &mut Offline, play: Play) -> (f32, f32) {
    let tail = between(&answer(audio, play, 4 * SECOND), 0.004, 4.0);
    let tail = &tail[..if audio.layout() == Layout::Ambisonic { 1 } else { tail.len() }];
    (band_gain(tail, 500.0..2_000.0), decay_time(&tail[0][SECOND / 40..], 500.0..2_000.0))
}

fn reverb_with(controls: AcousticControls, play: Play) -> (f32, f32) {
    let mut audio = hall().heard_from(SEAT);
    audio.set_acoustics(controls);
    reverb(&mut audio, play)
}

#[test]
fn wetness_changes_only_the_reverbs_level_and_decay_only_its_length() {
    let (level, seconds) = reverb_with(PHYSICAL, Play::at(STAGE));
    let drier = reverb_with(AcousticControls::default(), Play::at(STAGE));
    assert_near("by default, dB", drier.0, level - 6.0, 0.3);
    assert_near("its RT60", drier.1 / seconds, 1.0, 0.05);
    let longer = reverb_with(AcousticControls { decay: 2.0, ..PHYSICAL }, Play::at(STAGE));
    assert_near("twice as long, dB", longer.0, level, 1.0);
    assert_near("its RT60", longer.1 / seconds, 2.0, 0.3);
}

#[test]
fn a_voices_own_controls_come_before_the_engines() {
    let dry = AcousticControls { wetness: Decibels(-30.0), ..PHYSICAL };
    let own = reverb_with(dry, Play::at(STAGE).acoustics(PHYSICAL));
    assert_near("dB", own.0, reverb_with(PHYSICAL, Play::at(STAGE)).0, 0.1);
}

#[test]
fn a_closet_makes_a_voice_no_louder_than_max_boost() {
    let closet = Built::default().room([0.0; 3], [1.5, 2.2, 1.5], absorbing(0.05, 0.5));
    let [physical, limited] = [60.0, 6.0].map(|most| {
        let mut audio = closet.heard_from([0.3, 1.5, 0.3]);
        audio.set_acoustics(AcousticControls { max_boost: Decibels(most), ..PHYSICAL });
        band_gain(&answer(&mut audio, Play::at([1.0, 1.5, 1.0]), 3 * SECOND)[..1], 500.0..2_000.0)
    });
    assert!(physical > 14.0, "{physical}");
    assert_near("limited, dB", limited, 6.0, 1.0);
}

#[test]
fn a_games_own_curve_turns_the_reverb_down_with_the_direct_sound() {
    let steep = Attenuation { rolloff: 4.0, ..Attenuation::default() };
    let [usual, steep] = [Attenuation::default(), steep].map(|curve| {
        let response =
            answer(&mut hall().heard_from(SEAT), Play::at(STAGE).attenuation(curve), SECOND);
        [between(&response, 0.0, 0.004), between(&response, 0.004, 1.0)].map(|it| octave(&it, 1e3))
    });
    assert!(steep[0] < usual[0] - 9.0, "{steep:?} {usual:?}");
    assert_near("direct to reflected, dB", steep[0] - steep[1], usual[0] - usual[1], 0.3);
}

#[test]
fn every_layout_has_the_same_ratio_of_direct_to_reflected_sound() {
    let ratios =
        [Layout::Ambisonic, Layout::Mono, Layout::Stereo, Layout::Surround71].map(|layout| {
            let mut audio = engine(layout);
            audio.set_level(hall().level());
            stand(&mut audio, SEAT);
            let mut response = answer(&mut audio, Play::at(STAGE), 2 * SECOND);
            response.truncate(if layout == Layout::Ambisonic { 1 } else { 8 });
            let level = |from, to| band_gain(&between(&response, from, to), 300.0..3_000.0);
            level(0.0, 0.004) - level(0.004, 2.0)
        });
    ratios.iter().for_each(|&ratio| assert_near(&format!("{ratios:?}"), ratio, ratios[0], 1.5));
}

#[test]
fn the_games_own_sends_take_the_place_of_the_simulated_reverb() {
    let response = answer(&mut hall().heard_from(SEAT), Play::at(STAGE).sends(&[]), SECOND);
    assert_below("after the direct sound", peak(&between(&response, 0.01, 1.0)[0]), 1e-5);
}

#[test]
fn a_hand_written_zone_overrules_the_simulation_and_the_games_room_does_not() {
    let (_, simulated) = reverb(&mut hall().heard_from(SEAT), Play::at(STAGE));
    let mut audio = hall().heard_from(SEAT);
    audio.set_room(Room::CAVE, INSTANT);
    render(&mut audio, SECOND);
    assert_near("with the game's room, s", reverb(&mut audio, Play::at(STAGE)).1, simulated, 0.05);
    audio.set_zones(
        Zones::compile(b"zone all { bounds -99 -99 -99 99 99 99 preset hall }").unwrap(),
    );
    render(&mut audio, 2 * SECOND);
    assert_near("in a zone, s", reverb(&mut audio, Play::at(STAGE)).1, 3.1, 0.5);
}

#[test]
fn the_most_specific_pattern_names_a_material_in_any_case_and_with_either_slash() {
    let materials = Materials::new()
        .with("textures/keep/floor*", AcousticMaterial::CARPET)
        .with("*", AcousticMaterial::GLASS);
    assert_eq!(materials.get("Textures\\Keep\\Floor_2"), Some(AcousticMaterial::CARPET));
    assert_eq!(materials.get("textures/keep/wall"), Some(AcousticMaterial::GLASS));
}

#[test]
fn a_materials_file_gives_one_number_three_bands_or_six_octaves() {
    let file = b"[materials.a]\nlike = 'carpet'\nabsorption = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]\n\
                 [materials.b]\nabsorption = [0.2, 0.4, 0.6]\nscattering = 0.9\ntransmission_loss = 45";
    let materials = Materials::parse("m.toml", file).unwrap();
    let absorption = [0.2, 0.4, 0.6];
    assert_eq!(
        materials.get("a"),
        Some(AcousticMaterial { absorption, ..AcousticMaterial::CARPET })
    );
    let whole = AcousticMaterial { absorption, scattering: 0.9, transmission_loss: [45.0; 3] };
    assert_eq!(materials.get("b"), Some(whole));
    for (mistake, words) in [
        ("absorption = [0.1, 0.2]", "six octaves"),
        ("like = 'crapet'", "carpet"),
        ("scatering = 1", "scattering"),
    ] {
        let error = Materials::parse("m.toml", format!("[materials.a]\n{mistake}").as_bytes());
        let error = error.unwrap_err().to_string();
        assert!(error.contains("m.toml:2") && error.contains(words), "{error}");
    }
}

#[test]
fn the_materials_beside_a_map_change_its_reverb() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("keep.bsp");
    std::fs::write(&map, two_rooms("brick").bytes()).unwrap();
    let [guessed, carpeted] = [0, 1].map(|_| {
        let mut audio = inside(&Level::load(&map).unwrap(), WEST);
        std::fs::write(
            folder.path().join("keep.materials.toml"),
            "[materials.'*']\nlike = 'curtain'",
        )
        .unwrap();
        reverb(&mut audio, Play::at([-300.0, 0.0, EAR])).1
    });
    assert!(carpeted < guessed / 2.0, "{carpeted} {guessed}");
}
