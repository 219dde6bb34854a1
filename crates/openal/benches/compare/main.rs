//! Times the same jobs through the Rust API, Roomtone's OpenAL library and OpenAL Soft, and prints
//! the tables of `docs/performance.md`.
//!
//! ```sh
//! OPENAL_SOFT=/path/to/prefix cargo bench --bench compare            # every job
//! OPENAL_SOFT=/path/to/prefix cargo bench --bench compare -- queue   # those named so
//! ```
//!
//! Without the variable, only Roomtone is timed. The jobs in a level need `ROOMTONE_MAP`.

#![allow(unsafe_code, non_snake_case)]

mod engine;
mod jobs;
mod level;
mod library;
#[path = "../../tests/openal/loader.rs"]
mod loader;
mod player;
mod scene;

use std::env;
use std::process::Command;

use engine::EnginePlayer;
use jobs::Job;
use library::LibraryPlayer;
use player::Player;
use roomtone::{Decibels, Layout, Vectors};
use scene::Outcome;

/// Each side's figure is its best of so many runs. Other work on a machine only ever adds time.
const ROUNDS: u64 = 7;

/// Each table's heading, which gives its unit.
const TABLES: [(&str, &[(&str, Job)]); 7] = [
    ("Scene and voices; ns a voice-frame", jobs::SCENES),
    ("Against OpenAL Soft's `game`; ns a voice-frame", jobs::LEVELS),
    ("ns a voice-frame", jobs::VOICES),
    ("µs a second", jobs::FEW_VOICES),
    ("EFX; µs a second", jobs::EFFECTS),
    ("ns a sample", jobs::LOADING),
    ("ms", jobs::START_UP),
];

/// Further rows for Rust alone: a job, a side, and how that differs.
const VARIANTS: [(&str, &str, &str); 5] = [
    ("`game`, 1,024", "avx2", "held to AVX2"),
    ("`game`, 1,024", "baseline", "with no vectors past the baseline"),
    ("Mono queues, 32", "avx2", "held to AVX2"),
    ("Stereo queues at 44.1 kHz, 16", "avx2", "held to AVX2"),
    ("Loading 1,000 of 1 s", "buffers", "as buffers"),
];

fn main() {
    let arguments = Vec::from_iter(env::args().skip(1).filter(|it| !it.starts_with('-')));
    match &arguments[..] {
        [name, side, seed] => run_here(name, side, seed.parse().unwrap()),
        _ => print_tables(arguments.first().map_or("", String::as_str)),
    }
}

fn print_tables(wanted: &str) {
    let has_soft = env::var_os("OPENAL_SOFT").is_some();
    let is_wanted = |(name, job): &(&str, Job)| name.contains(wanted) && job.can_run();
    for (heading, jobs) in TABLES.iter().filter(|it| it.1.iter().any(is_wanted)) {
        println!("\n| {heading} | Rust | OpenAL | OpenAL Soft | Times as fast | Level, dB |");
        println!("|---|---|---|---|---|---|");
        for (name, job) in jobs.iter().filter(|it| is_wanted(it)) {
            let soft = has_soft.then_some("soft");
            print_row(
                name,
                [job.is_for_rust().then_some("rust"), Some("openal"), soft]
                    .map(|side| side.zip(Some(*name))),
            );
            for (_, side, difference) in VARIANTS.iter().filter(|it| it.0 == *name) {
                let sides = [Some(*side), None, soft].map(|side| side.zip(Some(*name)));
                print_row(&format!("{name}, {difference}"), sides);
            }
        }
    }
}

/// The sides take turns. Each is the name of a side and of a job.
fn print_row(label: &str, sides: [Option<(&str, &str)>; 3]) {
    let rounds = Vec::from_iter(
        (1..=ROUNDS).map(|seed| sides.map(|side| side.map(|(side, job)| run(job, side, seed)))),
    );
    let outcomes = |side: usize| rounds.iter().filter_map(move |round| round[side].as_ref());
    let costs @ [rust, openal, soft] =
        [0, 1, 2].map(|side| outcomes(side).map(|outcome| outcome.cost).reduce(f64::min));
    let cells = costs.map(|cost| cost.map(three_figures).unwrap_or_default());
    let ratios =
        [rust, openal].into_iter().filter_map(|cost| Some(format!("{:.1}", soft? / cost?)));
    let levels = [0, 1, 2].map(|side| outcomes(side).map(|outcome| outcome.level).sum::<f64>());
    let differences = levels[..2].iter().filter(|&&level| level > 0.0 && levels[2] > 0.0);
    let difference = differences
        .map(|level| Decibels::from_gain((level / levels[2]) as f32).0)
        .max_by(|one, other| one.abs().total_cmp(&other.abs()));
    println!(
        "| {label} | {} | {} | {} |",
        cells.join(" | "),
        Vec::from_iter(ratios).join(", "),
        difference.map(|decibels| format!("{decibels:+.1}")).unwrap_or_default()
    );
}

fn three_figures(number: f64) -> String {
    format!("{number:.*}", usize::from(number < 100.0) + usize::from(number < 10.0))
}

/// Each run has a process of its own, so that it finds no memory or table left by another.
fn run(job: &str, side: &str, seed: u64) -> Outcome {
    let output = Command::new(env::current_exe().unwrap())
        .args([job, side, &seed.to_string()])
        .env("ALSOFT_CONF", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/openal/alsoft.conf"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{job}, {side}: {}", String::from_utf8_lossy(&output.stderr));
    let report = String::from_utf8(output.stdout).unwrap();
    let (cost, level) = report.trim().split_once(' ').unwrap();
    Outcome { cost: cost.parse().unwrap(), level: level.parse().unwrap() }
}

fn run_here(name: &str, side: &str, seed: u64) {
    let (_, job) = TABLES.iter().flat_map(|it| it.1).find(|it| it.0 == name).expect("no such job");
    let open = |layout: Layout, voices: usize| -> Box<dyn Player> {
        match side {
            "rust" => Box::new(EnginePlayer::new(layout, voices, Vectors::Widest)),
            "avx2" => Box::new(EnginePlayer::new(layout, voices, Vectors::Avx2)),
            "buffers" => Box::new(EnginePlayer::new(layout, voices, Vectors::Widest).unfiltered()),
            "baseline" => Box::new(EnginePlayer::new(layout, voices, Vectors::Baseline)),
            "openal" => Box::new(LibraryPlayer::new(loader::our_path(), layout, voices)),
            _ => Box::new(LibraryPlayer::new(loader::soft_path(), layout, voices)),
        }
    };
    let Outcome { cost, level } = job.time(&open, seed);
    println!("{cost} {level}");
}
