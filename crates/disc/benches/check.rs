//! The speed of checking, in processor time. Any rips that are named are timed too:
//!
//! ```sh
//! cargo bench -p roomtone-disc --bench check -- /path/to/speech
//! ```

use std::time::Duration;
use std::{env, fs};

use cpu_time::ProcessTime;
use roomtone_disc::{Frame, Rip, check};
use roomtone_testkit::speech::{DISC_SECOND, gaussian, line, silence, to_bytes, with_bursts};
use tempfile::TempDir;

const FRAMES: usize = 120 * DISC_SECOND;

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    let speech = Vec::from_iter((0..).flat_map(|seed| line(seed, 4.0)).take(FRAMES));
    let bursts = Vec::from_iter((0..FRAMES).step_by(DISC_SECOND).map(|start| (start, 2_000)));
    let hiss = |_| -> Frame { [(); 2].map(|()| (3_000.0 * gaussian(&mut random)) as i16) };
    let tracks = [
        ("speech with a burst each second", with_bursts(&speech, &bursts)),
        ("loud stereo hiss", (0..FRAMES).map(hiss).collect()),
        ("random bytes", with_bursts(&silence(FRAMES), &[(0, FRAMES)])),
    ];
    let folder = TempDir::new().unwrap();
    for (name, frames) in tracks {
        fs::write(folder.path().join("track02.cdr"), to_bytes(&frames)).unwrap();
        report(name, Rip::open(folder.path()).unwrap());
    }
    for path in env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        report(&path, Rip::open(&path).unwrap());
    }
}

fn report(name: &str, rip: Rip) {
    let frames: u64 = rip.numbers().map(|number| rip.track(number).unwrap().frames()).sum();
    let rips = [rip];
    let time = |_| -> Duration {
        let start = ProcessTime::now();
        std::hint::black_box(check(&rips));
        start.elapsed()
    };
    let least = (0..5).map(time).min().unwrap();
    println!("{name}: {:.0} MB/s", frames as f64 * 4e-6 / least.as_secs_f64());
}
