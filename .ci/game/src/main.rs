//! The least that a game can do: it plays `tone.wav` once, from a metre to the right.

use std::thread::sleep;
use std::time::Duration;

use roomtone::{Config, DeviceStatus, Engine, Play, SoundError, VoiceState};

fn main() -> Result<(), SoundError> {
    let mut audio = Engine::open(Config::default());
    let tone = audio.load("tone.wav")?;
    // Time runs on while the device opens, and the test wants all of the tone.
    while audio.device_status() == DeviceStatus::Opening {
        sleep(Duration::from_millis(16));
    }
    let voice = audio.play(tone, Play::at([1.0, 0.0, 0.0]));
    while audio.state(voice) != VoiceState::Stopped {
        audio.update();
        sleep(Duration::from_millis(16));
    }
    Ok(())
}
