use roomtone::zones::Material;
use roomtone::{GameType, Slab};

use super::*;

const BEFORE: [f32; 3] = [-160.0, 0.0, EAR];
const BEHIND: [f32; 3] = [200.0, 0.0, EAR];

fn with_door() -> MapBuilder {
    with_doorway().door([6, -24, 0], [10, 24, 96], "steel", "gate")
}

#[test]
fn a_playing_sound_follows_a_maps_door_as_it_opens_and_closes() {
    for (ear, source) in [(BEFORE, BEHIND), (WEST, EAST)] {
        let heard = |audio: &mut Offline| {
            render(audio, SECOND / 2);
            decibels(render(audio, 4800).iter().map(|it| rms(it).powi(2)).sum::<f32>().sqrt())
        };
        let [mut audio, mut doorless] = [with_door(), with_doorway()].map(|map| {
            let mut audio = inside(&level(&map), ear);
            let sound = audio.add_sound(clip(&tone(200.0, 0.5)));
            audio.play(sound, Play::at(source).looping(true).sends(&[]));
            audio
        });
        let [closed, ajar, open, shut_again] = [0.0, 0.25, 1.0, 0.0].map(|openness| {
            let door = audio.door(1);
            audio.set_openness(door, openness);
            heard(&mut audio)
        });
        assert_near("open, dB", open, heard(&mut doorless), 0.1);
        assert!(
            closed < open - 8.0 && (closed + 2.0..open - 2.0).contains(&ajar),
            "{closed} {ajar} {open}"
        );
        assert_near("shut again, dB", shut_again, closed, 0.5);
    }
}

#[test]
fn a_level_lists_its_doors_with_no_engine_and_an_engine_gives_their_handles() {
    let level = level(&with_door());
    let [door] = level.doors() else { panic!("{:?}", level.doors()) };
    assert_eq!((door.model, door.name.as_deref(), door.starts_open), (1, Some("gate"), false));
    let audio = inside(&level, BEFORE);
    assert_eq!(audio.doors(), level.doors());
    assert_eq!([1, 2].map(|model| audio.openness(audio.door(model))), [Some(0.0), None]);
}

#[test]
fn a_door_that_is_moved_aside_lets_sound_through_the_gap() {
    let mut audio = inside(&level(&with_door()), BEFORE);
    let door = audio.door(1);
    let [closed, half, gone] = [0.0, 20.0, 48.0].map(|y| {
        audio.move_blocker(door, [0.0, y, 0.0]);
        arrival(&mut audio, BEHIND).whole - level_at(360.0)
    });
    assert!(closed < -15.0 && half > -5.0 && gone > -0.1, "{closed} {half} {gone}");
}

#[test]
fn when_the_near_door_is_shut_the_sound_comes_by_the_far_one_as_well() {
    let mut audio = inside(&level(&with_door().carve([0, 260, 0], [16, 308, 96])), BEFORE);
    // It comes through the door first, and by the far doorway 7 m later.
    let response = answer(&mut audio, Play::at(BEHIND).sends(&[]), 2048);
    assert_near("degrees, at first", in_sight_like(&response).degrees, 0.0, 1.0);
    let later = Vec::from_iter(response.iter().map(|channel| channel[1_000..].to_vec()));
    let expected = bearing(BEFORE, [0.0, 260.0, EAR]);
    assert_near("degrees, later", in_sight_like(&later).degrees, expected, 6.0);
    let door = audio.door(1);
    audio.set_openness(door, 1.0);
    assert_near("degrees", arrival(&mut audio, BEHIND).degrees, 0.0, 1.0);
}

#[test]
fn the_games_own_blocker_shuts_a_doorway_until_it_is_removed() {
    let mut audio = inside(&level(&with_doorway()), WEST);
    let open = arrival(&mut audio, EAST).bass;
    let boards =
        audio.add_blocker(Slab::between([12.0, 30.0, 100.0], [4.0, -30.0, 0.0], Material::Neutral));
    assert_below("boarded up, dB", arrival(&mut audio, EAST).bass - open, -6.0);
    audio.remove_blocker(boards);
    assert_near("opened again, dB", arrival(&mut audio, EAST).bass, open, 0.2);
    assert_eq!(audio.openness(boards), None);
}

#[test]
fn sound_goes_round_a_crate_that_stands_free_and_at_an_angle() {
    let mut audio = inside(&level(&two_rooms("brick")), [-360.0, 0.0, EAR]);
    let edges = [[30.0, 30.0, 0.0], [30.0, -30.0, 0.0], [0.0, 0.0, 90.0]];
    audio.add_blocker(Slab { corner: [-230.0, 0.0, 0.0], edges, material: Material::Metal });
    let heard = arrival(&mut audio, [-40.0, 0.0, EAR]);
    // It goes round both sides.
    let loss = bass_loss(&[[-360.0, 0.0, EAR], [-200.0, 30.0, EAR], [-40.0, 0.0, EAR]]) - 3.0;
    assert_near("bass, dB", heard.bass, level_at(320.0) - loss, 2.0);
    assert_below("treble, dB", heard.treble, heard.bass - 6.0);
}

#[test]
fn a_door_does_not_hide_its_own_sound() {
    let heard = arrival(&mut inside(&level(&with_door()), BEFORE), [8.0, 0.0, EAR]);
    assert_near("treble, dB", heard.treble, level_at(168.0), 0.6);
}

#[test]
fn a_blocker_of_an_earlier_level_or_of_none_is_harmless() {
    let mut audio = quake(LAYOUT);
    let early = audio.add_blocker(Slab::between([0.0; 3], [9.0; 3], Material::Stone));
    audio.set_level(level(&with_door()));
    let old = audio.door(1);
    audio.set_level(level(&with_door()));
    for stale in [early, old] {
        audio.set_openness(stale, 1.0);
    }
    let door = audio.door(1);
    audio.set_openness(door, f32::NAN);
    audio.move_blocker(door, [f32::INFINITY; 3]);
    audio.add_blocker(Slab::between([f32::NAN; 3], [9.0; 3], Material::Stone));
    stand(&mut audio, BEFORE);
    assert_below("behind the door, dB", arrival(&mut audio, BEHIND).bass - level_at(360.0), -8.0);
}

/// The doorway's door, as an entity of some class with its own origin and keys.
fn with_entity(class: &str, origin: [i32; 3], keys: &[(&str, &str)]) -> MapBuilder {
    let [min, max] = [[6, -24, 0], [10, 24, 96]].map(|it| [0, 1, 2].map(|at| it[at] - origin[at]));
    with_doorway().model(min, max, "steel", class, origin, keys)
}

fn is_shut(audio: &mut Offline) -> bool {
    let loss = level_at(360.0) - arrival(audio, BEHIND).whole;
    assert!(!(0.2..12.0).contains(&loss), "neither open nor shut: {loss} dB");
    loss > 1.0
}

const STARTS_OPEN: [(&str, &str); 2] = [("spawnflags", "1"), ("angle", "-1")];

#[test]
fn a_door_that_starts_open_is_shut_by_moving_it_or_by_closing_it() {
    let level = level(&with_entity("func_door", [0; 3], &STARTS_OPEN));
    let raised = level.doors()[0].start_offset;
    assert_eq!(raised, [0.0, 0.0, 90.0]);
    let (mut moved, mut closed) = (inside(&level, BEFORE), inside(&level, BEFORE));
    let door = moved.door(1);
    assert!(!is_shut(&mut moved) && moved.openness(door) == Some(1.0));
    for (offset, openness) in [(raised, 1.0), ([0.0; 3], 0.0), (raised, 1.0)] {
        moved.move_blocker(door, offset);
        let door = closed.door(1);
        closed.set_openness(door, openness);
        assert_eq!([&mut moved, &mut closed].map(is_shut), [openness == 0.0; 2]);
    }
}

#[test]
fn a_door_that_starts_open_is_solid_where_the_game_has_put_it() {
    let aside = [("spawnflags", "1"), ("angle", "90"), ("lip", "-150")];
    let map = with_entity("func_door", [0; 3], &aside).carve([0, 176, 0], [16, 224, 96]);
    let heard = arrival(&mut inside(&level(&map), WEST), EAST);
    assert_below("treble, dB", heard.treble, level_at(360.0) - 8.0);
    // With no angle, a door has nowhere to go.
    let map = with_entity("func_door", [0; 3], &STARTS_OPEN[..1]);
    assert!(!is_shut(&mut inside(&level(&map), BEFORE)));
}

#[test]
fn a_doors_origin_counts_once() {
    let mut audio = inside(&level(&with_entity("func_door", [8, 100, 48], &[])), BEFORE);
    let door = audio.door(1);
    assert!(is_shut(&mut audio));
    audio.set_door_origin(door, [8.0, 100.0, 148.0]);
    assert!(!is_shut(&mut audio));
    audio.set_door_origin(door, [8.0, 100.0, 48.0]);
    assert!(is_shut(&mut audio));
    audio.move_blocker(door, [0.0; 3]);
    assert!(is_shut(&mut audio));
}

#[test]
fn what_a_game_type_may_remove_is_heard_once_it_is_known_to_be_there() {
    for class in ["func_static", "func_door"] {
        let map = with_entity(class, [0; 3], &[("notteam", "1")]);
        let level = level(&map);
        let doors = level.doors().iter().filter(|it| it.is_conditional).map(|it| &it.model);
        assert!(doors.chain(level.conditional_walls()).eq(&[1]));
        let mut audio = inside(&level, BEFORE);
        assert!(!is_shut(&mut audio));
        let handle = audio.door(1);
        audio.set_door_origin(handle, [0.0; 3]);
        assert!(is_shut(&mut audio));

        for (game_type, is_there) in
            [(GameType::FreeForAll, true), (GameType::CaptureTheFlag, false)]
        {
            let level = plain(Level::from_map_for(&map.bytes(), game_type).unwrap());
            assert_eq!(level.doors().len(), usize::from(is_there && class == "func_door"));
            assert_eq!(is_shut(&mut inside(&level, BEFORE)), is_there);
        }
    }
}
