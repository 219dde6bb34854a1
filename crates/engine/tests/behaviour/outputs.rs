//! Rates, layouts, clocks and threads.

use std::time::{Duration, Instant};

use roomtone::{
    Config, DeviceStatus, Engine, Filter, Frame, Layout, Offline, Play, Pump, Renderer,
};
use roomtone::{Room, Tween, VoiceState};

use crate::kit::*;

#[test]
fn every_filter_and_room_is_bounded_at_every_rate() {
    for (rate, layout) in
        [8_000, 22_050, 44_100, 48_000, 192_000].into_iter().zip(Layout::ALL.into_iter().rev())
    {
        for layout in [Layout::Binaural, layout] {
            let mut audio = engine(layout);
            audio.configure(rate, layout);
            let voice = audio.start(&noise(9_000), Play::at(RIGHT).looping(true));
            for (index, room) in ROOMS.into_iter().enumerate() {
                let [high, low] = [index % 3, index / 3].map(|it| [1.0, 0.3, 0.0][it]);
                audio.set_direct(voice, Filter { gain: 1.0, high, low });
                audio.set_room(room, INSTANT);
                let loudest = peak(&audio.record(rate as usize / 5));
                assert!(loudest > 0.001);
                assert_below("peak at any rate", loudest, 2.0);
            }
        }
    }
}

#[test]
fn a_change_of_output_keeps_places_pitches_and_plans() {
    let mut audio = engine(Layout::Stereo);
    let hum = audio.start(&sine_at(RATE, 100.0, 0.5, 2 * SECOND), Play::at(RIGHT));
    let late = audio.start(&[0.5; 480], Play::at(RIGHT).start_at(Frame(48_000)));
    audio.set_bus_gain(roomtone::Bus::Effects, 0.0, Tween::seconds(2.0));
    audio.record(SECOND / 2);

    audio.configure(24_000, Layout::Mono);
    assert_eq!((audio.rate(), audio.layout()), (24_000, Layout::Mono));
    let out = audio.record(12_000);
    assert_below("step on a new output", step(&[&[0.0], &out[..]].concat()), 0.02);
    assert_near("pitch on a new output", frequency(&out) / 2.0, 100.0, 0.1);
    assert_near("fade on a new output", peak(&out[11_760..]), 0.25, 0.005);
    assert_eq!([hum, late].map(|it| audio.offset(it)), [Some(48_000), Some(0)]);
    audio.record(100);
    assert_eq!(audio.offset(late), Some(200));
}

#[test]
fn clocks_that_start_near_a_power_of_two_sound_as_at_zero() {
    let render = |first: u64| {
        let mut audio = Engine::offline(Config {
            first_frame: Frame(first),
            limiter: true,
            ..config(Layout::Stereo)
        });
        audio.set_room(Room::HALL, Tween::seconds(0.2));
        let play = Play::at(RIGHT).looping(true).fade_in(Tween::seconds(0.1));
        let voice = audio.start(&noise(3_000), play.start_at(audio.now() + 301));
        audio.set_pitch(voice, 1.7, Tween::seconds(0.2));
        let out = audio.run(20, |audio, tick| audio.set_position(voice, [1.0, 0.0, tick as f32]));
        assert_eq!(audio.now() - Frame(first), 20 * TICK as u64);
        out
    };
    for first in [(1 << 24) - 1_001, (1 << 32) - 1_001, (1 << 53) - 1_001] {
        assert_eq!(render(first), render(0));
    }
}

#[test]
fn an_engine_can_move_to_another_thread_and_be_shared() {
    fn is_send<T: Send>() {}
    fn is_sync<T: Sync>() {}
    is_send::<(Engine, Offline, Renderer, Pump)>();
    is_sync::<(Engine, Pump)>();
    let mut audio = mono();
    assert_eq!(audio.device_status(), DeviceStatus::Offline);
    audio.hold(0.5, Play::flat());
    let level = std::thread::spawn(move || audio.level()).join().unwrap();
    assert_near("level on another thread", level, 0.5, 1e-4);
}

#[test]
fn a_pump_plays_and_ends_voices_with_no_update_from_the_game() {
    let (engine, mut renderer) = Engine::with_renderer(config(Layout::Mono));
    let pump = Pump::start(engine).unwrap();
    let sound = pump.lock().add_sound(clip(&[&[0.5; 300][..], &[0.0]].concat()));
    let voice = pump.lock().play(sound, Play::flat());
    let (deadline, mut sum) = (Instant::now() + Duration::from_secs(10), 0.0);
    while pump.lock().state(voice) != VoiceState::Stopped {
        assert!(Instant::now() < deadline);
        let mut out = [0.0; 128];
        renderer.render(&mut out);
        sum += out.iter().sum::<f32>();
        std::thread::sleep(Duration::from_millis(1));
    }
    assert_near("sum of what was pumped", sum, 150.0, 0.1);
}

#[test]
fn a_change_of_rate_keeps_the_engines_own_plans_as_long_in_seconds() {
    let mut audio = mono();
    audio.configure(8_000, Layout::Mono);
    let voice = audio.hold(1.0, Play::flat());
    audio.set_gain(voice, 0.0, Tween::seconds(1.0));
    audio.set_room(Room::HALL, Tween::seconds(1.0));
    audio.record(2_000);
    audio.configure(RATE, Layout::Mono);
    audio.record(SECOND / 4);
    audio.update();
    assert_near("share of a transition", audio.room().send.gain / Room::HALL.send.gain, 0.5, 0.001);
    audio.set_gain(voice, 0.0, INSTANT);
    assert_eq!(audio.level(), 0.0);
}
