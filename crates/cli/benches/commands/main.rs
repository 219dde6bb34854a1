//! Times each command of the built programs on a usual input, and on one of ten times the size.
//!
//! `cargo bench -p roomtone-cli --bench commands -- WORD` runs only the rows that have that word.

mod inputs;

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use wait4::Wait4;

/// The folders of the two sets of inputs, and how many times the usual size each is.
const SIZES: [(&str, usize); 2] = [("usual", 1), ("large", 10)];
/// A command is run again until it has had this many runs, or this much time.
const MOST_RUNS: usize = 7;
const ENOUGH: Duration = Duration::from_millis(600);

/// A name, the usual size of the job, and the command. `SECONDS` grows with the size too.
#[rustfmt::skip]
const ROWS: &[[&str; 3]] = &[
    ["`--version`", "", "roomtone --version"],
    ["`zones bake`", "48 rooms, 2,000 brushes", "roomtone zones bake town.bsp -o out/town.azb"],
    ["`zones bake --merge --material-map`", "48 rooms, 24 overrides, 48 rules",
        "roomtone zones bake town.bsp --merge own.audiozones --material-map rules.txt -o out/a"],
    ["`audiozonesc --from-bsp`", "48 rooms", "audiozonesc --from-bsp town.bsp -o out/town.azb"],
    ["`zones audit --level`", "48 rooms", "roomtone zones audit --level town.bsp"],
    ["`zones shaders`", "48 rooms, shaders and rules",
        "roomtone zones shaders town.bsp --material-map rules.txt"],
    ["`zones view`", "48 rooms", "roomtone zones view town.bsp town.azb -o out/town.html"],
    ["`zones view --svg`", "48 rooms", "roomtone zones view town.bsp town.azb -o out/town.svg"],
    ["`zones view`, with no map", "100 zones", "roomtone zones view grid.azb -o out/grid.html"],
    ["`zones compile`", "100 zones, 400 portals",
        "roomtone zones compile grid.audiozones -o out/grid.azb"],
    ["`zones decompile`", "100 zones", "roomtone zones decompile grid.azb"],
    ["`zones dump`", "100 zones", "roomtone zones dump grid.azb"],
    ["`zones audit`", "100 zones", "roomtone zones audit grid.azb"],
    ["`zones at`", "100 zones", "roomtone zones at grid.azb 100 100 50"],
    ["`zones sweep`", "10 maps of 4 rooms",
        "roomtone zones sweep maps --override-root overrides --output-root out/maps"],
    ["`zones paks --package`", "10 maps among 2,000 files",
        "roomtone zones paks game --package-root out/pkg --package out/pkg.zip"],
    ["`walk -o`", "48 rooms, for 20 s", "roomtone walk town.bsp --seconds SECONDS -o out/walk.wav"],
    ["`level materials`", "48 rooms, as a map", "roomtone level materials town.bsp"],
    ["`level measure`", "48 rooms", "roomtone level measure town.bsp 208 208 70 -o ir.wav"],
    ["`level view`", "48 rooms", "roomtone level view town.bsp -o out/town.html"],
    ["`speech extract`", "9 tracks of 8 s", "roomtone speech extract disc.cue -o out/tracks"],
    ["`speech check`", "9 tracks", "roomtone speech check clean"],
    ["`speech check --plot`", "9 tracks", "roomtone speech check clean --plot out/plot.png"],
    ["`speech repair`", "2 rips of 9 tracks", "roomtone speech repair noisy clean -o out/mended"],
    ["`render`, of a crowd", "100 moving voices, for 10 s",
        "roomtone render crowd.toml -o out/crowd.wav"],
    ["`render`, of a long scene", "200 shots in 20 s", "roomtone render long.toml -o out/long.wav"],
];

/// The least CPU time of some runs, in milliseconds, and the least peak memory, in megabytes.
fn measure(line: &str, folder: &Path, scale: usize) -> [f64; 2] {
    let line = line.replace("SECONDS", &(20 * scale).to_string());
    let mut words = line.split(' ');
    let mut command = Command::new(match words.next() {
        Some("audiozonesc") => env!("CARGO_BIN_EXE_audiozonesc"),
        _ => env!("CARGO_BIN_EXE_roomtone"),
    });
    command.args(words).current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    let (mut spent, mut time, mut memory) = (Duration::ZERO, Duration::MAX, u64::MAX);
    for _ in 0..MOST_RUNS {
        let run = command.spawn().and_then(|mut child| child.wait4()).unwrap();
        assert!(run.status.success(), "`{line}` failed in {}", folder.display());
        let own = run.rusage.utime + run.rusage.stime;
        (spent, time, memory) = (spent + own, time.min(own), memory.min(run.rusage.maxrss));
        if spent > ENOUGH {
            break;
        }
    }
    [time.as_secs_f64() * 1e3, memory as f64 / 1e6]
}

fn main() {
    let arguments = Vec::from_iter(env::args().skip(1).filter(|word| word != "--bench"));
    if let [flag, folder] = &arguments[..]
        && flag == "--write-inputs"
    {
        return SIZES.iter().for_each(|it| inputs::write(&Path::new(folder).join(it.0), it.1));
    }
    // A program's peak counts that of the one that started it, so this one must stay small.
    let folder = tempfile::tempdir().unwrap();
    let mut writer = Command::new(env::current_exe().unwrap());
    assert!(writer.arg("--write-inputs").arg(folder.path()).status().unwrap().success());

    println!(
        "| Command | Usual size | CPU, ms | At ten times | Ratio | Peak MB | At ten times | Ratio |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for [name, size, line] in
        ROWS.iter().filter(|row| arguments.iter().all(|it| row[0].contains(it)))
    {
        let [usual, large] = SIZES.map(|it| measure(line, &folder.path().join(it.0), it.1));
        let [time, memory] = [0, 1].map(|it| {
            format!("{:.1} | {:.1} | {:.1}", usual[it], large[it], large[it] / usual[it])
        });
        println!("| {name} | {size} | {time} | {memory} |");
    }
}
