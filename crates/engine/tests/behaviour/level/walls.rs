use roomtone::{Anchor, Bus};

use super::*;

fn loss(audio: &mut Offline, source: [f32; 3]) -> (f32, f32) {
    let (heard, plain) =
        (arrival(audio, source), level_at(distance(audio.listener().position, source)));
    (plain - heard.bass, plain - heard.treble)
}

fn through(wall: &str) -> (f32, f32) {
    loss(&mut inside(&level(&two_rooms(wall)), WEST), EAST)
}

#[test]
fn a_source_in_sight_is_as_it_is_with_no_level() {
    let (bass, treble) =
        loss(&mut inside(&level(&two_rooms("brick")), WEST), [-300.0, -100.0, 20.0]);
    assert_below("loss in sight, dB", bass.abs().max(treble.abs()), 0.2);
}

#[test]
fn a_wall_makes_a_source_quieter_and_duller_by_its_material_from_the_first_sample() {
    let losses = ["brick", "steel", "planks", "curtain"].map(through);
    assert!(losses.is_sorted_by(|a, b| a.0 > b.0 + 2.0), "{losses:?}");
    assert!(losses.iter().all(|&(bass, treble)| bass > 2.0 && treble > bass + 10.0), "{losses:?}");
}

#[test]
fn the_zones_multiplier_scales_the_loss() {
    let (plain, _) = through("planks");
    for multiplier in [0.0, 0.5, 2.0] {
        let text = format!(
            "zone all {{ bounds -999 -999 0 999 999 999 preset room occlusion {multiplier} }}"
        );
        let level =
            level(&two_rooms("planks")).with_zones(Zones::compile(text.as_bytes()).unwrap());
        let (bass, _) = loss(&mut inside(&level, WEST), EAST);
        assert_near("loss of bass, dB", bass, plain * multiplier, 1.5);
    }
}

#[test]
fn with_its_reverb_a_hidden_source_has_6_db_less_treble_than_one_in_sight() {
    let screen = two_rooms("brick").carve([0, -400, 0], [16, 90, 160]);
    for (name, map) in
        [("sealed", two_rooms("curtain")), ("doorway", with_doorway()), ("screen", screen)]
    {
        let treble = |source| {
            let response = answer(&mut inside(&unzoned(&map), WEST), Play::at(source), SECOND);
            band_gain(&response, 4_000.0..20_000.0)
        };
        assert_below(name, treble(EAST) - treble([-160.0, -160.0, EAR]), -6.0);
    }
}

#[test]
fn a_thin_pillar_does_little_wherever_it_stands() {
    for (x, y) in [(-240, 0), (-200, 3), (-120, -2), (-77, 5)] {
        let map = two_rooms("brick").solid([x, y - 6, 0], [x + 12, y + 6, 160], "brick");
        let mut audio = inside(&level(&map), [-320.0, 0.0, EAR]);
        let (bass, treble) = loss(&mut audio, [-20.0, 0.0, EAR]);
        assert_below("loss of bass behind a pillar, dB", bass, 1.0);
        assert_below("loss of treble behind a pillar, dB", treble, 6.0);
    }
}

#[test]
fn a_source_on_a_floor_or_set_into_a_wall_is_hidden_from_the_other_side_alone() {
    let mut audio = inside(&level(&two_rooms("brick")), WEST);
    let sources = [
        [-300.0, -300.0, 0.0],
        [-300.0, 0.0, -4.0],
        [0.0, 0.0, 60.0],
        [4.0, -300.0, 60.0],
        [-408.0, 0.0, 60.0],
        [2.0, 0.0, -2.0],
    ];
    for source in sources {
        assert_below(&format!("loss at {source:?}"), loss(&mut audio, source).0, 0.3);
    }
    for source in [[15.0, 0.0, 60.0], [18.0, 0.0, 60.0], [20.0, 0.0, -2.0]] {
        assert!(loss(&mut audio, source).0 > 15.0, "{source:?}");
    }
}

#[test]
fn the_surface_of_water_muffles_what_is_on_its_other_side() {
    let level = level(&two_rooms("brick").water([-400, -400, 0], [0, 400, 40]));
    let [above, below] = [80.0, 20.0].map(|z| loss(&mut inside(&level, WEST), [-300.0, 0.0, z]));
    assert!(above.0 < 0.3 && below.0 > 5.0 && below.1 > below.0 + 10.0, "{above:?} {below:?}");
    let [above, below] =
        [80.0, 20.0].map(|z| loss(&mut inside(&level, [-160.0, 0.0, 20.0]), [-300.0, 0.0, z]));
    assert!(above.0 > below.0 + 5.0 && above.1 > below.1 + 15.0, "{above:?} {below:?}");
}

#[test]
fn only_voices_that_are_in_the_world_are_hidden() {
    let level = level(&two_rooms("brick"));
    let bass = |play: Play| {
        band_gain(&answer(&mut inside(&level, WEST), play.sends(&[]), 2048), 100.0..400.0)
    };
    let open = bass(Play::at(EAST).through_walls());
    assert_near("relative to the listener", bass(Play::relative([360.0, 0.0, 0.0])), open, 0.01);
    assert_below("a radio", bass(Play::at(EAST).bus(Bus::Music)), open - 15.0);
}

#[test]
fn a_playing_voice_loses_its_shadow_with_its_anchor_or_its_level() {
    let changes: [fn(&mut Engine, roomtone::Voice); 2] = [
        |audio, _| audio.clear_level(),
        |audio, voice| {
            audio.set_anchor(voice, Anchor::Listener);
            audio.set_position(voice, [360.0, 0.0, 0.0]);
        },
    ];
    for change in changes {
        let mut audio = inside(&level(&two_rooms("brick")), WEST);
        let sound = audio.add_sound(clip(&tone(200.0, 0.5)));
        let voice = audio.play(sound, Play::at(EAST).looping(true).sends(&[]));
        let before = rms(&render(&mut audio, 4800)[0]);
        change(&mut audio, voice);
        assert!(rms(&render(&mut audio, 4800)[0]) > 8.0 * before);
    }
}

#[test]
fn every_one_of_a_crowd_of_new_voices_is_hidden_at_once() {
    let mut audio =
        Engine::offline(Config { limiter: false, ..Config::quake().with_layout(Layout::Mono) });
    audio.set_level(level(&with_doorway()));
    stand(&mut audio, WEST);
    let sound = audio.add_sound(clip(&impulse()));
    for _ in 0..1000 {
        audio.play(sound, Play::at(EAST).gain(0.001).sends(&[]));
    }
    let treble = band_gain(&render(&mut audio, 2048), 4_000.0..16_000.0);
    assert_below("treble of the crowd, dB", treble - level_at(360.0), -12.0);
}

#[test]
fn at_a_cap_a_new_voice_behind_a_wall_is_weighed_as_it_will_be_heard() {
    // The hidden place is much the nearer.
    let (ear, hidden, in_sight) = ([-40.0, 200.0, EAR], [80.0, 200.0, EAR], [-380.0, 0.0, EAR]);
    for has_update_between in [false, true] {
        let survivors = [[in_sight, hidden], [hidden, in_sight]].map(|places| {
            let mut audio = inside(&level(&two_rooms("brick")), ear);
            let sound = audio.add_sound(clip(&tone(200.0, 0.5)));
            let cap = roomtone::InstanceCap { max: 1, when_full: roomtone::WhenFull::Steal };
            audio.set_instance_cap(sound, Some(cap));
            let voices = places.map(|place| {
                let voice = audio.play(sound, Play::at(place).looping(true));
                if has_update_between {
                    audio.update();
                }
                voice
            });
            voices.map(|voice| audio.state(voice) == roomtone::VoiceState::Playing)
        });
        assert_eq!(survivors, [[true, false], [false, true]], "{has_update_between}");
    }
}
