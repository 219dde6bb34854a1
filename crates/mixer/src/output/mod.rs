//! From the buses' channels to the output: faders, reverbs, decoding and the limiter.

mod ducker;
mod fader;
mod gain;
mod limiter;
mod room;
mod surround;

use std::ops::Range;

use fearless_simd::Level;

use crate::binaural::{BinauralDecoder, EarFilters};
use crate::channels::{CHANNELS, DRY_CHANNELS, Plane, bits};
use crate::clock::Clock;
use crate::meter::peak_of;
use crate::reverb::ReverbOutput;
use crate::{BLOCK, Bus, Glide, Layout, Meter};
use ducker::Ducker;
pub use ducker::Ducking;
pub use fader::Fader;
use gain::Gain;
pub use limiter::Limiter;
pub use room::Room;
use surround::SurroundDecoder;

/// Turns the sound field into speaker feeds.
enum Decoder {
    None,
    Surround(SurroundDecoder),
    Binaural(Box<BinauralDecoder>),
}

pub struct Output {
    layout: Layout,
    pub faders: [Fader; Bus::ALL.len()],
    pub ducker: Ducker,
    pub rooms: Box<[Room]>,
    decoder: Decoder,
    pub limiter: Option<Limiter>,
    pub meter: Meter,
    /// The sum of the buses so far.
    mix: [Plane; CHANNELS],
    /// One bus at a time.
    bus: [Plane; CHANNELS],
    /// Kept aside until the master's gain has been applied.
    speech: [Plane; CHANNELS],
    lines: ReverbOutput,
}

impl Output {
    /// Call [`Self::configure`] before use.
    pub fn new(rooms: Box<[Room]>, limiter: Option<Limiter>) -> Box<Self> {
        let silence = [0.0; BLOCK];
        Box::new(Self {
            layout: Layout::Mono,
            faders: Bus::ALL.map(|_| Fader::new()),
            ducker: Ducker::new(),
            rooms,
            decoder: Decoder::None,
            limiter,
            meter: Meter::default(),
            mix: [silence; _],
            bus: [silence; _],
            speech: [silence; _],
            lines: ReverbOutput { early: [silence; _], late: [silence; _] },
        })
    }

    /// Allocates.
    pub fn configure(&mut self, level: Level, layout: Layout, rate: u32, ears: &EarFilters) {
        self.layout = layout;
        self.decoder = match layout {
            Layout::Binaural => {
                Decoder::Binaural(Box::new(BinauralDecoder::new(level, ears, rate)))
            }
            _ => SurroundDecoder::new(layout, rate).map_or(Decoder::None, Decoder::Surround),
        };
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    pub fn begin_block(&mut self, clock: &Clock) {
        self.ducker.begin_block(clock);
        for (fader, bus) in self.faders.iter_mut().zip(Bus::ALL) {
            let ducking = if bus == Bus::Master { self.ducker.gain } else { Glide::steady(1.0) };
            fader.begin_block(clock, ducking);
        }
        if let Decoder::Surround(decoder) = &mut self.decoder {
            decoder.begin_block();
        }
    }

    /// Fills `out` with up to a block of interleaved frames. `mix_bus` writes a bus's channels, and
    /// returns a bit for each that it wrote.
    #[inline(always)]
    pub fn render(
        &mut self,
        rate: u32,
        out: &mut [f32],
        mut mix_bus: impl FnMut(Bus, &mut [Plane; CHANNELS]) -> u32,
    ) {
        let layout = self.layout;
        let frames = (out.len() / layout.channels()).min(BLOCK);
        let (dry, sends) = (0..layout.dry_channels(), DRY_CHANNELS..CHANNELS);
        // The speakers, and the field's first channel, which hears all directions alike.
        let metered = 0..dry.end.min(layout.channels() + 1);
        for channel in dry.clone().chain(sends.clone()) {
            self.mix[channel][..frames].fill(0.0);
        }

        let mut game_sound = 0;
        for bus in [Bus::Effects, Bus::Ambience, Bus::Music] {
            let written = mix_bus(bus, &mut self.bus);
            fade(&mut self.faders[bus as usize], &mut self.bus, written, &metered, frames, rate);
            add(&self.bus, written, frames, &mut self.mix);
            game_sound |= written;
        }
        let written = mix_bus(Bus::Master, &mut self.bus);
        add(&self.bus, written, frames, &mut self.mix);
        game_sound |= written;

        let spoken = mix_bus(Bus::Speech, &mut self.speech);
        fade(
            &mut self.faders[Bus::Speech as usize],
            &mut self.speech,
            spoken,
            &metered,
            frames,
            rate,
        );
        for channel in bits(spoken & mask(&metered)) {
            self.ducker.hear(peak_of(&self.speech[channel][..frames]));
        }
        add(&self.speech, spoken & mask(&sends), frames, &mut self.mix);

        let (dry_planes, inputs) = self.mix.split_at_mut(DRY_CHANNELS);
        let fed = (game_sound | spoken) >> DRY_CHANNELS;
        let mut is_sounding = game_sound != 0;
        for (index, (room, input)) in self.rooms.iter_mut().zip(inputs).enumerate() {
            if fed & 1 << index != 0 || room.is_sounding() {
                is_sounding |=
                    room.mix(&input[..frames], &mut self.lines, &mut dry_planes[dry.clone()]);
            } else {
                room.skip(frames);
            }
        }
        let written = if is_sounding { mask(&dry) } else { 0 };
        fade(
            &mut self.faders[Bus::Master as usize],
            &mut self.mix,
            written,
            &metered,
            frames,
            rate,
        );
        add(&self.speech, spoken & mask(&dry), frames, &mut self.mix);

        let (speakers, field) = self.mix[dry].split_at_mut(layout.channels());
        match &mut self.decoder {
            Decoder::None => {}
            Decoder::Surround(decoder) => decoder.process(field, frames, speakers),
            Decoder::Binaural(decoder) => {
                if let (Some(field), Some(ears)) = (field.first_chunk(), speakers.first_chunk_mut())
                {
                    decoder.process(field, frames, ears);
                }
            }
        }
        if let Some(limiter) = &mut self.limiter {
            limiter.process(speakers, frames);
        }
        self.meter.measure(speakers.iter().map(|speaker| &speaker[..frames]), frames, rate);
        interleave(speakers, out);
    }
}

fn mask(channels: &Range<usize>) -> u32 {
    (1 << channels.end) - (1 << channels.start)
}

/// Puts the `written` channels through a fader, and meters those among them that are `metered`.
#[inline(always)]
fn fade(
    fader: &mut Fader,
    planes: &mut [Plane],
    written: u32,
    metered: &Range<usize>,
    frames: usize,
    rate: u32,
) {
    for channel in bits(written) {
        fader.gain.apply(&mut planes[channel][..frames]);
    }
    fader.gain.elapse(frames);
    fader.is_idle = written == 0;
    let channels = bits(written & mask(metered)).map(|channel| &planes[channel][..frames]);
    fader.meter.measure(channels, frames, rate);
}

#[inline(always)]
fn add(planes: &[Plane], channels: u32, frames: usize, sums: &mut [Plane]) {
    for channel in bits(channels) {
        Gain::steady(1.0).add(&planes[channel][..frames], &mut sums[channel]);
    }
}

#[inline(always)]
fn interleave(speakers: &[Plane], out: &mut [f32]) {
    // Stereo has a loop of its own because the compiler vectorises only a known stride.
    if let [left, right] = speakers {
        for (frame, (&left, &right)) in out.as_chunks_mut().0.iter_mut().zip(left.iter().zip(right))
        {
            *frame = [left, right];
        }
        return;
    }
    for (channel, speaker) in speakers.iter().enumerate() {
        for (frame, &sample) in out.chunks_exact_mut(speakers.len()).zip(speaker) {
            frame[channel] = sample;
        }
    }
}
