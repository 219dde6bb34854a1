//! `roomtone demo`

use anyhow::Result;

use super::audition::Audition;
use crate::director::Report;
use crate::stage::Commentary;
use crate::{scene, tour};

#[derive(clap::Args)]
pub struct Demo {
    #[command(flatten)]
    audition: Audition,
}

impl Demo {
    pub fn run(self) -> Result<()> {
        let mut scene = tour::scene()?;
        self.audition.apply(&mut scene.config.output);
        self.audition.run(&scene, "demo", captions())
    }
}

fn captions() -> impl Commentary {
    let mut captions = tour::CAPTIONS.into_iter().peekable();
    move |report: &Report| {
        let due = || captions.next_if(|&(at, _)| scene::time(at) <= report.now);
        let lines = std::iter::from_fn(due).map(|(at, text)| format!("{at:4.1} s  {text}\n"));
        lines.collect()
    }
}
