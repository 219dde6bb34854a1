//! `roomtone level measure`

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use roomtone::{Layout, PathKind, PathReport, Up, ZoneStatus};
use roomtone_acoustics::{BANDS, Listener, Scene};
use roomtone_files::refuse_input;
use roomtone_level::Vec3;
use serde_json::{Value, json};

use super::{LevelOptions, coordinate, words};
use crate::console;
use crate::level_file::LevelFile;
use crate::picture::Format;
use crate::response::{self, Band, Response};
use crate::stage::WavFile;

/// How far a source that is not given is from the listener, in metres, if there is room.
const USUAL_DISTANCE: f32 = 2.0;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Measure {
    #[command(flatten)]
    level: LevelOptions,
    /// Where the listener's ears are, in the level's own coordinates
    #[arg(required = true, num_args = 3, action = clap::ArgAction::Set, value_names = ["X", "Y", "Z"], value_parser = coordinate)]
    listener: Vec<f32>,
    /// Where the source is [default: 2 m from the listener, in its sight]
    #[arg(long, num_args = 3, action = clap::ArgAction::Set, value_names = ["X", "Y", "Z"], value_parser = coordinate)]
    source: Vec<f32>,
    /// Open every door [default: they are as the level begins]
    #[arg(long)]
    open_doors: bool,
    /// Write the impulse response to this WAV file; direct sound from 1 m has a gain of 1 in it
    #[arg(short, long, alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write it as first-order ambisonics, facing the source, in place of mono
    #[arg(long, requires = "output")]
    ambisonic: bool,
    /// Draw its decay curves in this .png, .svg or .html file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Measure {
    pub fn run(self) -> Result<()> {
        let format = self.plot.as_deref().map(Format::of).transpose()?;
        let file = self.level.load()?;
        for output in self.output.iter().chain(&self.plot) {
            refuse_input(output, &file.inputs)?;
        }
        ensure!(
            self.plot.is_none() || self.plot != self.output,
            "the plot and the response need a file each"
        );
        let (scene, listener) = (file.level.scene(self.open_doors), self.listener.as_chunks().0[0]);
        refuse_outside(&file, &scene, "listener", listener)?;
        let source =
            self.source.first_chunk().copied().or_else(|| usual_source(&file, &scene, listener));
        let source = source.context(
            "the listener is in a wall, or has no room round it; move it, or give --source",
        )?;
        refuse_outside(&file, &scene, "source", source)?;
        if let ZoneStatus::Loaded(zones) = file.level.zone_status()
            && let Some(zone) = zones.winner(listener).map(|it| &zones.zones()[it])
            && !zone.flags.contains(roomtone::zones::Flag::Generated)
        {
            console::note(format_args!(
                "The hand-written zone {:?} gives the reverb here",
                zone.name
            ));
        }

        let response = Response::render(&file.level, [listener, source], self.open_doors)?;
        let (bands, metres) = (response.bands(), response.metres);
        let title = format!(
            "Listener at {}, source at {}, {metres:.2} m apart",
            words(listener),
            words(source)
        );
        if let Some(path) = &self.output {
            let layout = if self.ambisonic { Layout::Ambisonic } else { Layout::Mono };
            write_wav(path, layout, &response)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        if let Some((path, format)) = self.plot.as_ref().zip(format) {
            roomtone_files::write(path, &response::plot(&title, &bands).encode(format)?)?;
        }
        match self.json {
            true => console::print(&format!("{:#}\n", json([listener, source], &response, &bands))),
            false => console::print(&text(&title, &response, &bands)?),
        }
    }
}

fn in_metres(file: &LevelFile, point: [f32; 3]) -> [f32; 3] {
    point.map(|it| it / file.level.units().per_metre)
}

/// From there the simulator would find no walls, and the figures would be those of a free field.
pub fn refuse_outside(file: &LevelFile, scene: &Scene, who: &str, point: [f32; 3]) -> Result<()> {
    let mut listener = Listener::default();
    listener.move_to(scene, in_metres(file, point));
    ensure!(
        listener.is_in_level(scene),
        "the {who}, at {}, is in a wall or outside {}",
        words(point),
        file.path
    );
    Ok(())
}

/// Level with the listener, in the first of eight directions that has room to spare.
fn usual_source(file: &LevelFile, scene: &Scene, listener: [f32; 3]) -> Option<[f32; 3]> {
    let (units, ear) = (file.level.units(), Vec3::from(in_metres(file, listener)));
    let turned = |eighths: u8| {
        let (sine, cosine) = (f32::from(eighths) * std::f32::consts::FRAC_PI_4).sin_cos();
        if units.up == Up::Y { Vec3::new(cosine, 0.0, sine) } else { Vec3::new(cosine, sine, 0.0) }
    };
    let distances = [1.0, 0.5, 0.25, 0.125].map(|share| share * USUAL_DISTANCE);
    let mut offsets =
        distances.into_iter().flat_map(|far| [0, 2, 4, 6, 1, 3, 5, 7].map(|it| turned(it) * far));
    let offset = offsets.find(|&it| scene.is_in_sight(ear.into(), (ear + 1.5 * it).into()));
    Some((Vec3::from(listener) + offset? * units.per_metre).into())
}

fn write_wav(path: &Path, layout: Layout, response: &Response) -> std::io::Result<()> {
    let mut file = WavFile::create(path, layout, response.frames.len() as u64)?;
    response.frames.iter().try_for_each(|frame| file.write(&frame[..layout.channels()]))?;
    file.commit()
}

fn kind(path: &PathReport) -> &'static str {
    match path.kind {
        PathKind::Direct => "direct",
        PathKind::Transmitted => "transmitted",
        PathKind::Diffracted => "diffracted",
        _ => "reflected",
    }
}

fn text(title: &str, response: &Response, bands: &[Band; 3]) -> Result<String> {
    let mut text = format!("{title}\n\n{:24}{:>9}{:>9}{:>9}\n", "", "250 Hz", "1 kHz", "4 kHz");
    let rows = [
        ("Decay time, T20 (s)", 2, bands.each_ref().map(|it| it.t20)),
        ("Early decay time (s)", 2, bands.each_ref().map(|it| it.early_decay_time)),
        ("Level, re 1 m (dB)", 1, bands.each_ref().map(|it| it.level)),
        ("Clarity, C50 (dB)", 1, bands.each_ref().map(|it| it.clarity)),
    ];
    for (name, decimals, values) in rows {
        let cell =
            |it: Option<f64>| it.map_or(format!("{:>9}", "-"), |it| format!("{it:9.decimals$}"));
        writeln!(text, "{name:24}{}", values.map(cell).concat())?;
    }
    writeln!(text, "\nPaths, re free field (dB){:26}   longer by  heard from", "")?;
    for path in &response.paths {
        let gains = path.gains.map(|it| format!("{:9.1}", it.0)).concat();
        writeln!(
            text,
            "{:24}{gains}{:10.2} m  {}",
            kind(path),
            path.path_difference,
            words(path.from)
        )?;
    }
    Ok(text)
}

fn json([listener, source]: [[f32; 3]; 2], response: &Response, bands: &[Band; 3]) -> Value {
    let round = |it: f64| (it * 1000.0).round() / 1000.0;
    let short = |it: f32| round(it.into());
    let by_band = |of: fn(&Band) -> Option<f64>| bands.each_ref().map(|it| of(it).map(round));
    let paths = response.paths.iter().map(|it| {
        json!({
            "kind": kind(it),
            "gains": it.gains.map(|it| short(it.0)),
            "pathDifference": short(it.path_difference),
            "from": it.from.map(short),
        })
    });
    json!({
        "listener": listener.map(short),
        "source": source.map(short),
        "metres": short(response.metres),
        "bands": BANDS,
        "decayTime": by_band(|it| it.t20),
        "earlyDecayTime": by_band(|it| it.early_decay_time),
        "level": by_band(|it| it.level),
        "clarity": by_band(|it| it.clarity),
        "paths": Value::from_iter(paths),
    })
}
