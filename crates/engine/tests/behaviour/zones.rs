//! The listener's zone sets the room.

use roomtone::zones::Zones;
use roomtone::{Event, Filter, Offline, Play, Reverb, Room, Tween, ZoneStatus};

use crate::kit::*;

/// In metres, with a doorway at x = 0.
const LEVEL: &str = "
    zone nave {
        bounds 0 -9 -9  20 9 9  environment hall  transitionMs 400
        portal porch { bounds 0 -1 -1  0 1 1  blendDistance 1  openness 0.5 }
    }
    zone porch {
        bounds -20 -9 -9  0 9 9  environment small-room
        portal nave { bounds 0 -1 -1  0 1 1  blendDistance 1  openness 0.5 }
    }
    zone cellar { bounds 30 -9 -9  40 9 9  environment hall  directHF 0.5  directLF 0.25  reverbGain 0 }
";

fn in_level(east: f32) -> Offline {
    let mut audio = mono();
    audio.set_zones(Zones::compile(LEVEL.as_bytes()).unwrap());
    walk_to(&mut audio, east);
    audio.update();
    audio
}

fn walk_to(audio: &mut Offline, east: f32) {
    audio.set_listener(listener_at([east, 0.0, 0.0]));
}

fn zone_events(audio: &mut Offline) -> Vec<Option<usize>> {
    let zone = |event| match event {
        Event::Zone(zone) => Some(zone),
        _ => None,
    };
    audio.events().filter_map(zone).collect()
}

#[test]
fn a_missing_or_invalid_sidecar_gives_a_status_and_the_game_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.audiozones");
    let mut audio = mono();
    audio.hold(0.5, Play::at(AHEAD));
    assert!(matches!(audio.load_zones(&path), ZoneStatus::Missing(_)));
    std::fs::write(&path, "zone {").unwrap();
    assert!(matches!(audio.load_zones(&path), ZoneStatus::Invalid(_)));
    assert!(audio.zone_status().to_string().contains("level.audiozones"));
    assert_near("level with no zones", audio.level(), 0.5, 1e-4);
    std::fs::write(&path, LEVEL).unwrap();
    assert_eq!(audio.load_zones(&path).to_string(), "3 zones");
}

#[test]
fn the_listener_starts_in_its_zone_and_takes_its_time_to_change() {
    let mut audio = in_level(-10.0);
    assert_eq!(audio.room(), Room::SMALL_ROOM);
    walk_to(&mut audio, 10.0);
    audio.record(SECOND / 5);
    audio.update();
    let half_way = (Room::SMALL_ROOM.send.gain + Room::HALL.send.gain) / 2.0;
    assert_near("wet level on the way", audio.room().send.gain, half_way, 0.001);
    audio.record(SECOND / 4);
    assert_eq!(audio.room(), Room::HALL);

    audio.set_room(Room::OUTDOORS, Tween::seconds(9.0));
    walk_to(&mut audio, 25.0);
    audio.record(SECOND);
    assert_eq!((audio.zone(), audio.room()), (None, Room::OUTDOORS));
    assert_eq!(zone_events(&mut audio), [Some(1), Some(0), None]);
}

#[test]
fn near_a_portal_the_room_is_a_blend() {
    let audio = in_level(0.5);
    let amount = audio.location().unwrap().blend.unwrap().amount;
    assert!(amount > 0.1);
    assert_eq!(audio.room(), Room::HALL.blend(&Room::SMALL_ROOM, amount));
}

#[test]
fn a_zone_sets_the_tone_of_positional_voices() {
    let mut audio = in_level(35.0);
    audio.start(&impulse(), Play::relative(AHEAD));
    let out = audio.record(SECOND / 4);
    assert_near("treble in a zone", gain_at(&out, 5_000.0), 0.5, 0.01);
    assert_near("bass in a zone", gain_at(&out, 250.0), 0.25, 0.01);
}

/// Walks through the doorway, 1 cm a frame, with a sound in hand.
fn crossing(mut audio: Offline, samples: &[f32], play: Play) -> Vec<f32> {
    audio.start(samples, play.looping(true));
    audio.record(SECOND);
    audio.run(300, |audio, tick| walk_to(audio, tick as f32 / 100.0 - 1.5))
}

#[test]
fn crossing_a_doorway_leaves_the_dry_level_alone() {
    let mut audio = in_level(-1.5);
    audio.set_reverb_gain(Reverb::ROOM, 0.0);
    let out = crossing(audio, &tone(200.0, 0.5), Play::relative(AHEAD));
    let change = |cycle| decibels(rms(cycle) * 2.0_f32.sqrt() / 0.5);
    let changes: Vec<_> = out.chunks(240).map(change).collect();
    assert_below("dry change at a door", peak(&changes), 0.1);
}

#[test]
fn crossing_a_doorway_moves_the_wet_level_smoothly() {
    let wet = Play::relative(AHEAD).direct(Filter::CLOSED);
    let out = crossing(in_level(-1.5), &noise(7 * SECOND), wet);
    let levels: Vec<_> = out.chunks(SECOND / 10).map(|it| decibels(rms(it))).collect();
    assert!(levels[levels.len() - 1] > levels[0] + 3.0);
    assert_below("wet change in 0.1 s", step(&levels), 1.0);

    let out = crossing(in_level(-1.5), &tone(200.0, 0.5), wet);
    assert_below("zipper at a door", roughness(&out), -60.0);
}

#[test]
fn the_game_is_told_when_the_listeners_zone_is_taken_away() {
    let mut audio = in_level(10.0);
    audio.clear_zones();
    audio.record(SECOND / 10);
    assert_eq!(zone_events(&mut audio), [Some(0), None]);
    assert_eq!(audio.room().send.gain, 0.0);
}
