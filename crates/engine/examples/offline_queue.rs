//! Queues sound piece by piece, as a video player or voice chat would, and renders it for
//! headphones with no device: a siren that passes from left to right.
//!
//! ```sh
//! cargo run -p roomtone --example offline_queue -- siren.wav
//! ```

use std::error::Error;
use std::f32::consts::TAU;

use roomtone::{Config, Engine, Layout, Play, VoiceState};

const SIREN_RATE: u32 = 16_000;
/// Each piece is half a second long.
const PIECES: u64 = 8;

fn piece(number: u64) -> Vec<f32> {
    let hertz = if number.is_multiple_of(2) { 600.0 } else { 800.0 };
    (0..SIREN_RATE / 2)
        .map(|frame| 0.8 * (TAU * hertz * frame as f32 / SIREN_RATE as f32).sin())
        .collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).unwrap_or("siren.wav".into());
    let mut audio = Engine::offline(Config::default().with_layout(Layout::Binaural));
    let format = hound::WavSpec {
        channels: 2,
        sample_rate: audio.rate(),
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let mut file = hound::WavWriter::create(&path, format)?;

    let play = Play::at([-20.0, 0.0, -3.0]).velocity([10.0, 0.0, 0.0]);
    let siren = audio.play_queue(SIREN_RATE, 1, play)?;
    let mut pieces = (0..PIECES).map(piece);
    let mut out = [0.0; 2 * 480];
    while audio.state(siren) != VoiceState::Stopped {
        // Keep one piece in hand behind the one that is playing.
        if audio.queue_status(siren).is_some_and(|queue| queue.pending < 2) {
            match pieces.next() {
                Some(samples) => audio.queue_samples(siren, &samples)?,
                None => audio.close_queue(siren),
            }
        }
        let seconds = audio.now().0 as f32 / audio.rate() as f32;
        audio.set_position(siren, [10.0 * seconds - 20.0, 0.0, -3.0]);

        audio.render(&mut out);
        out.iter().try_for_each(|&sample| file.write_sample(sample))?;
    }
    file.finalize()?;
    println!("wrote {path}");
    Ok(())
}
