//! A PulseAudio server whose socket is in a test's folder.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::kit::{Folder, stereo};

const SINK: &str = "module-null-sink sink_name=desk sink_properties=device.description=Speakers \
    rate=48000 format=float32le norewinds=1";

/// Killed when dropped.
pub struct Process(Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let child = command.stdin(Stdio::null()).spawn();
        Self(child.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}")))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

/// Waits up to 20 seconds for `look` to find something.
#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let found = (0..400).find_map(|_| {
        sleep(Duration::from_millis(50));
        look()
    });
    found.unwrap_or_else(|| panic!("timed out waiting until {what}"))
}

pub struct Server<'a> {
    folder: &'a Folder,
    _process: Process,
}

impl<'a> Server<'a> {
    pub fn start(folder: &'a Folder) -> Self {
        let socket = folder.path("socket");
        let socket =
            format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display());
        let mut command = folder.command("pulseaudio", &["-n", "-L", SINK, "-L", &socket]);
        command.args([
            "--daemonize=no",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            "--disable-shm",
        ]);
        for bus in ["DBUS_SYSTEM_BUS_ADDRESS", "DBUS_SESSION_BUS_ADDRESS"] {
            command.env(bus, "disabled:");
        }
        let _process = Process::start(command.stderr(Stdio::null()));
        eventually("the server answers", || {
            let answer = folder.command("pactl", &["info"]).output().unwrap();
            answer.status.success().then_some(())
        });
        Self { folder, _process }
    }

    pub fn record(&self) -> Recording {
        let path = self.folder.path("recording.f32");
        let format = ["--format=float32le", "--rate=48000", "--channels=2", "--latency-msec=100"];
        let mut command = self.folder.command("parec", &format);
        command.arg("--device=desk.monitor").stdout(File::create(&path).unwrap());
        let _process = Process::start(&mut command);
        let recording = Recording { path, _process };
        recording.wait_for(1);
        recording
    }
}

pub struct Recording {
    path: PathBuf,
    _process: Process,
}

impl Recording {
    /// Waits until it has this many more frames.
    pub fn wait_for(&self, frames: usize) {
        let length = || self.path.metadata().unwrap().len() as usize / 8;
        let wanted = length() + frames;
        eventually("the recording grows", || (length() >= wanted).then_some(()));
    }

    /// The left channel, so far.
    pub fn left(&self) -> Vec<f32> {
        let bytes = fs::read(&self.path).unwrap();
        let samples = bytes.as_chunks().0.iter().map(|it| f32::from_le_bytes(*it));
        let [left, _] = stereo(&Vec::from_iter(samples));
        left
    }
}
