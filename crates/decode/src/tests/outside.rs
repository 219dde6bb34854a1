//! Real files, against another decoder.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::*;

/// Sox clips at full scale, and rounds Vorbis to 16 bits.
const TOLERANCE: f32 = 1.0 / 32_768.0;

fn decode_with_sox(path: &Path) -> Vec<f32> {
    let arguments = ["-t", "f32", "-L", "-"];
    let output = Command::new("sox").arg(path).args(arguments).output().expect("sox should run");
    assert!(output.status.success(), "sox refuses {}", path.display());
    let mut samples = Vec::new();
    SampleFormat::F32.decode(&output.stdout, &mut samples);
    samples
}

#[test]
#[ignore = "needs sox, and ROOMTONE_SOUNDS naming a folder of only WAV, Ogg and FLAC files"]
fn real_files_match_sox_and_seek_exactly() {
    let mut folders: Vec<PathBuf> =
        vec![env::var_os("ROOMTONE_SOUNDS").expect("ROOMTONE_SOUNDS").into()];
    let mut count = 0;
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                folders.push(path);
                continue;
            }
            println!("{}", path.display());
            let file = fs::read(&path).unwrap();
            let (ours, theirs) = (samples(&file), decode_with_sox(&path));
            assert_eq!(ours.len(), theirs.len());
            let agree = |(a, b): (&f32, &f32)| (a.clamp(-1.0, 1.0) - b).abs() <= TOLERANCE;
            assert!(ours.iter().zip(&theirs).all(agree));
            assert_seeks_exactly(&file);
            count += 1;
        }
    }
    assert!(count > 0, "the folder has no files");
    println!("{count} files match");
}
