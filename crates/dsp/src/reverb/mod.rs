//! The reverb: early reflections, and late reverb from a feedback delay network (FDN). It takes
//! EAX reverb parameters.
//!
//! `docs/reverb.md` gives the design and the measurements.

mod chunk;
mod decay;
mod delay;
mod dimensions;
mod echo;
mod fdn;
mod filter_bank;
mod loudness;
mod modulation;
mod params;
mod presets;
mod reflections;
mod returns;
mod signal_path;
#[cfg(test)]
mod tests;
mod tone;

use fearless_simd::{Level, Simd, dispatch};

use crate::BLOCK;
use chunk::{CHUNK, Chunk, FLOOR, Pace, SILENCE, is_silent};
use dimensions::Dimensions;
pub use params::ReverbParams;
pub use returns::ReverbReturn;
use signal_path::SignalPath;

/// Lines in each part of the output: front left, front right, back left and back right.
pub const LINES: usize = 4;

/// Seconds that a change of parameters takes.
const GLIDE_TIME: f32 = 0.1;

/// One block of reverb. The lines of each part are decorrelated and of equal power.
pub struct ReverbOutput {
    /// The early reflections.
    pub early: [[f32; BLOCK]; LINES],
    /// The late reverb.
    pub late: [[f32; BLOCK]; LINES],
}

impl Default for ReverbOutput {
    fn default() -> Self {
        Self { early: [[0.0; BLOCK]; LINES], late: [[0.0; BLOCK]; LINES] }
    }
}

/// One room's reverb. Only [`Reverb::new`] allocates.
///
/// It gathers its input into chunks of a fixed length, so the output does not depend on how the
/// frames are split into calls.
pub struct Reverb {
    level: Level,
    path: Box<SignalPath>,
    params: ReverbParams,
    params_changed: bool,
    glide: Pace,
    input: Chunk,
    /// Frames of `input` that have been gathered, and of the path's output that have been given
    /// out.
    filled: usize,
    /// Frames until the delay lines are known to be empty. At zero it is not run.
    frames_left: usize,
    longest_path: usize,
}

impl Reverb {
    /// A silent reverb with the default parameters, for `rate` frames a second (8,000 or more).
    pub fn new(level: Level, rate: u32) -> Self {
        let rate = rate as f32;
        Self {
            level,
            path: Box::new(SignalPath::new(rate)),
            params: ReverbParams::default(),
            params_changed: false,
            glide: Pace((GLIDE_TIME * rate / CHUNK as f32).ceil() as u32),
            input: SILENCE,
            filled: 0,
            frames_left: 0,
            longest_path: Dimensions::largest(rate).longest_path(),
        }
    }

    /// Glides to `params` in a tenth of a second, or takes them at once while the reverb is silent.
    #[inline]
    pub fn set(&mut self, params: &ReverbParams) {
        let params = params.clamped();
        self.params_changed |= params != self.params;
        self.params = params;
    }

    /// Takes up to [`BLOCK`] frames of mono input, and writes as many to each line of `output`.
    ///
    /// Returns false, having written nothing, while the reverb is silent. Input that is not finite
    /// counts as silence.
    #[inline]
    pub fn process(&mut self, input: &[f32], output: &mut ReverbOutput) -> bool {
        debug_assert!(input.len() <= BLOCK);
        let input = &input[..input.len().min(BLOCK)];
        dispatch!(self.level, simd => self.process_with(simd, input, output))
    }

    /// Whether it holds no sound.
    #[inline(always)]
    pub fn is_idle(&self) -> bool {
        self.frames_left == 0 && is_silent(&[self.input])
    }

    /// Stands in for processing `frames` frames of silence while it is idle.
    #[inline]
    pub fn skip(&mut self, frames: usize) {
        self.filled = (self.filled + frames) % CHUNK;
    }

    #[inline(always)]
    fn process_with<S: Simd>(&mut self, simd: S, input: &[f32], output: &mut ReverbOutput) -> bool {
        let idle = self.is_idle();
        let or_sound = |any, &sample| any | is_sound(sample);
        if idle && !input.iter().fold(false, or_sound) {
            self.skip(input.len());
            return false;
        }
        let mut done = 0;
        while done < input.len() {
            let count = (CHUNK - self.filled).min(input.len() - done);
            self.exchange(input, output, done, count);
            done += count;
            self.filled = (self.filled + count) % CHUNK;
            if self.filled == 0 {
                self.run_chunk(simd);
            }
        }
        true
    }

    /// Takes `count` frames of input and gives as many of output, from frame `start` of the block.
    #[inline(always)]
    fn exchange(&mut self, input: &[f32], output: &mut ReverbOutput, start: usize, count: usize) {
        let gathered = &mut self.input[self.filled..][..count];
        for (gathered, &sample) in gathered.iter_mut().zip(&input[start..][..count]) {
            *gathered = if is_sound(sample) { sample } else { 0.0 };
        }
        for (lines, chunks) in
            [(&mut output.early, &self.path.early), (&mut output.late, &self.path.late)]
        {
            for (line, chunk) in lines.iter_mut().zip(chunks) {
                let line = &mut line[start..][..count];
                // A whole chunk is the usual case, and takes a few vector moves instead of a call.
                match <&mut Chunk>::try_from(&mut *line) {
                    Ok(whole) => *whole = *chunk,
                    Err(_) => line.copy_from_slice(&chunk[self.filled..][..count]),
                }
            }
        }
    }

    #[inline(always)]
    fn run_chunk<S: Simd>(&mut self, simd: S) {
        let input = std::mem::replace(&mut self.input, SILENCE);
        let fed = !is_silent(&[input]);
        if self.frames_left == 0 {
            if !fed {
                return;
            }
            self.path.aim(&self.params, Pace::AT_ONCE);
        } else if self.params_changed {
            self.path.aim(&self.params, self.glide);
        }
        self.params_changed = false;
        self.frames_left = if self.path.process(simd, &input) || fed {
            self.longest_path
        } else {
            self.frames_left.saturating_sub(CHUNK)
        };
    }
}

/// Whether a sample is large enough to matter, and too small to overflow in a feedback loop.
#[inline(always)]
fn is_sound(sample: f32) -> bool {
    (sample.abs() >= FLOOR) & (sample.abs() < 1e20)
}
