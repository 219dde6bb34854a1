//! Delayed copies of a voice.

use roomtone_mixer::*;

use crate::measure::*;
use crate::rig::*;

/// The frames, counted from the click, at which `samples` peak.
fn arrivals(samples: &[f32]) -> Vec<usize> {
    (0..samples.len()).filter(|&at| samples[at].abs() > 0.7).map(|at| at - CLICK_AT).collect()
}

fn echo(rig: &mut Rig, delay: f32) -> Slot {
    let slot = rig.play(click(RATE), HIDDEN);
    rig.remote.set_taps(slot, &[tap(0, delay, AHEAD)]);
    slot
}

#[test]
fn a_tap_has_its_delay_direction_and_gains() {
    let mut rig = Rig::new(Layout::Ambisonic);
    rig.remote.push(Command::Orientation([LEFT, [-1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]));
    let slot = rig.play(click(RATE), Mix { reflected: 0.5, ..HIDDEN });
    let gains = [1.0, 0.5, 0.2];
    rig.remote.set_taps(slot, &[Tap { id: 9, delay: 0.0125, direction: [0.6, 0.8, 0.0], gains }]);
    let out = rig.render(0.1);
    assert!(distance(direction(&out, RATE), [0.8, -0.6, 0.0]) < 0.01);
    assert!(distance(levels(&out[0], RATE), gains.map(|it| 2.0 * decibels(0.5 * it))) < 0.5);
    assert_eq!(out[0].iter().position(|it| it.abs() > 0.001), Some(CLICK_AT + 600));
}

#[test]
fn a_new_voice_has_its_taps_from_its_first_sample() {
    let mut rig = Rig::new(Layout::Mono);
    let slot = rig.play(noise(4_000, false), HIDDEN);
    rig.remote.set_taps(slot, &[tap(0, 0.001, AHEAD)]);
    let delayed = rig.render(0.1).remove(0);
    rig.render(0.3);
    rig.play(noise(4_000, false), OPEN);
    let direct = rig.render(0.1).remove(0);
    assert!(direct.iter().zip(&delayed[48..]).all(|(a, b)| (a - b).abs() < 1e-3));
}

#[test]
fn an_echo_outlives_its_voice_and_that_voices_slot() {
    let mut rig = Rig::new(Layout::Mono);
    let stopped = echo(&mut rig, 2.0);
    echo(&mut rig, 1.75);
    let mut out = rig.render(0.03).remove(0);
    rig.remote.push(Command::Change(stopped, Change::Stop(Tween::INSTANT)));
    out.extend(&rig.render(0.1)[0]);
    while rig.remote.take_finished().is_some() {}
    rig.play(sine(100), HIDDEN);
    rig.play(sine(100), HIDDEN);
    out.extend(&rig.render(2.1)[0]);
    assert_eq!(arrivals(&out), [84_000, 96_000]);
}

#[test]
fn a_pause_keeps_an_echo_for_later() {
    let mut rig = Rig::new(Layout::Mono);
    echo(&mut rig, 0.5);
    rig.render(0.2);
    rig.remote.push(Command::Bus(Bus::Effects, BusChange::Paused(true, Tween::INSTANT)));
    assert_eq!(energy(&rig.render(1.0)[0]), 0.0);
    rig.remote.push(Command::Bus(Bus::Effects, BusChange::Paused(false, Tween::INSTANT)));
    assert_eq!(arrivals(&rig.render(0.5)[0]), [14_400 - 256]);

    let slot = rig.play(noise(9_000, true), HIDDEN);
    rig.remote.set_taps(slot, &[tap(0, 0.3, AHEAD)]);
    rig.render(0.5);
    rig.remote.push(Command::Change(slot, Change::Pause(Tween::INSTANT)));
    rig.render(0.02);
    assert_eq!(energy(&rig.render(0.5)[0]), 0.0);
    rig.remote.push(Command::Change(slot, Change::Resume(Tween::INSTANT)));
    assert!(energy(&rig.render(0.1)[0]) > 1_000.0);
}

#[test]
fn an_echo_takes_the_gain_that_its_bus_has_when_it_arrives() {
    let mut rig = Rig::new(Layout::Mono);
    echo(&mut rig, 0.5);
    rig.render(0.2);
    rig.remote.push(Command::Bus(Bus::Effects, BusChange::Gain(0.5, Tween::INSTANT)));
    assert!((energy(&rig.render(0.5)[0]) - 0.25).abs() < 0.01);
}

#[test]
fn new_voices_take_the_lines_of_the_oldest_echoes() {
    let mut rig = Rig::new(Layout::Mono);
    let out = rig.run(120, |rig, update| {
        if update < 50 {
            let slot = rig.play(click(RATE), HIDDEN);
            rig.remote.set_taps(slot, &[tap(0, 0.001, AHEAD), tap(1, 1.9, AHEAD)]);
        }
    });
    let arrivals = arrivals(&out);
    assert!(arrivals[..50].iter().copied().eq((0..50).map(|voice| 48 + 1_600 * voice)));
    assert!(arrivals.len() >= 50 + MAX_TAPPED_VOICES);
    assert_eq!(arrivals.last(), Some(&(91_200 + 1_600 * 49)));
}

#[test]
fn all_the_lines_can_change_hands_at_once() {
    let mut rig = Rig::new(Layout::Mono);
    let silent =
        [(); MAX_TAPPED_VOICES].map(|()| rig.play(sine(100), Mix { reflected: 0.0, ..HIDDEN }));
    let loud = [(); MAX_TAPPED_VOICES].map(|()| rig.play(sine(100), HIDDEN));
    silent.iter().for_each(|&slot| rig.remote.set_taps(slot, &[tap(0, 0.01, AHEAD)]));
    rig.render(0.1);
    loud.iter().for_each(|&slot| rig.remote.set_taps(slot, &[tap(0, 0.01, AHEAD)]));
    silent.iter().for_each(|&slot| rig.remote.set_taps(slot, &[]));
    rig.render(0.1);
    let peak = rig.render(0.1)[0].iter().copied().fold(0.0, f32::max);
    assert!((peak - MAX_TAPPED_VOICES as f32).abs() < 0.1, "{peak}");
}

#[test]
fn a_sliding_tap_has_its_doppler_shift_and_is_not_dulled() {
    let mut rig = Rig::new(Layout::Mono);
    let slot = rig.play(sine(10_000), HIDDEN);
    let out = rig.run(45, |rig, update| {
        rig.remote.set_taps(slot, &[tap(0, 0.1 - 0.02 * update as f32 / 30.0, AHEAD)]);
    });
    let out = &out[out.len() - RATE as usize..];
    let splatter = splatter(out, 10_200.0, 3.0);
    let levels = out.chunks(80).map(|it| decibels(energy(it) / 40.0).abs());
    let worst = levels.fold(0.0, f32::max);
    println!("a sliding tap splatters {splatter:.1} dB, and its level strays by {worst:.2} dB");
    assert!(splatter < -35.0 && worst < 0.15);
}

#[test]
fn taps_jump_come_and_go_with_no_click() {
    let mut rig = Rig::new(Layout::Stereo);
    let slot = rig.play(sine(200), HIDDEN);
    let mut dice = Dice(3);
    let out = rig.run(60, |rig, update| {
        let taps = (0..update as u32 * 5 % 7).map(|id| Tap {
            id: id + update as u32 / 4,
            delay: dice.between(0.0, 0.01),
            direction: dice.vector(1.0),
            gains: [(); 3].map(|()| dice.between(0.2, 1.0)),
        });
        rig.remote.set_taps(slot, &taps.collect::<Vec<_>>());
    });
    let splatter = splatter(&out, 200.0, 2_000.0);
    println!("jumping taps splatter {splatter:.1} dB");
    assert!(splatter < -65.0);
}
