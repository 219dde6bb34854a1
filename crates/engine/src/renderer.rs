//! The audio thread's half of an engine.

use std::sync::Arc;

use roomtone_mixer::{Layout, Mixer};

use crate::inspection::LoadMeter;

/// Makes the samples of an [`Engine::with_renderer`](crate::Engine::with_renderer). Move it to the
/// game's own audio callback.
pub struct Renderer(Mixer, Arc<LoadMeter>);

impl Renderer {
    pub(crate) fn new(mixer: Mixer, load: Arc<LoadMeter>) -> Self {
        Self(mixer, load)
    }

    /// Fills `out` with interleaved frames, in the order of [`Layout::speakers`].
    ///
    /// This never allocates, frees, locks or blocks, and the sound is the same whatever the sizes
    /// of the calls, though a stream has only about a second ready for any one call.
    pub fn render(&mut self, out: &mut [f32]) {
        let (samples, per_second) = (out.len(), self.layout().channels() as u32 * self.0.rate());
        self.1.time(|| samples as f32 / per_second as f32, || self.0.render(out));
    }

    /// Changes the rate, from 8,000 to 192,000 Hz, and the layout. Voices keep their places. This
    /// allocates, so call it outside the callback.
    pub fn configure(&mut self, rate: u32, layout: Layout) {
        self.0.configure(rate, layout);
    }

    /// What the output is mixed for.
    pub fn layout(&self) -> Layout {
        self.0.layout()
    }

    /// The frames by which the limiter makes the output lag the clock.
    pub fn delay(&self) -> usize {
        self.0.delay() as usize
    }
}

#[cfg(feature = "devices")]
impl roomtone_device::Render for Renderer {
    fn configure(&mut self, rate: u32, layout: Layout) {
        self.0.configure(rate, layout);
    }

    fn render(&mut self, out: &mut [f32]) {
        self.render(out);
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Renderer").field("layout", &self.layout()).finish_non_exhaustive()
    }
}
