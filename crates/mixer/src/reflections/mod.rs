//! Simulated reflections: each voice's own reverberation, and the taps of the loudest.
//!
//! ```text
//! voice -> reflected -+- bus gain -> sends -> reverb bank -> rotate, pan -> master
//!                     +- delay line -> taps -> tone -> rotate, pan -> bus
//! ```
//!
//! None of this exists until [`Remote::enable_acoustics`](crate::Remote::enable_acoustics).

mod line;
mod panner;
mod sends;
mod taps;
mod values;

use fearless_simd::{Level, Simd};
use roomtone_dsp::reverb_bank::{OUTPUTS, ReverbBank};
use roomtone_dsp::{Gain, Plane};

use crate::channels::Planes;
use crate::clock::Clock;
use crate::voice::Voices;
use crate::{Bus, Layout, MAX_BUSES, Mix, Slot};
use panner::Panner;
use sends::Sends;
pub use taps::TapBuffers;
use taps::Taps;
pub use values::{MAX_TAP_DELAY, MAX_TAPPED_VOICES, MAX_TAPS, Reverberation, Tap, Tone};

/// The listener's ahead, left and up, in the world's axes.
type Orientation = [[f32; 3]; 3];

/// A voice's taps, with none after the first gap.
type TapList = [Option<Tap>; MAX_TAPS];

#[inline]
fn rotate(rows: &Orientation, [x, y, z]: [f32; 3]) -> [f32; 3] {
    rows.map(|row| row[0] * x + row[1] * y + row[2] * z)
}

/// What a batch brings for the reflections. It is applied after the commands and placements.
#[derive(Default)]
pub struct Updates {
    pub reverberations: Vec<(Slot, Reverberation)>,
    pub taps: Vec<(Slot, TapList)>,
}

impl Updates {
    pub fn is_empty(&self) -> bool {
        self.reverberations.is_empty() && self.taps.is_empty()
    }
}

/// What commands set. It is kept from the start, so they may come before the reflections exist.
#[derive(Clone, Copy)]
pub struct Controls {
    pub orientation: Orientation,
    pub gain: f32,
    pub paused: [bool; MAX_BUSES],
}

impl Controls {
    pub const DEFAULT: Self = Self {
        orientation: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        gain: 1.0,
        paused: [false; _],
    };
}

#[repr(C, align(64))]
pub struct Reflections {
    outputs: [Plane; OUTPUTS],
    rate: u32,
    slots: usize,
    layout: Layout,
    controls: Controls,
    sends: Sends,
    bank: ReverbBank,
    panner: Panner,
    taps: Taps,
    /// The gain of the bus whose voices are being mixed.
    pub bus_gain: Gain,
}

impl Reflections {
    /// Allocates. Call [`Self::install`] before use.
    pub fn new(level: Level, slots: usize, rate: u32) -> Box<Self> {
        Box::new(Self {
            outputs: [[0.0; _]; _],
            rate,
            slots,
            layout: Layout::Mono,
            controls: Controls::DEFAULT,
            sends: Sends::new(slots),
            bank: ReverbBank::new(rate),
            panner: Panner::new(level, Layout::Mono),
            taps: Taps::new(slots, rate),
            bus_gain: Gain::steady(1.0),
        })
    }

    /// The rate that it was made for.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    pub fn slots(&self) -> usize {
        self.slots
    }

    /// Readies it for an output, and takes over the voices of the one that it replaces.
    pub fn install(
        &mut self,
        level: Level,
        layout: Layout,
        controls: Controls,
        old: Option<&mut Self>,
    ) {
        (self.layout, self.controls) = (layout, controls);
        self.panner = Panner::new(level, layout);
        self.panner.aim(&controls.orientation, controls.gain, 0);
        if let Some(old) = old {
            std::mem::swap(&mut self.sends, &mut old.sends);
            self.taps.inherit(&old.taps);
        }
    }

    /// Forgets the voice that was in `slot`, before another starts there.
    pub fn vacate(&mut self, slot: Slot) {
        self.sends.clear(slot);
        self.taps.release(slot);
    }

    pub fn update(&mut self, updates: &Updates, voices: &Voices, clock: &Clock) {
        for (index, (slot, wanted)) in updates.reverberations.iter().enumerate() {
            if let Some(&(next, _)) = updates.reverberations.get(index + 1) {
                self.sends.prefetch(next);
            }
            if let Some(voice) = voices.get(*slot) {
                let rate = voice.is_sounding(clock.now).then_some(clock.rate);
                self.sends.set(*slot, wanted, direct_energies(&voice.mix), clock.now, rate);
            }
        }
        for &(slot, taps) in &updates.taps {
            if voices.get(slot).is_some() {
                self.taps.set(slot, taps);
            }
        }
    }

    /// Call this before the voices begin their block.
    pub fn begin_block(&mut self, controls: &Controls, voices: &mut Voices, clock: &Clock) {
        if (controls.orientation, controls.gain) != (self.controls.orientation, self.controls.gain)
        {
            self.controls = *controls;
            self.panner.aim(&controls.orientation, controls.gain, clock.declick);
            self.taps.turn();
        }
        self.taps.begin_block(&controls.paused, voices, clock);
    }

    /// Takes one channel of a voice, from frame `now`, at its `reflected` gain. Says whether any of
    /// it reverberates.
    #[inline(always)]
    pub fn feed<S: Simd>(
        &mut self,
        simd: S,
        slot: Slot,
        samples: &[f32],
        gain: Gain,
        now: u64,
    ) -> bool {
        self.taps.feed(slot, samples, gain);
        self.sends.feed(simd, slot, samples, [gain, self.bus_gain], now, &mut self.bank)
    }

    #[inline(always)]
    pub fn has_taps_on(&self, bus: Bus) -> bool {
        self.taps.is_on(bus)
    }

    /// Adds the taps on `bus` to `out`, once its voices have been fed.
    #[inline(always)]
    pub fn mix_taps<S: Simd>(
        &mut self,
        simd: S,
        bus: Bus,
        frames: usize,
        buffers: TapBuffers<S>,
        out: &mut Planes,
    ) {
        self.taps.mix(simd, (bus, frames), (self.layout, &self.controls.orientation), buffers, out);
    }

    /// Adds the reverberation to `out`, once the voices of every bus have been fed.
    #[inline(never)]
    pub fn mix_reverberation<S: Simd>(
        &mut self,
        simd: S,
        now: u64,
        frames: usize,
        out: &mut Planes,
    ) {
        self.sends.flush(simd, now, frames, &mut self.bank);
        simd.vectorize(
            #[inline(always)]
            || {
                let has_output = self.bank.process(simd, now, frames, &mut self.outputs);
                self.panner.mix(has_output.then_some(&self.outputs), frames, out);
            },
        );
    }
}

/// The energy of the direct path in each band, on the scale of the voice's [`Reverberation`].
fn direct_energies(mix: &Mix) -> [f32; 3] {
    let gain = (mix.direct.gain / mix.reflected.max(1e-9)).min(1e9);
    [mix.tone.low * mix.direct.low, 1.0, mix.tone.high * mix.direct.high]
        .map(|it| (it * gain).powi(2))
}
