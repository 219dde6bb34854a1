//! The real-time end of a stream: fills a device's buffers, and fades in and out.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::format::Format;
use super::slot::{RenderState, RendererSlot};
use super::threads::wait_until;

/// The most frames that a backend renders at once.
pub const CHUNK: usize = 512;

/// Long enough that joining or leaving a sound in its middle does not click.
const FADE: Duration = Duration::from_millis(5);

/// The longest wait for a device to play out what it holds.
const DRAIN: Duration = Duration::from_millis(200);

#[derive(Default)]
struct Flags {
    flowed: AtomicBool,
    closing: AtomicBool,
    drained: AtomicBool,
}

/// Gives one stream its samples. It never allocates, frees, locks or waits.
pub struct Feed {
    slot: Arc<RendererSlot>,
    flags: Arc<Flags>,
    format: Format,
    buffer: Duration,
    /// Frames of silence to start with. Even a suspended device takes one buffer, so only a call
    /// for more than that shows that it plays.
    lead_in: usize,
    /// Frames of silence given so far, to push the end of the fade out of the device.
    lead_out: usize,
    faded_out: bool,
}

/// The supervisor's end of a [`Feed`].
pub struct FeedMonitor {
    flags: Arc<Flags>,
    /// The feed is silent until the slot has been configured for this.
    pub format: Format,
}

impl Feed {
    /// Makes a feed for a device that holds `buffer` of sound.
    pub fn new(slot: &Arc<RendererSlot>, format: Format, buffer: Duration) -> (Self, FeedMonitor) {
        let flags = Arc::new(Flags::default());
        let feed = Self {
            slot: slot.clone(),
            flags: flags.clone(),
            format,
            buffer,
            lead_in: format.frames(buffer),
            lead_out: 0,
            faded_out: false,
        };
        (feed, FeedMonitor { flags, format })
    }

    /// Notes that the device now holds `buffer` of sound.
    #[cfg(target_os = "linux")]
    pub fn set_buffer(&mut self, buffer: Duration) {
        self.buffer = buffer;
    }

    /// Overwrites `out`, which holds whole frames.
    pub fn fill(&mut self, out: &mut [f32]) {
        let frames = out.len() / self.format.layout.channels();
        if self.lead_in > 0 {
            self.lead_in = self.lead_in.saturating_sub(frames);
        } else if self.faded_out {
            self.lead_out += frames;
            self.flags.drained.store(self.lead_out >= 2 * self.format.frames(self.buffer), Relaxed);
        } else if self.render(out) {
            return;
        }
        out.fill(0.0);
    }

    /// Gives the renderer what a microphone has captured, in whole frames.
    pub fn deliver(&mut self, captured: &mut [f32]) {
        self.render(captured);
        self.flags.drained.store(true, Relaxed);
    }

    /// Notes that the device has run dry.
    #[cfg(target_os = "linux")]
    pub fn note_dropout(&self) {
        self.slot.note_dropout();
    }

    /// Returns false if the renderer is busy, or not yet configured for this stream.
    fn render(&mut self, out: &mut [f32]) -> bool {
        self.slot.reserve(self.buffer);
        let closing = self.flags.closing.load(Relaxed);
        let play = |state: &mut RenderState| {
            (state.format == self.format).then(|| {
                state.renderer.render(out);
                state.rendered_until = Instant::now();
                fade(state, if closing { 0.0 } else { 1.0 }, out);
                state.gain
            })
        };
        let Some(gain) = self.slot.with(play).flatten() else {
            return false;
        };
        self.faded_out = closing && gain == 0.0;
        self.flags.flowed.store(true, Relaxed);
        true
    }
}

/// Moves the state's gain towards `target`, and applies it to `out`.
fn fade(state: &mut RenderState, target: f32, out: &mut [f32]) {
    if state.gain == 1.0 && target == 1.0 {
        return;
    }
    let step = (state.format.frames(FADE) as f32).recip();
    for frame in out.chunks_exact_mut(state.format.layout.channels()) {
        state.gain = target.clamp(state.gain - step, state.gain + step);
        frame.iter_mut().for_each(|sample| *sample *= state.gain);
    }
}

impl FeedMonitor {
    /// Whether the device has taken rendered sound since the last call.
    pub fn flowed(&self) -> bool {
        self.flags.flowed.swap(false, Relaxed)
    }

    /// Fades out, and waits a short while for the device to play that.
    pub fn drain(&self) {
        self.flags.closing.store(true, Relaxed);
        wait_until(DRAIN, || self.flags.drained.load(Relaxed));
    }
}
