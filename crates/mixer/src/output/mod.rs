//! From the buses to the output: reverbs, decoding and the limiter.

mod surround;

use fearless_simd::{Level, Simd};
use roomtone_dsp::reverb::{ReverbOutput, ReverbReturn};
use roomtone_dsp::{Gain, Plane};

use crate::binaural::{BinauralDecoder, EarFilters};
use crate::bus::{Graph, Sources};
use crate::channels::{DRY_CHANNELS, Planes, dry_channels};
use crate::clock::Clock;
use crate::lanes::{Lanes, Part};
use crate::meter::Loudness;
use crate::reflections::Reflections;
use crate::{BLOCK, Bus, Layout, Meter};
use surround::SurroundDecoder;

pub type Limiter = roomtone_dsp::Limiter<{ crate::MAX_CHANNELS }>;

/// After so long in silence, the decoder and the limiter's delay hold nothing, and are skipped.
const SETTLING_SECONDS: f32 = 0.2;

/// Turns the sound field into speaker feeds.
enum Decoder {
    Surround(SurroundDecoder),
    Binaural(Box<BinauralDecoder>),
}

impl Decoder {
    /// Adds `frames` frames of `field` to `speakers`.
    #[inline(always)]
    fn process(&mut self, field: &[Plane], frames: usize, speakers: &mut [Plane]) {
        match self {
            Self::Surround(decoder) => decoder.process(field, frames, speakers),
            Self::Binaural(decoder) => {
                if let (Some(field), Some(ears)) = (field.first_chunk(), speakers.first_chunk_mut())
                {
                    decoder.process(field, frames, ears);
                }
            }
        }
    }
}

pub struct Output {
    layout: Layout,
    pub reverbs: Box<[ReverbReturn]>,
    decoder: Option<Decoder>,
    pub limiter: Option<Limiter>,
    pub meter: Meter,
    /// How many frames the decoder and the limiter have had nothing but silence for.
    quiet_frames: usize,
    lines: ReverbOutput,
}

impl Output {
    /// Call [`Self::configure`] before use.
    pub fn new(reverbs: Box<[ReverbReturn]>, limiter: Option<Limiter>) -> Box<Self> {
        Box::new(Self {
            layout: Layout::Mono,
            reverbs,
            decoder: None,
            limiter,
            meter: Meter::default(),
            quiet_frames: 0,
            lines: ReverbOutput::default(),
        })
    }

    /// Allocates.
    pub fn configure(&mut self, level: Level, layout: Layout, rate: u32, ears: &EarFilters) {
        self.layout = layout;
        self.decoder = match layout {
            Layout::Binaural => {
                Some(Decoder::Binaural(Box::new(BinauralDecoder::new(level, ears, rate))))
            }
            _ => SurroundDecoder::new(layout, rate).map(Decoder::Surround),
        };
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    pub fn begin_block(&mut self) {
        if let Some(Decoder::Surround(decoder)) = &mut self.decoder {
            decoder.begin_block();
        }
    }

    /// Fills `out` with the frames of `part`, interleaved.
    #[inline(always)]
    pub fn render<S: Simd>(
        &mut self,
        simd: S,
        (clock, part): (&Clock, &Part),
        (buses, lanes): (&mut Graph, &mut dyn Lanes),
        reflections: Option<&mut Reflections>,
        out: &mut [f32],
    ) {
        let (frames, rate) = (part.frames.min(BLOCK), clock.rate);
        let Self { reverbs, lines, .. } = self;
        let mut feeds = Feeds { simd, part, lanes, reflections, reverbs, lines };
        let Some(mix) = buses.mix(simd, (self.layout, clock, frames), &mut feeds) else {
            return out.fill(0.0);
        };

        let is_at_rest = self.quiet_frames as f32 > SETTLING_SECONDS * rate as f32;
        if mix.written() != 0 {
            self.quiet_frames = 0;
        } else if !is_at_rest || self.limiter.as_ref().is_some_and(|it| !it.is_open()) {
            self.quiet_frames += frames;
        } else {
            self.meter.add(Loudness::default(), frames, rate);
            return out.fill(0.0);
        }
        self.finish(simd, mix, rate, frames, out);
    }

    /// Takes the sum of the buses through the decoder and the limiter, into `out`.
    #[inline(always)]
    fn finish<S: Simd>(
        &mut self,
        simd: S,
        mix: &mut Planes,
        rate: u32,
        frames: usize,
        out: &mut [f32],
    ) {
        let layout = &self.layout;
        let (channels, heard) = (layout.channels(), (1 << layout.channels()) - 1);
        if let Some(decoder) = &mut self.decoder {
            let dry = mix.open_first(dry_channels(*layout), frames);
            let (speakers, field) = dry.split_at_mut(channels);
            decoder.process(field, frames, speakers);
        }
        // The limiter's delay is too short to show on a meter, so only a cut needs measuring.
        let mut loudness = mix.loudness(simd, heard, frames);
        let speakers = mix.open_first(channels, frames);
        let is_cut = match &mut self.limiter {
            Some(limiter) => limiter.process(speakers, frames, loudness.peak),
            None => false,
        };
        interleave(speakers, out);
        if is_cut {
            loudness = mix.loudness(simd, heard, frames);
        }
        self.meter.add(loudness, frames, rate);
    }
}

/// The voices and the reverbs, for one part of a block.
struct Feeds<'a, S> {
    simd: S,
    part: &'a Part<'a>,
    lanes: &'a mut dyn Lanes,
    reflections: Option<&'a mut Reflections>,
    reverbs: &'a mut [ReverbReturn],
    lines: &'a mut ReverbOutput,
}

impl<S: Simd> Sources for Feeds<'_, S> {
    #[inline(always)]
    fn mix_voices(&mut self, bus: Bus, gain: Gain, planes: &mut Planes) {
        if let Some(reflections) = &mut self.reflections {
            reflections.bus_gain = gain;
        }
        self.lanes.mix(bus, self.part, planes, self.reflections.as_deref_mut());
    }

    #[inline(always)]
    fn mix_reverbs(&mut self, planes: &mut Planes) {
        let frames = self.part.frames.min(BLOCK);
        for (input, reverb) in (DRY_CHANNELS..).zip(&mut *self.reverbs) {
            if planes.written() & 1 << input == 0 && reverb.skip(frames) {
                continue;
            }
            let has_output = reverb.process(planes.open(input, frames), self.lines);
            reverb.pan(
                self.lines,
                frames,
                #[inline(always)]
                |channel, line, gain| {
                    if has_output {
                        planes.mix(channel, line, gain);
                    }
                },
            );
        }
        if let Some(reflections) = &mut self.reflections {
            reflections.mix_reverberation(self.simd, self.part.now, frames, planes);
        }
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
