//! A real game's sounds, through the whole engine.

use std::path::Path;
use std::process::Command;

use roomtone::{Config, EndReason, Engine, Event, Layout, Load, Play};

use crate::{RATE, files};

/// The frames and the peak of a file, as sox finds them at the output's rate and in mono.
fn reference(path: &Path) -> (u64, f32) {
    let mut sox = Command::new("sox");
    let output = sox.arg(path).args(["-t", "f32", "-L", "-c", "1", "-r", "48000", "-"]).output();
    let output = output.expect("sox must be installed");
    assert!(output.status.success(), "sox refuses it");
    let samples = output.stdout.as_chunks().0;
    let magnitudes = samples.iter().map(|bytes| f32::from_le_bytes(*bytes).abs());
    (samples.len() as u64, magnitudes.fold(0.0, f32::max))
}

/// The frame on which a sound ends, a metre ahead in mono, and its peak.
fn play(load: Load, most_frames: u64) -> (u64, f32) {
    let config = Config { real_voices: 8, voices: 8, limiter: false, ..Config::default() };
    let mut audio = Engine::offline(config.with_layout(Layout::Mono));
    let sound = audio.load(load).unwrap();
    audio.play(sound, Play::at([0.0, 0.0, -1.0]));
    let (mut out, mut peak) = ([0.0; 4_800], 0.0_f32);
    while audio.now().0 < most_frames {
        audio.render(&mut out);
        assert!(out.iter().all(|sample| sample.is_finite()));
        peak = out.iter().fold(peak, |peak, sample| peak.max(sample.abs()));
        if let Some(Event::Ended { at, reason, .. }) = audio.events().next() {
            assert!(matches!(reason, EndReason::Finished), "{reason:?}");
            return (at.0, peak);
        }
    }
    panic!("it never ends");
}

#[test]
#[ignore = "needs sox, and ROOMTONE_SOUNDS naming a folder of only WAV, Ogg and FLAC files"]
fn every_real_sound_plays_at_its_level_and_ends_on_time_in_memory_and_streamed() {
    let folder = std::env::var_os("ROOMTONE_SOUNDS").expect("ROOMTONE_SOUNDS is not set");
    let files = files(folder.as_ref());
    assert!(!files.is_empty(), "the folder has no files");
    for path in &files {
        println!("{}", path.display());
        let (frames, peak) = reference(path);
        for is_streamed in [false, true] {
            let load = Load::file(path).streamed(is_streamed);
            let (end, heard) = play(load, frames + u64::from(RATE));
            assert!(end.abs_diff(frames) <= 2, "it ends on {end}, not {frames}");
            // Sox clips the overshoot between samples, and the engine keeps it.
            let expected = 0.7 * peak - 1e-4..=2.0 * peak + 1e-4;
            assert!(expected.contains(&heard), "it peaks at {heard}, not {peak}");
        }
    }
    println!("{} files play", files.len());
}
