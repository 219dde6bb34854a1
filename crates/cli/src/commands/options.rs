//! Arguments that several commands take.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use roomtone::OutputConfig;
use serde::Serialize;

use crate::console;
use crate::director::{Entry, Kind, Report, Subject};
use crate::scene::{Scene, seconds, time};
use crate::stage::Commentary;

#[derive(clap::Args)]
pub struct DeviceOptions {
    /// A device's name or description, as `roomtone devices` lists them [default: the system's]
    #[arg(long, value_name = "NAME")]
    pub device: Option<String>,
    /// Milliseconds of sound to buffer, from 5 to 500; raise it if the sound crackles [default: 25]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(5..=500))]
    latency: Option<u64>,
}

impl DeviceOptions {
    pub fn apply(&self, output: &mut OutputConfig) {
        output.device.clone_from(&self.device);
        output.latency = self.latency.map_or(output.latency, Duration::from_millis);
    }
}

#[derive(clap::Args)]
pub struct SceneOptions {
    /// The scene's TOML file
    scene: PathBuf,
    /// Print each start, end and refusal as a line of JSON
    #[arg(long)]
    events: bool,
    /// At this time, print each voice's level and what took it there; may be given several times
    #[arg(long, value_name = "SECONDS")]
    explain: Vec<f64>,
}

#[derive(Serialize)]
struct EventLine<'a> {
    at: f64,
    event: Kind,
    sound: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    track: Option<u8>,
}

impl SceneOptions {
    pub fn load(&self) -> Result<Scene> {
        let mut scene = Scene::load(&self.scene)?;
        let length = seconds(scene.length);
        for &at in &self.explain {
            ensure!(
                (0.0..=length).contains(&at),
                "--explain {at} is outside the scene's {length} seconds"
            );
            scene.explained.push(time(at));
        }
        scene.explained.sort_unstable();
        scene.ini.problems.iter().for_each(console::warn);
        scene.warnings.iter().for_each(console::warn);
        Ok(scene)
    }

    pub fn commentary(&self, scene: &Scene) -> impl Commentary {
        let line = |entry: &Entry| {
            let (sound, track) = match entry.subject {
                Subject::Sound(sound) => (Cow::from(&scene.sounds[sound].name), None),
                Subject::Line(line) => {
                    let track = scene.speech[line].track;
                    (format!("track{track:02}").into(), Some(track))
                }
            };
            let line = EventLine { at: seconds(entry.at), event: entry.kind, sound, track };
            serde_json::to_string(&line).expect("numbers and text are valid JSON") + "\n"
        };
        move |report: &Report| {
            let shown = report.entries.iter().filter(|_| self.events);
            shown.map(line).chain([report.explanation.clone()]).collect()
        }
    }
}

/// Parses an argument that has a range.
pub fn number(word: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = word.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("it must be a number from {} to {}", range.start(), range.end()))
}
