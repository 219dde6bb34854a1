//! The listener walks from a yard through a passage into a hall, and each footstep rings as the
//! place does. It takes nine seconds, on the default sound device.
//!
//! ```sh
//! cargo run -p roomtone --example rooms
//! ```

use std::error::Error;
use std::thread::sleep;
use std::time::{Duration, Instant};

use roomtone::zones::Zones;
use roomtone::{Config, Engine, Event, Listener, Play, Room, SoundData, Tween};

/// A game would ship these compiled, and write `audio.load_zones("maps/abbey.azb")`.
const ZONES: &str = "
    zone passage {
        bounds 250 -40 0  550 40 100
        environment hallway
        portal hall { bounds 550 -40 0  550 40 100  openness 0.8 }
    }
    zone hall {
        bounds 550 -400 0  1400 400 500
        environment hall
    }";

const INCHES_A_SECOND: f32 = 100.0;

fn main() -> Result<(), Box<dyn Error>> {
    // Quake's coordinates: inches, with Z up.
    let mut audio = Engine::open(Config::quake());
    audio.set_zones(Zones::compile(ZONES.as_bytes())?);
    // What is heard outside every zone.
    audio.set_room(Room::OUTDOORS, Tween::INSTANT);

    let knock: Vec<f32> = (0..2_400)
        .map(|frame| (frame as f32 * 0.09).sin() * (frame as f32 / -300.0).exp())
        .collect();
    let footstep = audio.add_sound(SoundData::from_samples(48_000, 1, &knock)?);

    let (start, mut next_step) = (Instant::now(), 0.0);
    while start.elapsed() < Duration::from_secs(9) {
        let seconds = start.elapsed().as_secs_f32();
        audio.set_listener(Listener {
            position: [INCHES_A_SECOND * seconds, 0.0, 64.0],
            forward: [1.0, 0.0, 0.0],
            up: [0.0, 0.0, 1.0],
            velocity: [INCHES_A_SECOND, 0.0, 0.0],
        });
        if seconds >= next_step {
            audio.play(footstep, Play::relative([10.0, 0.0, -64.0]));
            next_step += 0.6;
        }

        audio.update();
        for event in audio.events() {
            match (event, audio.zone()) {
                (Event::Device(status), _) => println!("{status}"),
                (Event::Zone(_), Some(zone)) => println!("into the {}", zone.name),
                _ => {}
            }
        }
        sleep(Duration::from_millis(16));
    }
    Ok(())
}
