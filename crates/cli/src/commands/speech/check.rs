//! `roomtone speech check`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use roomtone_disc::{self as disc, Checked, Rip};
use serde_json::{Value, json};

use super::{displacement, line, odd_length, open, plot, seconds, times};
use crate::console::{self, counted};
use crate::picture::Format;

#[derive(clap::Args)]
#[command(after_help = "The exit status is 1 if any track is flawed.")]
pub struct Check {
    /// A folder of trackNN.cdr, or a cue sheet. Several rips are also compared with each other
    #[arg(required = true, value_name = "DIR")]
    rips: Vec<PathBuf>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    /// Draw the waveforms with their flaws marked, in a .png, .svg or .html file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

/// One rip's copy of one track.
pub struct Finding<'a> {
    number: u8,
    rip: &'a Path,
    /// The rip that its offset is measured against, if there is another.
    against: Option<&'a Path>,
    pub title: String,
    pub outcome: Result<&'a Checked, &'a disc::Error>,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let rips = open(&self.rips)?;
        let format = self.plot.as_deref().map(Format::of).transpose()?;
        if let Some(path) = &self.plot {
            roomtone_files::refuse_input(path, rips.iter().flat_map(Rip::files))?;
        }
        let tracks = disc::check(&rips);
        let findings =
            Vec::from_iter(tracks.iter().flat_map(|(&number, it)| findings(&rips, number, it)));
        let flawed = findings.iter().filter(|finding| finding.is_flawed()).count();
        let count = counted(findings.len(), "track");

        if self.json {
            let tracks = Vec::from_iter(findings.iter().map(Finding::json));
            console::print(&format!("{:#}\n", json!({ "flawed": flawed, "tracks": tracks })))?;
        } else {
            let lines = findings.iter().map(|it| line(&it.title, &it.remarks(), "clean"));
            let total = (flawed == 0).then(|| format!("no flaws in {count}\n"));
            console::print(&String::from_iter(lines.chain(total)))?;
        }
        if let Some((path, format)) = self.plot.as_ref().zip(format) {
            roomtone_files::write(path, &plot::draw(&findings)?.encode(format)?)?;
        }
        ensure!(flawed == 0, "flaws in {flawed} of {count}");
        Ok(())
    }
}

fn findings<'a>(rips: &'a [Rip], number: u8, copies: &'a disc::Copies) -> Vec<Finding<'a>> {
    let mut outcomes = Vec::from_iter(copies.checked.iter().map(|copy| (copy.rip, Ok(copy))));
    let best = outcomes.first().map(|best| best.0);
    outcomes.extend(copies.unreadable.iter().map(|(rip, error)| (*rip, Err(error))));
    outcomes.sort_by_key(|outcome| outcome.0);
    let finding = |(index, outcome): (usize, _)| {
        let rip = rips[index].path();
        let place = if rips.len() > 1 { format!(" in {}", rip.display()) } else { String::new() };
        let against = best.filter(|&best| best != index).map(|best| rips[best].path());
        Finding { number, rip, against, title: format!("track {number:02}{place}"), outcome }
    };
    outcomes.into_iter().map(finding).collect()
}

impl Finding<'_> {
    pub fn is_flawed(&self) -> bool {
        self.outcome.map_or(true, Checked::is_flawed)
    }

    pub fn remarks(&self) -> Vec<String> {
        let copy = match self.outcome {
            Ok(copy) => copy,
            Err(error) => return vec![error.to_string()],
        };
        let stray = copy.track.stray_bytes().len();
        let compared = self.against.map(Path::display).and_then(|other| match copy.offset {
            Some(0) => None,
            Some(offset) => Some(format!("shifted: {} than in {other}", displacement(offset))),
            None => (!copy.is_silent()).then(|| format!("not the same recording as in {other}")),
        });
        let remarks = [
            (stray > 0).then(|| odd_length(stray)),
            copy.track.is_swapped().then(|| "byte-swapped".into()),
            (!copy.bursts().is_empty()).then(|| format!("noise at {}", times(copy.bursts()))),
            copy.starts_sounding.then(|| "shifted: speech already sounds at its start".into()),
            compared,
            copy.is_cut_short.then(|| "cut short: it ends before the speech does".into()),
        ];
        remarks.into_iter().flatten().collect()
    }

    fn json(&self) -> Value {
        let (track, rip) = (self.number, self.rip.to_string_lossy());
        let copy = match self.outcome {
            Ok(copy) => copy,
            Err(error) => {
                let error = error.to_string();
                return json!({ "track": track, "rip": rip, "flawed": true, "error": error });
            }
        };
        let noise = copy.bursts().iter().map(|burst| {
            json!({
                "start": seconds(burst.start),
                "end": seconds(burst.end),
                "start_frame": burst.start,
                "end_frame": burst.end,
            })
        });
        let stray = copy.track.stray_bytes().len();
        json!({
            "track": track,
            "rip": rip,
            "flawed": copy.is_flawed(),
            "seconds": seconds(copy.track.frames()),
            "noise": Vec::from_iter(noise),
            "byte_swapped": copy.track.is_swapped(),
            "cut_short": copy.is_cut_short,
            "shifted": copy.is_shifted(),
            "offset_frames": self.against.and(copy.offset),
            "error": (stray > 0).then(|| odd_length(stray)),
        })
    }
}
