//! Counts the bytes that voices, clips and an idle engine hold.

use roomtone::{Config, Engine, Play, SoundData};

/// The heap that `make`'s result holds.
fn held<T>(make: impl FnOnce() -> T) -> f64 {
    let mut result = None;
    allocation_counter::measure(|| result = Some(make())).bytes_current as f64
}

/// An engine with `voices` voices, of which `real_voices` are mixed, after they have all moved.
fn playing(voices: usize, real_voices: usize, sound: &SoundData) -> impl Sized {
    let mut audio = Engine::offline(Config { voices, real_voices, ..Config::default() });
    let sound = audio.add_sound(sound.clone());
    let voices: Vec<_> =
        (0..voices).map(|_| audio.play(sound, Play::at([1.0; 3]).looping(true))).collect();
    for step in 0..4 {
        voices.iter().for_each(|&voice| audio.set_position(voice, [step as f32; 3]));
        audio.render(&mut [0.0; 1_600]);
    }
    audio
}

fn main() {
    let second = |rate: u32| SoundData::from_samples(rate, 1, &vec![0.5; rate as usize]).unwrap();
    // The filters that all clips share are made by the first.
    let [sound, _] = [48_000, 96_000].map(second);

    let growth = |voices: usize, real: fn(usize) -> usize| {
        let [few, many] =
            [voices, 2 * voices].map(|voices| held(|| playing(voices, real(voices), &sound)));
        (many - few) / voices as f64
    };
    println!("| What | Memory |\n|---|---|");
    println!("| A real voice | {:.0} bytes |", growth(4_096, |voices| voices));
    println!("| A virtual voice | {:.0} bytes |", growth(4_096, |_| 32));
    for rate in [48_000, 96_000] {
        let times = held(|| second(rate)) / f64::from(2 * rate);
        println!("| A second of sound at {rate} Hz | {times:.3} times its size as 16-bit PCM |");
    }
    println!(
        "| A clip with no frames | {} bytes |",
        held(|| SoundData::from_samples(48_000, 1, &[]))
    );
    println!(
        "| An idle engine, as configured by default | {:.1} MB |",
        held(|| Engine::offline(Config::default())) / 1e6
    );
}
