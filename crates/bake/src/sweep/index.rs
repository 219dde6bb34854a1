//! A sweep's results, for people.

use std::collections::HashMap;
use std::path::Path;

use maud::{Markup, html};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use roomtone_files::resolve;

use super::{Report, Run, Status};
use crate::BakeWarning;
use crate::review::{percentage_names, percentages};
use crate::view::{document, legible};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
/// A bar is full at the worst map's percentage, or at this if that is less.
const LEAST_FULL_BAR: f64 = 10.0;

impl Report {
    /// A page with a row for each map, the worst first: those that failed, and then by how wrong
    /// they are. It is to be saved as `path`, from where it links to the maps' own pages.
    pub fn html(&self, path: &Path) -> String {
        let mut runs = Vec::from_iter(&self.runs);
        let failure = |run: &Run| (run.error.is_some(), run.status == Status::AuditFailed);
        let wrong = |run: &Run| run.wrong().unwrap_or_default();
        runs.sort_by(|a, b| failure(b).cmp(&failure(a)).then(wrong(b).total_cmp(&wrong(a))));
        let full_bar = self.runs.iter().map(wrong).fold(LEAST_FULL_BAR, f64::max);
        let mut namesakes = HashMap::<_, usize>::new();
        runs.iter().for_each(|run| {
            *namesakes.entry(run.job.map.stem().to_ascii_lowercase()).or_default() += 1
        });
        let has_namesake = |run: &Run| namesakes[&run.job.map.stem().to_ascii_lowercase()] > 1;
        let summary = self.summary();
        let body = html! {
            h1 { "Audio zone sweep" }
            p.muted {
                "Maps: " (runs.len()) " · failed: " (summary.failed)
                " · warnings: " (summary.warnings)
                @if let Some(wrong) = summary.mean_wrong {
                    (format!(" · wrong on average: {wrong:.1}%"))
                }
                @if !self.settings.pages { " · sweep with --pages to see each map" }
            }
            @for warning in self.idle_rules() { (bake_warning(warning)) }
            table {
                thead { tr {
                    th { "map" } th { "status" } th.number { "zones" } th {}
                    @for name in percentage_names() { th.number { (name) } }
                    th { "notes" }
                } }
                tbody { @for run in runs { (row(run, has_namesake(run), path, full_bar)) } }
            }
        };
        document("Audio zone sweep", include_str!("index.css"), body).into_string()
    }
}

fn row(run: &Run, has_namesake: bool, index: &Path, full_bar: f64) -> Markup {
    let name = legible(run.job.map.stem().display());
    let page = run.job.page.as_ref().filter(|_| run.zones.is_some());
    let fidelity = run.review.iter().flat_map(|review| &review.fidelity);
    let mut figures = fidelity.flat_map(percentages).map(|(_, percentage)| percentage);
    html! {
        tr {
            th scope="row" title=(legible(&run.job.map)) {
                @match page.and_then(|page| link(index, page)) {
                    Some(link) => a href=(link) { (name) },
                    None => (name),
                }
                @if has_namesake { " " small { (legible(&run.job.map)) } }
            }
            td.status.failed[run.status.is_failure()] { (run.status) }
            td.number data-name="zones" { @if let Some(zones) = run.zones { (zones) } }
            td.bar aria-hidden="true" {
                @if let Some(wrong) = run.wrong() {
                    div style=(format!("width: {:.0}%", 100.0 * wrong / full_bar)) {}
                }
            }
            @for (name, percentage) in percentage_names().map(|name| (name, figures.next())) {
                td.number.muted[percentage == Some(0.0)] data-name=(name) {
                    @if let Some(percentage) = percentage { (format!("{percentage:.1}%")) }
                }
            }
            td.notes {
                @if let Some(error) = &run.error { p { (error) } }
                @if let Some(file) = &run.job.overrides { p.muted { "Merged " (legible(file.display())) } }
                @for warning in run.warnings.iter().filter(|it| it.is_of_one_map()) { (bake_warning(warning)) }
                @for warning in run.review.iter().flat_map(|review| &review.audit.warnings) {
                    p.warning { b { (warning.code) } " " (legible(&warning.message)) }
                }
            }
        }
    }
}

fn bake_warning(warning: &BakeWarning) -> Markup {
    html! { p.warning { b { "bake" } " " (legible(warning)) } }
}

/// A relative address, so the index and the pages can be moved together.
fn link(index: &Path, page: &Path) -> Option<String> {
    let path = pathdiff::diff_paths(resolve(page), resolve(index).parent()?)?;
    let parts = path.iter().map(|it| percent_encode(it.as_encoded_bytes(), ESCAPED).to_string());
    path.is_relative().then(|| Vec::from_iter(parts).join("/"))
}
