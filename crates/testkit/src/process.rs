//! Other processes, kept away from the user's own sound server and settings.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

/// Long enough for a machine that is busy with much else.
const PATIENCE: Duration = Duration::from_secs(20);

/// A child that is killed when dropped.
pub struct Process(pub Child);

impl Process {
    /// Panics if the program is not installed.
    #[track_caller]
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

pub(crate) fn socket(folder: &Path) -> PathBuf {
    folder.join("socket")
}

/// Makes `folder` a program's home, from which it can reach no sound server but one started there.
pub fn confine<'a>(command: &'a mut Command, folder: &Path) -> &'a mut Command {
    let homes = ["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA"];
    command
        .envs(homes.map(|name| (name, folder)))
        .envs(["DBUS_SYSTEM_BUS_ADDRESS", "DBUS_SESSION_BUS_ADDRESS"].map(|bus| (bus, "disabled:")))
        .env("PULSE_SERVER", socket(folder))
        .env("PULSE_CLIENTCONFIG", folder.join("client.conf"))
        .env_remove("PULSE_SINK")
        .env_remove("PULSE_LATENCY_MSEC")
        .env("ALSA_CONFIG_PATH", folder.join("no-alsa.conf"))
}

/// For a test that opens a device itself, whose address comes from the environment. Runs the test
/// again in a process that is [confined](confine) to an empty folder.
///
/// In that process, this gives the folder. In the first, it gives `None` once the other has passed.
pub fn isolated() -> Option<PathBuf> {
    const FOLDER: &str = "ROOMTONE_TEST_FOLDER";
    if let Some(folder) = env::var_os(FOLDER) {
        return Some(folder.into());
    }
    let folder = tempfile::tempdir().unwrap();
    let outcome = confine(&mut Command::new(env::current_exe().unwrap()), folder.path())
        .args(["--include-ignored", "--show-output", "--exact", thread::current().name().unwrap()])
        .env(FOLDER, folder.path())
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&outcome.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
    // What the test itself printed, without the harness's lines round it.
    let printed =
        report.split_once(" stdout ----\n").and_then(|it| it.1.split_once("\nsuccesses:"));
    print!("{}", printed.map_or("", |(printed, _)| printed));
    None
}

/// Waits up to 20 seconds for `is_done`, and fails the test if that is in vain.
#[track_caller]
pub fn eventually(mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() {
        assert!(began.elapsed() < PATIENCE, "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}
