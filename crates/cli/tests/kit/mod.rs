//! A folder to run the program in, and ways to measure what it writes.

use std::f32::consts::TAU;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

pub use roomtone_testkit::SECOND;
pub use roomtone_testkit::measure::{assert_near, frequency};
use roomtone_testkit::measure::{decibels, rms};
use tempfile::TempDir;

/// Holds `tone.wav`: a second of 1 kHz, at half of full scale, that starts on its crest.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.add_sound("tone.wav", 48_000, &tone(1_000.0, SECOND));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn add_sound(&self, name: &str, sample_rate: u32, samples: &[f32]) {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate,
            bits_per_sample: 32,
            sample_format: hound::SampleFormat::Float,
        };
        let mut writer = hound::WavWriter::create(self.path(name), spec).unwrap();
        for &sample in samples {
            writer.write_sample(sample).unwrap();
        }
        writer.finalize().unwrap();
    }

    /// Runs in the folder, and can reach no sound server but one whose socket is there.
    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.0.path());
        roomtone_testkit::confine(&mut command, self.0.path());
        command
    }

    /// `ROOMTONE_RELEASE` names a release build to run in its place.
    pub fn roomtone(&self, arguments: &[&str]) -> Command {
        let release = std::env::var("ROOMTONE_RELEASE");
        self.command(release.as_deref().unwrap_or(env!("CARGO_BIN_EXE_roomtone")), arguments)
    }

    /// The interleaved samples of a file that the program wrote.
    pub fn samples(&self, name: &str) -> Vec<f32> {
        let reader = hound::WavReader::open(self.path(name)).unwrap();
        assert_eq!(reader.spec().sample_rate, 48_000);
        reader.into_samples().map(Result::unwrap).collect()
    }
}

pub fn tone(hertz: f32, frames: usize) -> Vec<f32> {
    let turns = |frame| (frame as f32 * hertz / SECOND as f32).fract();
    Vec::from_iter((0..frames).map(|frame| 0.5 * (TAU * turns(frame)).cos()))
}

/// The part of one channel between two times, in seconds.
pub fn part(channel: &[f32], from: f32, to: f32) -> &[f32] {
    let frame = |seconds| (seconds * SECOND as f32) as usize;
    &channel[frame(from)..frame(to)]
}

pub fn stereo(samples: &[f32]) -> [Vec<f32>; 2] {
    [0, 1].map(|channel| samples.iter().skip(channel).step_by(2).copied().collect())
}

/// In decibels, where `tone.wav` is 0.
pub fn level(samples: &[f32]) -> f32 {
    decibels(8.0_f32.sqrt() * rms(samples))
}
