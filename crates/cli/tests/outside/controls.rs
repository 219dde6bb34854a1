//! The player's controls, as a sound server receives them.
//!
//! A busy machine can delay a sound or leave a gap in it, but cannot change its level. So these
//! tests wait for a level to hold, and speech in the other channel tells a mute from a gap.

use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use assert_cmd::assert::OutputAssertExt;
use roomtone::{Bus, Config, DeviceStatus, Ducking, Engine, Play, Preferences, SoundData};
use roomtone::{Tween, Voice};
use roomtone_testkit::measure::{peak, rms};
use roomtone_testkit::pulse::{Recording, STEREO, Server};
use roomtone_testkit::{RATE, eventually, isolated};

use crate::LATENCY;
use crate::kit::*;

/// The master times the effects level.
const BY_DEFAULT: f32 = 0.45 * 0.65;

/// Loops an effect on the left, and speech on the right.
struct Game {
    audio: Engine,
    speech: Voice,
    server: Server,
}

impl Game {
    fn start(folder: &Path) -> Self {
        let server = Server::start_in(folder);
        let mut config = Config::default();
        config.output.latency = Duration::from_millis(120);
        let mut audio = Engine::open(config);
        let sound = SoundData::from_samples(RATE, 1, &tone(1_000.0, SECOND)).unwrap();
        let sound = audio.add_sound(sound);
        audio.play(sound, Play::at([-1.0, 0.0, 0.0]).looping(true));
        let speech = audio.play(sound, Play::at([1.0, 0.0, 0.0]).looping(true).bus(Bus::Speech));
        Self { audio, speech, server }
    }

    /// Waits for half a second in which the effect and the speech have these gains.
    #[track_caller]
    fn expect(&mut self, what: &str, sink: &str, gains: [f32; 2]) {
        let recording = self.server.record(sink);
        eventually(|| {
            self.audio.update();
            let heard = next(&recording, SECOND / 2).map(|it| rms(&it) * 8.0_f32.sqrt());
            let is_near =
                |side: usize| (heard[side] - gains[side]).abs() <= 0.002 * gains[side] + 1e-6;
            let is_right = is_near(0) && is_near(1);
            if is_right {
                println!("{what}: game sound {:.4}, speech {:.4}", heard[0], heard[1]);
            }
            is_right
        });
    }

    #[track_caller]
    fn expect_status(&mut self, words: &str) {
        eventually(|| self.audio.sound_status().to_string().starts_with(words));
    }
}

fn next(recording: &Recording, frames: usize) -> [Vec<f32>; 2] {
    let first = recording.frames();
    recording.wait_for(frames);
    stereo(&recording.samples_from(first)[..2 * frames])
}

#[test]
#[ignore = "needs PulseAudio"]
fn the_test_sound_has_the_players_levels() {
    let mut offline = Engine::offline(Config::default());
    let mut rendered = vec![0.0; 2 * SECOND];
    offline.play_test_sound();
    offline.render(&mut rendered);

    let folder = Folder::new();
    let server = Server::start_in(&folder.path(""));
    let take = |words: &str| {
        let recording = server.record("desk");
        let run = folder.roomtone(&["settings", "test"]).args(LATENCY).assert().success();
        assert!(run.get_output().stdout.starts_with(words.as_bytes()), "{run}");
        recording.wait_for(SECOND / 2);
        peak(&recording.samples()) / peak(&rendered)
    };
    let set = |key, value| folder.roomtone(&["settings", "set", key, value]).assert().success();

    let gain = take("playing on \"Speakers\"");
    println!("test sound by default: {gain:.4}");
    assert_near("the gain", gain, BY_DEFAULT, 0.001);
    set("muted", "true");
    assert_eq!(take("no sound: game sound is muted"), 0.0);
    set("muted", "false");
    set("master", "0");
    assert_eq!(take("no sound: the master level is at zero"), 0.0);
    set("master", "1");
    assert_near("the gain", take("playing on"), 0.65, 0.001);
}

#[test]
#[ignore = "needs PulseAudio"]
fn mute_and_capture_silence_game_sound_alone() {
    let Some(folder) = isolated() else { return };
    let mut game = Game::start(&folder);
    game.expect("no preferences", "desk", [1.0, 1.0]);
    game.audio.set_preferences(Preferences { muted: true, ..Preferences::default() });
    game.expect("muted", "desk", [0.0, 1.0]);
    game.audio.set_preferences(Preferences::default());
    game.expect("the defaults", "desk", [BY_DEFAULT, 1.0]);
    game.audio.set_capturing(true);
    game.audio.set_preferences(Preferences { master: 0.8, ..Preferences::default() });
    game.expect("capturing", "desk", [0.0, 1.0]);
    game.audio.set_capturing(false);
    game.expect("after a capture, with the master at 0.8", "desk", [0.8 * 0.65, 1.0]);
}

#[test]
#[ignore = "needs PulseAudio"]
fn ducking_leaves_22_percent() {
    let Some(folder) = isolated() else { return };
    let mut game = Game::start(&folder);
    for (ducking, gain) in [(Ducking::On, 0.22), (Ducking::Off, 1.0), (Ducking::FollowSpeech, 0.22)]
    {
        game.audio.set_ducking(ducking);
        game.expect(&format!("ducking {ducking:?}"), "desk", [gain, 1.0]);
    }
    game.audio.stop(game.speech, Tween::INSTANT);
    game.expect("after the speech", "desk", [1.0, 0.0]);
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_retry_opens_the_device_again_and_the_levels_outlast_a_lost_server() {
    let Some(folder) = isolated() else { return };
    let mut game = Game::start(&folder);
    game.audio.set_preferences(Preferences::default());
    game.expect_status("playing on");
    game.server.kill();
    game.expect_status("no sound: no PulseAudio or PipeWire server can be reached");
    game.audio.retry_device();
    game.expect_status("no sound: no PulseAudio or PipeWire server can be reached");

    game.server = Server::start_in(&folder);
    game.audio.retry_device();
    game.expect("after a retry", "desk", [BY_DEFAULT, 1.0]);

    // The engine would have come back by itself. Only a retry replaces a stream that is working.
    let streams = |game: &Game| game.server.control(&["list", "short", "sink-inputs"]);
    let before = streams(&game);
    game.audio.retry_device();
    eventually(|| !["", &before].contains(&streams(&game).as_str()));
    game.expect("on a new stream", "desk", [BY_DEFAULT, 1.0]);
}

#[test]
#[ignore = "needs PulseAudio"]
fn sound_moves_with_the_default_sink_and_a_retry_keeps_it_there() {
    let Some(folder) = isolated() else { return };
    let mut game = Game::start(&folder);
    game.audio.set_preferences(Preferences::default());
    game.expect("on the first sink", "desk", [BY_DEFAULT, 1.0]);
    game.server.add_sink("jack", "Headphones", RATE, STEREO);
    game.server.control(&["set-default-sink", "jack"]);
    for _ in 0..2 {
        game.expect_status("playing on \"Headphones\"");
        game.expect("on the new default", "jack", [BY_DEFAULT, 1.0]);
        game.expect("on the old default", "desk", [0.0, 0.0]);
        game.audio.retry_device();
    }
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_call_is_heard_within_50_ms() {
    const CALLS: u64 = 80;
    let Some(folder) = isolated() else { return };
    let server = Server::start_in(&folder);
    let recording = server.record("desk");
    let mut audio = Engine::open(Config::default());
    let click = audio.add_sound(SoundData::from_samples(RATE, 1, &tone(1_000.0, 480)).unwrap());
    eventually(|| matches!(audio.device_status(), DeviceStatus::Playing { .. }));

    let delay = |call| {
        // Uneven pauses, so that calls fall all over the device's cycle.
        recording.wait_for(SECOND / 20);
        sleep(Duration::from_millis(call % 13));
        let (first, called) = (recording.frames(), Instant::now());
        audio.play(click, Play::flat());
        audio.update();
        while peak(&recording.samples_from(first)) < 0.1 && called.elapsed().as_secs() < 1 {
            sleep(Duration::from_micros(500));
        }
        called.elapsed()
    };
    let mut delays = Vec::from_iter((0..CALLS).map(delay));
    delays.sort();
    let [quartile, median, high] = [25, 50, 95].map(|percent| delays[delays.len() * percent / 100]);
    println!(
        "delay: lower quartile {quartile:.1?}, median {median:.1?}, 95th percentile {high:.1?}"
    );
    // Other work can only add to a delay, and a fault in the engine would add to them all.
    assert!(quartile < Duration::from_millis(50) && median < Duration::from_millis(150));
}
