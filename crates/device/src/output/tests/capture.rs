//! Microphones, against real servers and the real `libasound`.

use std::f32::consts::TAU;
use std::time::{Duration, Instant};

use roomtone_testkit::isolated;
use roomtone_testkit::measure::{assert_near, frequency, peak};
use roomtone_testkit::pulse::Server;

use super::eventually;
use crate::output::pulse::Pulse;
use crate::{CaptureConfig, DeviceError, DeviceStatus, Microphone};

/// The next half second of it, at 48 kHz.
fn record(microphone: &mut Microphone) -> Vec<f32> {
    let mut samples = vec![0.0; 48_000];
    microphone.read(&mut samples);
    eventually(|| microphone.available() >= 24_000);
    microphone.read(&mut samples[..24_000]).to_vec()
}

#[track_caller]
fn expect(microphone: &mut Microphone, input: &str, hertz: f32) {
    eventually(
        || matches!(microphone.status(), DeviceStatus::Recording { name, .. } if name.contains(input)),
    );
    eventually(|| {
        let samples = &record(microphone)[4_800..];
        peak(&samples[..480]) > 0.1 && (frequency(samples) - hertz).abs() < 0.5
    });
    assert_near("level", peak(&record(microphone)), 0.5, 0.02);
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_microphone_follows_the_default_and_comes_back_with_its_server() {
    let mut server = Server::start();
    server.add_microphone("webcam", 440);
    let mut microphone =
        Microphone::open_on(Pulse::at(&server.socket(), &[]).capturing(), CaptureConfig::default());
    expect(&mut microphone, "webcam", 440.0);

    server.add_microphone("headset", 700);
    expect(&mut microphone, "headset", 700.0);

    server.kill();
    eventually(|| matches!(microphone.take_change(), Some(DeviceStatus::Unavailable { .. })));
    eventually(|| peak(&record(&mut microphone)) == 0.0);
    server.restart();
    server.add_microphone("webcam", 440);
    expect(&mut microphone, "webcam", 440.0);
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_named_microphone_is_waited_for_and_no_other_is_recorded() {
    let server = Server::start();
    server.add_microphone("webcam", 440);
    let config = CaptureConfig { device: Some("headset".into()), ..CaptureConfig::default() };
    let mut microphone = Microphone::open_on(Pulse::at(&server.socket(), &[]).capturing(), config);
    let missing =
        DeviceStatus::Unavailable { reason: DeviceError::NoInput(Some("headset".into())) };
    eventually(|| microphone.status() == missing);
    let module = server.add_microphone("headset", 700);
    expect(&mut microphone, "headset", 700.0);
    server.control(&["unload-module", &module]);
    eventually(|| microphone.status() == missing);
    eventually(|| peak(&record(&mut microphone)) == 0.0);
}

#[test]
#[ignore = "needs libasound"]
fn a_pcm_with_no_clock_is_recorded_at_the_pace_of_the_wall_clock() {
    let Some(folder) = isolated() else { return };
    let sine = (0..9 * 48_000).map(|frame| 0.5 * (TAU * (frame % 96) as f32 / 96.0).sin());
    std::fs::write(folder.join("in"), Vec::from_iter(sine.flat_map(f32::to_le_bytes))).unwrap();
    let text = format!(
        r#"pcm.default {{ type file slave.pcm {{ type null }} file "/dev/null" infile "{}/in" }}"#,
        folder.display()
    );
    std::fs::write(std::env::var_os("ALSA_CONFIG_PATH").unwrap(), text).unwrap();
    let (began, mut microphone) = (Instant::now(), Microphone::open(CaptureConfig::default()));
    expect(&mut microphone, "Default", 500.0);
    assert!(began.elapsed() > Duration::from_millis(700));
    assert!(crate::microphones().unwrap()[0].is_default);
}
