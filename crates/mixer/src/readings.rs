//! What the mixer publishes at the end of each render call, for any thread to read.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize};

use crate::channels::dry_channels;
use crate::meter::{Meter, SharedMeter};
use crate::{Bus, MAX_BUSES, MixerConfig, Slot};

/// The mixer's clock, playheads and meters.
pub struct Readings {
    pub(crate) now: AtomicU64,
    pub(crate) rate: AtomicU32,
    pub(crate) dry_channels: AtomicUsize,
    /// Whether the mixer's reflections were made for another rate than its own.
    pub(crate) needs_reflections: AtomicBool,
    /// The frame that each slot's voice is on.
    pub(crate) positions: Box<[AtomicU64]>,
    pub(crate) buses: [SharedBus; MAX_BUSES],
    pub(crate) output: SharedMeter,
    pub(crate) effect_faults: AtomicU64,
}

/// What is known of a bus.
#[derive(Clone, Copy, Debug)]
pub struct BusReading {
    /// Its level, after its gain.
    pub meter: Meter,
    /// The gain that ducking leaves it.
    pub ducking: f32,
    /// How many times its tempo clock has been restarted.
    pub restarts: u32,
    /// The beats since the last time.
    pub beat: f64,
}

#[derive(Default)]
pub(crate) struct SharedBus {
    meter: SharedMeter,
    /// The bits of the share of its gain that ducking takes.
    ducked: AtomicU32,
    restarts: AtomicU32,
    beat: AtomicU64,
}

impl SharedBus {
    #[inline]
    pub fn store(&self, meter: Meter, ducking: f32) {
        self.meter.store(meter);
        self.ducked.store((1.0 - ducking).to_bits(), Relaxed);
    }

    pub fn store_clock(&self, beat: f64, restarts: u32) {
        self.beat.store(beat.to_bits(), Relaxed);
        self.restarts.store(restarts, Release);
    }
}

impl Readings {
    pub(crate) fn new(config: &MixerConfig) -> Self {
        Self {
            now: config.first_frame.into(),
            rate: config.rate.into(),
            dry_channels: dry_channels(config.layout).into(),
            needs_reflections: false.into(),
            positions: (0..config.slots).map(|_| AtomicU64::new(0)).collect(),
            buses: std::array::from_fn(|_| SharedBus::default()),
            output: SharedMeter::default(),
            effect_faults: 0.into(),
        }
    }

    /// How many frames the mixer has rendered.
    #[inline]
    pub fn now(&self) -> u64 {
        self.now.load(Acquire)
    }

    /// The output's frames a second.
    pub fn rate(&self) -> u32 {
        self.rate.load(Relaxed)
    }

    /// The frame of its sound that a voice has reached.
    pub fn position(&self, slot: Slot) -> u64 {
        self.positions[slot.index()].load(Relaxed)
    }

    /// The meter, the ducking and the clock of a bus.
    pub fn bus(&self, bus: Bus) -> BusReading {
        let SharedBus { meter, ducked, restarts, beat } = &self.buses[bus.index()];
        BusReading {
            meter: meter.load(),
            ducking: 1.0 - f32::from_bits(ducked.load(Relaxed)),
            restarts: restarts.load(Acquire),
            beat: f64::from_bits(beat.load(Relaxed)),
        }
    }

    /// The level of the output, after the limiter.
    pub fn output_meter(&self) -> Meter {
        self.output.load()
    }

    /// How many blocks have bypassed an effect, because it left NaN or infinity in them.
    pub fn effect_faults(&self) -> u64 {
        self.effect_faults.load(Relaxed)
    }
}
