//! The game's own buses: their tree, speed, sends, ducking and the player's levels.

use roomtone::{Bus, BusError, BusLevels, Duck, Layout, MAX_BUSES, Offline, Play, Preferences};
use roomtone::{Event, Refusal, Room, Tween, VoiceState};

use crate::kit::*;

/// `weapons` under the effects, and `guns` under that.
fn tree() -> (Offline, [Bus; 2]) {
    let mut audio = mono();
    let weapons = audio.add_bus("weapons", Bus::Effects).unwrap();
    let guns = audio.add_bus("Guns", weapons).unwrap();
    (audio, [weapons, guns])
}

#[test]
fn gains_multiply_down_the_tree_and_each_bus_has_a_meter() {
    let (mut audio, [weapons, guns]) = tree();
    audio.hold(0.8, Play::flat().bus(guns));
    for (bus, gain) in [(guns, 0.5), (weapons, 0.25), (Bus::Effects, 2.0), (Bus::Master, 0.5)] {
        audio.set_bus_gain(bus, gain, INSTANT);
    }
    assert_near("level", audio.level(), 0.1, 1e-4);
    for (bus, peak) in [(guns, 0.4), (weapons, 0.1), (Bus::Effects, 0.2)] {
        assert_near("meter", audio.bus_meter(bus).peak, peak, 1e-3);
    }
    assert_eq!((audio.bus_named("guns"), audio.bus_parent(guns)), (Some(guns), Some(weapons)));
    audio.set_bus_parent(guns, Bus::Speech).unwrap();
    assert_near("beside the master", audio.level(), 0.4, 1e-4);
}

#[test]
fn a_pause_holds_all_that_is_under_a_bus() {
    let (mut audio, [weapons, guns]) = tree();
    let voice = audio.start(&ramp(SECOND), Play::flat().bus(guns));
    audio.record(1_000);
    audio.set_bus_paused(weapons, true, INSTANT);
    assert_eq!((audio.level(), audio.offset(voice)), (0.0, Some(1_000)));
    audio.set_bus_parent(guns, Bus::Music).unwrap();
    assert!(audio.level() > 0.0);
}

#[test]
fn speeds_multiply_down_the_tree_and_leave_other_buses_alone() {
    let (mut audio, [weapons, guns]) = tree();
    let [slow, other] =
        [guns, Bus::Music].map(|bus| audio.start(&[0.0; SECOND], Play::flat().bus(bus)));
    audio.record(1_000);
    audio.set_bus_speed(weapons, 0.5, INSTANT);
    audio.set_bus_speed(guns, 0.5, INSTANT);
    audio.record(4_000);
    assert_eq!([slow, other].map(|it| audio.offset(it)), [Some(2_000), Some(5_000)]);
    audio.set_bus_speed(weapons, 1.0, Tween::seconds(0.5));
    audio.record(SECOND / 2);
    assert_near(
        "after a tween",
        audio.offset(slow).unwrap() as f32,
        2_000.0 + 0.375 * 24_000.0,
        2.0,
    );
}

#[test]
fn dialogue_on_its_own_bus_is_in_the_room_and_under_the_master_and_a_bus_under_music_is_dry() {
    let tail = |parent, gain| {
        let mut audio = mono();
        audio.set_room(Room::HALL, INSTANT);
        audio.set_bus_gain(Bus::Master, gain, INSTANT);
        let bus = audio.add_bus("own", parent).unwrap();
        audio.start(&impulse(), Play::at(AHEAD).bus(bus));
        rms(&audio.record(SECOND / 2)[1_000..])
    };
    assert_near(
        "under half the master",
        tail(Bus::Master, 0.5) / tail(Bus::Master, 1.0),
        0.5,
        1e-3,
    );
    assert_eq!(tail(Bus::Music, 1.0), 0.0);
}

#[test]
fn a_levels_reverb_follows_every_gain_on_the_route() {
    let tail = |gain| {
        let (mut audio, [weapons, guns]) = tree();
        let hall = crate::level::built::Built::default();
        audio.set_level(hall.room([-9.0; 3], [9.0; 3], roomtone::AcousticMaterial::STONE).level());
        [weapons, guns, Bus::Effects]
            .into_iter()
            .for_each(|bus| audio.set_bus_gain(bus, gain, INSTANT));
        audio.start(&impulse(), Play::at(AHEAD).bus(guns));
        rms(&audio.record(SECOND / 2)[SECOND / 4..])
    };
    assert_near("gain", tail(0.5) / tail(1.0), 0.125, 1e-3);
}

#[test]
fn a_send_comes_after_the_fader_and_fades_without_a_click() {
    let (mut audio, [_, guns]) = tree();
    audio.hold(0.4, Play::flat().bus(guns));
    audio.set_bus_gain(guns, 0.5, INSTANT);
    audio.set_bus_muted(Bus::Effects, true);
    audio.set_bus_send(guns, Bus::Music, 0.5, INSTANT).unwrap();
    assert_near("sent", audio.level(), 0.1, 1e-4);
    audio.set_bus_send(guns, Bus::Music, 0.0, INSTANT).unwrap();
    let out = audio.record(SETTLE);
    assert!(step(&out) < 0.001 && out[0] > 0.09 && out[SETTLE - 1] == 0.0);

    // The other way is open while this one is still fading.
    audio.set_bus_send(Bus::Music, guns, 1.0, INSTANT).unwrap();
    audio.set_bus_send(Bus::Music, guns, 0.0, Tween::seconds(9.0)).unwrap();
    audio.set_bus_send(guns, Bus::Music, 0.5, INSTANT).unwrap();
    assert_near("reversed", audio.level(), 0.1, 1e-4);
}

#[test]
fn cycles_taken_names_and_too_many_buses_are_refused() {
    let (mut audio, [weapons, guns]) = tree();
    assert_eq!(audio.set_bus_parent(weapons, guns), Err(BusError::Cycle));
    assert_eq!(audio.set_bus_parent(Bus::Music, guns), Err(BusError::BuiltIn));
    for (from, to) in [(guns, guns), (weapons, guns), (Bus::Master, Bus::Speech)] {
        assert_eq!(audio.set_bus_send(from, to, 1.0, INSTANT), Err(BusError::Cycle));
    }
    assert_eq!(audio.add_bus(" MUSIC", guns), Err(BusError::NameTaken));

    // A chain of the greatest gains, which would be infinite.
    let mut last = guns;
    for number in audio.buses().count()..MAX_BUSES {
        last = audio.add_bus(&number.to_string(), last).unwrap();
        audio.set_bus_gain(last, 1e9, INSTANT);
    }
    assert_eq!(audio.add_bus("more", last), Err(BusError::TooManyBuses));
    audio.hold(1.0, Play::flat().bus(last));
    assert!(audio.level() > 1.0);
}

#[test]
fn a_removed_bus_fades_with_its_voices_and_its_handle_never_names_another() {
    let (mut audio, [weapons, guns]) = tree();
    let voice = audio.hold(0.5, Play::flat().bus(guns));
    audio.level();
    audio.remove_bus(weapons, Tween::seconds(0.1));
    let out = audio.record(SECOND / 5);
    assert_near("halfway", out[SECOND / 20], 0.25, 0.01);
    assert!(step(&out) < 0.001 && audio.state(voice) == VoiceState::Stopped);

    for _ in 0..3 * MAX_BUSES {
        let again = audio.add_bus("weapons", Bus::Master).unwrap();
        assert!(![weapons, guns].contains(&again));
        audio.hold(0.25, Play::flat().bus(again));
        [weapons, guns].into_iter().for_each(|stale| audio.set_bus_gain(stale, 0.0, INSTANT));
        assert_near("level", audio.level(), 0.25, 1e-4);
        audio.remove_bus(again, INSTANT);
    }
    audio.events().for_each(drop);
    audio.hold(0.5, Play::flat().bus(guns));
    assert!(matches!(audio.events().next(), Some(Event::Refused { reason: Refusal::NoBus, .. })));
}

#[test]
fn any_bus_ducks_another_by_the_games_depth_and_lets_it_back() {
    let mut audio = engine(Layout::Stereo);
    let dialogue = audio.add_bus("dialogue", Bus::Master).unwrap();
    audio.set_duck(Bus::Ambience, dialogue, Some(Duck { gain: 0.5, ..Duck::default() })).unwrap();
    audio.hold(0.8, Play::at(RIGHT).bus(Bus::Ambience));
    let after = |audio: &mut Offline, frames| audio.record(frames).pop().unwrap();
    assert_near("before", after(&mut audio, SETTLE), 0.8, 1e-3);
    let line = Play::at([-1.0, 0.0, 0.0]).bus(dialogue);
    audio.start(&[0.1; SECOND / 4], line);
    assert_near("in the hold", after(&mut audio, SECOND * 8 / 10), 0.4, 1e-3);
    assert_near("after it", after(&mut audio, SECOND / 2), 0.8, 1e-3);
    audio.hold(0.1, line);
    after(&mut audio, SECOND / 4);
    audio.set_duck(Bus::Ambience, dialogue, None).unwrap();
    assert_near("unlinked", after(&mut audio, SECOND / 2), 0.8, 1e-3);
}

#[test]
fn the_players_level_for_a_bus_is_saved_beside_the_others_and_holds_for_one_added_later() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sound.json");
    let levels = BusLevels::from([("Dia\"logue".into(), 0.25), ("music".into(), 0.1)]);
    Preferences::UNITY.save_with_buses(&levels, &path).unwrap();
    Preferences::default().save(&path).unwrap();
    assert_eq!(Preferences::load_with_buses(&path), (Preferences::default(), levels.clone(), None));

    let mut audio = mono();
    audio.set_bus_levels(levels);
    let dialogue = audio.add_bus("dia\"logue", Bus::Master).unwrap();
    [dialogue, Bus::Music].into_iter().for_each(|bus| _ = audio.hold(1.0, Play::flat().bus(bus)));
    assert_near("level", audio.level(), 0.35, 1e-4);
}
