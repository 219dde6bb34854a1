//! Times making a level ready, and the update with 256 moving voices in it.
//!
//! `ROOMTONE_MAPS` names a folder of `.bsp` files, of which the eight largest are timed. A town of
//! a million triangles always is, and one of a tenth as many, with more voices and with doors.

use std::path::PathBuf;
use std::time::Duration;

use cpu_time::{ProcessTime, ThreadTime};
use glam::Vec3;
use roomtone::zones::Material;
use roomtone::{Config, Engine, Level, Listener, Play, Slab, SoundData, Triangle, Units};
use roomtone_acoustics::{Mesh, RayCaster};
use roomtone_level::Map;

const UPDATES: usize = 900;
const YARDS: usize = 400;
const DOOR: Vec3 = Vec3::new(8.0, 70.0, 220.0);
/// A running player's, in inches an update.
const SPEED: f32 = 320.0 / 60.0;

/// What moves in a level.
#[derive(Clone, Copy)]
struct Crowd {
    voices: usize,
    /// One of them moves in each update.
    doors: usize,
}

const USUAL: Crowd = Crowd { voices: 256, doors: 0 };

/// Runs straight, and turns at walls.
struct Runner {
    position: Vec3,
    heading: Vec3,
}

impl Runner {
    fn step(&mut self, walls: &impl RayCaster, random: &mut fastrand::Rng) {
        if walls.blocks(self.position, self.heading, 24.0) {
            self.heading = self.heading.rotate_z(random.f32() * std::f32::consts::TAU);
        } else {
            self.position += self.heading * SPEED;
        }
    }
}

/// The mean and the 99th percentile of the update's CPU time, in microseconds.
fn time_updates(
    level: Option<&Level>,
    walls: &impl RayCaster,
    starts: &[Vec3],
    crowd: Crowd,
) -> String {
    let (mut audio, mut renderer) = Engine::with_renderer(Config::quake());
    level.inspect(|&level| audio.set_level(level.clone()));
    let mut random = fastrand::Rng::with_seed(1);
    let runner = |index: usize| Runner {
        position: starts[index * 7 % starts.len()],
        heading: Vec3::X.rotate_z(index as f32),
    };
    let (mut player, mut runners) = (runner(0), Vec::from_iter((1..=crowd.voices).map(runner)));
    let sound = audio.add_sound(SoundData::from_samples(48_000, 1, &[0.01; 4_800]).unwrap());
    let play = |it: &Runner| audio.play(sound, Play::at(it.position.to_array()).looping(true));
    let voices: Vec<_> = runners.iter().map(play).collect();
    // In the gates of the town's yards, spread evenly over it.
    let gate = |index: usize| yard(index * 167 % YARDS) + Vec3::new(56.0, 60.0, 0.0);
    let door = |at: Vec3| Slab::between(at.into(), (at + DOOR).into(), Material::Metal);
    let doors = Vec::from_iter((0..crowd.doors).map(|it| audio.add_blocker(door(gate(it)))));
    let mut times = Vec::new();
    for update in 0..UPDATES {
        if let Some(&door) = doors.get(update % doors.len().max(1)) {
            audio.set_openness(door, random.f32());
        }
        runners.iter_mut().chain([&mut player]).for_each(|it| it.step(walls, &mut random));
        let (position, forward) = (player.position.into(), player.heading.into());
        audio.set_listener(Listener { position, forward, ..audio.listener() });
        for (&voice, runner) in voices.iter().zip(&runners) {
            audio.set_position(voice, runner.position.to_array());
        }
        let start = ThreadTime::now();
        audio.update();
        times.push(start.elapsed().as_secs_f32() * 1e6);
        renderer.render(&mut [0.0; 2 * 800]);
        // The worker needs some time to pass, or there would be no news for an update to take.
        std::thread::sleep(Duration::from_millis(4));
    }
    times.sort_by(f32::total_cmp);
    format!("{:.0}, {:.0}", times.iter().sum::<f32>() / UPDATES as f32, times[UPDATES * 99 / 100])
}

/// The level, and the columns for its time and its memory.
fn make(make: impl Fn() -> Level) -> (Level, String) {
    let time = |_| {
        let start = ThreadTime::now();
        let _level = make();
        start.elapsed()
    };
    let time: Duration = (0..3).map(time).min().unwrap();
    let (mut audio, mut level) = (Engine::offline(Config::quake()), None);
    audio.set_level(empty());
    let heap = allocation_counter::measure(|| audio.set_level(level.insert(make()).clone()));
    let [held, most] = [heap.bytes_current as f64, heap.bytes_max as f64].map(|bytes| bytes / 1e6);
    (level.unwrap(), format!("{:.0} | {held:.1}, {most:.1}", time.as_secs_f32() * 1e3))
}

fn empty() -> Level {
    Level::from_mesh(&[], &[], Units::QUAKE).unwrap()
}

fn yard(index: usize) -> Vec3 {
    Vec3::new((index % 20) as f32, (index / 20) as f32, -0.05) * 400.0
}

/// Rolling ground 200 m across, with walled yards that each have a gate. The `cuts` are those along
/// each side of the ground, and of each wall.
fn town(cuts: u32, wall_cuts: [u32; 4]) -> (Vec<[f32; 3]>, Vec<Triangle>) {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    let mut sheet = |cuts: u32, material, point: &dyn Fn(f32, f32) -> Vec3| {
        let (first, row) = (vertices.len() as u32, cuts + 1);
        let part = |it: u32| it as f32 / cuts as f32;
        vertices.extend((0..row * row).map(|it| point(part(it % row), part(it / row)).to_array()));
        for at in (0..cuts * cuts).map(|it| first + it / cuts * row + it % cuts) {
            let halves = [[at, at + 1, at + row], [at + 1, at + row + 1, at + row]];
            triangles.extend(halves.map(|corners| Triangle { corners, material }));
        }
    };
    let ground =
        |u: f32, v: f32| Vec3::new(u * 8e3, v * 8e3, 10.0 * (u * 90.0).sin() * (v * 70.0).sin());
    sheet(cuts, Material::Soft, &ground);
    for corner in (0..YARDS).map(yard) {
        let posts = [[60, 60], [340, 60], [340, 340], [60, 340], [60, 130]];
        let posts = posts.map(|[x, y]| corner + Vec3::new(x as f32, y as f32, 0.0));
        for (wall, cuts) in posts.windows(2).zip(wall_cuts) {
            sheet(cuts, Material::Stone, &|u, v| wall[0].lerp(wall[1], u) + Vec3::Z * 220.0 * v);
        }
    }
    (vertices, triangles)
}

/// With 256 voices and nothing moving: the CPU time of the updates and the simulator together, and of
/// the mixer, in milliseconds a second.
fn time_at_rest(level: &Level, starts: &[Vec3]) -> [f32; 2] {
    let (mut audio, mut renderer) = Engine::with_renderer(Config::quake());
    audio.set_level(level.clone());
    let listener = Listener { position: starts[0].into(), ..audio.listener() };
    audio.set_listener(listener);
    let sound = audio.add_sound(SoundData::from_samples(48_000, 1, &[0.01; 4_800]).unwrap());
    for start in starts.iter().cycle().take(USUAL.voices) {
        audio.play(sound, Play::at(start.to_array()).looping(true));
    }
    let mut second = || {
        let (process, thread, mut times) =
            (ProcessTime::now(), ThreadTime::now(), [Duration::ZERO; 2]);
        for _ in 0..60 {
            let start = ThreadTime::now();
            audio.update();
            times[0] += start.elapsed();
            let start = ThreadTime::now();
            renderer.render(&mut [0.0; 2 * 800]);
            times[1] += start.elapsed();
            std::thread::sleep(Duration::from_millis(4));
        }
        times[0] += process.elapsed().saturating_sub(thread.elapsed());
        times.map(|it| it.as_secs_f32() * 1e3)
    };
    (0..4).for_each(|_| _ = second());
    second()
}

fn main() {
    let mut audio = Engine::offline(Config::quake());
    let heap = allocation_counter::measure(|| audio.set_level(empty()));
    println!("An engine's first level makes it reserve {} MB.\n", heap.bytes_current / 1_000_000);
    println!("| Level | Ready, ms | Held, peak MB | Update: mean, 99% in µs | With no level |");
    println!("|---|---|---|---|---|");
    let folder = std::env::var_os("ROOMTONE_MAPS").map(|it| PathBuf::from(it).read_dir().unwrap());
    let mut maps: Vec<_> =
        folder.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    maps.retain(|path| path.extension().is_some_and(|it| it == "bsp"));
    maps.sort_by_key(|path| std::cmp::Reverse(path.metadata().unwrap().len()));
    let mut at_rest = None;
    for path in maps.iter().take(8) {
        let (level, making) = make(|| Level::load(path).unwrap());
        let walls = roomtone_level::Level::new(Map::load(path).unwrap());
        let origins =
            walls.map().entities().filter(|it| it.is_visited()).filter_map(|it| it.origin());
        let starts: Vec<_> = origins.map(|it| it + Vec3::Z * 26.0).collect();
        let updates = [Some(&level), None].map(|it| time_updates(it, &walls, &starts, USUAL));
        println!(
            "| {} | {making} | {} |",
            path.file_stem().unwrap().display(),
            updates.join(" | ")
        );
        if *path == maps[0] {
            at_rest = Some(time_at_rest(&level, &starts));
        }
    }
    let start = |it: u16| {
        Vec3::new(f32::from(it % 16) * 173.0 + 2e3, f32::from(it / 16) * 173.0 + 2e3, 60.0)
    };
    let starts: Vec<_> = (0..256).map(start).collect();
    let crowds = [(2560, 0), (256, 40), (256, 400)];
    let small = (town(158, [4; 4]), &crowds[..]);
    for ((vertices, triangles), crowds) in [(town(500, [12, 13, 12, 13]), &[][..]), small] {
        let (level, making) =
            make(|| Level::from_mesh(&vertices, &triangles, Units::QUAKE).unwrap());
        let walls = Mesh::new(&vertices, &triangles, Units::QUAKE.up).unwrap();
        let time = |crowd| [Some(&level), None].map(|it| time_updates(it, &walls, &starts, crowd));
        println!("| {} triangles | {making} | {} |", triangles.len(), time(USUAL).join(" | "));
        for &(voices, doors) in crowds {
            let updates = time(Crowd { voices, doors }).join(" | ");
            println!("| The same: {voices} voices, {doors} doors | | | {updates} |");
        }
    }
    if let Some([simulating, mixing]) = at_rest {
        println!(
            "\nAt rest in the largest map: {simulating:.2} ms a second, and {mixing:.1} to mix."
        );
    }
}
