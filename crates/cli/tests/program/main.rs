//! The program, as a user runs it. No test here opens a device.

mod buses;
mod cockpit;
mod completions;
mod demo;
mod errors;
mod events;
mod files;
mod keys;
#[path = "../kit/mod.rs"]
mod kit;
mod level;
mod meshes;
mod patches;
mod saved;
mod settings;
mod space;
mod speech;
mod walk;
mod world;
mod zones;

use assert_cmd::assert::{Assert, OutputAssertExt};
use kit::*;

const RENDER: &[&str] = &["render", "scene.toml", "-o", "out.wav", "--events"];

/// Ends a scene's top-level keys, and leaves the table of the sound `tone` open.
const TONE: &str = "[sounds.tone]\nfile = 'tone.wav'";

struct Rendered {
    samples: Vec<f32>,
    /// Such as `1.0 start tone`.
    events: Vec<String>,
}

impl Folder {
    fn attempt(&self, scene: impl AsRef<[u8]>) -> Assert {
        self.write("scene.toml", scene);
        self.roomtone(RENDER).assert()
    }

    #[track_caller]
    fn render(&self, scene: impl AsRef<[u8]>) -> Rendered {
        let printed = stdout(&self.attempt(scene).success().stderr(""));
        let event = |line| {
            let event: serde_json::Value = serde_json::from_str(line).unwrap();
            format!("{} {} {}", event["at"], event["event"], event["sound"]).replace('"', "")
        };
        Rendered { samples: self.samples("out.wav"), events: printed.lines().map(event).collect() }
    }
}

/// Two seconds, with the keys given at the top, for `tone`, and for each play of it.
fn scene(top: &str, sound: &str, plays: &[&str]) -> String {
    let plays = plays.iter().map(|it| format!("[[play]]\nsound = 'tone'\n{it}\n"));
    format!("seconds = 2\n{top}\n{TONE}\n{sound}\n{}", String::from_iter(plays))
}

/// In mono, a sound that is flat or a metre away comes out at its own level.
#[track_caller]
fn mono(top: &str, sound: &str, plays: &[&str]) -> Rendered {
    Folder::new().render(scene(&format!("output = 'mono'\n{top}"), sound, plays))
}

fn stdout(run: &Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn stderr(run: &Assert) -> String {
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

#[track_caller]
fn assert_says(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "`{wanted}` is not in:\n{text}");
}

fn onset(samples: &[f32]) -> Option<usize> {
    samples.iter().position(|sample| sample.abs() > 0.01)
}
