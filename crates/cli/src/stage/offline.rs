//! Rendering a scene into a WAV file.

use std::path::Path;

use anyhow::{Context, Result};
use roomtone::Engine;

use super::wav::{self, WavFile};
use super::{Commentary, show};
use crate::console::Progress;
use crate::director::Director;
use crate::scene::{RATE, Scene, blame};

/// Frames between the director's steps: 5.3 ms.
const STEP: usize = 256;

/// A start is planned at least 10 ms ahead, so a voice that it steals has time to fade out first.
const LEAD: usize = 3 * STEP;

/// Writes exactly the scene's length. On failure, a file that was at `path` is left as it was.
pub fn render(scene: &Scene, path: &Path, mut commentary: impl Commentary) -> Result<()> {
    let layout = scene.config.output.layout.unwrap_or_default();
    let (channels, length) = (layout.channels(), scene.length as u64);
    if length > wav::max_frames(layout) {
        let most = wav::max_frames(layout) / u64::from(RATE);
        let cause = format!("too long for a WAV file, whose 4 GB hold {most} seconds of {layout}");
        return Err(blame(scene.length_place.as_ref(), cause));
    }
    roomtone_files::refuse_input(path, &scene.inputs)?;
    let cannot_write = || format!("cannot write {}", path.display());
    let mut file = WavFile::create(path, layout, length).with_context(cannot_write)?;

    let mut engine = Engine::offline(scene.config.clone());
    let mut director = Director::new(scene, &mut engine, LEAD as i64);
    let mut progress = Progress::new("rendering", length);
    let mut samples = vec![0.0; STEP * channels];
    // The lead and the limiter's delay come out ahead of the scene's first frame.
    let mut early = (LEAD + engine.delay()) * channels;
    loop {
        let report = director.step(&mut engine)?;
        show(&report, &mut commentary, &mut progress)?;
        if report.is_last && file.is_full() {
            return file.commit().with_context(cannot_write);
        }
        engine.render(&mut samples);
        let skipped = early.min(samples.len());
        early -= skipped;
        file.write(&samples[skipped..]).with_context(cannot_write)?;
    }
}
