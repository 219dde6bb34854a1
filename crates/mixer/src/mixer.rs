//! The mixer itself: takes batches in, and gives samples out.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, Release};

use fearless_simd::{Level, dispatch};
use rtrb::{Consumer, Producer};

use crate::binaural::EarFilters;
use crate::clip::antialias;
use crate::clock::Clock;
use crate::lanes::{self, Lanes, Part};
use crate::output::{Limiter, Output, ReverbReturn};
use crate::patch::Workshop;
use crate::reflections::{Controls, Reflections};
use crate::remote::{self, Batch, Readings, SPARE_LANES};
use crate::voice::Voices;
use crate::{Command, Layout, MAX_REVERBS, OUTPUT_RATES, Remote, ReverbParams, Vectors};

/// Virtual voices are moved on at least this often, in frames, so that no distance overflows.
const LONGEST_STRIDE: usize = 1 << 16;

/// The sizes of a [`Mixer`], and the output that it starts with.
#[derive(Clone, Debug)]
pub struct MixerConfig {
    /// Frames a second, clamped to [`OUTPUT_RATES`].
    pub rate: u32,
    /// The speakers.
    pub layout: Layout,
    /// How many voices there can be, real or virtual, those that are fading out included.
    pub slots: usize,
    /// How many channels of real voices to make room for at first.
    pub channels: usize,
    /// Whether the output has a limiter.
    pub limiter: bool,
    /// The HRTF, for [`Layout::Binaural`].
    pub ears: Arc<EarFilters>,
    /// The highest SIMD level to use.
    pub vectors: Vectors,
    /// What the clock reads at first.
    pub first_frame: u64,
}

/// The audio thread's side. [`Self::render`] never allocates, frees, locks or blocks.
pub struct Mixer {
    ears: Arc<EarFilters>,
    level: Level,
    clock: Clock,
    voices: Voices,
    workshop: Box<Workshop>,
    lanes: Box<dyn Lanes>,
    output: Box<Output>,
    reflections: Option<Box<Reflections>>,
    reflection_controls: Controls,
    batches: Consumer<Batch>,
    spent: Producer<Batch>,
    readings: Arc<Readings>,
}

impl Mixer {
    /// Makes a mixer, and the remote that controls it.
    pub fn new(mut config: MixerConfig) -> (Self, Remote) {
        config.rate = config.rate.clamp(*OUTPUT_RATES.start(), *OUTPUT_RATES.end());

        antialias::prepare();

        let MixerConfig { rate, layout, .. } = config;
        let level = config.vectors.level();
        let clock = Clock::new(config.first_frame, rate);
        let (remote, link) = remote::connect(&config);
        let reverbs = (0..MAX_REVERBS)
            .map(|_| ReverbReturn::new(level, layout, rate, ReverbParams::default(), 1.0));
        let mut output = Output::new(reverbs.collect(), config.limiter.then(|| Limiter::new(rate)));
        output.configure(level, layout, rate, &config.ears);
        let mixer = Self {
            level,
            clock,
            voices: Voices::new(config.slots, link.finished),
            workshop: Workshop::new(&clock),
            lanes: lanes::new(level, config.channels + SPARE_LANES, false, layout, &clock),
            output,
            reflections: None,
            reflection_controls: Controls::DEFAULT,
            batches: link.batches,
            spent: link.spent,
            readings: link.readings,
            ears: config.ears,
        };
        (mixer, remote)
    }

    /// Changes the output. Voices keep their places and fade back in, and reverb tails are lost.
    ///
    /// This allocates, so call it outside the device's callback.
    pub fn configure(&mut self, rate: u32, layout: Layout) {
        let rate = rate.clamp(*OUTPUT_RATES.start(), *OUTPUT_RATES.end());
        if (rate, layout) == (self.clock.rate, self.layout()) {
            return;
        }
        let (now, ratio) = (self.clock.now, f64::from(rate) / f64::from(self.clock.rate));
        self.clock = Clock::new(now, rate);
        self.voices.reconfigure(now, ratio);
        self.workshop = Workshop::new(&self.clock);
        let has_acoustics = self.reflections.is_some();
        self.lanes = lanes::new(self.level, self.lanes.count(), has_acoustics, layout, &self.clock);
        self.output.configure(self.level, layout, rate, &self.ears);
        if let Some(old) = &self.reflections {
            self.install(&mut Some(Reflections::new(self.level, old.slots(), rate)));
        }
        self.output.limiter = self.output.limiter.as_ref().map(|_| Limiter::new(rate));
        for reverb in &mut self.output.reverbs {
            *reverb = reverb.rebuilt(layout, rate);
        }
        for fader in &mut self.output.faders {
            fader.retime(now, ratio);
        }
        self.output.ducker.retime(now, ratio);
        self.readings.rate.store(rate, Relaxed);
    }

    /// The speakers that [`Self::render`] mixes for.
    pub fn layout(&self) -> Layout {
        self.output.layout()
    }

    /// The frames by which the limiter delays the output; 0 if it is off.
    pub fn delay(&self) -> u32 {
        self.output.limiter.as_ref().map_or(0, |_| Limiter::delay(self.clock.rate))
    }

    /// Applies the batches that have arrived, then fills `out` with interleaved frames.
    ///
    /// Any number of frames will do, and none only applies the batches. Samples left over after
    /// the last whole frame are set to zero.
    pub fn render(&mut self, out: &mut [f32]) {
        while let Ok(mut batch) = self.batches.pop() {
            if let Some(more) = &mut batch.more_lanes {
                self.lanes.grow(more);
            }
            self.install(&mut batch.reflections);
            for command in batch.commands.drain(..) {
                self.apply(command);
            }
            for (slot, placement) in batch.placements.drain(..) {
                self.voices.place(slot, placement);
            }
            if let Some(reflections) = &mut self.reflections {
                reflections.update(&batch.updates, &self.voices, &self.clock);
            }
            crate::hand_back(&mut self.spent, batch);
            self.clock.block_left = 0;
        }
        self.voices.receive_clips();

        let channels = self.layout().channels();
        let (frames, rest) = out.split_at_mut(out.len() / channels * channels);
        rest.fill(0.0);
        for stride in frames.chunks_mut(LONGEST_STRIDE * channels) {
            self.render_blocks(stride);
            self.voices.advance_all(self.clock.now, &self.readings.positions);
        }

        for (shared, fader) in self.readings.buses.iter().zip(&self.output.faders) {
            shared.store(fader.meter);
        }
        self.readings.output.store(self.output.meter);
        self.readings.now.store(self.clock.now, Release);
    }

    /// Puts `new` to use, if there is one, and leaves what it replaces in its place.
    fn install(&mut self, new: &mut Option<Box<Reflections>>) {
        let Some(reflections) = new else { return };
        let (layout, old) = (self.layout(), self.reflections.as_deref_mut());
        reflections.install(self.level, layout, self.reflection_controls, old);
        // The rate may have changed while it was on its way. It is then silent until it is replaced.
        self.readings.needs_reflections.store(reflections.rate() != self.clock.rate, Relaxed);
        std::mem::swap(&mut self.reflections, new);
        self.voices.revise_mixes();
    }

    fn apply(&mut self, command: Command) {
        let Self { clock, voices, output, reflections, reflection_controls, .. } = self;
        match command {
            Command::Start(slot, start) => {
                if let Some(reflections) = reflections {
                    reflections.vacate(slot);
                }
                voices.start(slot, start, clock);
            }
            Command::Change(slot, change) => voices.change(slot, change, clock),
            Command::BusGain(bus, gain, tween) => {
                output.faders[bus as usize].set_gain(gain, tween, clock)
            }
            Command::BusTrim(bus, trim) => output.faders[bus as usize].set_trim(trim, clock),
            Command::Orientation(rows) => reflection_controls.orientation = rows,
            Command::ReverberationGain(gain) => reflection_controls.gain = gain,
            Command::PauseTaps(bus, is_paused) => {
                reflection_controls.paused[bus as usize] = is_paused
            }
            Command::Ducking(ducking) => output.ducker.ducking = ducking,
            Command::Reverb(index, params) => {
                if let Some(reverb) = output.reverbs.get_mut(index) {
                    reverb.set_params(params, clock.declick);
                }
            }
            Command::Limiter(is_on) if is_on == output.limiter.is_some() => {}
            Command::Limiter(is_on) => output.limiter = is_on.then(|| Limiter::new(clock.rate)),
            Command::ReverbGain(index, gain) => {
                if let Some(reverb) = output.reverbs.get_mut(index) {
                    reverb.set_gain(gain, clock.declick);
                }
            }
        }
    }

    fn render_blocks(&mut self, mut out: &mut [f32]) {
        let channels = self.layout().channels();
        let Self { level, clock, voices, workshop, lanes, output, .. } = self;
        let mut reflections = self.reflections.as_deref_mut().filter(|it| it.rate() == clock.rate);
        while !out.is_empty() {
            if clock.block_left == 0 {
                if let Some(reflections) = &mut reflections {
                    reflections.begin_block(&self.reflection_controls, voices, clock);
                }
                let has_changes = voices.begin_block(clock, |slot, lease, voice, level| {
                    lanes.claim(slot, lease, voice, level)
                });
                lanes.begin_block(voices, has_changes);
                output.begin_block(clock);
                clock.block_left = clock.block() as usize;
            }
            let frames = clock.block_left.min(out.len() / channels);
            let (part, rest) = out.split_at_mut(frames * channels);
            if voices.has_patches() {
                let until = clock.now + frames as u64;
                dispatch!(*level, simd => voices.synthesise(simd, until, workshop));
            }
            let mixed = Part { voices, now: clock.now, frames };
            dispatch!(*level, simd => {
                output.render(simd, clock, part, reflections.as_deref_mut(), |bus, planes, reflections| {
                    lanes.mix(bus, &mixed, planes, reflections)
                })
            });
            clock.now += frames as u64;
            clock.block_left -= frames;
            voices.advance_mixed(clock.now);
            out = rest;
        }
    }
}
