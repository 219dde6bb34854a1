//! Walks past a doorway in a level made of triangles, and shuts its door on the way back.
//!
//! ```sh
//! cargo run -p roomtone --example level
//! ```

use std::error::Error;
use std::thread::sleep;
use std::time::{Duration, Instant};

use roomtone::zones::Material;
use roomtone::{Config, Engine, Event, Level, Listener, Play, Slab, Triangle, Units, Up};

/// Rectangles in metres, each from a corner along two edges: a room, and across its middle a wall
/// with a doorway.
const WALLS: [[[f32; 3]; 3]; 9] = [
    [[-6.0, 0.0, -6.0], [12.0, 0.0, 0.0], [0.0, 0.0, 12.0]],
    [[-6.0, 3.0, -6.0], [12.0, 0.0, 0.0], [0.0, 0.0, 12.0]],
    [[-6.0, 0.0, -6.0], [12.0, 0.0, 0.0], [0.0, 3.0, 0.0]],
    [[-6.0, 0.0, 6.0], [12.0, 0.0, 0.0], [0.0, 3.0, 0.0]],
    [[-6.0, 0.0, -6.0], [0.0, 0.0, 12.0], [0.0, 3.0, 0.0]],
    [[6.0, 0.0, -6.0], [0.0, 0.0, 12.0], [0.0, 3.0, 0.0]],
    [[-6.0, 0.0, 0.0], [5.5, 0.0, 0.0], [0.0, 3.0, 0.0]],
    [[0.5, 0.0, 0.0], [5.5, 0.0, 0.0], [0.0, 3.0, 0.0]],
    [[-0.5, 2.1, 0.0], [1.0, 0.0, 0.0], [0.0, 0.9, 0.0]],
];

fn level() -> Result<Level, Box<dyn Error>> {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for [corner, along, across] in WALLS {
        let first = vertices.len() as u32;
        let point =
            |[u, v]: [f32; 2]| [0, 1, 2].map(|it| corner[it] + u * along[it] + v * across[it]);
        vertices.extend([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(point));
        let halves = [[0, 1, 2], [0, 2, 3]].map(|half| half.map(|corner| first + corner));
        triangles.extend(halves.map(|corners| Triangle { corners, material: Material::Stone }));
    }
    Ok(Level::from_mesh(&vertices, &triangles, Units::metres(Up::Y))?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut audio = Engine::open(Config::default());
    audio.set_level(level()?);
    let door =
        audio.add_blocker(Slab::between([-0.5, 0.0, -0.03], [0.5, 2.1, 0.03], Material::Metal));
    let alarm = audio.load_patch("alarm")?;
    audio.play(alarm, Play::at([0.0, 1.5, -3.0]).looping(true));

    println!("An alarm rings in the next room. You pass its door, which shuts as you come back.");
    let began = Instant::now();
    while let seconds @ ..10.0 = began.elapsed().as_secs_f32() {
        let position = [-4.0 + 8.0 * (seconds / 6.6 * std::f32::consts::PI).sin().abs(), 1.7, 2.0];
        audio.set_listener(Listener { position, ..audio.listener() });
        audio.set_openness(door, 5.5 - seconds);
        audio.update();
        for event in audio.events() {
            if let Event::Device(status) = event {
                println!("{status}");
            }
        }
        sleep(Duration::from_millis(16));
    }
    Ok(())
}
