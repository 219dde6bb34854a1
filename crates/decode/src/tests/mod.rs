//! Tests of [`Decoder`], and what they share.

#[cfg(feature = "codecs")]
mod flac;
#[cfg(feature = "codecs")]
mod mp3;
#[cfg(feature = "codecs")]
mod ogg;

mod adpcm;
mod aiff;
mod any_bytes;
mod inputs;
mod outside;
mod wav;
mod wav_loops;

use super::*;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/sounds");

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{FIXTURES}/{name}")).unwrap()
}

/// The sample that `make.py` put in every fixture.
fn sweep_sample(frame: usize, channel: usize) -> i16 {
    let (frame, channel) = (frame as i64, channel as i64);
    let phase = (frame * (600 + 400 * channel) + frame * frame / 64) % 65_536 - 32_768;
    ((phase * (32_768 - phase.abs())) >> 14) as i16
}

fn sweep(frames: usize, channels: usize) -> Vec<f32> {
    (0..frames * channels)
        .map(|index| f32::from(sweep_sample(index / channels, index % channels)) / 32_768.0)
        .collect()
}

fn open(file: &[u8]) -> Result<Decoder, DecodeError> {
    Decoder::open(&Input::memory(file))
}

fn info(file: &[u8]) -> Info {
    open(file).unwrap().info().clone()
}

/// Up to `frames` frames, whose count `read` must report truly.
fn read(decoder: &mut Decoder, frames: usize) -> Result<Vec<f32>, DecodeError> {
    let (mut bytes, mut samples) = (Vec::new(), Vec::new());
    let count = decoder.read(frames, &mut bytes)?;
    assert_eq!(bytes.len(), count * decoder.info().speakers.len() * decoder.sample().bytes());
    decoder.sample().decode(&bytes, &mut samples);
    Ok(samples)
}

/// The whole sound, which must be as long as was stated, and its warnings.
fn decode(file: &[u8]) -> Result<(Vec<f32>, Vec<String>), DecodeError> {
    let mut decoder = open(file)?;
    let samples = read(&mut decoder, usize::MAX)?;
    let frames = samples.len() / decoder.info().speakers.len();
    assert_eq!(decoder.info().frames, frames as u64);
    let warnings = decoder.info().warnings.iter().cloned().chain(decoder.damage());
    Ok((samples, warnings.map(|it| it.to_string()).collect()))
}

/// The samples of a file that gives no warning.
#[track_caller]
fn samples(file: &[u8]) -> Vec<f32> {
    let (samples, warnings) = decode(file).unwrap();
    assert!(warnings.is_empty(), "{warnings:?}");
    samples
}

/// The samples of a file that gives one warning, which holds `words`.
#[track_caller]
fn flawed(file: &[u8], words: &str) -> Vec<f32> {
    let (samples, warnings) = decode(file).unwrap();
    assert!(matches!(&warnings[..], [it] if it.contains(words)), "{warnings:?} lacks `{words}`");
    samples
}

#[track_caller]
fn assert_refused(file: &[u8], cause: &str) {
    let message = decode(file).map(|all| all.0.len()).unwrap_err().to_string();
    assert!(message.contains(cause), "`{message}` lacks `{cause}`");
}

/// Seeks back and forth, to both ends and past the end, give just what reading straight on gives.
#[track_caller]
fn assert_seeks_exactly(file: &[u8]) {
    let whole = decode(file).unwrap().0;
    let mut decoder = open(file).unwrap();
    let channels = decoder.info().speakers.len();
    let length = (whole.len() / channels) as u64;
    let scattered = (1..24).map(|step| length * (step * 15 % 24) / 24 + step);
    let near_end = [1, 300, 2_000].map(|frames| length.saturating_sub(frames));
    for frame in scattered.chain(near_end).chain([length, 0, u64::MAX, 1]) {
        decoder.seek(frame);
        let rest = &whole[frame.min(length) as usize * channels..];
        let expected = &rest[..rest.len().min(2_500 * channels)];
        let found = read(&mut decoder, 2_500).unwrap();
        assert!(found == expected, "after a seek to {frame} of {length}");
    }
}

/// The error is 25 dB down, which it would not be if the sweep were even one frame out.
#[cfg(feature = "codecs")]
#[track_caller]
fn assert_close(found: &[f32], expected: &[f32]) {
    assert_eq!(found.len(), expected.len());
    let signal: f32 = expected.iter().map(|sample| sample * sample).sum();
    let error: f32 = found.iter().zip(expected).map(|(a, b)| (a - b).powi(2)).sum();
    let ratio = 10.0 * (signal / error).log10();
    assert!(ratio > 25.0, "the error is only {ratio} dB down");
}

/// A tag whose content looks like the start of an MP3 frame, as a cover picture's may.
fn id3v2_tag() -> Vec<u8> {
    [b"ID3\x04\0\0\0\0\x02\0".to_vec(), b"\xff\xfb\x90\0".repeat(64)].concat()
}

#[cfg(feature = "codecs")]
fn id3v1_tag() -> Vec<u8> {
    [b"TAG".to_vec(), vec![b' '; 125]].concat()
}
