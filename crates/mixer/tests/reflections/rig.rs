//! A mixer with its remote, and sounds to play on it.

use std::f64::consts::TAU;
use std::sync::Arc;

use roomtone_mixer::binaural::EarFilters;
use roomtone_mixer::*;

pub const RATE: u32 = 48_000;
pub const AHEAD: [f32; 3] = [1.0, 0.0, 0.0];
pub const LEFT: [f32; 3] = [0.0, 1.0, 0.0];

/// The frame of [`click`] that is not zero.
pub const CLICK_AT: usize = 1_200;

/// A direct path from ahead, with reflections.
pub const OPEN: Mix = Mix {
    panning: Panning::Point { direction: AHEAD, channel_gain: 1.0 },
    direct: Filter::OPEN,
    tone: Tone::FLAT,
    reflected: 1.0,
    sends: [Filter::CLOSED; SENDS],
    reverbs: [0; SENDS],
};

/// Reflections alone.
pub const HIDDEN: Mix = Mix { direct: Filter::CLOSED, ..OPEN };

pub fn room(decay_time: f32) -> Reverberation {
    Reverberation {
        early: [0.4; 3],
        late: [0.6; 3],
        decay_time: [decay_time; 3],
        ..Reverberation::NONE
    }
}

pub fn tap(id: u32, delay: f32, direction: [f32; 3]) -> Tap {
    Tap { id, delay, direction, gains: [1.0; 3] }
}

fn source(rate: u32, samples: &[f32], looping: bool) -> VoiceSource {
    let clip = Clip::from_floats(Format::usual(rate, 1).unwrap(), samples).unwrap();
    VoiceSource::Clip { repeat: 0..clip.frames(), clip: Arc::new(clip), looping }
}

/// One sample of 1, between silences.
pub fn click(rate: u32) -> VoiceSource {
    let samples: Vec<_> = (0..2 * CLICK_AT).map(|frame| f32::from(frame == CLICK_AT)).collect();
    source(rate, &samples, false)
}

/// An endless sine of amplitude 1.
pub fn sine(hertz: u32) -> VoiceSource {
    let step = TAU * f64::from(hertz) / f64::from(RATE);
    let samples: Vec<_> = (0..RATE).map(|frame| (step * f64::from(frame)).sin() as f32).collect();
    source(RATE, &samples, true)
}

pub fn noise(frames: usize, looping: bool) -> VoiceSource {
    let mut dice = Dice(frames as u64);
    source(RATE, &(0..frames).map(|_| dice.between(-1.0, 1.0)).collect::<Vec<_>>(), looping)
}

/// Seeded random numbers.
pub struct Dice(pub u64);

impl Dice {
    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        least + (most - least) * (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    pub fn vector(&mut self, length: f32) -> [f32; 3] {
        let (up, angle) = (self.between(-1.0, 1.0), self.between(0.0, TAU as f32));
        let radius = (1.0 - up * up).sqrt();
        [radius * angle.cos(), radius * angle.sin(), up].map(|axis| axis * length)
    }
}

pub fn config(layout: Layout, rate: u32) -> MixerConfig {
    // Two cardioid ears.
    let left = std::array::from_fn(|index| vec![[0.5, 0.29].get(index).copied().unwrap_or(0.0)]);
    MixerConfig {
        rate,
        layout,
        slots: 1_024,
        channels: 8,
        limiter: false,
        ears: Arc::new(EarFilters::symmetric(RATE, left).unwrap()),
        vectors: Default::default(),
        first_frame: 0,
    }
}

pub struct Rig {
    pub mixer: Mixer,
    pub remote: Remote,
    pub placements: Vec<(Slot, Placement)>,
    /// What to tell the remote of how many channels may sound.
    pub channels: usize,
    /// The sizes of the callbacks, which are used in turn.
    pub callbacks: &'static [usize],
}

impl Rig {
    pub fn new(layout: Layout) -> Self {
        Self::with(config(layout, RATE))
    }

    pub fn with(config: MixerConfig) -> Self {
        let mut rig = Self::without_acoustics(config);
        rig.remote.enable_acoustics();
        rig
    }

    pub fn without_acoustics(config: MixerConfig) -> Self {
        let (mixer, remote) = Mixer::new(config);
        Self { mixer, remote, placements: Vec::new(), channels: 0, callbacks: &[1_024] }
    }

    pub fn play(&mut self, source: VoiceSource, mix: Mix) -> Slot {
        self.play_on(Bus::Effects, source, mix)
    }

    pub fn play_on(&mut self, bus: Bus, source: VoiceSource, mix: Mix) -> Slot {
        let slot = self.remote.claim_slot(0).unwrap();
        let start = Start {
            source,
            offset: 0,
            bus,
            gain: 1.0,
            pitch: 1.0,
            at: 0,
            takes_over: false,
            fade_in: None,
            paused: false,
        };
        self.remote.push(Command::Start(slot, start));
        self.place(slot, mix);
        slot
    }

    pub fn place(&mut self, slot: Slot, mix: Mix) {
        self.placements.push((slot, Placement { doppler: 1.0, mix: Some(mix) }));
    }

    pub fn send(&mut self) {
        self.remote.send(|placements| {
            placements.append(&mut self.placements);
            self.channels
        });
    }

    /// Sends what is waiting, and renders each channel. The mixer must not touch the heap.
    pub fn render(&mut self, seconds: f32) -> Vec<Vec<f32>> {
        self.send();
        let channels = self.mixer.layout().channels();
        let frames = (seconds * self.remote.readings().rate() as f32).round() as usize;
        let mut out = vec![0.0; frames * channels];
        let heap = allocation_counter::measure(|| {
            let (mut rest, mut sizes) = (&mut out[..], self.callbacks.iter().cycle());
            while let Some(size) = sizes.next().filter(|_| !rest.is_empty()) {
                let (callback, after) = rest.split_at_mut(rest.len().min(size * channels));
                self.mixer.render(callback);
                rest = after;
            }
        });
        assert_eq!((heap.count_total, heap.count_current), (0, 0));
        (0..channels).map(|it| out.iter().skip(it).step_by(channels).copied().collect()).collect()
    }

    /// The first channel, over `updates` frames of a game at 30 Hz, each of which calls `update`.
    pub fn run(&mut self, updates: usize, mut update: impl FnMut(&mut Self, usize)) -> Vec<f32> {
        let frames = (0..updates).map(|index| {
            update(self, index);
            self.render(1.0 / 30.0).swap_remove(0)
        });
        frames.flatten().collect()
    }

    /// The response to a click.
    pub fn response(&mut self, mix: Mix, wanted: Reverberation, seconds: f32) -> Vec<Vec<f32>> {
        let slot = self.play(click(self.remote.readings().rate()), mix);
        self.remote.set_reverberation(slot, wanted);
        self.render(seconds)
    }
}
