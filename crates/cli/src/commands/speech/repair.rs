//! `roomtone speech repair`

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use roomtone_disc::{self as disc, RATE, Repaired, Rip, Shift};

use super::{displacement, line, odd_length, open, times};
use crate::console::{self, counted};

#[derive(clap::Args)]
pub struct Repair {
    /// A folder of trackNN.cdr, or a cue sheet. With several rips, each mends the others
    #[arg(required = true, value_name = "DIR")]
    rips: Vec<PathBuf>,
    /// The folder to write the tracks in
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    /// Realign shifted speech: by another rip, or else by putting the borders between tracks into
    /// pauses. With a time, such as --shift=-2 or --shift=40ms, move the first rip's speech that
    /// much later
    #[arg(long, value_name = "SECONDS", require_equals = true, num_args = 0..=1)]
    #[arg(default_missing_value = "auto", value_parser = shift)]
    shift: Option<Shift>,
}

fn shift(text: &str) -> Result<Shift, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.strip_suffix("ms").map_or((&*text, 1.0), |number| (number, 0.001));
    let seconds = number.trim_end_matches(['s', ' ']).parse().map(|number: f64| number * unit);
    match seconds {
        Ok(seconds @ -60.0..=60.0) => Ok(Shift::Frames((seconds * f64::from(RATE)).round() as i64)),
        _ if text == "auto" => Ok(Shift::Automatic),
        _ => Err("give a time from -60 to 60 seconds, such as 0.25 or 250ms"),
    }
}

impl Repair {
    pub fn run(self) -> Result<()> {
        let mut absent =
            self.rips.iter().filter(|path| !path.exists()).filter_map(|it| it.to_str());
        if let Some(time) = absent.find(|it| self.shift.is_some() && shift(it).is_ok()) {
            bail!("there is no rip `{time}`; to shift by a time, write --shift={time}");
        }
        let rips = open(&self.rips)?;
        let tracks = disc::repair(&rips, &self.out, self.shift.unwrap_or_default())?;
        for (number, outcome) in &tracks {
            let remarks = match outcome {
                Ok(repaired) => remarks(repaired, &rips),
                Err(error) => vec![format!("not written: {error}")],
            };
            console::print(&line(
                &format!("track {number:02}"),
                &remarks,
                "clean, copied as it is",
            ))?;
        }
        let written = tracks.values().flatten().count();
        console::print(&format!(
            "wrote {} to {}\n",
            counted(written, "track"),
            self.out.display()
        ))?;
        if tracks.values().flatten().any(|track| track.starts_sounding) {
            console::note(match self.shift {
                None => "Some speech is shifted. Try --shift, or give another rip as well.",
                Some(_) => "Some speech is still shifted. Another rip may have what it lacks.",
            });
        }
        let failed = tracks.len() - written;
        ensure!(failed == 0, "{} could not be written", counted(failed, "track"));
        Ok(())
    }
}

fn remarks(track: &Repaired, rips: &[Rip]) -> Vec<String> {
    let name = |rip: usize| rips[rip].path().display();
    let patched = (0..rips.len()).map(|rip| {
        let patches = track.patches.iter().filter(|patch| patch.rip == rip);
        let stretches = times(patches.map(|patch| &patch.frames));
        (!stretches.is_empty()).then(|| format!("took {stretches} from {}", name(rip)))
    });
    let whole = [
        (rips.len() > 1).then(|| format!("taken from {}", name(track.rip))),
        track.was_swapped.then(|| "byte order put right".into()),
        (track.shift != 0).then(|| format!("moved {}", displacement(track.shift))),
    ];
    let left = [
        (!track.silenced.is_empty()).then(|| format!("silenced {}", times(&track.silenced))),
        track.starts_sounding.then(|| "still shifted".into()),
        track.is_cut_short.then(|| "still cut short".into()),
        (track.stray_bytes > 0).then(|| format!("kept its {}", odd_length(track.stray_bytes))),
    ];
    let unlike = track.unlike.iter().map(|&rip| format!("{} has another recording", name(rip)));
    whole.into_iter().chain(patched).chain(left).flatten().chain(unlike).collect()
}
