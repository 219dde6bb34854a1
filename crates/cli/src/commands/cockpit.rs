//! `roomtone cockpit`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use roomtone::{Config, Engine, Event, Layout};
use roomtone_cockpit::{Cue, Planner, Recording, Snapshot};
use serde_json::json;

use super::options::DeviceOptions;
use crate::director::{Clock, Report};
use crate::scene::{self, Time};
use crate::stage::{self, Act};
use crate::{console, preferences};

/// Seconds after the last snapshot: enough for state to go stale, and for all sound to end.
const TAIL: f64 = 3.0;

/// A client's clock that first reads more than this is an uptime or a date, and did not start with
/// the recording.
const LONGEST_WAIT: f64 = 10.0;

#[derive(clap::Args)]
pub struct Cockpit {
    /// A recording, with one JSON snapshot on each line [default: a built-in flight]
    stream: Option<PathBuf>,
    /// Write this WAV file, at unity gain, and play nothing
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["device", "latency"])]
    out: Option<PathBuf>,
    /// Print each cue as a line of JSON
    #[arg(long)]
    events: bool,
    #[command(flatten)]
    device: DeviceOptions,
}

impl Cockpit {
    pub fn run(self) -> Result<()> {
        let recording =
            self.stream.as_ref().map_or_else(|| Ok(Recording::built_in()), Recording::load)?;
        match &self.out {
            Some(path) => self.render(&recording, path),
            None => self.play(&recording),
        }
    }

    fn render(&self, recording: &Recording, path: &Path) -> Result<()> {
        let length = length(recording) as u64;
        stage::check_length(length, Layout::Stereo).context("cannot render the recording")?;
        roomtone_files::refuse_input(path, &self.stream)?;
        let mut engine = Engine::offline(Config::default());
        let act = self.replay(recording, &mut engine);
        stage::record(&mut engine, path, 0, length, act)
    }

    fn play(&self, recording: &Recording) -> Result<()> {
        let mut config = Config::default();
        self.device.apply(&mut config.output);
        match stage::open(&config) {
            Ok(mut engine) => {
                preferences::apply(&preferences::path(None)?, &mut engine);
                let act = self.replay(recording, &mut engine);
                stage::perform(&mut engine, length(recording) as u64, act)
            }
            Err(reason) if self.events && self.device.device.is_none() => {
                console::note(format_args!(
                    "No sound device, so only the cues are given: {reason}"
                ));
                let mut planner = Planner::new();
                let lines = recording.snapshots().iter().map(|it| lines(it, planner.receive(it)));
                console::print(&String::from_iter(lines))
            }
            Err(reason) => Err(reason).context("no sound device to play on (`-o FILE` needs none)"),
        }
    }

    /// Hands each snapshot to a cockpit when the engine's clock reaches it, as a game would.
    fn replay<'a>(&self, recording: &'a Recording, engine: &mut Engine) -> impl Act + use<'a> {
        let (origin, length, has_events) = (origin(recording), length(recording), self.events);
        let mut snapshots = recording.snapshots().iter().peekable();
        let mut cockpit = roomtone_cockpit::Cockpit::new(engine);
        let mut clock = Clock::new(engine, 0);
        move |engine: &mut Engine| {
            let now = clock.now(engine);
            let at = origin + scene::seconds(now);
            let mut printed = String::new();
            while let Some(snapshot) = snapshots.next_if(|it| scene::time(it.at - origin) <= now) {
                let cues = cockpit.receive(engine, snapshot);
                if has_events {
                    printed += &lines(snapshot, cues);
                }
            }
            cockpit.update(engine, at);
            engine.update();
            let status =
                |event| if let Event::Device(status) = event { Some(status) } else { None };
            let device = engine.events().filter_map(status).last();
            Ok((Report { now, device, is_last: now > length, ..Report::default() }, printed))
        }
    }
}

/// What the client's clock reads when the sound begins.
fn origin(recording: &Recording) -> f64 {
    let first = recording.snapshots()[0].at;
    if (0.0..=LONGEST_WAIT).contains(&first) { 0.0 } else { first }
}

fn length(recording: &Recording) -> Time {
    scene::time(recording.end() - origin(recording) + TAIL)
}

fn lines(snapshot: &Snapshot, cues: Vec<Cue>) -> String {
    let line = |cue: Cue| format!("{}\n", json!({ "at": snapshot.at, "cue": cue.name() }));
    cues.into_iter().map(line).collect()
}
