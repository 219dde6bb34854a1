//! Times what emitters and areas add to a game's frame.
//!
//! `cargo bench -p roomtone --bench world`

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use roomtone::{Ambience, Config, EmitterKind, Engine, Listener, SoundData};

/// Two seconds of a game at 60 Hz.
const TICKS: u32 = 120;

#[derive(Clone, Copy, Default)]
struct World {
    emitters: usize,
    /// In metres. The emitters are spread over a square kilometre.
    range: f32,
    /// Whether the game sets every position in each frame.
    moves: bool,
    /// Whether it does so in an order of its own, and not that in which they were added.
    is_shuffled: bool,
    areas: usize,
}

fn main() {
    let still = World { emitters: 10_000, ..World::default() };
    let moving = World { moves: true, ..still };
    println!("| World | µs a frame | Voices |\n|---|---|---|");
    for (name, world) in [
        ("Empty", World::default()),
        ("10,000 emitters, out of range", still),
        ("The same, with every position set", moving),
        ("The same, set in a random order", World { is_shuffled: true, ..moving }),
        ("10,000 emitters with a range of 100 m", World { range: 100.0, ..still }),
        ("The same, with every position set", World { range: 100.0, ..moving }),
        ("10,000 emitters, all in range, with every position set", World { range: 1e4, ..moving }),
        ("100,000 emitters, out of range", World { emitters: 100_000, ..still }),
        ("1,000 boxes of ambience", World { areas: 1_000, ..World::default() }),
    ] {
        let (microseconds, voices) = measure(world);
        println!("| {name} | {microseconds:.1} | {voices} |");
    }
}

fn place(index: usize) -> [f32; 3] {
    let (row, column) = (index / 100 % 100, index % 100);
    [10.0 * column as f32 - 495.0, 0.0, 10.0 * row as f32 - 495.0]
}

/// The CPU time of the game's setters and its update, in the fastest of several runs. The mixer
/// runs between frames, untimed. Also gives how many voices there are at the end.
fn measure(world: World) -> (f64, usize) {
    let (mut audio, mut renderer) = Engine::with_renderer(Config::default());
    let sound = audio.add_sound(SoundData::from_samples(22_050, 1, &[0.01; 22_050]).unwrap());
    let kind = EmitterKind::new(sound).every(5.0, 9.0).range(world.range);
    let add = |index| (audio.add_emitter(kind, place(index)), place(index));
    let mut creatures = Vec::from_iter((0..world.emitters).map(add));
    if world.is_shuffled {
        fastrand::Rng::with_seed(1).shuffle(&mut creatures);
    }
    for corner in (0..world.areas).map(|index| place(10 * index)) {
        audio.add_area(Ambience::bed(sound).within(corner, corner.map(|it| it + 100.0)));
    }

    let mut frame = |tick: u32| {
        let started = ThreadTime::now();
        let walked = 0.01 * tick as f32;
        audio.set_listener(Listener { position: [0.0, 2.0, walked], ..audio.listener() });
        if world.moves {
            for &(emitter, [x, y, z]) in black_box(&creatures) {
                audio.set_emitter_position(emitter, [x + walked, y, z]);
            }
        }
        audio.update();
        black_box(audio.events().count());
        let elapsed = started.elapsed();
        renderer.render(&mut [0.0; 2 * 800]);
        elapsed
    };
    let runs = (0..7).map(|run| (run * TICKS..(run + 1) * TICKS).map(&mut frame).sum::<Duration>());
    // The first run is the one in which the voices build up.
    let least = runs.skip(1).min().unwrap();
    (least.as_secs_f64() * 1e6 / f64::from(TICKS), audio.voice_count())
}
