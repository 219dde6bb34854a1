//! `roomtone settings`

use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use roomtone::{Config, Preferences, VoiceState};

use super::options::DeviceOptions;
use crate::{console, preferences, stage};

#[derive(clap::Args)]
pub struct Settings {
    /// The preferences file, such as a game's [default: roomtone/sound.json in your data folder]
    #[arg(long, global = true)]
    file: Option<PathBuf>,
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print the preferences in force, as JSON
    Show,
    /// Change one preference, and save them all
    Set {
        /// What to change
        #[arg(ignore_case = true)]
        key: Key,
        /// A level from 0 to 1; for `muted`, true or false
        #[arg(allow_hyphen_values = true)]
        value: String,
    },
    /// Play the test sound at the levels in force, or say why there is no sound
    Test(DeviceOptions),
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Key {
    Master,
    Ambience,
    Effects,
    Muted,
}

impl Settings {
    pub fn run(self) -> Result<()> {
        let path = preferences::path(self.file)?;
        if let Action::Set { .. } = self.action {
            refuse_another_file(&path)?;
        }
        let mut preferences = preferences::load(&path);
        match self.action {
            Action::Show => {}
            Action::Set { key, value } => {
                set(&mut preferences, key, value.trim())?;
                preferences.save(&path)?;
            }
            Action::Test(device) => return test(preferences, &device),
        }
        console::print(&format!("{preferences}\n"))
    }
}

/// A bad `sound.json` gives way to a good one, but a `config.ini` that was named by mistake stays.
fn refuse_another_file(path: &Path) -> Result<()> {
    let is_other_kind = path.extension().is_some_and(|it| !it.eq_ignore_ascii_case("json"));
    ensure!(
        !is_other_kind || Preferences::load(path).1.is_none(),
        "{} is not a file of preferences, such as sound.json, and will not be overwritten",
        path.display()
    );
    Ok(())
}

fn set(preferences: &mut Preferences, key: Key, value: &str) -> Result<()> {
    let level = || {
        let level = value.parse::<f64>().ok().filter(|level| (0.0..=1.0).contains(level));
        let wanted = || format!("a level is a number from 0 to 1, such as 0.5, not {value:?}");
        // The magnitude, so that "-0" is saved as 0.
        level.map(|level| level.abs() as f32).with_context(wanted)
    };
    match key {
        Key::Master => preferences.master = level()?,
        Key::Ambience => preferences.ambience = level()?,
        Key::Effects => preferences.effects = level()?,
        Key::Muted => {
            let is_muted = value.to_lowercase().parse().ok();
            preferences.muted =
                is_muted.with_context(|| format!("muted is true or false, not {value:?}"))?;
        }
    }
    Ok(())
}

fn test(preferences: Preferences, device: &DeviceOptions) -> Result<()> {
    let mut config = Config::default();
    device.apply(&mut config.output);
    let latency = config.output.latency;
    let mut engine = stage::open(&config).context("no sound")?;
    engine.set_preferences(preferences);
    console::print(&format!("{}\n", engine.sound_status()))?;
    let voice = engine.play_test_sound();
    while engine.state(voice) != VoiceState::Stopped {
        engine.update();
        sleep(Duration::from_millis(10));
    }
    sleep(latency);
    Ok(())
}
