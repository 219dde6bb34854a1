//! Whatever a game does, in whatever order and with whatever numbers.

mod desk;
mod dice;
mod game;
mod soak;
mod world;

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use roomtone::{Bus, Config, Engine, Event, InstanceCap, Layout, Play, VoiceState, WhenFull};

use crate::kit::*;
use dice::Dice;
use game::Game;

fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Each step is the dice for one call, and the frames to render after it.
fn steps(frames: impl Strategy<Value = usize>) -> impl Strategy<Value = Vec<(u64, usize)>> {
    prop::collection::vec((any::<u64>(), prop_oneof![2 => Just(0), 1 => frames]), 0..150)
}

fn assert_each_voice_ended_once(game: &mut Game) {
    let mut ended = HashSet::new();
    for event in game.audio.events() {
        match event {
            Event::Ended { voice, .. } => assert!(ended.insert(voice)),
            Event::Called { voice, .. } | Event::Bed { voice, .. } => game.started.extend(voice),
            _ => {}
        }
    }
    assert_eq!(ended, game.started.iter().copied().collect());
}

/// How many voices can be started and stopped before the mixer has to give slots back.
fn free_slots(audio: &mut Engine) -> usize {
    let sound = audio.add_sound(clip(&[0.0]));
    let take = || {
        let voice = audio.play(sound, Play::flat());
        let has_started = audio.state(voice) == VoiceState::Playing;
        audio.stop(voice, INSTANT);
        has_started.then_some(())
    };
    std::iter::from_fn(take).count()
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn wild_calls_leave_the_output_finite_and_leak_nothing(seed: u64, steps in steps(0..700_usize)) {
        let config = Dice::wild(seed).config();
        let mut game = Game::new(config.clone());
        for (seed, frames) in steps {
            game.act(&mut Dice::wild(seed));
            let out = game.audio.record(frames);
            assert!(!config.limiter || peak(&out) <= 1.0);
            let meter = game.audio.output_meter();
            assert!(meter.peak.is_finite() && meter.rms.is_finite());
        }
        game.audio.clear_emitters();
        game.audio.clear_areas();
        game.audio.stop_all(INSTANT);
        game.audio.record(3 * SETTLE);
        assert_eq!(game.audio.voice_count(), 0);
        assert_each_voice_ended_once(&mut game);
        assert_eq!(free_slots(&mut game.audio), free_slots(&mut Engine::offline(config)));
    }
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn the_same_calls_give_the_same_samples_however_rendering_is_split(
        seed: u64,
        steps in steps(0..3_000_usize),
        size in 1..700_usize,
    ) {
        let [whole, parts] = [usize::MAX, size].map(|size| {
            let mut game = Game::new(Dice::tame(seed).config());
            let mut out = Vec::new();
            for &(seed, frames) in &steps {
                game.act(&mut Dice::tame(seed));
                for done in (0..frames).step_by(size) {
                    out.extend(game.audio.record(size.min(frames - done)));
                }
            }
            out
        });
        let error = difference(&whole, &parts) - decibels(peak(&whole).max(1.0));
        assert_below("change with splitting", error, -120.0);
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn no_order_of_calls_makes_a_click(steps in steps(0..600_usize)) {
        let mut audio = Engine::offline(Config {
            real_voices: 1,
            instance_cap: Some(InstanceCap { max: 1, when_full: WhenFull::Steal }),
            ..config(Layout::Mono)
        });
        // Silent, and there to make the tone virtual when it outranks it.
        let rival = audio.start(&[0.0; 1_000], LOOPING.priority(-1));
        let sound = audio.add(&tone(100.0, 0.9));
        let mut voice = audio.play(sound, LOOPING);
        let mut out = audio.record(1);
        for (seed, frames) in steps {
            let dice = &mut Dice::tame(seed);
            let (bus, tween) = (dice.pick(&[Bus::Effects, Bus::Master]), dice.tween());
            let play = LOOPING.start_at(audio.now() + dice.frames() / 4).fade_in(tween);
            match dice.below(12) {
                0 => audio.stop(voice, tween),
                1 => audio.pause(voice, tween),
                2 | 3 => audio.resume(voice, tween),
                4 => audio.seek(voice, dice.offset(), tween),
                5 => audio.set_gain(voice, dice.number(1.0), tween),
                6 => audio.set_bus_gain(bus, dice.number(1.0), tween),
                7 => audio.set_bus_muted(bus, dice.below(4) == 0),
                8 => audio.set_bus_paused(bus, dice.below(4) == 0, tween),
                9 => audio.set_priority(rival, dice.pick(&[-1, -1, 1])),
                10 => audio.set_direct(voice, dice.filter()),
                _ => voice = audio.play(sound, play),
            }
            out.extend(audio.record(frames));
        }
        out.extend(audio.record(SETTLE));
        // Fades may leave several copies of the tone sounding at once.
        assert_below("step after any calls", step(&out) / peak(&out).max(0.9) * 0.9, 0.025);
    }
}

#[test]
fn numbers_that_are_not_finite_change_no_voice() {
    let render = |bad: Option<f32>| {
        let mut audio = Engine::offline(Config { limiter: true, ..config(Layout::Binaural) });
        audio.set_room(roomtone::Room::HALL, INSTANT);
        let voice = audio.start(&noise(3_000), Play::at([1.0, 2.0, 3.0]).looping(true));
        audio.run(3, |audio, _| {
            let Some(bad) = bad else { return };
            game::set_every_number(audio, voice, bad);
            let file = roomtone::Load::bytes("bad.wav", wav(&[bad; 100]));
            let sound = audio.load(file).unwrap();
            audio.play(sound, Play::at([bad; 3]).gain(bad).pitch(bad));
            audio.start(&[bad; 100], Play::flat());
        })
    };
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert_below("change from NaN", difference(&render(Some(bad)), &render(None)), -120.0);
    }
}

#[test]
fn zero_or_parallel_orientation_keeps_the_last() {
    let render = |forward, up| {
        let mut audio = engine(Layout::Binaural);
        audio.set_listener(roomtone::Listener { forward, up, ..listener_at([0.0; 3]) });
        audio.start(&noise(500), Play::at([1.0, 2.0, 3.0]));
        audio.record(SETTLE)
    };
    let (zero, up) = ([0.0; 3], [0.0, 1.0, 0.0]);
    for (forward, bad_up) in [(zero, up), (zero, zero), (AHEAD, zero), (AHEAD, AHEAD)] {
        assert_eq!(render(forward, bad_up), render(AHEAD, up));
    }
    assert!(peak(&render(up, up)) > 0.01);
}
