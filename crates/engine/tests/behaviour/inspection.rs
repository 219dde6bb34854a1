//! Why a sound is silent.

use roomtone::effects::{Pass, ResonantFilter};
use roomtone::{
    AcousticMaterial, Bus, Cone, Config, Duck, Engine, InstanceCap, Layout, Loss, PathKind,
};
use roomtone::{Play, Refusal, Silence, WhenFull};

use crate::kit::*;
use crate::level::built::{ANECHOIC, Built};

#[test]
fn a_reports_gains_add_up_to_the_level_that_is_rendered() {
    let mut audio = mono();
    audio.set_level(
        Built::default().sheet([-50.0, -50.0, -2.0], [50.0, 0.3, -2.0], ANECHOIC).level(),
    );
    let bus = audio.add_bus("radio", Bus::Effects).unwrap();
    audio.set_bus_gain(Bus::Effects, 0.7, INSTANT);
    audio.add_effect(bus, ResonantFilter::new(Pass::Low, 1_000.0)).unwrap();
    audio.set_duck(bus, Bus::Speech, Some(Duck::default())).unwrap();
    audio.hold(0.004, Play::flat().bus(Bus::Speech));
    let cone = Cone { inner_degrees: 0.0, outer_degrees: 90.0, outer_gain: 0.5, outer_high: 1.0 };
    let play = Play::at([0.0, 0.0, -4.0]).gain(30.0).cone(cone, AHEAD).bus(bus).looping(true);
    let voice = audio.start(&tone(1_000.0, 1.0), play);
    let out = audio.record(SECOND).split_off(SECOND / 2);

    let it = audio.inspect(voice).unwrap();
    println!("{it}");
    assert_near(
        "level, dB",
        it.level.0,
        decibels(2.0 * gain_at(&out, 1_000.0) / out.len() as f32),
        0.3,
    );
    assert_near(
        "sum",
        it.gain.0 + it.distance.0 + it.cone.0 + it.occlusion.0 + it.buses.0,
        it.level.0,
        0.01,
    );
    assert_near("distance", it.distance.0, -12.04, 0.01);
    assert_near("cone", it.cone.0, -6.02, 0.01);
    assert_near("buses", it.buses.0, decibels(0.7 * 0.22) - 3.01, 0.02);
    let over_the_top = it.paths.iter().find(|it| it.kind == PathKind::Diffracted).unwrap();
    assert_near("the edge's height", over_the_top.from[1], 0.3, 0.1);
    assert_eq!(it.silence, None);
}

#[test]
fn each_cause_of_silence_is_named() {
    let mut audio = Engine::offline(Config { real_voices: 9, ..config(Layout::Mono) });
    let sealed = AcousticMaterial { transmission_loss: [90.0; 3], ..ANECHOIC };
    audio.set_level(Built::default().room([4.0, -1.0, -1.0], [6.0, 1.0, 1.0], sealed).level());
    let under_music = audio.add_bus("stems", Bus::Music).unwrap();
    audio.set_bus_muted(Bus::Music, true);
    audio.set_bus_paused(Bus::Ambience, true, INSTANT);
    let shut = Cone { inner_degrees: 0.0, outer_degrees: 10.0, outer_gain: 0.0, outer_high: 1.0 };
    let mut cases = Vec::from_iter(
        [
            (Play::flat().paused(true), Silence::Paused),
            (Play::flat().bus(Bus::Ambience), Silence::BusPaused(Bus::Ambience)),
            (Play::flat().start_at(audio.now() + 999_999), Silence::Waiting),
            (Play::flat().priority(-1), Silence::Virtual),
            (Play::flat().gain(0.0), Silence::Gain),
            (Play::at([0.0, 0.0, 5_000.0]).through_walls(), Silence::Distance),
            (Play::at(AHEAD).cone(shut, AHEAD), Silence::Cone),
            (Play::at([5.0, 0.0, 0.0]), Silence::Occlusion),
            (Play::flat().bus(under_music), Silence::Bus(Bus::Music)),
        ]
        .map(|(play, why)| (audio.start(&[0.5; 999], play.looping(true)), Some(why))),
    );
    cases.push((audio.play_queue(RATE, 1, Play::flat()).unwrap(), Some(Silence::Starved)));
    cases.extend((0..8).map(|_| (audio.hold(0.1, Play::flat()), None)));
    audio.record(SETTLE);
    assert_eq!(audio.voices().count(), cases.len());
    for (voice, why) in cases {
        assert_eq!(audio.inspect(voice).unwrap().silence, why);
    }
}

#[test]
fn plays_that_a_cap_refused_or_stole_are_remembered() {
    let mut audio = mono();
    let sound = audio.add(&[0.5; 999]);
    for when_full in [WhenFull::Refuse, WhenFull::Refuse, WhenFull::Steal] {
        audio.set_instance_cap(sound, Some(InstanceCap { max: 1, when_full }));
        audio.play(sound, LOOPING);
    }
    let lost = Vec::from_iter(audio.lost_voices().map(|it| (it.sound, it.loss)));
    assert_eq!(
        lost,
        [(Some(sound), Loss::Refused(Refusal::InstanceCap)), (Some(sound), Loss::StolenAtCap)]
    );
}

#[test]
fn a_callback_that_takes_longer_than_its_sound_is_an_overrun() {
    let mut audio = mono();
    assert_eq!(audio.audio_load().peak, 0.0);
    // Each pull is for 1.3 ms of sound.
    let slow = |_: &mut [f32]| std::thread::sleep(std::time::Duration::from_millis(3));
    audio.play_generator(RATE, 1, slow, Play::flat()).unwrap();
    audio.record(512);
    let load = audio.audio_load();
    assert!(
        load.mean > 2.0 && load.peak > 2.0 && (load.overruns, load.dropouts) == (1, 0),
        "{load}"
    );
}
