//! A private PulseAudio server. Needs `pulseaudio` and its utilities.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::process::socket;
use crate::{Process, RATE, confine, eventually};

/// Two speakers, as PulseAudio names them.
pub const STEREO: &str = "front-left,front-right";

/// Ends when dropped.
pub struct Server {
    process: Option<Process>,
    folder: PathBuf,
    _own_folder: Option<TempDir>,
}

impl Server {
    /// As [`Self::start_in`], in a folder of its own.
    pub fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let mut server = Self::start_in(folder.path());
        server._own_folder = Some(folder);
        server
    }

    /// Starts a server for the programs that are [confined](confine) to `folder`. It has one sink,
    /// `desk`, which is described as `Speakers` and is stereo at [`RATE`].
    pub fn start_in(folder: &Path) -> Self {
        let server = Self::without_sinks(folder);
        server.add_sink("desk", "Speakers", RATE, STEREO);
        server
    }

    /// As [`Self::start_in`], but with no sink.
    pub fn without_sinks(folder: &Path) -> Self {
        let mut server = Self { process: None, folder: folder.to_owned(), _own_folder: None };
        server.restart();
        server
    }

    /// Where it listens.
    pub fn socket(&self) -> PathBuf {
        socket(&self.folder)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        confine(&mut command, &self.folder).stderr(Stdio::null());
        command
    }

    /// Ends the process with no warning to its clients.
    pub fn kill(&mut self) {
        self.process = None;
    }

    /// Starts a new process, with no sinks.
    pub fn restart(&mut self) {
        self.kill();
        let mut command = self.command("pulseaudio");
        command.args(["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--daemonize=no"]);
        command.args(["--disable-shm", "-L"]).arg(format!(
            "module-native-protocol-unix auth-anonymous=1 socket={}",
            self.socket().display()
        ));
        self.process = Some(Process::start(&mut command));
        eventually(|| self.try_control(&["info"]).is_some());
    }

    /// Freezes the process, or lets it go on.
    pub fn set_hung(&self, is_hung: bool) {
        let process = Pid::from_child(&self.process.as_ref().unwrap().0);
        kill_process(process, if is_hung { Signal::STOP } else { Signal::CONT }).unwrap();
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

    /// Adds an input that gives a sine at half of full scale, at 44.1 kHz, and makes it the default. Gives
    /// its module.
    pub fn add_microphone(&self, name: &str, hertz: u32) -> String {
        // `module-sine-source` gives two seconds in advance when it has been idle, as no microphone does.
        self.add_sink(&format!("before_{name}"), "Air", 44_100, "mono");
        self.control(&[
            "load-module",
            "module-sine",
            &format!("sink=before_{name} frequency={hertz}"),
        ]);
        let options = format!(
            "master=before_{name}.monitor source_name={name} source_properties=device.description={name}"
        );
        let module = self.control(&["load-module", "module-remap-source", &options]);
        self.control(&["set-default-source", name]);
        module
    }

    /// Moves the one stream that is playing to another sink, as a desktop's mixer does.
    #[track_caller]
    pub fn move_only_stream(&self, sink: &str) {
        let streams = self.control(&["list", "short", "sink-inputs"]);
        self.control(&["move-sink-input", streams.split_whitespace().next().unwrap(), sink]);
    }

    /// Plays a file of mono floats at [`RATE`] through PulseAudio's own client, as a control.
    pub fn play(&self, sink: &str, file: &Path, latency: Duration) -> Process {
        Process::start(
            self.command("pacat")
                .args(["--format=float32le", "--channels=1"])
                .arg(format!("--device={sink}"))
                .arg(format!("--rate={RATE}"))
                .arg(format!("--latency-msec={}", latency.as_millis()))
                .arg(file),
        )
    }

    /// Records a sink in stereo at [`RATE`].
    pub fn record(&self, sink: &str) -> Recording {
        self.record_as(sink, RATE, STEREO)
    }

    /// Records what a sink plays from now on.
    pub fn record_as(&self, sink: &str, rate: u32, speakers: &str) -> Recording {
        let channels = speakers.split(',').count();
        let mut process = Process::start(
            self.command("parec")
                .args(["--format=float32le", "--latency-msec=20"])
                .arg(format!("--device={sink}.monitor"))
                .arg(format!("--rate={rate}"))
                .arg(format!("--channels={channels}"))
                .arg(format!("--channel-map={speakers}"))
                .stdout(Stdio::piped()),
        );
        let (mut pipe, bytes) = (process.0.stdout.take().unwrap(), Arc::default());
        let recording = Recording { bytes: Arc::clone(&bytes), channels, _process: process };
        thread::spawn(move || {
            let mut piece = [0; 1 << 14];
            while let Ok(length @ 1..) = pipe.read(&mut piece) {
                bytes.lock().unwrap().extend(&piece[..length]);
            }
        });
        recording.wait_for(1);
        recording
    }
}

/// What a sink has played. It grows until it is dropped.
pub struct Recording {
    bytes: Arc<Mutex<Vec<u8>>>,
    channels: usize,
    _process: Process,
}

impl Recording {
    /// How many frames have arrived.
    pub fn frames(&self) -> usize {
        self.bytes.lock().unwrap().len() / (size_of::<f32>() * self.channels)
    }

    /// Waits until this many more have.
    #[track_caller]
    pub fn wait_for(&self, frames: usize) {
        let wanted = self.frames() + frames;
        eventually(|| self.frames() >= wanted);
    }

    /// Every channel, interleaved.
    pub fn samples(&self) -> Vec<f32> {
        self.samples_from(0)
    }

    /// The same, from a frame that has arrived.
    pub fn samples_from(&self, frame: usize) -> Vec<f32> {
        let bytes = self.bytes.lock().unwrap();
        let samples = &bytes.as_chunks().0[frame * self.channels..];
        samples.iter().copied().map(f32::from_le_bytes).collect()
    }

    /// The first channel.
    pub fn left(&self) -> Vec<f32> {
        self.samples().into_iter().step_by(self.channels).collect()
    }
}
