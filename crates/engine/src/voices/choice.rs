//! Which voices are mixed when there are too many.

use std::time::Duration;

use roomtone_mixer::{Bus, MAX_BUSES, Placement, Slot};

use crate::console::{Console, Time};
use crate::voice::{Family, Record};

/// A voice competes to be real from this long before its start, so that a slow frame cannot make it
/// miss its attack.
const LEAD_TIME: Duration = Duration::from_millis(500);

/// A real voice counts as this much louder (2 dB), so that two near equals do not keep swapping.
const HYSTERESIS: f32 = 1.25;

/// Under this (-100 dB) a voice cannot be heard, and its priority does it no good.
const INAUDIBLE: f32 = 1e-5;

/// How much a voice matters: speech first, then what can be heard at all, then by priority, then by
/// level. Packed into one integer, as thousands are compared in each update.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(u64);

impl Rank {
    const SILENT: Self = Self(0);

    /// `audibility` is not negative.
    pub fn new(family: Family, priority: i16, audibility: f32) -> Self {
        let class = u64::from(family == Family::Speech) << 1 | u64::from(audibility > INAUDIBLE);
        let priority = u64::from(priority.abs_diff(i16::MIN));
        Self(class << 48 | priority << 32 | u64::from(audibility.to_bits()))
    }
}

/// Compares voices, as of one moment.
pub struct Judge {
    pub now: Time,
    /// A voice that starts after this has no need to be real yet.
    horizon: Time,
    /// The whole gain from each bus to the output.
    bus_gains: [f32; MAX_BUSES],
}

impl Judge {
    pub fn new(console: &Console) -> Self {
        let clock = console.clock();
        // A voice whose bus has been removed is fading out with it.
        let mut bus_gains = [1.0; MAX_BUSES];
        console
            .buses()
            .for_each(|it| bus_gains[it.bus.index()] = console.route_gain(it.bus, clock.now));
        Self { now: clock.now, horizon: clock.after(LEAD_TIME), bus_gains }
    }

    /// The gain from a bus to the output.
    pub fn bus_gain(&self, bus: Bus) -> f32 {
        self.bus_gains[bus.index()]
    }

    pub fn audibility(&self, voice: &Record) -> f32 {
        let own = voice.audibility(self.now) * self.bus_gain(voice.spatial.bus);
        match voice.aux {
            None => own,
            Some(_) => {
                own + voice.gain.peak_from(self.now) * voice.aux_gain(|bus| self.bus_gain(bus))
            }
        }
    }

    /// Its claim to be mixed.
    fn rank(&self, voice: &Record) -> Rank {
        if voice.start > self.horizon || voice.paused_from.is_some_and(|time| time <= self.now) {
            return Rank::SILENT;
        }
        let favour = if voice.is_real { HYSTERESIS } else { 1.0 };
        Rank::new(voice.spatial.family, voice.priority, self.audibility(voice) * favour)
    }
}

/// How many voices can be mixed at once.
pub struct Budget {
    voices: usize,
    /// The channels of the voices that the mixer was last told are real.
    channels: usize,
    /// Each voice's rank, serial and index. Kept for its memory.
    ranked: Vec<(std::cmp::Reverse<Rank>, u32, u32)>,
}

impl Budget {
    pub fn new(voices: usize) -> Self {
        Self { voices, channels: 0, ranked: Vec::new() }
    }

    /// Whether so many voices can all be real.
    pub fn covers(&self, voices: usize) -> bool {
        voices <= self.voices
    }

    /// Makes the voices that matter most real, and the others virtual.
    pub fn choose(&mut self, voices: &mut [Record], judge: &Judge) {
        if self.covers(voices.len()) {
            return voices.iter_mut().for_each(|voice| voice.set_real(true));
        }
        self.ranked.clear();
        let rank = |(voice, index): (&Record, u32)| {
            (std::cmp::Reverse(judge.rank(voice)), voice.serial, index)
        };
        self.ranked.extend(voices.iter().zip(0..).map(rank));
        self.ranked.select_nth_unstable(self.voices);
        for (place, &(.., index)) in self.ranked.iter().enumerate() {
            voices[index as usize].set_real(place < self.voices);
        }
    }

    /// Adds the placements that the mixer lacks. Returns the most channels that it may have to mix
    /// at once: the voices that are leaving still fade out while the new ones come in.
    pub fn dispatch(
        &mut self,
        voices: &mut [Record],
        placements: &mut Vec<(Slot, Placement)>,
    ) -> usize {
        let mut most = std::mem::take(&mut self.channels);
        for voice in voices {
            let channels = if voice.is_real { voice.channels() } else { 0 };
            self.channels += channels;
            if !std::mem::replace(&mut voice.has_lanes, voice.is_real) {
                most += channels;
            }
            if std::mem::take(&mut voice.is_unsent) {
                placements.push((voice.slot, voice.placement()));
                if let Some(outgoing) = voice.outgoing {
                    placements.push((outgoing, voice.placement()));
                }
            }
        }
        most.max(self.channels)
    }
}
