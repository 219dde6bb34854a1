//! The supervisor, the clock and the feed, over a mock sound system.

use std::sync::Arc;
use std::time::{Duration, Instant};

use roomtone_dsp::Layout::{self, *};

use super::mock::{Mock, device};
use super::{Game, eventually, largest_step, named, signal};
use crate::output::feed::Feed;
use crate::output::slot::RendererSlot;
use crate::{DeviceError, DeviceStatus, Output, OutputConfig, Render};

const RETRY: Duration = Duration::from_millis(5);

fn with_speakers() -> Mock {
    let mock = Mock::default();
    mock.world().devices = vec![device("Speakers", 48_000, Stereo)];
    mock
}

fn start(mock: &Mock, config: OutputConfig) -> Game {
    Game::start(mock.clone(), RETRY, config)
}

#[test]
fn the_status_is_in_plain_words() {
    let mock = with_speakers();
    let mut game = start(&mock, OutputConfig::default());
    let words = game.next_change().to_string();
    assert_eq!(words, "playing on \"Speakers\" (stereo, 48000 Hz, 10 ms)");
    mock.world().devices.clear();
    let words = game.next_change().to_string();
    assert_eq!(words, "no sound: there is no output device");
}

#[test]
fn with_no_device_time_runs_at_the_pace_of_the_wall_clock() {
    let started = Instant::now();
    let game = start(&Mock::default(), OutputConfig::default());
    game.expect_failure(DeviceError::NoDevice);
    let lag = || {
        let rendered = game.log.lock().unwrap().seconds;
        started.elapsed().as_secs_f64() - rendered
    };
    eventually(|| {
        assert!(lag() > -0.001);
        started.elapsed().as_secs_f64() > 0.4 && lag() < 0.04
    });
}

#[test]
fn a_lost_device_comes_back_at_a_new_rate_and_layout() {
    let mock = with_speakers();
    let game = start(&mock, OutputConfig::default());
    game.expect_playing("Speakers", 48_000, Stereo);
    mock.world().devices.clear();
    game.expect_failure(DeviceError::NoDevice);
    game.expect_time_to_run();
    mock.world().heard.clear();
    mock.world().devices = vec![device("Receiver", 96_000, Surround51)];
    game.expect_playing("Receiver", 96_000, Surround51);
    eventually(|| mock.world().heard.last() >= Some(&signal(0, 5)));
    assert_eq!(game.log.lock().unwrap().configurations, 1);

    let heard = [&[0.0; 6], &mock.world().heard[..]].concat();
    assert!(largest_step(&heard, 6) < 0.001, "it came back with a click");
}

#[test]
fn ten_thousand_errors_make_one_change() {
    let mock = Mock::default();
    let mut game = Game::start(mock.clone(), Duration::ZERO, OutputConfig::default());
    let reason = DeviceError::NoDevice;
    assert_eq!(game.next_change(), DeviceStatus::Unavailable { reason });
    eventually(|| mock.world().opens > 10_000);
    assert_eq!(game.output.take_change(), None);
}

#[test]
fn streams_that_open_and_die_for_ever_new_reasons_make_one_change() {
    let mock = with_speakers();
    mock.world().streams_die = true;
    let mut game = start(&mock, OutputConfig::default());
    let first = game.next_change();
    assert!(matches!(first, DeviceStatus::Unavailable { .. }));
    let opens = mock.world().opens;
    eventually(|| mock.world().opens > opens + 3);
    assert_eq!(game.output.take_change(), None);
    assert_ne!(game.output.status(), first);
}

#[test]
fn follows_the_default_and_reopens_only_for_a_new_format() {
    let mock = with_speakers();
    let game = start(&mock, OutputConfig::default());
    game.expect_playing("Speakers", 48_000, Stereo);
    mock.world().devices[0] = device("Headphones", 48_000, Stereo);
    game.expect_playing("Headphones", 48_000, Stereo);
    assert_eq!(mock.world().opens, 1);
    mock.world().devices[0] = device("Headset", 16_000, Mono);
    game.expect_playing("Headset", 44_100, Mono);
}

#[test]
fn waits_for_a_named_device_rather_than_play_elsewhere() {
    let mock = with_speakers();
    let mut game = start(&mock, named(" HEADSET"));
    game.expect_failure(DeviceError::NotFound(" HEADSET".to_owned()));
    assert!(mock.world().heard.is_empty());
    mock.world().devices.push(device("Headset", 16_000, Mono));
    game.expect_playing("Headset", 44_100, Mono);
    game.output.reopen(named("card.speakers"));
    game.expect_playing("Speakers", 48_000, Stereo);
}

#[test]
fn reopening_tries_at_once_and_always_answers() {
    let mock = Mock::default();
    let never = Duration::from_secs(3600);
    let mut game = Game::start(mock.clone(), never, OutputConfig::default());
    let failure = game.next_change();
    game.output.reopen(OutputConfig::default());
    assert_eq!(game.next_change(), failure);
    assert_eq!(mock.world().opens, 2);
}

#[test]
fn the_request_overrides_the_device_within_the_mixers_rates() {
    let mock = Mock::default();
    mock.world().devices = vec![device("Studio", 384_000, Quad)];
    let mut game = start(&mock, OutputConfig::default());
    game.expect_playing("Studio", 192_000, Quad);
    game.output.reopen(OutputConfig {
        detect_headphones: false,
        device: None,
        fall_back: false,
        layout: Some(Binaural),
        rate: Some(0),
        latency: Duration::MAX,
    });
    game.expect_playing("Studio", 8_000, Binaural);
}

#[test]
fn a_suspended_device_is_reported_while_time_runs_on() {
    let mock = with_speakers();
    mock.world().suspended = true;
    let mut game = start(&mock, OutputConfig::default());
    game.expect_time_to_run();
    let reason = DeviceError::Stalled("Speakers".to_owned());
    assert_eq!(game.next_change(), DeviceStatus::Unavailable { reason });
    mock.world().suspended = false;
    game.expect_playing("Speakers", 48_000, Stereo);
}

#[test]
fn an_open_that_hangs_stops_neither_time_nor_shutdown() {
    let mock = with_speakers();
    mock.world().open_hangs = true;
    let game = start(&mock, OutputConfig::default());
    game.expect_time_to_run();
    assert_eq!(game.output.status(), DeviceStatus::Opening);
    game.quit();
    mock.world().open_hangs = false;
}

struct Steady;

impl Render for Steady {
    fn configure(&mut self, _: u32, _: Layout) {}

    fn render(&mut self, out: &mut [f32]) {
        out.fill(0.5);
    }
}

#[test]
fn a_feed_starts_at_full_level_and_closes_with_a_fade() {
    let config = OutputConfig::default();
    let slot = Arc::new(RendererSlot::new(Steady, &config));
    let (mut feed, monitor) = Feed::new(&slot, config.format(None), Duration::ZERO);
    let mut out = [0.0; 2048];
    feed.fill(&mut out[..1024]);
    assert_eq!(out[..1024], [0.5; 1024]);
    monitor.drain();
    feed.fill(&mut out[1024..]);
    assert!(largest_step(&out, 2) < 0.003);
    assert_eq!(out[2047], 0.0);
}

#[test]
fn a_renderer_that_panics_is_not_reported_as_playing() {
    struct Broken;
    impl Render for Broken {
        fn configure(&mut self, _: u32, _: Layout) {}
        fn render(&mut self, _: &mut [f32]) {
            panic!("broken on purpose");
        }
    }
    let mock = Mock::default();
    let output = Output::start_on(mock.clone(), RETRY, OutputConfig::default(), Broken);
    eventually(|| output.threads.iter().any(|it| it.is_finished()));
    mock.world().devices = vec![device("Speakers", 48_000, Stereo)];
    eventually(|| output.status().to_string() == "no sound: the mixer has stopped");
}

#[test]
fn a_device_that_may_fall_back_does_when_it_is_missing_or_goes() {
    let mock = with_speakers();
    let mut game = start(&mock, OutputConfig { fall_back: true, ..named("Headset") });
    game.expect_playing("Speakers", 48_000, Stereo);
    mock.world().devices.push(device("Headset", 44_100, Stereo));
    game.output.retry();
    game.expect_playing("Headset", 44_100, Stereo);
    mock.world().devices.pop();
    game.expect_playing("Speakers", 48_000, Stereo);
}

#[test]
fn an_output_can_be_shared_between_threads() {
    let game = start(&with_speakers(), OutputConfig::default());
    game.expect_playing("Speakers", 48_000, Stereo);
    let seen = std::thread::scope(|scope| scope.spawn(|| game.output.status()).join().unwrap());
    assert_eq!(seen, game.output.status());
}
