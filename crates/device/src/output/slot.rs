//! The renderer, passed without a lock between a device and the clock that stands in for one.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use crossbeam_utils::atomic::AtomicCell;
use roomtone_dsp::Layout;

use super::format::Format;
use super::threads::wait_until;
use crate::{DeviceError, OutputConfig};

/// What an output plays. One thread calls it at a time, but not always the same one.
pub trait Render: Send + 'static {
    /// Called whenever the rate or the layout changes, before the next render.
    ///
    /// It may allocate and take milliseconds: it is never called in a device's callback.
    fn configure(&mut self, rate: u32, layout: Layout);

    /// Overwrites `out` with any whole number of frames, interleaved in the order of
    /// [`Layout::speakers`]. It must not allocate, lock or block.
    fn render(&mut self, out: &mut [f32]);
}

/// How late a device may be before the clock takes over. Were it shorter, a busy machine would
/// skip sound where it now only delays it, and a game's first sound would be lost while opening.
const GRACE: Duration = Duration::from_millis(200);

/// How often the clock renders.
const TICK: Duration = Duration::from_millis(5);

/// The most lost time that the clock makes up. A process that was stopped for longer skips the
/// rest.
const CATCH_UP: Duration = Duration::from_secs(1);

/// The longest that one render can be expected to take.
const HAND_OVER: Duration = Duration::from_secs(1);

/// The renderer, and the state that travels with it.
pub struct RenderState {
    pub renderer: Box<dyn Render>,
    pub format: Format,
    /// The moment up to which sound has been rendered.
    pub rendered_until: Instant,
    /// The level of the fade, from 0 to 1. It is 0 after sound was skipped.
    pub gain: f32,
}

/// Holds the [`RenderState`] between renders. It works as a try-lock: a thread takes the state out
/// to use it, and a device's thread never waits for it.
pub struct RendererSlot {
    state: AtomicCell<Option<Box<RenderState>>>,
    epoch: Instant,
    /// Microseconds after `epoch` until which the clock leaves the state to a device.
    reserved_until: AtomicU64,
    stopped: AtomicBool,
    dropouts: AtomicU64,
    clock: OnceLock<Thread>,
}

const _: () = assert!(AtomicCell::<Option<Box<RenderState>>>::is_lock_free());

impl RendererSlot {
    pub fn new(renderer: impl Render, config: &OutputConfig) -> Self {
        let epoch = Instant::now();
        let slot = Self {
            state: AtomicCell::new(Some(Box::new(RenderState {
                renderer: Box::new(renderer),
                format: config.format(None),
                rendered_until: epoch,
                gain: 1.0,
            }))),
            epoch,
            reserved_until: AtomicU64::new(0),
            stopped: AtomicBool::new(false),
            dropouts: AtomicU64::new(0),
            clock: OnceLock::new(),
        };
        slot.reserve(config.buffer());
        slot
    }

    pub fn note_dropout(&self) {
        self.dropouts.fetch_add(1, Relaxed);
    }

    pub fn dropouts(&self) -> u64 {
        self.dropouts.load(Relaxed)
    }

    /// Takes the state for good, unless it is in use.
    pub fn take(&self) -> Option<Box<RenderState>> {
        self.state.take()
    }

    /// Runs `work` on the state, unless it is in use.
    pub fn with<T>(&self, work: impl FnOnce(&mut RenderState) -> T) -> Option<T> {
        let mut state = self.take()?;
        let result = work(&mut state);
        self.state.store(Some(state));
        Some(result)
    }

    /// Keeps the clock from rendering until a device with this much buffer is overdue.
    pub fn reserve(&self, buffer: Duration) {
        let until = self.epoch.elapsed() + buffer + GRACE;
        self.reserved_until.store(until.as_micros() as u64, Relaxed);
    }

    /// Lets the clock take over without waiting.
    pub fn release(&self) {
        self.reserved_until.store(0, Relaxed);
        self.clock.get().inspect(|clock| clock.unpark());
    }

    /// Sets the renderer's format, as soon as the clock has finished its block.
    ///
    /// Fails if the renderer is never handed back, because it has hung or panicked.
    pub fn configure(&self, format: Format) -> Result<(), DeviceError> {
        let apply = |state: &mut RenderState| {
            if state.format != format {
                state.renderer.configure(format.rate, format.layout);
                state.format = format;
            }
        };
        let attempt = || {
            let applied = self.with(apply).is_some();
            if !applied {
                // A clock that is behind would not otherwise let go.
                self.reserve(Duration::ZERO);
            }
            applied
        };
        wait_until(HAND_OVER, attempt)
            .then_some(())
            .ok_or_else(|| DeviceError::Failed("the mixer has stopped".to_owned()))
    }

    /// Renders at the pace of the wall clock whenever no device does, until [`Self::stop_clock`].
    pub fn keep_time(&self) {
        let mut discarded = [0.0; 2048];
        self.clock.get_or_init(thread::current);
        while !self.stopped.load(Relaxed) {
            let reserved_until = Duration::from_micros(self.reserved_until.load(Relaxed));
            if let Some(wait) = reserved_until.checked_sub(self.epoch.elapsed()) {
                thread::park_timeout(wait);
            } else if self.with(|state| state.skip(&mut discarded)) != Some(true) {
                thread::park_timeout(TICK);
            }
        }
    }

    pub fn stop_clock(&self) {
        self.stopped.store(true, Relaxed);
    }
}

impl RenderState {
    /// Renders towards the present, and returns whether `scratch` was too short to get there.
    fn skip(&mut self, scratch: &mut [f32]) -> bool {
        let lag = self.rendered_until.elapsed();
        let forgiven = lag.saturating_sub(CATCH_UP);
        let channels = self.format.layout.channels();
        let owed = self.format.frames(lag - forgiven);
        let frames = owed.min(scratch.len() / channels);
        if frames > 0 {
            self.renderer.render(&mut scratch[..frames * channels]);
            self.gain = 0.0;
        }
        self.rendered_until += forgiven + self.format.duration(frames);
        frames < owed
    }
}
