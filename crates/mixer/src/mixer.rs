//! The mixer itself: takes batches in, and gives samples out.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, Release};

use fearless_simd::{Level, dispatch};
use roomtone_dsp::reverb::ReverbReturn;
use rtrb::{Consumer, Producer};

use crate::binaural::EarFilters;
use crate::bus::Graph;
use crate::channels::dry_channels;
use crate::clip::antialias;
use crate::clock::Clock;
use crate::lanes::{self, Capacity, Lanes, Part};
use crate::output::{Limiter, Output};
use crate::patch::Workshop;
use crate::reflections::{Controls, Reflections};
use crate::remote::{self, Batch, SPARE_LANES};
use crate::voice::Voices;
use crate::{
    Bus, BusChange, Command, Layout, MAX_REVERBS, OUTPUT_RATES, Readings, Remote, ReverbParams,
    Vectors,
};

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
    buses: Box<Graph>,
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
        let capacity = Capacity {
            lanes: config.channels + SPARE_LANES,
            buses: Bus::ALL.len(),
            has_acoustics: false,
        };
        let mixer = Self {
            level,
            clock,
            voices: Voices::new(config.slots, link.finished),
            workshop: Workshop::new(&clock),
            lanes: lanes::new(level, capacity, layout, &clock),
            buses: Graph::new(link.retired),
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
        // Effects that are on their way would otherwise have to go back to be prepared again.
        self.receive();
        let (now, ratio) = (self.clock.now, f64::from(rate) / f64::from(self.clock.rate));
        self.clock = Clock::new(now, rate);
        self.voices.reconfigure(now, ratio);
        self.workshop = Workshop::new(&self.clock);
        self.lanes = lanes::new(self.level, self.lanes.capacity(), layout, &self.clock);
        self.output.configure(self.level, layout, rate, &self.ears);
        if let Some(old) = &self.reflections {
            self.install(&mut Some(Reflections::new(self.level, old.slots(), rate)));
        }
        self.output.limiter = self.output.limiter.as_ref().map(|_| Limiter::new(rate));
        for reverb in &mut self.output.reverbs {
            *reverb = reverb.rebuilt(layout, rate);
        }
        self.buses.reconfigure((rate, dry_channels(layout)), now, ratio);
        self.readings.dry_channels.store(dry_channels(layout), Relaxed);
        self.readings.rate.store(rate, Relaxed);
    }

    /// The speakers that [`Self::render`] mixes for.
    pub fn layout(&self) -> Layout {
        self.output.layout()
    }

    /// The output's frames a second.
    pub fn rate(&self) -> u32 {
        self.clock.rate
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
        self.receive();
        self.voices.receive_clips();

        let channels = self.layout().channels();
        let (frames, rest) = out.split_at_mut(out.len() / channels * channels);
        rest.fill(0.0);
        for stride in frames.chunks_mut(LONGEST_STRIDE * channels) {
            self.render_blocks(stride);
            self.voices.advance_all(self.clock.now, &self.readings.positions);
        }

        self.buses.publish(self.clock.now, &self.readings);
        self.readings.output.store(self.output.meter);
        self.readings.now.store(self.clock.now, Release);
    }

    /// Applies the batches that have arrived.
    fn receive(&mut self) {
        while let Ok(mut batch) = self.batches.pop() {
            if let Some(more) = &mut batch.more_lanes {
                self.lanes.grow(more);
            }
            self.install(&mut batch.reflections);
            for command in batch.commands.drain(..) {
                self.apply(command);
            }
            for (slot, performance) in &mut batch.performances {
                self.voices.perform(*slot, performance);
            }
            self.voices.take_aux_room(&mut batch.aux_room);
            for (slot, mixes) in batch.aux_sends.drain(..) {
                self.voices.set_aux_sends(slot, mixes);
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
        let Self { clock, voices, buses, output, reflections, reflection_controls, .. } = self;
        match command {
            Command::Start(slot, start) => {
                if let Some(reflections) = reflections {
                    reflections.vacate(slot);
                }
                voices.start(slot, start, clock);
            }
            Command::Change(slot, change) => voices.change(slot, change, clock),
            Command::AddBus(strip) => buses.add(strip),
            Command::Bus(bus, change) => {
                if let BusChange::Paused(is_paused, _) = change {
                    reflection_controls.paused[bus.index()] = is_paused;
                }
                buses.change(bus, change, clock);
            }
            Command::Orientation(rows) => reflection_controls.orientation = rows,
            Command::ReverberationGain(gain) => reflection_controls.gain = gain,
            Command::Ducking(ducking) => buses.set_ducking(ducking),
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
        let Self { level, clock, voices, workshop, lanes, buses, output, .. } = self;
        let mut reflections = self.reflections.as_deref_mut().filter(|it| it.rate() == clock.rate);
        while !out.is_empty() {
            if clock.block_left == 0 {
                if let Some(reflections) = &mut reflections {
                    reflections.begin_block(&self.reflection_controls, voices, clock);
                }
                let in_use = |bus| {
                    lanes.is_on(bus)
                        || voices.is_on(bus)
                        || reflections.as_ref().is_some_and(|it| it.has_taps_on(bus))
                };
                if buses.begin_block(output.layout(), clock, in_use) {
                    voices.disturb_all();
                }
                let has_changes = voices.begin_block(clock, &buses.paces, |claim| {
                    buses.has(claim.bus) && lanes.claim(claim)
                });
                lanes.begin_block(voices, has_changes);
                output.begin_block();
                clock.block_left = clock.block() as usize;
            }
            let frames = clock.block_left.min(out.len() / channels);
            let (part, rest) = out.split_at_mut(frames * channels);
            if voices.has_synthesis() {
                let until = clock.now + frames as u64;
                dispatch!(*level, simd => voices.synthesise(simd, clock.now..until, workshop));
            }
            let mixed = Part { voices, now: clock.now, frames };
            let (lanes, reflections): (&mut dyn Lanes, _) =
                (&mut **lanes, reflections.as_deref_mut());
            let sources = (&mut **buses, lanes);
            dispatch!(*level, simd => output.render(simd, (clock, &mixed), sources, reflections, part));
            clock.now += frames as u64;
            clock.block_left -= frames;
            voices.advance_mixed(clock.now);
            out = rest;
        }
    }
}
