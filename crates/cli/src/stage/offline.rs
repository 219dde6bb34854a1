//! Rendering a scene into a WAV file.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use roomtone::{Engine, Layout, Offline};

use super::wav::{self, WavFile};
use super::{Act, Commentary, direct, step};
use crate::console::Progress;
use crate::director::Director;
use crate::scene::{RATE, Scene, blame};

/// Frames between the director's steps: 5.3 ms.
const STEP: usize = 256;

/// A start is planned at least 10 ms ahead, so a voice that it steals has time to fade out first.
const LEAD: usize = 3 * STEP;

/// Writes exactly the scene's length. On failure, a file that was at `path` is left as it was.
pub fn render(scene: &Scene, path: &Path, commentary: impl Commentary) -> Result<()> {
    let layout = scene.config.output.layout.unwrap_or_default();
    let length = scene.length as u64;
    check_length(length, layout).map_err(|cause| blame(scene.length_place.as_ref(), cause))?;
    roomtone_files::refuse_input(path, &scene.inputs)?;
    let mut engine = Engine::offline(scene.config.clone());
    let director = Director::new(scene, &mut engine, LEAD as i64);
    record(&mut engine, path, LEAD, length, direct(director, commentary))
}

/// Refuses more frames than a file can hold.
pub fn check_length(length: u64, layout: Layout) -> Result<()> {
    let most = wav::max_frames(layout);
    let seconds = most / u64::from(RATE);
    ensure!(
        length <= most,
        "too long for a WAV file, whose 4 GB hold {seconds} seconds of {layout}"
    );
    Ok(())
}

/// Writes an act that begins `lead` frames from now. Its `length` must have been checked.
pub fn record(
    engine: &mut Offline,
    path: &Path,
    lead: usize,
    length: u64,
    mut act: impl Act,
) -> Result<()> {
    let (layout, channels) = (engine.layout(), engine.layout().channels());
    let cannot_write = || format!("cannot write {}", path.display());
    let mut file = WavFile::create(path, layout, length).with_context(cannot_write)?;

    let mut progress = Progress::new("rendering", length);
    let mut samples = vec![0.0; STEP * channels];
    // The lead and the limiter's delay come out ahead of the first frame.
    let mut early = (lead + engine.delay()) * channels;
    loop {
        if step(&mut act, engine, &mut progress)? && file.is_full() {
            return file.commit().with_context(cannot_write);
        }
        engine.render(&mut samples);
        let skipped = early.min(samples.len());
        early -= skipped;
        file.write(&samples[skipped..]).with_context(cannot_write)?;
    }
}
