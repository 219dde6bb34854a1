//! `roomtone speech extract`

use std::path::PathBuf;

use anyhow::Result;
use roomtone_disc::{self as disc, Rip};

use super::{line, odd_length, seconds};
use crate::console::{self, counted};

#[derive(clap::Args)]
pub struct Extract {
    /// The image's cue sheet: a .cue, .ins or .inst file
    sheet: PathBuf,
    /// The folder to write the tracks in
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
}

impl Extract {
    pub fn run(self) -> Result<()> {
        let rip = Rip::open(&self.sheet)?;
        let tracks = disc::extract(&rip, &self.out)?;
        let mut lines = Vec::new();
        for &number in rip.data_tracks() {
            lines.push((number, vec!["data, skipped".to_owned()]));
        }
        for (number, track) in &tracks {
            let mut remarks = vec![format!("{:.3} s", seconds(track.frames()))];
            remarks.extend(track.is_swapped().then(|| "byte order put right".into()));
            lines.push((*number, remarks));
            if let stray @ 1.. = track.stray_bytes().len() {
                console::warn(format_args!("track {number:02} has an {}", odd_length(stray)));
            }
        }
        lines.sort();
        for (number, remarks) in lines {
            console::print(&line(&format!("track {number:02}"), &remarks, ""))?;
        }
        let written = counted(tracks.len(), "track");
        console::print(&format!("wrote {written} to {}\n", self.out.display()))
    }
}
