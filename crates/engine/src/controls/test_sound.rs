//! The sound of the button that says "test".

use std::f32::consts::TAU;

use crate::SoundData;

const RATE: u32 = 24_000;
const SECONDS: f32 = 0.8;

/// The start and pitch of each note: a rising fifth, which the smallest speakers can play.
const NOTES: [(f32, f32); 2] = [(0.0, 660.0), (0.2, 990.0)];

/// A chime of two notes.
pub fn test_sound() -> SoundData {
    let sample = |frame| {
        let time = frame as f32 / RATE as f32;
        let note = |&(start, hertz): &(f32, f32)| {
            let age = (time - start).max(0.0);
            let envelope = (age / 0.005).min(1.0) * (1.0 - age / 0.6).max(0.0).powi(3);
            0.5 * envelope * (TAU * hertz * age).sin()
        };
        NOTES.iter().map(note).sum()
    };
    let samples = Vec::from_iter((0..(SECONDS * RATE as f32) as usize).map(sample));
    SoundData::from_samples(RATE, 1, &samples).expect("the format is a usual one")
}
