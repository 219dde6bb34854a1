use roomtone::Slab;
use roomtone::zones::Material;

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
            render(audio, SECOND / 3);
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
        assert_near("shut again, dB", shut_again, closed, 0.2);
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
    assert!(closed < -15.0 && half > -2.0 && gone > -0.1, "{closed} {half} {gone}");
}

#[test]
fn when_the_near_door_is_shut_the_sound_comes_by_the_far_one() {
    let mut audio = inside(&level(&with_door().carve([0, 260, 0], [16, 308, 96])), BEFORE);
    let heard = arrival(&mut audio, BEHIND);
    // Some of the energy still comes through the door, straight ahead.
    assert_near("degrees", heard.degrees, bearing(BEFORE, [0.0, 260.0, EAR]), 15.0);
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
    assert_near("bass, dB", heard.bass, level_at(320.0), 1.0);
    assert_near("dullness, dB", heard.bass - heard.treble, 4.0, 2.0);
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
