//! An engine with no device and no thread.

use std::ops::{Deref, DerefMut};

use roomtone_mixer::Layout;

use crate::sound::Streamer;
use crate::{Config, Engine, Renderer};

/// Frames between the updates that a render makes by itself: about 10 ms.
const UPDATE_FRAMES: usize = 512;

/// An [`Engine`] that makes samples when asked to: for tests, tools and recordings.
///
/// It has all of the engine's methods. The same calls on the same frames give the same samples,
/// however the rendering is divided, and they are the samples that a device would have been given.
///
/// ```
/// use roomtone::{Config, Engine, Play, SoundData};
///
/// let mut audio = Engine::offline(Config::default());
/// let click = audio.add_sound(SoundData::from_samples(48_000, 1, &[1.0])?);
/// audio.play(click, Play::at([2.0, 0.0, 0.0]));
///
/// let mut stereo = [0.0; 2 * 480];
/// audio.render(&mut stereo);
/// // Two metres to the right: half the level, in the right speaker alone.
/// let frame = &stereo[2 * audio.delay()..];
/// assert!(frame[0].abs() < 0.001 && (frame[1] - 0.5).abs() < 0.001);
/// # Ok::<(), roomtone::SoundError>(())
/// ```
#[derive(Debug)]
pub struct Offline {
    engine: Engine,
    renderer: Renderer,
    until_update: usize,
}

impl Engine {
    /// Makes an engine that uses no device. The output is stereo at 48 kHz, unless `config.output`
    /// says otherwise.
    pub fn offline(config: Config) -> Offline {
        let (engine, renderer) = Self::build(config, Streamer::Inline(Default::default()));
        Offline { engine, renderer, until_update: 0 }
    }
}

impl Offline {
    /// Fills `out` with interleaved frames, in the order of [`Layout::speakers`].
    ///
    /// There is no need to call [`Engine::update`] or to wait for streams: this does both. On
    /// return, states, offsets and events are as of the last frame rendered.
    pub fn render(&mut self, mut out: &mut [f32]) {
        let channels = self.layout().channels();
        loop {
            if self.until_update == 0 {
                self.until_update = UPDATE_FRAMES;
                self.engine.update();
            } else if self.engine.has_changes() {
                self.engine.update();
            }
            self.engine.voices.fill_streams();
            let (part, rest) = out.split_at_mut(out.len().min(self.until_update * channels));
            self.renderer.render(part);
            self.until_update -= part.len() / channels;
            out = rest;
            if out.is_empty() {
                break;
            }
        }
        self.engine.voices.collect_finished();
    }

    /// As [`Renderer::configure`].
    pub fn configure(&mut self, rate: u32, layout: Layout) {
        self.renderer.configure(rate, layout);
        self.engine.voices.console.follow_rate();
    }

    /// As [`Renderer::layout`].
    pub fn layout(&self) -> Layout {
        self.renderer.layout()
    }

    /// As [`Renderer::delay`].
    pub fn delay(&self) -> usize {
        self.renderer.delay()
    }
}

impl Deref for Offline {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        &self.engine
    }
}

impl DerefMut for Offline {
    fn deref_mut(&mut self) -> &mut Engine {
        &mut self.engine
    }
}
