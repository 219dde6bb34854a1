//! `roomtone zones view`

use std::path::PathBuf;

use anyhow::Result;
use roomtone::zones::Zones;
use roomtone::zones::audit::Samples;
use roomtone_bake::{BakeWarning, Fault, Fidelity, Review};
use roomtone_files::{InputPath, refuse_input};
use roomtone_level::{Level, Map};

use super::bake::{BakeOptions, usual_output};
use super::misused;
use crate::console;

/// Text that leaves more than this percentage of a map uncovered is taken for overrides.
const MOST_UNCOVERED: f32 = 5.0;

#[derive(clap::Args)]
pub struct View {
    /// A map, its zones (.azb or .audiozones), or both
    ///
    /// A map alone is shown with the sidecar beside it. If it has none, or an option of `bake` is
    /// given, it is baked in memory. An .audiozones file beside it is then merged, unless it covers the map.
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
        let Shown { zones, source, warnings } = match (&named, &level) {
            (None, Some(level)) => self.unnamed_zones(level, subject, &beside)?,
            _ => read(named.as_ref().unwrap_or(subject))?,
        };
        let review = Review::new(zones, level.as_ref(), Samples::default());
        let source = map.iter().fold(source, |source, map| format!("{source}, on {map}"));
        let title = subject.stem().to_string_lossy();
        let view = roomtone_bake::View::new(&title, &source, &review, level.as_ref())
            .with_warnings(&warnings);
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

    /// Takes what the game would load, or else text that covers the map, or else bakes.
    fn unnamed_zones(
        &self,
        level: &Level,
        map: &InputPath,
        [sidecar, text]: &[InputPath; 2],
    ) -> Result<Shown> {
        let mut options = self.options.clone();
        if !options.is_any_given() {
            if sidecar.size().is_some() {
                console::note(format_args!("Showing {sidecar}"));
                return read(sidecar);
            }
            match text.size().map(|_| Zones::load_overrides(text)).transpose()?.flatten() {
                Some(zones)
                    if Fidelity::measure(level, &zones).wrong_by(Fault::Uncovered)
                        <= MOST_UNCOVERED =>
                {
                    console::note(format_args!(
                        "Showing {text} alone; if it overrides, use --merge"
                    ));
                    return read(text);
                }
                Some(_) => {
                    console::note(format_args!(
                        "{map} has no sidecar, so it is baked in memory with {text} merged; name that file to see it alone"
                    ));
                    options.merge = Some(text.as_ref().to_owned());
                }
                None => {
                    console::note(format_args!("{map} has no sidecar, so it is baked in memory"))
                }
            }
        }
        let baked = options.bake(level, map)?;
        let merged =
            options.merge.map(|it| format!(" with {} merged", it.display())).unwrap_or_default();
        let source = format!("Zones baked in memory{merged}, and not saved");
        Ok(Shown { zones: baked.zones, source, warnings: baked.warnings })
    }
}

struct Shown {
    zones: Zones,
    /// A line on where they are from.
    source: String,
    warnings: Vec<BakeWarning>,
}

fn read(file: &InputPath) -> Result<Shown> {
    Ok(Shown {
        zones: Zones::load(file)?,
        source: format!("Zones from {file}"),
        warnings: Vec::new(),
    })
}
