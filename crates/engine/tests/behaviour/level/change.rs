//! Worlds that are large or that change, crowds of voices, and the steadiness of what is heard.

use roomtone::zones::Material;
use roomtone::{AcousticMaterial, Slab, Voice};

use super::built::*;
use super::*;

const WALL: AcousticMaterial = absorbing(0.2, 0.5);
/// On either side of the partition, and out of each other's sight.
const HERE: [f32; 3] = [-3.0, 1.5, 2.0];
const THERE: [f32; 3] = [3.0, 1.5, 2.0];

/// Two rooms, with a doorway 0.9 m wide.
fn house() -> Built {
    let shell = Built::default().room([-6.0, 0.0, -3.0], [6.0, 3.0, 3.0], WALL);
    shell.partition([0.0, -3.0, 3.0, 3.0], [0.0, -0.45, 2.0, 0.45], WALL)
}

fn moved([x, y, z]: [f32; 3]) -> [[f32; 4]; 3] {
    [[1.0, 0.0, 0.0, x], [0.0, 1.0, 0.0, y], [0.0, 0.0, 1.0, z]]
}

/// Plays a loop of noise that is half a second long.
fn hiss(audio: &mut Offline, play: Play) -> Voice {
    let sound = audio.add_sound(clip(&noise(SECOND / 2)));
    audio.play(sound, play.looping(true))
}

/// The omnidirectional level of some frames of a game, against that of the noise.
fn level_over(audio: &mut Offline, ticks: usize, mut tick: impl FnMut(&mut Offline)) -> f32 {
    let frame = |_| {
        tick(audio);
        render(audio, TICK).remove(0)
    };
    decibels(rms(&Vec::from_iter((0..ticks).flat_map(frame))) / rms(&noise(SECOND / 2)))
}

fn settled_level(audio: &mut Offline) -> f32 {
    level_over(audio, 90, |_| {});
    level_over(audio, 30, |_| {})
}

#[test]
fn a_doorway_is_heard_the_same_in_a_world_50_km_wide() {
    let ground = house().sheet([-25e3, -0.01, -25e3], [25e3, -0.01, 25e3], AcousticMaterial::GRASS);
    let [alone, wide] = [house(), ground].map(|built| {
        let mut audio = built.heard_from(HERE);
        let diffracted = answer(&mut audio, Play::at(THERE).sends(&[]), 4_096);
        [diffracted, answer(&mut audio, Play::at(THERE), SECOND)].map(|it| octave(&it, 1e3))
    });
    assert!(alone[0] > -45.0, "{alone:?}");
    assert_near("diffracted, dB", wide[0], alone[0], 0.5);
    assert_near("with reverb, dB", wide[1], alone[1], 1.5);
}

#[test]
fn a_piece_is_heard_where_it_is_put_until_it_is_removed_and_blockers_outlast_it() {
    let mut audio = Built::default().heard_from(HERE);
    hiss(&mut audio, Play::at(THERE));
    let in_the_open = settled_level(&mut audio);
    let in_the_house = {
        let mut audio = house().heard_from(HERE);
        hiss(&mut audio, Play::at(THERE));
        settled_level(&mut audio)
    };
    let door =
        audio.add_blocker(Slab::between([-0.05, 0.0, -0.5], [0.05, 2.05, 0.5], Material::Metal));
    audio.set_openness(door, 1.0);
    let piece = audio.add_piece(&house().level(), moved([900.0, 0.0, 0.0]));
    assert_near("far off, dB", settled_level(&mut audio), in_the_open, 0.2);
    audio.place_piece(piece, moved([0.0; 3]));
    assert_near("round the listener, dB", settled_level(&mut audio), in_the_house, 1.5);
    audio.set_openness(door, 0.0);
    assert_below("with its door shut, dB", settled_level(&mut audio), in_the_house - 15.0);
    audio.remove_blocker(piece);
    assert_near("removed, dB", settled_level(&mut audio), in_the_open, 0.2);
}

#[test]
fn among_a_thousand_moving_voices_a_still_one_follows_its_door_within_half_a_second() {
    let config = Config { real_voices: 1_100, voices: 1_100, ..config(Layout::Ambisonic) };
    let mut audio = Engine::offline(config);
    audio.set_level(house().level());
    let door =
        audio.add_blocker(Slab::between([-0.05, 0.0, -0.5], [0.05, 2.05, 0.5], Material::Metal));
    stand(&mut audio, [-3.0, 1.5, 0.0]);
    // The crowd is silent, but is louder than the one as far as the engine can tell.
    let silence = audio.add_sound(clip(&[0.0; 4_800]));
    let crowd =
        Vec::from_iter((0..1_023).map(|_| audio.play(silence, Play::at(HERE).looping(true))));
    hiss(&mut audio, Play::at([3.0, 1.5, 0.0]).sends(&[]));
    let mut seconds = 0.0_f32;
    let mut mill = |audio: &mut Offline| {
        seconds += 1.0 / 60.0;
        for (index, &voice) in crowd.iter().enumerate() {
            let (sine, cosine) = (seconds + index as f32).sin_cos();
            audio.set_position(voice, [2.0 * sine - 3.0, 1.0, 2.0 * cosine]);
        }
    };
    assert_below("shut, dB", level_over(&mut audio, 10, &mut mill), -decibels(6.0) - 20.0);
    audio.set_openness(door, 1.0);
    level_over(&mut audio, 28, &mut mill);
    assert_near("open, dB", level_over(&mut audio, 2, &mut mill), -decibels(6.0), 1.5);
}

#[test]
fn standing_still_a_steady_sound_wanders_by_under_half_a_decibel() {
    for source in [THERE, [-5.0, 1.0, -2.0]] {
        let mut audio = house().heard_from(HERE);
        hiss(&mut audio, Play::at(source));
        level_over(&mut audio, 60, |_| {});
        let levels = [(); 8].map(|()| level_over(&mut audio, 30, |_| {}));
        let [least, most] =
            [f32::min, f32::max].map(|pick| levels.into_iter().reduce(pick).unwrap());
        assert_below(&format!("{levels:?}"), most - least, 0.5);
    }
}

#[test]
fn walking_through_a_doorway_the_level_of_noise_never_steps_by_2_db_in_10_cm() {
    let route = [HERE, [-1.0, 1.5, 0.0], [1.0, 1.5, 0.0], [3.0, 1.5, -2.0]].map(glam::Vec3::from);
    let mut audio = house().heard_from(HERE);
    hiss(&mut audio, Play::at(THERE));
    let (mut last, mut position) = (settled_level(&mut audio), route[0]);
    for &goal in &route[1..] {
        while position != goal {
            // At 1.2 m/s.
            let level = level_over(&mut audio, 5, |audio| {
                position = position.move_towards(goal, 0.02);
                stand(audio, position.into());
            });
            assert_below(&format!("step at {position}, dB"), (level - last).abs(), 2.0);
            last = level;
        }
    }
}

#[test]
fn a_tail_keeps_its_pitch_as_the_listener_walks_to_another_room_and_a_render_repeats() {
    let walk = || {
        let mut audio = house().heard_from([-2.0, 1.5, 0.0]);
        let sound = audio.add_sound(clip(&tone(440.0, 0.1)));
        audio.play(sound, Play::at(THERE).looping(true));
        render(&mut audio, SECOND);
        let tick = |tick: i16| {
            stand(&mut audio, [f32::from(tick) * 0.025, 1.5, 0.0]);
            render(&mut audio, TICK).remove(0)
        };
        Vec::from_iter((-80..80).flat_map(tick))
    };
    let heard = walk();
    assert_below("away from the tone, dB", Spectrum::of(&heard).outside(425.0..455.0), -30.0);
    assert_below("roughness, dB", roughness(&heard), -65.0);
    assert!(heard == walk());
}
