//! An engine whose sound server comes and goes. The device layer's own tests cover its other
//! faults.

#![cfg(all(target_os = "linux", not(feature = "alsa")))]

use std::io::Read;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use roomtone::{Config, DeviceStatus, Engine, Event, Layout, Play, VoiceState};

use crate::kit::*;

/// The server's address comes from the environment, so a test runs again in a process of its own,
/// where that names a socket in an empty folder. Returns whether this is that process.
fn is_isolated() -> bool {
    const MARK: &str = "ROOMTONE_TEST_IS_ISOLATED";
    if env::var_os(MARK).is_some() {
        return true;
    }
    let folder = tempfile::tempdir().unwrap();
    let outcome = Command::new(env::current_exe().unwrap())
        .args(["--include-ignored", "--exact", thread::current().name().unwrap()])
        .envs([(MARK, folder.path()), ("HOME", folder.path()), ("XDG_RUNTIME_DIR", folder.path())])
        .envs(["DBUS_SYSTEM_BUS_ADDRESS", "DBUS_SESSION_BUS_ADDRESS"].map(|bus| (bus, "disabled:")))
        .env("PULSE_SERVER", folder.path().join("socket"))
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&outcome.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
    false
}

fn update_until(audio: &mut Engine, is_done: impl Fn(&Engine) -> bool) {
    let deadline = Instant::now() + Duration::from_secs(20);
    while !is_done(audio) {
        assert!(Instant::now() < deadline, "{}", audio.device_status());
        thread::sleep(Duration::from_millis(5));
        audio.update();
    }
}

fn is_unavailable(audio: &Engine) -> bool {
    matches!(audio.device_status(), DeviceStatus::Unavailable { .. })
}

#[test]
fn with_no_device_the_game_goes_on_and_is_told_once() {
    if !is_isolated() {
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

/// A child that is killed when dropped.
struct Process(Child);

impl Process {
    fn start(program: &str, arguments: &[&str]) -> Self {
        let mut command = Command::new(program);
        command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::null());
        Self(command.spawn().expect("PulseAudio and its tools must be installed"))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_loop_is_heard_again_whenever_a_device_is_back() {
    if !is_isolated() {
        return;
    }
    let mut audio = Engine::open(Config::default());
    let sound = audio.add_sound(clip(&tone(1_000.0, 0.5)));
    audio.play(sound, Play::at(RIGHT).looping(true));
    let socket = env::var("PULSE_SERVER").unwrap();
    for (rate, layout, speakers) in
        [(44_100, Layout::Stereo, "stereo"), (96_000, Layout::Surround51, "surround-51")]
    {
        update_until(&mut audio, is_unavailable);
        let channels = layout.channels();
        let sink = format!(
            "--load=module-null-sink rate={rate} channels={channels} channel_map={speakers} norewinds=1"
        );
        let door = format!("--load=module-native-protocol-unix auth-anonymous=1 socket={socket}");
        let _server = Process::start(
            "pulseaudio",
            &["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm", &sink, &door],
        );
        update_until(
            &mut audio,
            |audio| matches!(audio.device_status(), DeviceStatus::Playing { layout: it, .. } if it == layout),
        );
        assert_eq!(audio.rate(), rate);

        let mut recorder = Process::start(
            "parec",
            &[
                "--device=null.monitor",
                "--format=float32le",
                "--rate=48000",
                "--channels=1",
                "--latency-msec=50",
            ],
        );
        let mut bytes = vec![0; 4 * SECOND];
        recorder.0.stdout.as_mut().unwrap().read_exact(&mut bytes).unwrap();
        let samples: Vec<_> = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        assert!(rms(&samples) > 0.02);
        assert_below("all but the loop", Spectrum::of(&samples).outside(900.0..1_100.0), -10.0);
    }
}
