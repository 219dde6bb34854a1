//! A private PulseAudio server in a temporary folder. Needs `pulseaudio`, `pactl` and `parec`.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use super::eventually;
use crate::output::pulse::Pulse;

pub const STEREO: &str = "front-left,front-right";

/// A child that is killed when dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Server {
    process: Option<Process>,
    folder: TempDir,
}

/// What a sink plays, from now on.
pub struct Recording {
    _process: Process,
    path: PathBuf,
}

impl Server {
    /// Starts a server with one stereo sink at 48 kHz: `desk`, described as `Speakers`.
    pub fn start() -> Self {
        let mut server = Self { process: None, folder: TempDir::new().unwrap() };
        server.restart();
        server.add_sink("desk", "Speakers", 48_000, STEREO);
        server
    }

    fn socket(&self) -> PathBuf {
        self.folder.path().join("socket")
    }

    pub fn backend(&self) -> Pulse {
        Pulse::at(self.socket())
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command.env("HOME", self.folder.path());
        command.env("XDG_RUNTIME_DIR", self.folder.path());
        command.env("PULSE_SERVER", self.socket());
        command.env("DBUS_SYSTEM_BUS_ADDRESS", "disabled:");
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command.stderr(Stdio::null());
        command
    }

    pub fn kill(&mut self) {
        self.process = None;
    }

    /// Starts a new process, with no sinks.
    pub fn restart(&mut self) {
        let socket = self.socket();
        let child = self
            .command("pulseaudio")
            .args(["-n", "--exit-idle-time=-1", "--use-pid-file=no"])
            .args(["--daemonize=no", "--disable-shm", "-L"])
            .arg(format!(
                "module-native-protocol-unix auth-anonymous=1 socket={}",
                socket.display()
            ))
            .spawn();
        self.process = Some(Process(child.expect("pulseaudio must be installed")));
        eventually(|| self.try_control(&["info"]).is_some());
    }

    pub fn signal(&self, signal: Signal) {
        let process = self.process.as_ref().unwrap();
        kill_process(Pid::from_child(&process.0), signal).unwrap();
    }

    fn try_control(&self, arguments: &[&str]) -> Option<String> {
        let output = self.command("pactl").args(arguments).output();
        let output = output.expect("pactl must be installed");
        let text = String::from_utf8_lossy(&output.stdout).trim().to_owned();
        output.status.success().then_some(text)
    }

    /// Runs `pactl`, and gives what it prints.
    #[track_caller]
    pub fn control(&self, arguments: &[&str]) -> String {
        self.try_control(arguments).expect("pactl failed")
    }

    /// Adds a sink, and gives the module to unload to remove it.
    pub fn add_sink(&self, name: &str, description: &str, rate: u32, speakers: &str) -> String {
        let options = format!(
            "sink_name={name} sink_properties=device.description={description} channels={} \
             rate={rate} channel_map={speakers} format=float32le norewinds=1",
            speakers.split(',').count()
        );
        self.control(&["load-module", "module-null-sink", &options])
    }

    pub fn record(&self, sink: &str, rate: u32, speakers: &str) -> Recording {
        let path = self.folder.path().join(format!("{sink}.f32"));
        let child = self
            .command("parec")
            .args(["--format=float32le", "--latency-msec=50"])
            .arg(format!("--device={sink}.monitor"))
            .arg(format!("--rate={rate}"))
            .arg(format!("--channels={}", speakers.split(',').count()))
            .arg(format!("--channel-map={speakers}"))
            .stdout(File::create(&path).unwrap())
            .spawn();
        let recording =
            Recording { _process: Process(child.expect("parec must be installed")), path };
        eventually(|| !recording.samples().is_empty());
        recording
    }
}

impl Recording {
    pub fn samples(&self) -> Vec<f32> {
        let bytes = fs::read(&self.path).unwrap();
        let (samples, _) = bytes.as_chunks();
        samples.iter().copied().map(f32::from_le_bytes).collect()
    }
}
