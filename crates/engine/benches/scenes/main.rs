//! Times the engine on thousands of moving voices, and prints the table of `docs/performance.md`.
//!
//! ```sh
//! cargo bench -p roomtone --bench scenes                  # every scene
//! cargo bench -p roomtone --bench scenes -- "game 1024"   # those whose name holds the text
//! ```
//!
//! With `OPENAL_LIBRARY` set to the path of a `libopenal.so`, that is timed in turn with the
//! engine. With `ROOMTONE_LIBRARY` set to Roomtone's own, that stands in for the engine.

mod openal;
mod scene;

use openal::OpenAl;
use roomtone::{Decibels, Vectors};
use scene::{Scene, Timing};

/// Each side's figure is its best of so many runs. Other work on a machine only ever adds time.
const ROUNDS: u64 = 7;

const SCENES: [(&str, usize, Vectors); 10] = [
    ("game", 32, Vectors::Widest),
    ("game", 256, Vectors::Widest),
    ("game", 1_024, Vectors::Widest),
    ("game", 8_192, Vectors::Widest),
    ("game", 1_024, Vectors::Avx2),
    ("game", 1_024, Vectors::Baseline),
    ("hrtf", 32, Vectors::Widest),
    ("hrtf", 1_024, Vectors::Widest),
    ("surround", 1_024, Vectors::Widest),
    ("plain", 1_024, Vectors::Widest),
];

fn main() {
    let wanted =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let [openal, library] =
        ["OPENAL_LIBRARY", "ROOMTONE_LIBRARY"].map(|name| std::env::var_os(name).map(OpenAl::new));
    println!(
        "| Scene, voices, vectors | Roomtone, ns | OpenAL, ns | Times as fast | Level against OpenAL, dB |"
    );
    println!("|---|---|---|---|---|");
    for (name, voices, vectors) in SCENES {
        let label = format!("{name} {voices} {vectors:?}");
        // OpenAL has no way to choose the vectors.
        if !label.contains(&wanted) || library.is_some() && vectors != Vectors::Widest {
            continue;
        }
        let scene = Scene { name, voices, vectors };
        let seconds = (2_048.0 / voices as f64).clamp(0.5, 10.0);
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for seed in 1..=ROUNDS {
            ours.push(match &library {
                Some(library) => library.time(scene, seconds, seed),
                None => scene.time(seconds, seed),
            });
            theirs.extend(openal.as_ref().map(|openal| openal.time(scene, seconds, seed)));
        }
        let best = |timings: &[Timing]| {
            timings.iter().map(|timing| timing.cost).fold(f64::INFINITY, f64::min)
        };
        let level = |timings: &[Timing]| timings.iter().map(|timing| timing.rms).sum::<f64>();
        print!("| {label} | {:.2} |", best(&ours));
        if theirs.is_empty() {
            println!(" | | |");
        } else {
            let difference = Decibels::from_gain((level(&ours) / level(&theirs)) as f32).0;
            println!(
                " {:.1} | {:.1} | {difference:+.1} |",
                best(&theirs),
                best(&theirs) / best(&ours)
            );
        }
    }
}
