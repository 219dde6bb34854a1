//! The PulseAudio backend, against real servers.

use std::time::Duration;

use roomtone_dsp::Layout::*;
use roomtone_testkit::pulse::{STEREO, Server};

use super::{Game, TOOTH, eventually, largest_step, named, signal};
use crate::output::RETRY;
use crate::output::backend::Backend;
use crate::output::pulse::Pulse;
use crate::{DeviceError, DeviceStatus, OutputConfig};

/// 5.1 in ALSA's order, which is not the mixer's.
const SURROUND: &str = "front-left,front-right,rear-left,rear-right,front-center,lfe";

/// Starts to play on `Speakers`.
fn play(server: &Server, config: OutputConfig) -> Game {
    let game = Game::start(Pulse::at(&server.socket(), &[]), RETRY, config);
    game.expect_playing("Speakers", 48_000, Stereo);
    game
}

#[test]
#[ignore = "needs PulseAudio"]
fn plays_every_sample_once_and_ends_without_a_click() {
    let server = Server::start();
    let recording = server.record("desk");
    // Deep enough that a busy machine cannot empty it, and shallow enough to drain.
    let config = OutputConfig { latency: Duration::from_millis(120), ..OutputConfig::default() };
    let game = play(&server, config);
    let frames = 3 * 48_000;
    eventually(|| game.log.lock().unwrap().frames > frames + TOOTH);
    game.quit();
    eventually(|| recording.samples().ends_with(&[0.0; 4800]));

    let samples = recording.samples();
    // A slow start is joined with a fade, so begin at a tooth that is at full level.
    let start = samples.chunks(2).position(|it| it == [signal(0, 0), signal(0, 1)]);
    let played = &samples[2 * start.unwrap()..];
    let expected = (0..frames - 48_000).flat_map(|frame| [signal(frame, 0), signal(frame, 1)]);
    assert_eq!(expected.zip(played).position(|(a, b)| a != *b), None);
    assert!(played.len() > 2 * (frames - 48_000));
    assert!(largest_step(played, 2) < 0.001);
}

#[test]
#[ignore = "needs PulseAudio"]
fn buffers_under_30_ms_by_default() {
    let server = Server::start();
    let status = play(&server, OutputConfig::default()).output.status();
    let range = Duration::from_millis(10)..Duration::from_millis(30);
    assert!(matches!(status, DeviceStatus::Playing { latency, .. } if range.contains(&latency)));
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_stall_adds_latency_that_outlasts_the_server_and_raises_no_event() {
    let mut server = Server::start();
    let mut game = play(&server, OutputConfig::default());
    game.next_change();
    let is_deep = |status: &DeviceStatus| {
        let deep = Duration::from_millis(95)..Duration::from_millis(105);
        matches!(status, DeviceStatus::Playing { latency, .. } if deep.contains(latency))
    };
    eventually(|| {
        for is_hung in [true, false] {
            server.set_hung(is_hung);
            std::thread::sleep(Duration::from_millis(60));
        }
        is_deep(&game.output.status())
    });
    assert_eq!(game.output.take_change(), None);
    server.restart();
    game.expect_failure(DeviceError::NoDevice);
    server.add_sink("desk", "Speakers", 48_000, STEREO);
    game.expect_status(is_deep);
}

#[test]
#[ignore = "needs PulseAudio"]
fn lists_the_sinks() {
    let server = Server::start();
    server.add_sink("hdmi", "Receiver", 96_000, SURROUND);
    server.control(&["set-default-sink", "hdmi"]);
    let devices = Pulse::at(&server.socket(), &[]).devices().unwrap();
    let listed: Vec<_> = devices
        .iter()
        .map(|it| (&*it.id, &*it.description, it.channels, it.rate, it.is_default))
        .collect();
    let desk = ("desk", "Speakers", 2, 48_000, false);
    assert_eq!(listed, [desk, ("hdmi", "Receiver", 6, 96_000, true)]);
}

#[test]
#[ignore = "needs PulseAudio"]
fn survives_a_restart_of_the_server_in_another_format() {
    let mut server = Server::start();
    let mut game = play(&server, OutputConfig::default());
    game.next_change();
    server.kill();
    assert!(matches!(game.next_change(), DeviceStatus::Unavailable { .. }));
    game.expect_time_to_run();
    server.restart();
    game.expect_failure(DeviceError::NoDevice);
    assert_eq!(game.output.take_change(), None);
    server.add_sink("phone", "Headset", 96_000, "mono");
    game.expect_playing("Headset", 96_000, Mono);
    let recording = server.record_as("phone", 96_000, "mono");
    eventually(|| recording.samples().contains(&signal(1, 0)));
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_hung_server_stops_neither_time_nor_shutdown() {
    let server = Server::start();
    let game = play(&server, OutputConfig::default());
    server.set_hung(true);
    let late = Game::start(Pulse::at(&server.socket(), &[]), RETRY, OutputConfig::default());
    game.expect_failure(DeviceError::Stalled("Speakers".to_owned()));
    game.expect_time_to_run();
    late.expect_failure(DeviceError::NotAnswering);
    late.expect_time_to_run();
    late.quit();
    server.set_hung(false);
    game.expect_playing("Speakers", 48_000, Stereo);
    server.set_hung(true);
    game.quit();
}

#[test]
#[ignore = "needs PulseAudio"]
fn time_runs_on_while_the_sink_is_suspended() {
    let server = Server::start();
    let mut game = play(&server, OutputConfig::default());
    server.control(&["suspend-sink", "desk", "1"]);
    let reason = DeviceError::Stalled("Speakers".to_owned());
    game.expect_failure(reason.clone());
    game.expect_time_to_run();
    game.output.reopen(OutputConfig::default());
    assert_eq!(game.next_change(), DeviceStatus::Unavailable { reason });
    server.control(&["suspend-sink", "desk", "0"]);
    game.expect_playing("Speakers", 48_000, Stereo);
}

#[test]
#[ignore = "needs PulseAudio"]
fn follows_the_default_sink_with_each_channel_on_its_speaker() {
    let server = Server::start();
    let game = play(&server, OutputConfig::default());
    server.add_sink("jack", "Headphones", 48_000, STEREO);
    server.control(&["set-default-sink", "jack"]);
    game.expect_playing("Headphones", 48_000, Stereo);

    let receiver = server.add_sink("hdmi", "Receiver", 96_000, SURROUND);
    // A sink that is in use keeps its rate.
    let recording = server.record_as("hdmi", 96_000, SURROUND);
    server.control(&["set-default-sink", "hdmi"]);
    game.expect_playing("Receiver", 96_000, Surround51);
    let frame = [0, 1, 4, 5, 2, 3].map(|channel| signal(1, channel));
    eventually(|| recording.samples().chunks(6).any(|it| it == frame));

    server.control(&["unload-module", &receiver]);
    game.expect_status(|it| matches!(it, DeviceStatus::Playing { layout: Stereo, .. }));
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_named_sink_comes_and_goes_and_nothing_plays_elsewhere() {
    let server = Server::start();
    let elsewhere = server.record("desk");
    let game = Game::start(Pulse::at(&server.socket(), &[]), RETRY, named("headset"));
    for _ in 0..2 {
        game.expect_failure(DeviceError::NotFound("headset".to_owned()));
        let module = server.add_sink("usb", "Headset", 44_100, STEREO);
        game.expect_playing("Headset", 44_100, Stereo);
        server.control(&["unload-module", &module]);
    }
    game.expect_time_to_run();
    assert!(elsewhere.samples().iter().all(|&sample| sample == 0.0));
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_sink_that_lists_truehd_or_dts_hd_harms_no_device() {
    let server = Server::start();
    server.control(&["load-module", "module-device-restore"]);
    server.add_sink("hdmi", "Receiver", 48_000, STEREO);
    server.control(&["set-sink-formats", "1", "pcm; truehd-iec61937; dtshd-iec61937"]);
    assert!(server.control(&["list", "sinks"]).contains("truehd"));
    let pulse = Pulse::at(&server.socket(), &[]);
    assert_eq!(pulse.devices().unwrap().len(), 2);
    play(&server, OutputConfig::default());
    Game::start(pulse, RETRY, named("hdmi")).expect_playing("Receiver", 48_000, Stereo);
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_stream_stays_where_the_player_moves_it_whatever_the_format() {
    for config in [OutputConfig::default(), OutputConfig { fall_back: true, ..named("desk") }] {
        let server = Server::start();
        let receiver = server.add_sink("hdmi", "Receiver", 48_000, SURROUND);
        let recording = server.record_as("hdmi", 48_000, SURROUND);
        let game = play(&server, config);
        server.move_only_stream("hdmi");
        game.expect_playing("Receiver", 48_000, Surround51);
        let frame = [0, 1, 4, 5, 2, 3].map(|channel| signal(1, channel));
        eventually(|| recording.samples().chunks(6).any(|it| it == frame));
        server.control(&["unload-module", &receiver]);
        game.expect_playing("Speakers", 48_000, Stereo);
    }
}

#[test]
#[ignore = "needs PulseAudio"]
fn pulse_sink_is_the_default_unless_the_game_names_another() {
    let server = Server::start();
    let pulse = |sink| Pulse::at(&server.socket(), &[("PULSE_SINK", sink)]);
    let game = Game::start(pulse("usb"), RETRY, OutputConfig::default());
    game.expect_failure(DeviceError::NotFound("usb".to_owned()));
    server.add_sink("usb", "Headset", 48_000, STEREO);
    game.expect_playing("Headset", 48_000, Stereo);
    let recording = server.record("usb");
    eventually(|| recording.samples().contains(&signal(1, 0)));
    server.move_only_stream("desk");
    game.expect_playing("Speakers", 48_000, Stereo);

    for (sink, defaults) in
        [("usb", [false, true]), ("1", [false, true]), ("@DEFAULT_SINK@", [true, false])]
    {
        assert_eq!(
            Vec::from_iter(pulse(sink).devices().unwrap().iter().map(|it| it.is_default)),
            defaults
        );
    }
    Game::start(pulse("usb"), RETRY, named("desk")).expect_playing("Speakers", 48_000, Stereo);
}

#[test]
#[ignore = "needs PulseAudio"]
fn the_stream_names_its_process_and_takes_the_players_variables() {
    let server = Server::start();
    let variables = [("PULSE_PROP", "media.role=game"), ("PULSE_LATENCY_MSEC", "200")];
    let game = Game::start(Pulse::at(&server.socket(), &variables), RETRY, OutputConfig::default());
    game.expect_status(
        |it| matches!(it, DeviceStatus::Playing { latency, .. } if latency.as_millis() > 140),
    );
    let (streams, program) = (server.control(&["list", "sink-inputs"]), std::env::current_exe());
    for line in [
        format!("application.process.id = \"{}\"", std::process::id()),
        format!("application.process.binary = {:?}", program.unwrap().file_name().unwrap()),
        "media.role = \"game\"".to_owned(),
    ] {
        assert!(streams.contains(&line), "{line} is not in {streams}");
    }
}

#[test]
#[ignore = "needs PulseAudio"]
fn plays_on_a_server_over_tcp() {
    let server = Server::start();
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let options = format!("listen=127.0.0.1 port={port} auth-anonymous=1");
    server.control(&["load-module", "module-native-protocol-tcp", &options]);
    let pulse = Pulse::at(&server.socket(), &[("PULSE_SERVER", &format!("tcp:127.0.0.1:{port}"))]);
    let (recording, _game) = (server.record("desk"), Game::start(pulse, RETRY, Default::default()));
    eventually(|| recording.samples().contains(&signal(1, 0)));
}
