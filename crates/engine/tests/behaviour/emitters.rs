//! Creatures that call by themselves, and sounds that are left behind.

use roomtone::{Bus, Calling, Config, EmitterKind, EndReason, Engine, Event, InstanceCap, Layout};
use roomtone::{Emitter, Offline, Play, Refusal, Sound, SoundSet, Voice, WhenFull};

use crate::kit::*;

/// Takes the events, and gives each call that was played, with its start in seconds.
fn calls(audio: &mut Engine) -> Vec<(Emitter, f32, Voice)> {
    let rate = audio.rate() as f32;
    let call = |event| match event {
        Event::Called { emitter, at, voice: Ok(voice), .. } => {
            Some((emitter, at.0 as f32 / rate, voice))
        }
        _ => None,
    };
    audio.events().filter_map(call).collect()
}

fn times(audio: &mut Engine) -> Vec<f32> {
    calls(audio).into_iter().map(|(_, at, _)| at).collect()
}

fn chirp(audio: &mut Offline) -> Sound {
    audio.add(&[0.5; 100])
}

/// Renders until a call has been heard for a moment.
fn await_call(audio: &mut Offline) -> Voice {
    loop {
        audio.record(TICK);
        if let Some(&(_, _, voice)) = calls(audio).first() {
            audio.record(SECOND / 8);
            return voice;
        }
    }
}

/// The most of `times`, which are in order, that fall within 50 ms.
fn most_together(times: &[f32]) -> usize {
    let near = |(index, time): (usize, &f32)| times[index..].partition_point(|it| it - time < 0.05);
    times.iter().enumerate().map(near).max().unwrap_or(0)
}

#[test]
fn calls_come_at_random_intervals_and_on_the_frames_that_events_give() {
    let mut audio = mono();
    let kind = EmitterKind::new(chirp(&mut audio)).every(0.2, 0.4).gain(0.5);
    audio.add_emitter(kind, AHEAD);
    let out = audio.record(20 * SECOND);
    let times = times(&mut audio);
    let gaps = Vec::from_iter(times.windows(2).map(|it| it[1] - it[0]));
    assert!(times[0] <= 0.4 && gaps.iter().all(|gap| (0.1999..0.4001).contains(gap)));
    assert!(gaps.iter().any(|&gap| gap < 0.22) && gaps.iter().any(|&gap| gap > 0.38));
    for time in &times[..20] {
        let frame = (time * RATE as f32).round() as usize;
        assert!(out[frame - 1] == 0.0 && (out[frame + 50] - 0.25).abs() < 0.001);
    }
}

#[test]
fn a_sound_gives_its_emitters_their_interval_and_range() {
    let mut audio = mono();
    let calling = Calling { every: [0.5, 0.5], range: 10.0 };
    let sound = audio.add_sound(SoundSet { calling, ..clip(&[0.5]).into() });
    let near = audio.add_emitter(sound, [6.0, 0.0, 8.0]);
    audio.add_emitter(sound, [6.0, 1.0, 8.0]);
    let loud = audio.add_emitter(EmitterKind::new(sound).range(50.0), [40.0, 0.0, 0.0]);
    audio.record(5 * SECOND - SECOND / 10);
    let calls = calls(&mut audio);
    let count = |emitter| calls.iter().filter(|call| call.0 == emitter).count();
    assert_eq!([count(near), count(loud), calls.len()], [10, 10, 20]);
}

#[test]
fn a_herd_does_not_call_in_unison_on_arrival_or_after_a_pause_or_a_stall() {
    let (mut audio, mut renderer) = Engine::with_renderer(config(Layout::Mono));
    let kind = EmitterKind::new(audio.add_sound(clip(&[0.5]))).every(4.0, 4.0).range(10.0);
    for _ in 0..200 {
        audio.add_emitter(kind, [100.0, 0.0, 0.0]);
    }
    let mut run = |audio: &mut Engine, seconds: usize, is_stalled: bool| {
        for _ in 0..60 * seconds {
            if !is_stalled {
                audio.update();
            }
            renderer.render(&mut [0.0; TICK]);
        }
        times(audio)
    };
    assert!(run(&mut audio, 9, false).is_empty());
    audio.set_listener(listener_at([100.0, 0.0, 0.0]));
    let arrival = run(&mut audio, 4, false);
    assert!(arrival.len().abs_diff(200) <= 2 && most_together(&arrival) < 12);

    audio.set_bus_paused(Bus::Master, true, INSTANT);
    assert!(run(&mut audio, 5, false).is_empty());
    audio.set_bus_paused(Bus::Master, false, INSTANT);
    assert!(most_together(&run(&mut audio, 4, false)) < 12);

    run(&mut audio, 9, true);
    let after_stall = run(&mut audio, 4, false);
    assert!(after_stall.len() >= 200 && most_together(&after_stall) < 12);
}

#[test]
fn a_call_follows_its_emitter_and_ends_naturally_once_that_is_removed() {
    let mut audio = engine(Layout::Stereo);
    let kind = EmitterKind::new(audio.add(&[0.5; SECOND])).every(2.0, 2.0);
    let emitter = audio.add_emitter(kind, [-1.0, 0.0, 0.0]);
    let voice = await_call(&mut audio);
    assert_near("on the left", audio.level(), 0.0, 0.001);
    audio.set_emitter_position(emitter, RIGHT);
    audio.set_emitter_velocity(emitter, [0.0, 3.0, 0.0]);
    assert_near("on the right", audio.level(), 0.5, 0.001);
    assert_eq!(audio.velocity(voice), Some([0.0, 3.0, 0.0]));

    audio.remove_emitter(emitter);
    audio.set_emitter_position(emitter, AHEAD);
    assert_eq!((audio.emitter_position(emitter), audio.emitter_count()), (None, 0));
    assert_near("once removed", audio.level(), 0.5, 0.001);
    audio.record(SECOND);
    assert!(matches!(audio.endings()[..], [(_, _, EndReason::Finished)]));
    assert_eq!(peak(&audio.record(5 * SECOND)), 0.0);
}

#[test]
fn a_call_that_has_not_begun_goes_with_its_emitter() {
    let mut audio = mono();
    let kind = EmitterKind::new(chirp(&mut audio)).every(1.0, 1.0);
    audio.add_emitter(kind.played_as(Play::flat().start_at(roomtone::Frame(48_000))), AHEAD);
    while calls(&mut audio).is_empty() {
        audio.record(TICK);
    }
    audio.clear_emitters();
    assert_eq!(peak(&audio.record(3 * SECOND)), 0.0);
}

#[test]
fn the_seed_decides_the_samples_and_the_rate_of_updates_does_not() {
    let render = |seed, frames_an_update: usize| {
        let (mut audio, mut renderer) =
            Engine::with_renderer(Config { seed, ..config(Layout::Mono) });
        let clips = [0.1, 0.2, 0.3].map(|level| clip(&[level; 300]));
        let pitch_spread = roomtone::Semitones(3.0);
        let sound = audio.add_sound(SoundSet { pitch_spread, ..SoundSet::new(clips) });
        for _ in 0..8 {
            audio.add_emitter(EmitterKind::new(sound).every(0.03, 0.5), AHEAD);
        }
        let mut out = vec![0.0; 3 * SECOND];
        for part in out.chunks_mut(frames_an_update) {
            audio.update();
            renderer.render(part);
        }
        out
    };
    assert_eq!(render(1, TICK), render(1, TICK));
    for frames in [200, 4_000] {
        assert_below(
            "change with the rate",
            difference(&render(1, TICK), &render(1, frames)),
            -100.0,
        );
    }
    assert!(difference(&render(1, TICK), &render(2, TICK)) > -20.0);
}

#[test]
fn intervals_keep_their_length_when_the_rate_changes() {
    let mut audio = mono();
    let kind = EmitterKind::new(chirp(&mut audio)).every(4.0, 4.0);
    audio.add_emitter(kind, AHEAD);
    await_call(&mut audio);
    audio.configure(96_000, Layout::Mono);
    let first = audio.record(5 * 96_000).iter().position(|&it| it != 0.0).unwrap();
    assert_near("seconds to the next call", first as f32 / 96_000.0, 3.97, 0.02);
}

#[test]
fn a_cap_keeps_a_swarm_of_bees_from_crowding_out_the_dragon() {
    let dragon_is_heard = |cap| {
        let mut audio = Engine::offline(Config { real_voices: 30, ..config(Layout::Mono) });
        let buzzes = [0.1, 0.2].map(|level| clip(&[level; SECOND]));
        let bee = audio.add_sound(SoundSet { cap, ..SoundSet::new(buzzes) });
        for _ in 0..100 {
            audio.add_emitter(EmitterKind::new(bee).every(0.5, 1.0), AHEAD);
        }
        audio.record(2 * SECOND);
        let dragon = audio.hold(1.0, Play::at([30.0, 0.0, 0.0]));
        audio.record(SECOND);
        let is_refusal = |it| matches!(it, Event::Called { voice: Err(Refusal::InstanceCap), .. });
        assert_eq!(audio.events().any(is_refusal), cap.is_some());
        audio.is_real(dragon)
    };
    assert!(!dragon_is_heard(None));
    assert!(dragon_is_heard(Some(InstanceCap { max: 4, when_full: WhenFull::Refuse })));
}

#[test]
fn numbers_that_make_no_sense_neither_hang_nor_sound() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, 0.0] {
        let mut audio = mono();
        let kind = EmitterKind::new(chirp(&mut audio)).every(bad, bad).range(bad).gain(bad);
        let emitter = audio.add_emitter(kind, [f32::NAN; 3]);
        audio.set_emitter_position(emitter, [f32::INFINITY; 3]);
        audio.add_emitter(Sound::default(), AHEAD);
        assert_below("from nowhere", peak(&audio.record(11 * SECOND)), 1e-6);
    }
}

#[test]
fn a_sound_that_is_left_behind_stays_where_the_listener_was() {
    let mut audio = mono();
    let spell = Play::left_behind();
    audio.set_listener(listener_at([50.0, 0.0, 0.0]));
    let voice = audio.hold(0.8, spell);
    assert_near("at first", audio.level(), 0.8, 0.001);
    audio.set_listener(listener_at([54.0, 0.0, 0.0]));
    assert_near("four metres on", audio.level(), 0.2, 0.001);
    assert_eq!(audio.position(voice), Some([50.0, 0.0, 0.0]));
}
