//! The audio thread's load.

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::time::Instant;

/// The seconds of sound over which a reading falls to 1/e.
const MEMORY: f32 = 1.0;

/// How hard the audio thread is working. It displays as a line for a debug overlay.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AudioLoad {
    /// The time that mixing takes, as a share of the time that the sound lasts, over about a second.
    pub mean: f32,
    /// The same for the slowest recent callback. Past 1, the device lives on what it has buffered.
    pub peak: f32,
    /// How many callbacks have been past 1.
    pub overruns: u64,
    /// How many times the device has run dry, which is heard as a gap.
    #[doc(alias = "underruns", alias = "xruns")]
    pub dropouts: u64,
    /// How many blocks have bypassed an effect, because it left NaN or infinity in them.
    pub effect_faults: u64,
}

impl fmt::Display for AudioLoad {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mean, peak, overruns, dropouts, effect_faults } = self;
        let [mean, peak] = [mean, peak].map(|it| it * 100.0);
        write!(
            formatter,
            "load {mean:.1}%, peak {peak:.1}%; {overruns} overruns, {dropouts} dropouts, {effect_faults} effect faults"
        )
    }
}

/// Written by the audio thread, and read by any.
#[derive(Default)]
pub struct LoadMeter {
    /// Reading the system's clock costs as much as mixing an idle block, so it waits to be wanted.
    pub is_on: AtomicBool,
    /// The bits of the seconds spent, of the seconds of sound, and of the peak.
    readings: [AtomicU32; 3],
    overruns: AtomicU64,
}

impl LoadMeter {
    /// Times a `render` of so many `seconds` of sound.
    #[inline]
    pub fn time(&self, seconds: impl FnOnce() -> f32, render: impl FnOnce()) {
        let start = self.is_on.load(Relaxed).then(Instant::now);
        render();
        let Some((spent, seconds)) =
            start.map(|it| (it.elapsed().as_secs_f32(), seconds())).filter(|it| it.1 > 0.0)
        else {
            return;
        };
        let [all_spent, all_seconds, peak] =
            self.values().map(|it| it * MEMORY / (MEMORY + seconds));
        // A callback of a few frames has the time of a whole block, which it may have had to begin.
        let load = spent / seconds.max(0.005);
        for (reading, value) in
            self.readings.iter().zip([all_spent + spent, all_seconds + seconds, peak.max(load)])
        {
            reading.store(value.to_bits(), Relaxed);
        }
        self.overruns.fetch_add((load > 1.0).into(), Relaxed);
    }

    fn values(&self) -> [f32; 3] {
        self.readings.each_ref().map(|it| f32::from_bits(it.load(Relaxed)))
    }

    pub fn read(&self) -> AudioLoad {
        self.is_on.store(true, Relaxed);
        let ([spent, seconds, peak], overruns) = (self.values(), self.overruns.load(Relaxed));
        AudioLoad { mean: spent / seconds.max(1e-9), peak, overruns, ..AudioLoad::default() }
    }
}
