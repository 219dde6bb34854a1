//! A bee circles the listener for five seconds, on the default sound device.
//!
//! ```sh
//! cargo run -p roomtone --example first_sound
//! ```

use std::thread::sleep;
use std::time::{Duration, Instant};

use roomtone::{Config, Engine, Event, Play, SoundData, SoundError, Tween, VoiceState};

fn main() -> Result<(), SoundError> {
    let mut audio = Engine::open(Config::default());

    // A game would write `audio.load("bee.wav")?`. This is one cycle of a 200 Hz sawtooth.
    let cycle: Vec<f32> = (0..240).map(|frame| frame as f32 / 480.0 - 0.25).collect();
    let buzz = audio.add_sound(SoundData::from_samples(48_000, 1, &cycle)?);
    let bee = audio.play(buzz, Play::at([0.0, 0.0, -2.0]).looping(true));

    // The listener is at the origin, facing -Z, until `set_listener` moves it.
    let start = Instant::now();
    while audio.state(bee) != VoiceState::Stopped {
        let seconds = start.elapsed().as_secs_f32();
        let (right, ahead) = (2.0 * seconds).sin_cos();
        audio.set_position(bee, [2.0 * right, 0.0, -2.0 * ahead]);
        if seconds > 4.0 {
            audio.stop(bee, Tween::seconds(1.0));
        }

        // Nothing is heard of a frame's changes until this call.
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
