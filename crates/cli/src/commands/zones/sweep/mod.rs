//! `roomtone zones sweep`, and what `paks` shares with it.

mod lines;

use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use roomtone::zones::audit::Samples;
use roomtone::zones::limits::MAX_ZONES;
use roomtone_bake::sweep::{self, Found, Report, Settings};

use super::bake::{MATERIAL_MAP_ALIASES, MATERIAL_MAP_HELP, zone_count};
use crate::console::{self, Progress, counted};

#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct Sweep {
    /// Maps, folders to search for maps, and .pk3 archives
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    /// Write the sidecars under this folder
    #[arg(long, value_name = "FOLDER", default_value = "audio-zone-sweep")]
    output_root: PathBuf,
    /// Keep each map's path below this folder [default: keep only its name]
    #[arg(long, value_name = "FOLDER")]
    relative_root: Option<PathBuf>,
    /// The most zones in a sidecar
    #[arg(long, value_name = "N", default_value_t = MAX_ZONES, value_parser = zone_count())]
    max_zones: usize,
    #[command(flatten)]
    options: SweepOptions,
}

impl Sweep {
    pub fn run(self) -> Result<()> {
        let found = sweep::find(&self.inputs, self.relative_root.as_deref())?;
        let settings = self.options.settings(self.output_root, self.max_zones);
        let settings = Settings { relative_root: self.relative_root, ..settings };
        self.options.run(self.options.plan(found, settings, &[])?)
    }
}

#[derive(clap::Args, Default)]
pub struct SweepOptions {
    /// Merge each map's PATH.audiozones from this folder, or else its NAME.audiozones
    #[arg(long, value_name = "FOLDER")]
    override_root: Option<PathBuf>,
    #[arg(long, aliases = MATERIAL_MAP_ALIASES, value_name = "FILE", help = MATERIAL_MAP_HELP)]
    material_map: Option<PathBuf>,
    /// How many points each audit looks up, from 1 to 1000000
    #[arg(long, value_name = "N", default_value = "32768")]
    samples: Samples,
    /// Fail a map whose audit gives any warning
    #[arg(long)]
    strict: bool,
    /// Only bake
    #[arg(long)]
    no_audit: bool,
    /// Print each map's audiozonesc commands, and write only the reports
    #[arg(long)]
    dry_run: bool,
    /// The JSON report [default: audio-zone-sweep.json, in the output root]
    #[arg(long, value_name = "FILE")]
    report_json: Option<PathBuf>,
    /// The CSV report [default: audio-zone-sweep.csv, in the output root]
    #[arg(long, value_name = "FILE")]
    report_csv: Option<PathBuf>,
    /// The index, worst map first [default: audio-zone-sweep.html, in the output root]
    #[arg(long, value_name = "FILE")]
    report_html: Option<PathBuf>,
    /// Write each map's page too, for the index to link to, in the output root's audio-zone-pages
    #[arg(long)]
    pages: bool,
    /// How many maps to work on at once [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Ignored: FnQuake3's scripts took the path of their compiler
    #[arg(long, value_name = "PATH")]
    tool: Option<PathBuf>,
}

impl SweepOptions {
    pub fn settings(&self, output_root: PathBuf, max_zones: usize) -> Settings {
        Settings {
            output_root,
            relative_root: None,
            override_root: self.override_root.clone(),
            material_map: self.material_map.clone(),
            max_zones,
            audit: !self.no_audit,
            strict: self.strict,
            samples: self.samples,
            dry_run: self.dry_run,
            pages: self.pages,
            threads: self.jobs,
        }
    }

    /// Where the JSON, the CSV and the index go.
    pub fn reports(&self, settings: &Settings) -> [PathBuf; 3] {
        let usual =
            |extension| settings.output_root.join("audio-zone-sweep").with_extension(extension);
        [(&self.report_json, "json"), (&self.report_csv, "csv"), (&self.report_html, "html")]
            .map(|(named, extension)| named.clone().unwrap_or_else(|| usual(extension)))
    }

    /// `others` are what will be written besides the sidecars and the reports.
    pub fn plan(
        &self,
        found: Found,
        settings: Settings,
        others: &[PathBuf],
    ) -> Result<sweep::Sweep> {
        found.notes.iter().for_each(console::warn);
        if self.strict && self.no_audit {
            console::warn("--strict does nothing with --no-audit");
        }
        let outputs = [&self.reports(&settings), others].concat();
        Ok(sweep::Sweep::plan(found, settings, &outputs)?)
    }

    /// It is an error if any map fails, but only once the rest are done and reported.
    pub fn run(&self, sweep: sweep::Sweep) -> Result<()> {
        let mut progress = Progress::new("Baking", sweep.jobs().len() as u64);
        let mut done = 0;
        let report = sweep.run(|run| {
            done += 1;
            progress.set(done);
            progress.aside(|| lines::complain(run));
        });
        drop(progress);
        let report = report.context("cannot start the sweep's threads")?;
        report.idle_rules().into_iter().for_each(console::warn);

        let [json, csv, html] = self.reports(&report.settings);
        let written = write_reports(&report, &json, &csv, &html);
        console::print(&lines::results(&report))?;
        written?;
        let (failed, maps) = (report.summary().failed, counted(report.runs.len(), "map"));
        ensure!(failed == 0, "{failed} of {maps} failed; see {}", csv.display());
        Ok(())
    }
}

fn write_reports(report: &Report, json: &Path, csv: &Path, html: &Path) -> Result<()> {
    roomtone_files::write(json, format!("{:#}\n", report.json()).as_bytes())?;
    roomtone_files::write(csv, &report.csv())?;
    Ok(roomtone_files::write(html, report.html(html).as_bytes())?)
}
