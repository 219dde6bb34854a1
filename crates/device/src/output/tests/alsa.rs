//! The platform's own choice of backend with no server, against the real `libasound` and its
//! plug-ins.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use roomtone_dsp::Layout::*;
use roomtone_testkit::isolated;
use roomtone_testkit::pulse::Server;

use super::{Game, TOOTH, eventually, named, signal};
use crate::output::backend::Direction;
use crate::output::{RETRY, platform};
use crate::{DeviceError, OutputConfig, devices};

fn configure(folder: &Path, text: &str) {
    let path = std::env::var_os("ALSA_CONFIG_PATH").unwrap();
    fs::write(path, text.replace("FOLDER", folder.to_str().unwrap())).unwrap();
}

fn play(config: OutputConfig) -> Game {
    Game::start(platform(Direction::Playback), RETRY, config)
}

/// Checks that a second of the signal is there, in this order of channels, from a tooth at full
/// level.
#[track_caller]
fn assert_whole(samples: &[f32], order: &[usize]) {
    let frame = |frame| order.iter().map(move |&channel| signal(frame, channel));
    let start = samples.chunks(order.len()).position(|it| frame(0).eq(it.iter().copied()));
    let played = &samples[order.len() * start.unwrap()..][..order.len() * 48_000];
    assert_eq!((0..).flat_map(frame).zip(played).position(|(a, b)| a != *b), None);
}

fn play_two_seconds(game: Game) {
    eventually(|| game.log.lock().unwrap().frames > 2 * 48_000 + TOOTH);
    game.quit();
}

#[test]
#[ignore = "needs libasound"]
fn every_sample_reaches_a_pcm_with_no_clock_at_the_pace_of_the_wall_clock() {
    let Some(folder) = isolated() else { return };
    configure(&folder, r#"pcm.default { type file slave.pcm { type null } file "FOLDER/out" }"#);
    let began = Instant::now();
    let game = play(OutputConfig::default());
    game.expect_playing("Default", 48_000, Stereo);
    play_two_seconds(game);
    assert!(began.elapsed() > Duration::from_millis(1_900));
    let bytes = fs::read(folder.join("out")).unwrap();
    assert_whole(
        &Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes)),
        &[0, 1],
    );
}

#[test]
#[ignore = "needs libasound"]
fn a_surround_card_that_takes_only_integers_is_listed_and_played_in_its_order() {
    let Some(folder) = isolated() else { return };
    // `multi` has exactly the channels that are bound, and `linear` takes no floats.
    let bindings = String::from_iter((0..6).map(|it| format!("{it} {{ slave a channel {it} }} ")));
    let file = r#"{ type file slave.pcm { type null } file "FOLDER/out" }"#;
    let six =
        format!("{{ type multi slaves.a {{ pcm {file} channels 6 }} bindings {{ {bindings} }} }}");
    let hint = "hint { show on description \"Receiver\nSurround\" }";
    configure(
        &folder,
        &format!("pcm.hdmi {{ type linear slave {{ pcm {six} format S32_LE }} {hint} }}"),
    );

    let listed = devices().unwrap();
    let listed = Vec::from_iter(listed.iter().map(|it| (&*it.id, &*it.description, it.layout)));
    assert_eq!(listed, [("hdmi", "Receiver, Surround", Surround51)]);
    play(named("headset")).expect_failure(DeviceError::NotFound("headset".into()));
    let game = play(named("Receiver"));
    game.expect_playing("Receiver, Surround", 48_000, Surround51);
    play_two_seconds(game);
    let bytes = fs::read(folder.join("out")).unwrap();
    let decode = |bytes: &[u8; 4]| i32::from_le_bytes(*bytes) as f32 / 2_f32.powi(31);
    assert_whole(&Vec::from_iter(bytes.as_chunks().0.iter().map(decode)), &[0, 1, 4, 5, 2, 3]);
}

#[test]
#[ignore = "needs PulseAudio, and ALSA's plug-in for it"]
fn a_pcm_with_a_clock_plays_recovers_and_gives_way_to_a_server() {
    let Some(folder) = isolated() else { return };
    // This server stands in for a card: only the plug-in knows where it is.
    let mut card = Server::start();
    configure(&folder, &format!("pcm.default {{ type pulse server {:?} }}", card.socket()));
    let recording = card.record("desk");
    let game = play(OutputConfig { latency: Duration::from_millis(200), ..Default::default() });
    game.expect_playing("Default", 48_000, Stereo);
    recording.wait_for(2 * 48_000);
    assert_whole(&recording.samples(), &[0, 1]);

    card.restart();
    card.add_sink("desk", "Card", 48_000, roomtone_testkit::pulse::STEREO);
    let recording = card.record("desk");
    eventually(|| recording.samples().contains(&signal(1, 0)));

    let _server = Server::start_in(&folder);
    game.expect_playing("Speakers", 48_000, Stereo);
}
