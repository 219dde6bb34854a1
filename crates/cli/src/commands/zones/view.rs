//! `roomtone zones view`

use std::path::PathBuf;

use anyhow::Result;
use roomtone::zones::Zones;
use roomtone::zones::audit::Samples;
use roomtone_bake::Review;
use roomtone_files::{InputPath, refuse_input};
use roomtone_level::{Level, Map};

use super::bake::{BakeOptions, usual_output};
use super::misused;
use crate::console;

#[derive(clap::Args)]
pub struct View {
    /// A map, its zones (.azb or .audiozones), or both
    ///
    /// A map alone is shown with the sidecar beside it. If it has none, or an option of `bake` is
    /// given, it is baked in memory.
    #[arg(value_name = "FILE", num_args = 1..=2, required_unless_present = "level")]
    files: Vec<PathBuf>,
    /// The map, whatever its extension
    #[arg(long, value_name = "MAP")]
    level: Option<PathBuf>,
    /// The file to write [default: NAME.zones.html or .svg, beside the map or else the zones]
    #[arg(short, long, alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a still picture instead of a page, as an output that ends in .svg also does
    #[arg(long)]
    svg: bool,
    #[command(flatten)]
    options: BakeOptions,
}

impl View {
    pub fn run(self) -> Result<()> {
        let (map, named) = self.inputs().unwrap_or_else(|mistake| misused(&mistake));
        let subject = map.as_ref().or(named.as_ref()).expect("one or the other is required");
        let is_svg =
            self.svg || self.output.iter().any(|it| InputPath::new(it).has_extension("svg"));
        let extension = if is_svg { "zones.svg" } else { "zones.html" };
        let output = self.output.clone().unwrap_or_else(|| usual_output(subject, extension));
        let beside = ["azb", "audiozones"].map(|extension| subject.sibling(extension));
        let inputs = map.iter().chain(&named).chain(&beside).map(InputPath::file);
        refuse_input(&output, inputs.chain(self.options.inputs()))?;

        let level = map.as_ref().map(Map::load).transpose()?.map(Level::new);
        let (zones, source) = match (&named, &level) {
            (None, Some(level)) => self.unnamed_zones(level, subject, &beside)?,
            _ => read(named.as_ref().unwrap_or(subject))?,
        };
        let review = Review::new(zones, level.as_ref(), Samples::default());
        let title = subject.stem().to_string_lossy();
        let view = roomtone_bake::View::new(&title, &source, &review, level.as_ref());
        let text = if is_svg { view.svg() } else { view.html() };
        roomtone_files::write(&output, text.as_bytes())?;
        console::print(&format!("Wrote {}\n", output.display()))
    }

    /// The map and the zones that are named, or else the mistake in the usage.
    fn inputs(&self) -> Result<(Option<InputPath>, Option<InputPath>), String> {
        let is = |file: &InputPath, extensions: [&str; 2]| {
            extensions.iter().any(|it| file.has_extension(it))
        };
        let files = self.files.iter().map(InputPath::new);
        if let Some(file) = files.clone().find(|file| is(file, ["svg", "html"])) {
            return Err(format!("{file} is no map or sidecar; name the output with -o"));
        }
        let is_zones = |file: &InputPath| {
            is(file, ["azb", "audiozones"]) || self.level.is_some() && !file.has_extension("bsp")
        };
        let (zones, maps): (Vec<_>, Vec<_>) = files.partition(is_zones);
        let maps = Vec::from_iter(
            maps.iter().map(InputPath::map).chain(self.level.iter().map(InputPath::map)),
        );
        match (&maps[..], &zones[..]) {
            ([a, b, ..], _) => Err(format!("{a} and {b} are both taken for maps; name one")),
            (_, [a, b, ..]) => Err(format!("{a} and {b} are both zones; name one")),
            (_, [zones]) if self.options.is_any_given() => {
                Err(format!("the options of `bake` make new zones, so leave out {zones}"))
            }
            _ => Ok((maps.first().cloned(), zones.first().cloned())),
        }
    }

    /// Takes what the game would load, or else text that has any zones, or else bakes.
    fn unnamed_zones(
        &self,
        level: &Level,
        map: &InputPath,
        [sidecar, text]: &[InputPath; 2],
    ) -> Result<(Zones, String)> {
        if !self.options.is_any_given() {
            if sidecar.size().is_some() {
                console::note(format_args!("Showing {sidecar}"));
                return read(sidecar);
            }
            if text.size().is_some() && Zones::load_overrides(text)?.is_some() {
                console::note(format_args!("Showing {text} alone; if it overrides, use --merge"));
                return read(text);
            }
            console::note(format_args!("{map} has no sidecar, so it is baked in memory"));
        }
        Ok((self.options.bake(level, map)?, "Zones baked in memory, and not saved".into()))
    }
}

/// The zones, and a line on where they are from.
fn read(file: &InputPath) -> Result<(Zones, String)> {
    Ok((Zones::load(file)?, format!("Zones from {file}")))
}
