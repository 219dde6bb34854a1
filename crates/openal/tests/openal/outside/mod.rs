//! On a private PulseAudio server. Those that run other programs need `ROOMTONE_OPENAL`: the prefix
//! that `crates/openal/install` was given.

mod capture;
mod devices;
mod game;
mod programs;
mod recordings;

use std::path::PathBuf;
use std::process::Command;

use roomtone_testkit::pulse::Server;
use roomtone_testkit::{SECOND, confine};
use tempfile::TempDir;

fn installed(path: &str) -> PathBuf {
    let prefix = std::env::var_os("ROOMTONE_OPENAL").expect("set ROOMTONE_OPENAL to the prefix");
    PathBuf::from(prefix).join(path)
}

/// A home for programs, with a server in it.
pub struct Stage {
    server: Server,
    home: TempDir,
}

impl Stage {
    pub fn new() -> Self {
        let home = TempDir::new().unwrap();
        Self { server: Server::start_in(home.path()), home }
    }

    /// Runs a program, which must succeed. Gives all that it printed, and what was heard, in
    /// stereo.
    pub fn run(&self, command: &mut Command) -> (String, Vec<f32>) {
        let recording = self.server.record("desk");
        // A busy machine is no fault of the library's.
        command.env("ROOMTONE_LATENCY", "100");
        let output = confine(command, self.home.path()).current_dir(&self.home).output().unwrap();
        let printed =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.success(), "{command:?}: {}\n{printed}", output.status);
        recording.wait_for(SECOND / 4);
        (printed, recording.samples())
    }
}

/// The first channel, without the silence at its ends.
pub fn sounding(stereo: &[f32]) -> Vec<f32> {
    let left = Vec::from_iter(stereo.iter().step_by(2).copied().skip_while(|it| it.abs() < 1e-5));
    left[..left.iter().rposition(|it| it.abs() >= 1e-5).expect("nothing was heard")].to_vec()
}
