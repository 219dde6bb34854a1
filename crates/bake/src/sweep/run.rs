//! The work of a sweep.

use std::cmp::Reverse;
use std::error::Error;
use std::num::NonZero;
use std::sync::mpsc;
use std::{fmt, io, thread};

use roomtone_level::{Level, Map};
use roomtone_zones::Zones;

use super::{Job, Report, Sweep};
use crate::{BakeWarning, Baked, Recipe, Review, View, bake};

/// To flush a sidecar to the disk can take longer than to bake a small map. So that is left to
/// threads of its own, and to several, as a disk flushes many files about as fast as one.
const WRITERS: usize = 8;

/// What became of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It was a dry run.
    Planned,
    /// Its sidecar was written and audited.
    Passed,
    /// Its sidecar was written, and not audited.
    Generated,
    /// It has no new sidecar.
    GenerateFailed,
    /// Its sidecar was written, but the sweep is strict and the audit has a warning.
    AuditFailed,
}

impl Status {
    pub(super) fn is_failure(self) -> bool {
        matches!(self, Self::GenerateFailed | Self::AuditFailed)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Planned => "planned",
            Self::Passed => "passed",
            Self::Generated => "generated",
            Self::GenerateFailed => "generate-failed",
            Self::AuditFailed => "audit-failed",
        })
    }
}

/// A [`Job`], and what came of it.
#[derive(Clone, Debug)]
pub struct Run {
    /// What was to be done.
    pub job: Job,
    /// How it went.
    pub status: Status,
    /// Why it has no sidecar, if that failed.
    pub error: Option<String>,
    /// How many zones its sidecar has.
    pub zones: Option<usize>,
    /// What the bake warned of.
    pub warnings: Vec<BakeWarning>,
    /// What the audit found.
    pub review: Option<Review>,
}

/// A map's results, before they are written.
struct Made {
    sidecar: Vec<u8>,
    page: Option<String>,
    zones: usize,
    warnings: Vec<BakeWarning>,
    review: Option<Review>,
}

type Failure = Box<dyn Error + Send + Sync>;

impl Sweep {
    /// Does every job, whatever becomes of the others. `on_run` is called on this thread as each
    /// one ends. It is an error only if no thread can be started.
    pub fn run(self, mut on_run: impl FnMut(&Run)) -> io::Result<Report> {
        let mut runs = Vec::from_iter(self.jobs.iter().map(Run::planned));
        if !self.settings.dry_run {
            self.run_all(|index, run| {
                on_run(&run);
                runs[index] = run;
            })?;
        }
        Ok(Report { settings: self.settings, runs })
    }

    fn run_all(&self, mut take: impl FnMut(usize, Run)) -> io::Result<()> {
        // With the largest first, no thread is left working alone at the end.
        let mut order = Vec::from_iter(self.jobs.iter().enumerate());
        order.sort_by_cached_key(|(_, job)| Reverse(job.map.size()));
        let pool = |threads: usize| {
            let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.min(self.jobs.len()));
            builder.build().map_err(io::Error::other)
        };
        let threads = self.settings.threads.or(thread::available_parallelism().ok());
        let (makers, writers) = (pool(threads.map_or(1, NonZero::get))?, pool(WRITERS)?);

        let (sender, receiver) = mpsc::channel();
        writers.in_place_scope(|writing| {
            makers.in_place_scope_fifo(|making| {
                for (index, job) in order {
                    let sender = sender.clone();
                    making.spawn_fifo(move |_| {
                        let (made, is_strict) = (self.make(job), self.settings.strict);
                        writing.spawn(move |_| {
                            _ = sender.send((index, Run::written(job, made, is_strict)))
                        });
                    });
                }
                drop(sender);
                receiver.into_iter().for_each(|(index, run)| take(index, run));
            });
        });
        Ok(())
    }

    fn make(&self, job: &Job) -> Result<Made, Failure> {
        let authored = job.overrides.as_ref().map(Zones::load_overrides).transpose()?.flatten();
        let level = Level::new(Map::load(&job.map)?);
        let (max_zones, materials) = (self.settings.max_zones, &self.materials);
        let baked = bake(&level, &Recipe { max_zones, materials, authored: authored.as_ref() });
        let Baked { zones, warnings } = baked.map_err(|error| format!("{}: {error}", job.map))?;
        let (sidecar, count) = (zones.to_azb(), zones.zones().len());
        let is_reviewed = self.settings.audit || job.page.is_some();
        let review = is_reviewed.then(|| Review::new(zones, Some(&level), self.settings.samples));
        let page = review.as_ref().filter(|_| job.page.is_some()).map(|review| {
            let merged = job.overrides.iter().map(|it| format!(", with {} merged", it.display()));
            let (sidecar, merged) = (job.output.display(), String::from_iter(merged));
            let source = format!("Zones from {sidecar}, baked from {}{merged}", job.map);
            let view = View::new(&job.map.stem().to_string_lossy(), &source, review, Some(&level));
            let own = warnings.iter().filter(|it| it.is_of_one_map()).cloned();
            view.with_warnings(&Vec::from_iter(own)).html()
        });
        let review = review.filter(|_| self.settings.audit);
        Ok(Made { sidecar, page, zones: count, warnings, review })
    }
}

impl Run {
    fn planned(job: &Job) -> Self {
        let (job, status) = (job.clone(), Status::Planned);
        Self { job, status, error: None, zones: None, warnings: Vec::new(), review: None }
    }

    fn written(job: &Job, made: Result<Made, Failure>, is_strict: bool) -> Self {
        let written = made.and_then(|made| {
            // The page comes first, since a map that fails has no new sidecar.
            if let Some((path, page)) = job.page.as_ref().zip(made.page.as_ref()) {
                roomtone_files::write(path, page.as_bytes())?;
            }
            roomtone_files::write(&job.output, &made.sidecar)?;
            Ok(made)
        });
        match written {
            Ok(Made { zones, warnings, review, .. }) => {
                let status = match &review {
                    None => Status::Generated,
                    Some(it) if is_strict && !it.audit.warnings.is_empty() => Status::AuditFailed,
                    Some(_) => Status::Passed,
                };
                Self { status, zones: Some(zones), warnings, review, ..Self::planned(job) }
            }
            Err(error) => {
                let error = Some(error.to_string());
                Self { status: Status::GenerateFailed, error, ..Self::planned(job) }
            }
        }
    }

    /// The audit's warnings, each as `CODE: sentence`.
    pub fn audit_warnings(&self) -> impl Iterator<Item = String> {
        self.review.iter().flat_map(|review| &review.audit.warnings).map(ToString::to_string)
    }

    /// The percentage of places at which its zones are wrong, if that was measured.
    pub fn wrong(&self) -> Option<f64> {
        self.review.as_ref()?.audit.wrong_percent
    }
}
