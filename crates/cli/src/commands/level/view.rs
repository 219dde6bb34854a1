//! `roomtone level view`

use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use roomtone_bake::{AcousticMap, LevelView, Survey};
use roomtone_files::{InputPath, refuse_input};
use roomtone_level::Level;

use super::measure::refuse_outside;
use super::{LevelOptions, coordinate};
use crate::commands::zones::usual_output;
use crate::console::{self, Progress, counted};

const MOST_SOURCES: usize = 64;

#[derive(clap::Args)]
pub struct View {
    #[command(flatten)]
    level: LevelOptions,
    /// A source whose loudness is shown, besides a dozen that are spread over the floors; may be repeated
    #[arg(long, num_args = 3, value_names = ["X", "Y", "Z"], allow_negative_numbers = true, value_parser = coordinate)]
    source: Vec<f32>,
    /// Open every door [default: they are as the level begins]
    #[arg(long)]
    open_doors: bool,
    /// The page to write [default: NAME.level.html, beside the level]
    #[arg(short, long, alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
}

impl View {
    pub fn run(self) -> Result<()> {
        let sources = self.source.as_chunks().0;
        ensure!(sources.len() <= MOST_SOURCES, "there may be {MOST_SOURCES} sources at most");
        let is_picture =
            |it: &PathBuf| ["svg", "png"].iter().any(|kind| InputPath::new(it).has_extension(kind));
        ensure!(
            !self.output.iter().any(is_picture),
            "only a page is written, so end the name in .html"
        );
        let file = self.level.load()?;
        let output = self.output.unwrap_or_else(|| usual_output(&file.path, "level.html"));
        refuse_input(&output, &file.inputs)?;

        let (level, scene) = (Level::new(file.map()?), file.level.scene(self.open_doors));
        sources.iter().try_for_each(|&it| refuse_outside(&file, &scene, "source", it))?;
        let finishes = file.level.finishes().iter().zip(level.map().shaders());
        // Caulk is met only where something else is drawn over it.
        let is_unknown = finishes.map(|(it, shader)| {
            it.is_vague() && shader.is_drawn() && file.level.materials().get(&it.name).is_none()
        });
        let survey = Survey {
            level: &level,
            scene: &scene,
            units: file.level.units(),
            are_doors_open: self.open_doors,
            is_unknown: &Vec::from_iter(is_unknown),
            sources,
        };
        let progress = Mutex::new(Progress::new("measuring", 1000));
        let tell =
            |share: f32| progress.lock().iter_mut().for_each(|it| it.set((share * 1000.0) as u64));
        let map = AcousticMap::measure(&survey, tell).with_context(|| file.no_floor())?;
        let source =
            format!("{}{}", file.path, if self.open_doors { ", with its doors open" } else { "" });
        let view = LevelView::new(&file.path.stem().to_string_lossy(), &source, &level, &map);
        roomtone_files::write(&output, view.with_context(|| file.no_floor())?.html().as_bytes())?;
        drop(progress);

        let leaks = counted(map.leaks().len(), "leak");
        let unknown = counted(map.unknown_materials().len(), "unknown material");
        console::print(&format!("Wrote {}: {leaks}, {unknown}\n", output.display()))
    }
}
