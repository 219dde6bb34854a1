//! An engine whose sound server comes and goes. The device layer's own tests cover its other
//! faults.

#![cfg(all(target_os = "linux", feature = "devices"))]

use roomtone::{Config, DeviceStatus, Engine, Event, Layout, Play, VoiceState};
use roomtone_testkit::pulse::{STEREO, Server};
use roomtone_testkit::{eventually, in_forked_child, isolated};

use crate::kit::*;

#[track_caller]
fn update_until(audio: &mut Engine, is_done: impl Fn(&Engine) -> bool) {
    eventually(|| {
        audio.update();
        is_done(audio)
    });
}

fn is_unavailable(audio: &Engine) -> bool {
    matches!(audio.device_status(), DeviceStatus::Unavailable { .. })
}

#[test]
fn with_no_device_the_game_goes_on_and_is_told_once() {
    if isolated().is_none() {
        return;
    }
    let mut audio = Engine::open(Config::default());
    let sound = audio.add_sound(clip(&noise(SECOND / 5)));
    let [brief, endless] = [Play::flat(), LOOPING].map(|play| audio.play(sound, play));
    update_until(&mut audio, |audio| audio.state(brief) == VoiceState::Stopped);
    assert!(is_unavailable(&audio) && audio.state(endless) == VoiceState::Playing);
    let events = audio.events().filter(|it| matches!(it, Event::Device(_)));
    assert_eq!(events.count(), 1);
}

#[test]
fn a_forked_child_is_told_that_it_has_no_device_and_can_drop_the_engine() {
    if isolated().is_none() {
        return;
    }
    let mut audio = Some(Engine::open(Config::default()));
    for _ in 0..20 {
        in_forked_child(|| {
            let mut audio = audio.take().unwrap();
            audio.retry_device();
            audio.update();
            assert!(audio.device_status().to_string().contains("forked"));
            drop(audio);
        });
    }
    let audio = audio.as_mut().unwrap();
    let before = audio.now();
    update_until(audio, |audio| audio.now() > before);
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_loop_is_heard_again_whenever_a_device_is_back() {
    let Some(folder) = isolated() else { return };
    let mut audio = Engine::open(Config::default());
    let sound = audio.add_sound(clip(&tone(1_000.0, 0.5)));
    audio.play(sound, Play::at(RIGHT).looping(true));
    let surround = "front-left,front-right,front-center,lfe,side-left,side-right";
    for (rate, layout, speakers) in
        [(44_100, Layout::Stereo, STEREO), (96_000, Layout::Surround51, surround)]
    {
        update_until(&mut audio, is_unavailable);
        let server = Server::without_sinks(&folder);
        server.add_sink("desk", "Speakers", rate, speakers);
        update_until(
            &mut audio,
            |audio| matches!(audio.device_status(), DeviceStatus::Playing { layout: it, .. } if it == layout),
        );
        assert_eq!(audio.rate(), rate);

        let recording = server.record_as("desk", RATE, "mono");
        recording.wait_for(SECOND);
        let samples = recording.samples();
        assert!(rms(&samples) > 0.02);
        assert_below("all but the loop", Spectrum::of(&samples).outside(900.0..1_100.0), -10.0);
    }
}
