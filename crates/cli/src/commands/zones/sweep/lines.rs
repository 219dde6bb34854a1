//! What a sweep tells the user.

use std::path::Path;

use roomtone_bake::BakeWarning;
use roomtone_bake::sweep::{Job, Report, Run, Settings, Status};

use crate::console::{self, counted};

/// Tells of whatever is amiss with one map. Idle rules wait until every map has been seen.
pub fn complain(run: &Run) {
    if let Some(error) = &run.error {
        console::note(format_args!("error: {error}"));
    }
    let of_bake = run.warnings.iter().filter(|it| !matches!(it, BakeWarning::IdleRule { .. }));
    for warning in of_bake.map(ToString::to_string).chain(run.audit_warnings()) {
        console::warn(format_args!("{}: {warning}", run.job.map));
    }
}

/// A line for each map and the totals or, for a dry run, a shell script.
pub fn results(report: &Report) -> String {
    if report.settings.dry_run {
        return report.runs.iter().map(|run| commands(&run.job, &report.settings)).collect();
    }
    let rows = report.runs.iter().map(|run| {
        let zones = run.zones.map(|zones| zones.to_string()).unwrap_or_default();
        let wrong = run.wrong().map(|wrong| format!("{wrong:.1}%")).unwrap_or_default();
        format!("{:15}  {zones:>5}  {wrong:>6}  {}\n", run.status, run.job.map)
    });
    format!("status           zones   wrong  map\n{}{}\n", String::from_iter(rows), totals(report))
}

fn totals(report: &Report) -> String {
    let statuses = [Status::Passed, Status::Generated, Status::GenerateFailed, Status::AuditFailed];
    let counts = statuses.map(|status| (report.count(status), status)).into_iter();
    let counts = counts.filter(|&(count, _)| count > 0).map(|(count, it)| format!("{count} {it}"));
    let (maps, root) = (counted(report.runs.len(), "map"), report.settings.output_root.display());
    let mut line = format!("{maps} into {root}: {}", Vec::from_iter(counts).join(", "));
    let summary = report.summary();
    if let Some(wrong) = summary.mean_wrong {
        line +=
            &format!("; {}; {wrong:.1}% wrong on average", counted(summary.warnings, "warning"));
    }
    line
}

fn commands(job: &Job, settings: &Settings) -> String {
    let (map, output) = (word(job.map.as_ref()), word(&job.output));
    let mut script =
        format!("audiozonesc --from-bsp -o {output} --max-zones {}", settings.max_zones);
    for (option, file) in [("merge", &job.overrides), ("material-map", &settings.material_map)] {
        script.extend(file.as_deref().map(|file| format!(" --{option} {}", word(file))));
    }
    script += &format!(" {map}\n");
    if settings.audit {
        let (strict, samples) = (if settings.strict { " --strict" } else { "" }, settings.samples);
        script +=
            &format!("audiozonesc --audit{strict} --samples {samples} --level {map} {output}\n");
    }
    script
}

/// A path as one word of a shell's command, which cannot be taken for an option.
fn word(path: &Path) -> String {
    let path = path.to_string_lossy();
    let path = if path.starts_with('-') { format!("./{path}") } else { path.into_owned() };
    shlex::Quoter::new().allow_nul(true).quote(&path).expect("only a NUL is refused").into_owned()
}
