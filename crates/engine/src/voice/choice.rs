//! Which voices are mixed when there are too many.

use roomtone_mixer::{Bus, Placement, Slot};

use super::Record;

/// A real voice counts as this much louder (2 dB), so that two near equals do not keep swapping.
const INCUMBENCY: f32 = 1.25;

/// Under this (-100 dB) a voice cannot be heard, and its priority does it no good.
const INAUDIBLE: f32 = 1e-5;

/// How much a voice matters: speech first, then what can be heard at all, then by priority, then by
/// level. Packed into one integer, as thousands are compared in each update.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(u64);

impl Rank {
    const SILENT: Self = Self(0);

    /// `audibility` is not negative.
    pub fn new(bus: Bus, priority: i16, audibility: f32) -> Self {
        let class = u64::from(bus == Bus::Speech) << 1 | u64::from(audibility > INAUDIBLE);
        let priority = u64::from(priority.abs_diff(i16::MIN));
        Self(class << 48 | priority << 32 | u64::from(audibility.to_bits()))
    }
}

/// The moment at which voices are compared.
pub struct Standing {
    pub now: u64,
    /// A voice that starts after this frame has no need to be real yet.
    pub horizon: u64,
    /// The whole gain from each bus to the output.
    pub bus_gains: [f32; Bus::ALL.len()],
}

impl Standing {
    pub fn audibility(&self, voice: &Record) -> f32 {
        voice.audibility(self.now) * self.bus_gains[voice.bus as usize]
    }

    /// Its claim to be mixed.
    fn rank(&self, voice: &Record) -> Rank {
        if voice.start > self.horizon || voice.held_from.is_some_and(|frame| frame <= self.now) {
            return Rank::SILENT;
        }
        let favour = if voice.is_real { INCUMBENCY } else { 1.0 };
        Rank::new(voice.bus, voice.priority, self.audibility(voice) * favour)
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
    pub fn choose(&mut self, voices: &mut [Record], standing: &Standing) {
        if self.covers(voices.len()) {
            return voices.iter_mut().for_each(|voice| voice.set_real(true));
        }
        self.ranked.clear();
        let rank = |(voice, index): (&Record, u32)| {
            (std::cmp::Reverse(standing.rank(voice)), voice.serial, index)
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
            let channels = if voice.is_real { usize::from(voice.channels) } else { 0 };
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
        most
    }
}
