use roomtone::zones::{Material, Preset};
use roomtone::{AcousticMaterial, Materials, Reverb, ReverbParams, Room, ZoneStatus};

use super::*;

const HALL: [f32; 3] = [-700.0, 500.0, EAR];
const PASSAGE: [f32; 3] = [-700.0, -60.0, EAR];
const BY_THE_DOOR: [f32; 3] = [-570.0, -60.0, EAR];
const YARD: [f32; 3] = [600.0, 500.0, EAR];

/// A stone hall with a passage along its south wall, a doorway at x = −500, and a yard with a pond.
fn keep() -> MapBuilder {
    MapBuilder::new()
        .room([-1200, 0, 0], [0, 1000, 600], "brick")
        .room([-1200, -96, 0], [0, -16, 80], "steel")
        .carve([-524, -20, 0], [-476, 20, 80])
        .room([100, 0, 0], [1100, 1000, 200], "grass")
        .sky([100, 0, 200], [1100, 1000, 216])
        .water([100, 0, 0], [300, 200, 100])
}

fn zones() -> Zones {
    let text = "zone hall { bounds -1200 -8 0 0 1000 600 preset hall }
                zone passage { bounds -1200 -96 0 0 -8 80 preset small-room }";
    Zones::compile(text.as_bytes()).unwrap()
}

#[test]
fn with_no_zone_the_room_is_estimated_within_half_a_second() {
    let mut audio = inside(&unzoned(&keep()), HALL);
    for (place, preset, material) in [
        (HALL, Preset::Hall, Material::Stone),
        ([-1000.0, -60.0, EAR], Preset::SmallRoom, Material::Metal),
        (YARD, Preset::Outdoors, Material::Soft),
        ([200.0, 100.0, EAR], Preset::Underwater, Material::Liquid),
    ] {
        stand(&mut audio, place);
        render(&mut audio, SECOND / 2);
        let estimate = audio.estimated_room().unwrap();
        assert_eq!((estimate.preset, estimate.material), (preset, material));
        assert_eq!(audio.room().reverb, Room::from(preset).reverb);
    }
}

#[test]
fn a_zone_comes_before_the_estimate_and_that_before_the_games_room() {
    let mut audio = inside(&unzoned(&keep()).with_zones(zones()), HALL);
    audio.set_room(Room::CAVE, INSTANT);
    for (place, room) in
        [(PASSAGE, Room::SMALL_ROOM), (YARD, Room::OUTDOORS), ([0.0, 0.0, 9000.0], Room::CAVE)]
    {
        stand(&mut audio, place);
        render(&mut audio, SECOND);
        assert_eq!(audio.room().reverb, room.reverb, "{place:?}");
    }
}

#[test]
fn a_map_brings_the_sidecar_beside_it_and_does_without_a_bad_one() {
    let folder = tempfile::tempdir().unwrap();
    let [map, sidecar] = ["keep.bsp", "keep.azb"].map(|name| folder.path().join(name));
    std::fs::write(&map, keep().bytes()).unwrap();
    std::fs::write(&sidecar, zones().to_azb()).unwrap();
    let mut audio = quake(LAYOUT);
    stand(&mut audio, HALL);
    audio.load_level(&map).unwrap();
    assert!(audio.load_level(&sidecar).unwrap_err().to_string().contains("not a Quake III map"));
    audio.update();
    assert_eq!(audio.zone().unwrap().name.to_string(), "hall");

    std::fs::write(&sidecar, b"FQAZ").unwrap();
    audio.load_level(&map).unwrap();
    audio.update();
    assert!(matches!(audio.zone_status(), ZoneStatus::Invalid(_)));
    assert_eq!(audio.room().reverb, ReverbParams::HALL);
}

#[test]
fn the_games_own_zones_outlast_a_level_that_has_none() {
    let mut audio = quake(LAYOUT);
    audio.set_zones(zones());
    audio.set_level(unzoned(&keep()));
    audio.clear_level();
    assert!(matches!(audio.zone_status(), ZoneStatus::Loaded(_)));
    audio.set_level(unzoned(&keep()).with_zones(zones()));
    audio.clear_level();
    assert!(matches!(audio.zone_status(), ZoneStatus::None));
}

/// How much louder the tail is on the left than on the right, once the passage's own has gone.
fn leaning(response: &[Vec<f32>]) -> f32 {
    let [left, right] = [0, 1].map(|side| rms(&response[side][SECOND / 2..]));
    decibels(left / right)
}

fn face(audio: &mut Engine, forward: [f32; 3]) {
    audio.set_listener(Listener { position: BY_THE_DOOR, forward, ..audio.listener() });
}

fn in_the_passage(forward: [f32; 3]) -> Offline {
    let materials = Materials::new().with("*steel*", AcousticMaterial::ACOUSTIC_TILE);
    let mut audio = quake(Layout::Stereo);
    audio.set_level(unzoned(&keep()).with_materials(materials));
    face(&mut audio, forward);
    render(&mut audio, SECOND);
    audio
}

#[test]
fn from_a_passage_a_shot_in_the_hall_has_the_halls_tail_from_the_doorway() {
    let decay = |audio: &mut Offline, source| {
        let shot = answer(audio, Play::at(source), 5 * SECOND);
        (decay_time(&shot[1][SECOND / 20..], 500.0..1_000.0), leaning(&shot))
    };
    let (in_the_hall, _) = decay(&mut inside(&unzoned(&keep()), [-300.0, 300.0, EAR]), HALL);
    // Facing the hall, the doorway is on the right, and the shot is straight ahead.
    let (seconds, leaning) = decay(&mut in_the_passage([0.0, 1.0, 0.0]), HALL);
    assert_near("against the hall's RT60", seconds / in_the_hall, 1.0, 0.2);
    assert_below("left of right, dB", leaning, -3.0);

    // A shot in the passage excites the hall too, but little of that comes back.
    let [near, far] = [[-700.0, -60.0, EAR], HALL].map(|source| {
        let shot = answer(&mut in_the_passage([0.0, 1.0, 0.0]), Play::at(source), SECOND);
        decibels(rms(&shot[1][..SECOND / 10]) / rms(&shot[1][SECOND / 2..]))
    });
    assert!(near > far + 15.0, "{near} {far}");
}

#[test]
fn a_tail_stays_at_its_doorway_when_the_listener_turns_round() {
    let mut audio = in_the_passage([0.0, 1.0, 0.0]);
    answer(&mut audio, Play::at(HALL), SECOND / 10);
    face(&mut audio, [0.0, -1.0, 0.0]);
    assert_below("right of left, dB", -leaning(&render(&mut audio, SECOND)), -3.0);
}

#[test]
fn the_simulated_reverb_is_silent_with_the_rooms_and_takes_none_of_the_games_reverbs() {
    let mut audio = in_the_passage([0.0, 1.0, 0.0]);
    audio.set_reverb_gain(Reverb::ROOM, 0.0);
    render(&mut audio, SETTLE);
    let response = answer(&mut audio, Play::at(HALL), SECOND);
    assert_below("the tail", peak(&response[1][SECOND / 4..]), 1e-9);
    assert!((0..7).all(|_| audio.add_reverb(ReverbParams::ROOM).is_some()));
}
