use roomtone::zones::{Material, Preset};
use roomtone::{Reverb, ReverbParams, Room, ZoneStatus};

use super::*;

const HALL: [f32; 3] = [-700.0, 500.0, EAR];
const PASSAGE: [f32; 3] = [-700.0, -60.0, EAR];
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
    audio.set_listener(Listener { position: PASSAGE, forward, ..audio.listener() });
}

fn in_the_passage(level: &Level, forward: [f32; 3]) -> Offline {
    let mut audio = quake(Layout::Stereo);
    audio.set_level(level.clone());
    face(&mut audio, forward);
    audio
}

#[test]
fn from_a_passage_a_shot_in_the_hall_has_the_halls_tail_from_the_doorway() {
    for level in [unzoned(&keep()), unzoned(&keep()).with_zones(zones())] {
        // Facing the hall, the doorway is on the right, and the shot is straight ahead.
        let mut audio = in_the_passage(&level, [0.0, 1.0, 0.0]);
        let shot = answer(&mut audio, Play::at(HALL), 4 * SECOND);
        assert_near(
            "the hall's decay, s",
            decay_time(&shot[1][SECOND / 2..], 500.0..1_000.0),
            3.1,
            0.4,
        );
        assert_below("left of right, dB", leaning(&shot), -9.0);

        let near = answer(&mut audio, Play::at([-900.0, -60.0, EAR]), 4 * SECOND);
        assert_below("the passage's decay, s", decay_time(&near[1], 500.0..1_000.0), 1.6);
        assert_near("left of right, dB", leaning(&near), 0.0, 3.0);
    }
}

#[test]
fn a_tail_stays_at_its_doorway_when_the_listener_turns_round() {
    let mut audio = in_the_passage(&unzoned(&keep()).with_zones(zones()), [0.0, 1.0, 0.0]);
    answer(&mut audio, Play::at(HALL), SECOND / 10);
    face(&mut audio, [0.0, -1.0, 0.0]);
    assert_below("right of left, dB", -leaning(&render(&mut audio, SECOND)), -9.0);
}

#[test]
fn the_next_room_is_silent_with_the_listeners_and_gives_way_to_the_games_reverbs() {
    let mut audio = in_the_passage(&unzoned(&keep()).with_zones(zones()), [0.0, 1.0, 0.0]);
    audio.set_reverb_gain(Reverb::ROOM, 0.0);
    render(&mut audio, SETTLE);
    assert_eq!(peak(&answer(&mut audio, Play::at(HALL), SECOND)[1][SECOND / 4..]), 0.0);
    assert!((0..7).all(|_| audio.add_reverb(ReverbParams::ROOM).is_some()));
    assert!(peak(&answer(&mut audio, Play::at(HALL), SECOND)[1]) > 0.0);
}
