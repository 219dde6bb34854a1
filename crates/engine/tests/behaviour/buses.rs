//! Buses, their meters, and the limiter after them.

use roomtone::{Bus, Config, Engine, Layout, Meter, Offline, Play, Room, Tween, VoiceState};

use crate::kit::*;

fn limited(layout: Layout) -> Config {
    Config { limiter: true, real_voices: 65, ..config(layout) }
}

#[test]
fn the_master_lies_over_every_bus_but_speech() {
    let switches: [fn(&mut Offline, Bus, bool); 3] = [
        |audio, bus, is_off| audio.set_bus_gain(bus, (!is_off).into(), INSTANT),
        |audio, bus, is_off| audio.set_bus_muted(bus, is_off),
        |audio, bus, is_off| audio.set_bus_paused(bus, is_off, INSTANT),
    ];
    for switch in switches {
        let mut audio = one_on_each_bus();
        for (bus, rest) in Bus::ALL.into_iter().zip([0.30, 0.29, 0.27, 0.23, 0.08]) {
            switch(&mut audio, bus, true);
            assert_near("level of the rest", audio.level(), rest, 1e-4);
            switch(&mut audio, bus, false);
            assert_near("level of all", audio.level(), 0.31, 1e-4);
        }
    }
}

#[test]
fn a_buses_gain_and_mute_read_back_at_once_and_apart() {
    let mut audio = mono();
    audio.set_bus_gain(Bus::Music, 0.25, Tween::seconds(9.0));
    audio.set_bus_gain(Bus::Music, f32::NAN, INSTANT);
    audio.set_bus_gain(Bus::Speech, 1e9, INSTANT);
    audio.set_bus_muted(Bus::Music, true);
    audio.set_bus_muted(Bus::Master, true);
    assert_eq!(Bus::ALL.map(|bus| audio.bus_gain(bus)), [1.0, 1.0, 0.25, 1_000.0, 1.0]);
    assert_eq!(Bus::ALL.map(|bus| audio.is_bus_muted(bus)), [false, false, true, false, true]);
    audio.set_bus_muted(Bus::Music, false);
    assert_eq!((audio.is_bus_muted(Bus::Music), audio.bus_gain(Bus::Music)), (false, 0.25));
}

#[test]
fn a_bus_fade_runs_on_under_a_mute() {
    let mut audio = mono();
    audio.hold(1.0, Play::flat());
    audio.set_bus_gain(Bus::Effects, 0.0, Tween::seconds(1.0));
    audio.set_bus_muted(Bus::Effects, true);
    assert_eq!(peak(&audio.record(SECOND / 4)), 0.0);
    audio.set_bus_muted(Bus::Effects, false);
    assert_near("half a bus fade", audio.record(SECOND)[SECOND / 4], 0.5, 0.001);
}

#[test]
fn a_paused_bus_holds_old_and_new_voices_and_keeps_their_states() {
    let mut audio = mono();
    let [old, paused] = [(); 2].map(|()| audio.start(&ramp(SECOND), Play::flat()));
    audio.record(1_000);
    audio.pause(paused, INSTANT);
    audio.set_bus_paused(Bus::Master, true, INSTANT);
    let new = audio.start(&ramp(SECOND), Play::flat());
    assert_eq!(audio.level(), 0.0);
    assert_eq!(audio.state(old), VoiceState::Playing);
    audio.set_bus_paused(Bus::Master, false, INSTANT);
    audio.record(500);
    let offsets = [old, paused, new].map(|voice| audio.offset(voice).unwrap());
    assert_eq!(offsets, [1_500, 1_000, 500]);
}

#[test]
fn a_buses_gain_acts_before_its_sends() {
    let mut audio = mono();
    audio.set_room(Room::HALL, INSTANT);
    audio.set_bus_gain(Bus::Effects, 0.0, INSTANT);
    audio.start(&noise(SECOND), Play::at(AHEAD));
    assert_eq!(peak(&audio.record(SECOND / 4)), 0.0);
    audio.set_bus_gain(Bus::Effects, 1.0, INSTANT);
    audio.record(SECOND / 4);
    audio.set_bus_muted(Bus::Effects, true);
    audio.record(SETTLE);
    assert!(rms(&audio.record(SETTLE)) > 0.005);
}

#[test]
fn meters_read_each_bus_after_its_gain_and_fall_to_zero() {
    let mut audio = mono();
    audio.start(&tone(1_000.0, 0.8), LOOPING.bus(Bus::Music));
    audio.set_bus_gain(Bus::Music, 0.5, INSTANT);
    audio.set_bus_gain(Bus::Master, 0.5, INSTANT);
    audio.record(2 * SECOND);
    for (meter, peak) in [
        (audio.bus_meter(Bus::Music), 0.4),
        (audio.bus_meter(Bus::Master), 0.2),
        (audio.output_meter(), 0.2),
        (audio.bus_meter(Bus::Speech), 0.0),
    ] {
        assert_near("peak on a meter", meter.peak, peak, 0.002);
        assert_near("rms on a meter", meter.rms, peak / 2.0_f32.sqrt(), 0.002);
    }
    audio.stop_all(INSTANT);
    audio.record(9 * SECOND);
    assert_eq!(audio.output_meter(), Meter::default());
}

#[test]
fn an_overload_stays_within_full_scale_and_the_bed_comes_back() {
    let stereo = for_each_vector_width(Layout::Stereo)
        .map(|it| Config { vectors: it.vectors, ..limited(Layout::Stereo) });
    for config in Layout::ALL.map(limited).into_iter().chain(stereo) {
        let mut audio = Engine::offline(config);
        audio.start(&tone(1_000.0, 0.05), LOOPING);
        audio.record(SETTLE);
        let bed = rms(&audio.record(480));
        let blast = audio.add(&tone(150.0, 1.0));
        for _ in 0..64 {
            audio.play(blast, Play::at(RIGHT));
        }
        let out = audio.record(SECOND / 2);
        assert!((0.9..=1.0).contains(&peak(&out)));
        assert_near("bed after an overload", decibels(rms(&audio.record(480)) / bed), 0.0, 1.0);
    }
}

#[test]
fn the_limiter_turns_a_tone_down_and_does_not_clip_it() {
    let out = heard(limited(Layout::Mono), clip(&tone(100.0, 1.0)), LOOPING.gain(8.0), SECOND / 2);
    assert_below(
        "distortion of the limiter",
        Spectrum::of(&out[4_800..]).outside(50.0..150.0),
        -60.0,
    );
}

#[test]
fn below_its_threshold_the_limiter_only_delays() {
    let [plain, delayed] = [config, limited].map(|config| {
        heard(config(Layout::Mono), clip(&noise(5_000)), Play::flat().gain(1.99), 6_000)
    });
    let delay = Engine::offline(limited(Layout::Mono)).delay();
    assert_eq!(delay, 64);
    assert_eq!(delayed[delay..], plain[..6_000 - delay]);
}

#[test]
fn every_gain_at_its_greatest_leaves_the_meters_finite() {
    let mut audio = Engine::offline(limited(Layout::Mono));
    let direct = roomtone::Filter { gain: f32::MAX, high: 1.0, low: 1.0 };
    audio.set_room(Room { direct, ..Room::DRY }, INSTANT);
    for bus in Bus::ALL {
        audio.set_bus_gain(bus, f32::MAX, INSTANT);
    }
    let law = roomtone::Attenuation {
        model: roomtone::DistanceModel::Inverse,
        max_gain: f32::MAX,
        ..Default::default()
    };
    let play = Play::at([1e-4, 0.0, 0.0]).attenuation(law).direct(direct);
    audio.start(&[f32::MAX; 500], play.gain(f32::MAX));
    assert!(peak(&audio.record(SETTLE)) <= 1.0);
    assert!(audio.bus_meter(Bus::Master).rms.is_finite());
}
