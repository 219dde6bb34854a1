use super::*;

#[test]
fn a_hidden_source_comes_from_the_opening_with_maekawas_loss() {
    let level = level(&with_doorway());
    for side in [1.0, -1.0] {
        for ear in [[-160.0, 200.0], [-60.0, 300.0], [-350.0, 120.0], [-50.0, 70.0]] {
            for source in [[200.0, 200.0], [60.0, 330.0], [300.0, 90.0]] {
                let [ear, source, near, far] =
                    [ear, source, [0.0, 24.0], [16.0, 24.0]].map(|[x, y]| [x, y * side, EAR]);
                let heard = arrival(&mut inside(&level, ear), source);
                let expected =
                    level_at(distance(ear, source)) - bass_loss(&[ear, near, far, source]);
                assert_near("degrees", heard.degrees, bearing(ear, near), 6.0);
                assert_near("bass, dB", heard.bass, expected, 3.0);
            }
        }
    }
}

#[test]
fn a_sound_is_duller_the_more_its_path_bends() {
    let mut audio = inside(&level(&with_doorway()), [-200.0, 0.0, EAR]);
    let dullness = [0.0, 55.0, 80.0, 150.0].map(|y| arrival(&mut audio, [160.0, y, EAR]));
    let dullness = dullness.map(|it| it.bass - it.treble);
    assert!(dullness[0] < 0.2 && dullness.is_sorted_by(|a, b| a + 1.0 < *b), "{dullness:?}");
}

#[test]
fn a_sound_finds_its_way_along_a_winding_passage_and_up_a_shaft() {
    let rock = MapBuilder::new().solid([-600, -600, -64], [600, 600, 600], "rock");
    let winding = rock.carve([-500, -32, 0], [64, 32, 96]).carve([0, 0, 0], [64, 400, 96]);
    let map = winding.carve([-300, 336, 0], [64, 400, 96]).carve([-300, 336, 0], [-236, 400, 400]);
    let ear = [-400.0, 0.0, EAR];
    let source = [-268.0, 368.0, 350.0];
    let heard = arrival(&mut inside(&level(&map), ear), source);
    let path = [ear, [0.0, 32.0, 70.0], [0.0, 336.0, 85.0], [-236.0, 360.0, 96.0], source];
    // ISO 9613-2 triples the Fresnel number of edges that are far apart.
    let expected = level_at(distance(ear, source)) - bass_loss(&path) - 10.0 * 3.0_f32.log10();
    assert_near("degrees", heard.degrees, bearing(ear, [0.0, 32.0, EAR]), 6.0);
    assert_near("bass, dB", heard.bass, expected, 3.0);
}

#[test]
fn of_two_openings_the_sound_takes_the_one_with_the_shorter_way_as_the_listener_moves() {
    let map =
        two_rooms("brick").carve([0, 260, 0], [16, 308, 96]).carve([0, -308, 0], [16, -260, 96]);
    let mut audio = inside(&level(&map), WEST);
    for (y, frame) in [(60.0, 260.0), (-60.0, -260.0), (150.0, 260.0)] {
        stand(&mut audio, [-160.0, y, EAR]);
        render(&mut audio, SECOND / 2);
        let expected = bearing([-160.0, y, EAR], [0.0, frame, EAR]);
        assert_near("degrees", arrival(&mut audio, [200.0, 0.0, EAR]).degrees, expected, 6.0);
    }
}

/// The largest changes in 10 cm of a walk along Y: of the level of noise, and of the direct
/// sound's direction.
fn largest_steps(level: &Level, x: f32, source: [f32; 3]) -> (f32, f32) {
    const STEP: usize = 5 * TICK;
    let at = |tick: i16| [x, f32::from(tick) * METRE / 50.0, EAR];
    let [mut hissing, mut clicking] = [(); 2].map(|()| inside(level, at(-225)));
    let sound = hissing.add_sound(clip(&noise(STEP)));
    hissing.play(sound, Play::at(source).looping(true));
    render(&mut hissing, SECOND);
    let step = |step: i16| {
        let tick = |tick| {
            stand(&mut hissing, at(5 * step + tick));
            render(&mut hissing, TICK).concat()
        };
        let hiss = Vec::from_iter((0..5).flat_map(tick));
        stand(&mut clicking, at(5 * step));
        (decibels(rms(&hiss)), arrival(&mut clicking, source).degrees)
    };
    let walk: Vec<_> = (-45..45).map(step).collect();
    walk.windows(2).fold((0.0, 0.0), |(level, turn), it| {
        ((it[0].0 - it[1].0).abs().max(level), (it[0].1 - it[1].1).abs().max(turn))
    })
}

#[test]
fn walking_past_a_door_frame_moves_level_and_direction_by_small_steps() {
    let thin =
        two_rooms("brick").carve([4, -400, 0], [16, 400, 160]).carve([0, -17, 0], [4, 19, 84]);
    let thick = with_doorway().solid([16, 24, 0], [64, 400, 160], "a").solid(
        [16, -400, 0],
        [64, -24, 160],
        "a",
    );
    for level in [with_doorway(), thin, thick].map(|map| unzoned(&map)) {
        for (x, source) in [
            (-METRE, [200.0, 0.0, EAR]),
            (-METRE, [120.0, 130.0, 20.0]),
            (-100.0, [300.0, -90.0, 120.0]),
        ] {
            let (level, turn) = largest_steps(&level, x, source);
            assert_below(&format!("step of level from {source:?}, dB"), level, 2.0);
            assert_below("step of direction, degrees", turn, 10.0);
        }
    }
}

#[test]
fn passing_behind_a_stout_pillar_makes_no_step_of_level() {
    let map = two_rooms("brick").solid([-200, -16, 0], [-168, 16, 160], "brick");
    assert_below(
        "step of level, dB",
        largest_steps(&unzoned(&map), -280.0, [-40.0, 0.0, EAR]).0,
        2.0,
    );
}

fn run_past_the_door(frames_a_call: usize) -> Vec<f32> {
    let mut audio = quake(Layout::Mono);
    audio.set_level(level(&with_doorway()));
    let sound = audio.add_sound(clip(&tone(200.0, 0.5)));
    audio.play(sound, Play::at([200.0, 0.0, EAR]).looping(true));
    let tick = |tick: i16| {
        stand(&mut audio, [-60.0, f32::from(tick) * 5.0, EAR]);
        (0..TICK / frames_a_call)
            .flat_map(|_| render(&mut audio, frames_a_call).remove(0))
            .collect::<Vec<_>>()
    };
    (-60..60).flat_map(tick).collect()
}

#[test]
fn running_past_a_door_makes_no_click_and_the_same_samples_every_time() {
    let run = run_past_the_door(TICK);
    assert_below("roughness, dB", roughness(&run), -70.0);
    assert_eq!(run, run_past_the_door(TICK));
    assert_below(
        "change with the size of a call, dB",
        difference(&run, &run_past_the_door(100)),
        -110.0,
    );
}
