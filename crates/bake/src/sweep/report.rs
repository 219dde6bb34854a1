//! A sweep's results, for other programs.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use roomtone_zones::audit::Audit;
use serde_json::{Value, json};

use super::{Run, Settings, Status};
use crate::BakeWarning;
use crate::review::{percentage_names, percentages, rounded};

/// Those of FnQuake3's script, which stay first and in this order.
const OLD_COLUMNS: &str = "map output override status zones warnings materials presets portals \
    lookupHits nsPerSample confidenceOverall anomaly confidenceGrade";

/// All that came of a sweep.
#[derive(Clone, Debug)]
pub struct Report {
    /// How it was run.
    pub settings: Settings,
    /// One for each map, in the order in which they were found.
    pub runs: Vec<Run>,
}

/// A [`Report`] in a few numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    /// The maps whose [`Status`] is a failure.
    pub failed: usize,
    /// The audits' warnings.
    pub warnings: usize,
    /// The mean of the maps' percentages of wrong places, if any was measured.
    pub mean_wrong: Option<f64>,
}

impl Report {
    /// How many maps have a status.
    pub fn count(&self, status: Status) -> usize {
        self.runs.iter().filter(|run| run.status == status).count()
    }

    /// Adds up the runs.
    pub fn summary(&self) -> Summary {
        let wrong = Vec::from_iter(self.runs.iter().filter_map(Run::wrong));
        Summary {
            failed: self.runs.iter().filter(|run| run.status.is_failure()).count(),
            warnings: self.runs.iter().flat_map(Run::audit_warnings).count(),
            mean_wrong: (!wrong.is_empty()).then(|| wrong.iter().sum::<f64>() / wrong.len() as f64),
        }
    }

    /// The warnings of material rules that matched nothing in any map. One material map serves
    /// many maps, so a rule that only some have no use for is no mistake.
    pub fn idle_rules(&self) -> Vec<&BakeWarning> {
        let baked = || self.runs.iter().filter(|run| run.zones.is_some());
        let mut by_line = BTreeMap::new();
        for warning in baked().flat_map(|run| &run.warnings) {
            if let BakeWarning::IdleRule { line, .. } = warning {
                by_line.entry(line).or_insert((warning, 0)).1 += 1;
            }
        }
        let maps = baked().count();
        by_line.into_values().filter(|&(_, count)| count == maps).map(|it| it.0).collect()
    }

    /// The settings, the totals and every run.
    pub fn json(&self) -> Value {
        let (settings, summary) = (&self.settings, self.summary());
        json!({
            "dryRun": settings.dry_run,
            "audit": settings.audit,
            "strict": settings.strict,
            "samples": settings.samples.get(),
            "maxZones": settings.max_zones,
            "mapCount": self.runs.len(),
            "outputRoot": text(&settings.output_root),
            "relativeRoot": optional(&settings.relative_root),
            "overrideRoot": optional(&settings.override_root),
            "materialMap": optional(&settings.material_map),
            "summary": {
                "total": self.runs.len(),
                "planned": self.count(Status::Planned),
                "passed": self.count(Status::Passed),
                "generated": self.count(Status::Generated),
                "generateFailed": self.count(Status::GenerateFailed),
                "auditFailed": self.count(Status::AuditFailed),
                "warnings": summary.warnings,
                "overrides": self.runs.iter().filter(|run| run.job.overrides.is_some()).count(),
                "meanWrong": summary.mean_wrong.map(rounded),
            },
            "runs": Value::from_iter(self.runs.iter().map(Run::json)),
        })
    }

    /// A row for each map, under a header.
    pub fn csv(&self) -> Vec<u8> {
        let new_columns = percentage_names().chain(["error"]);
        let header = Vec::from_iter(OLD_COLUMNS.split(' ').chain(new_columns).map(String::from));
        let rows = self.runs.iter().map(|run| run.row(header.len()));
        let mut table = csv::Writer::from_writer(Vec::new());
        for row in std::iter::once(header.clone()).chain(rows) {
            table.write_record(row.into_iter().map(inert)).expect("the rows are of one length");
        }
        table.into_inner().expect("memory takes any write")
    }
}

impl Run {
    fn json(&self) -> Value {
        json!({
            "map": self.job.map.to_string(),
            "output": text(&self.job.output),
            "override": optional(&self.job.overrides),
            "status": self.status.to_string(),
            "error": self.error,
            "bakeWarnings": Value::from_iter(self.warnings.iter().map(ToString::to_string)),
            "audit": self.review.as_ref().map(|review| review.json()),
        })
    }

    fn row(&self, columns: usize) -> Vec<String> {
        let mut row = vec![
            self.job.map.to_string(),
            text(&self.job.output),
            optional(&self.job.overrides).unwrap_or_default(),
            self.status.to_string(),
            self.zones.map(|zones| zones.to_string()).unwrap_or_default(),
            Vec::from_iter(self.audit_warnings()).join(" | "),
        ];
        if let Some(review) = &self.review {
            row.extend(audit_cells(&review.audit));
            let figures = review.fidelity.iter().flat_map(percentages);
            row.extend(figures.map(|(_, percentage)| format!("{percentage:.3}")));
        }
        row.resize(columns - 1, String::new());
        row.push(self.error.clone().unwrap_or_default());
        row
    }
}

fn audit_cells(audit: &Audit) -> [String; 8] {
    [
        counts(&audit.materials),
        counts(&audit.presets),
        audit.portals.as_ref().map_or(0, |portals| portals.total).to_string(),
        audit.profile.hits.to_string(),
        format!("{:.3}", audit.profile.nanoseconds_per_sample()),
        format!("{:.3}", audit.confidence.overall()),
        format!("{:.3}", audit.anomaly),
        audit.confidence.grade().to_string(),
    ]
}

/// In order of name.
fn counts(counts: &BTreeMap<impl Display, usize>) -> String {
    let mut pairs = Vec::from_iter(counts.iter().map(|(name, count)| (name.to_string(), count)));
    pairs.sort();
    Vec::from_iter(pairs.iter().map(|(name, count)| format!("{name}={count}"))).join(" ")
}

/// Keeps a spreadsheet from taking a cell for a formula. No figure here is negative.
fn inert(cell: String) -> String {
    let is_formula =
        cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{cell}") } else { cell }
}

fn text(path: &Path) -> String {
    path.display().to_string()
}

fn optional(path: &Option<PathBuf>) -> Option<String> {
    path.as_deref().map(text)
}
