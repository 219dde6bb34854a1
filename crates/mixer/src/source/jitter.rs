//! A jitter buffer, for sound that is made by another machine's clock.
//!
//! The *floor* is the least that the buffer held during the last half second: what it could do
//! without. A PI controller keeps that at the margin by playing slightly fast or slow, which follows
//! clock drift. A floor that is far over the margin is lag, and is skipped.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use rtrb::{Consumer, Producer, RingBuffer};

use super::Generator;
use crate::{Format, MAX_CHANNELS};

/// In seconds: the window of the floor, the lag that is shed at once, the longest margin, what the
/// ring holds, and the fade at a skip or a gap.
const WINDOW: f32 = 0.5;
const LAG: f32 = 0.05;
const LONGEST_MARGIN: f32 = 1.0;
const CAPACITY: f32 = 4.0;
const FADE: f32 = 0.005;

/// The controller's gains, which damp it critically with a time constant of 8 s.
const PROPORTIONAL: f32 = 1.0 / 4.0;
const INTEGRAL: f32 = 1.0 / 64.0;
/// The most that the speed strays, which is 17 cents.
const MOST_CORRECTION: f32 = 0.01;

/// How a [`LiveInput`] is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LiveStatus {
    /// The sound that is waiting to be played.
    pub buffered: Duration,
    /// How many times it has run dry. The end of each spell of talk counts.
    pub underruns: u64,
    /// All the sound that it has skipped, to shed lag.
    pub skipped: Duration,
}

#[derive(Debug, Default)]
struct Counts {
    underruns: AtomicU64,
    /// In frames.
    skipped: AtomicU64,
}

/// Takes live sound for a voice, on any thread. Once it is dropped, the voice plays the rest and ends.
#[derive(Debug)]
pub struct LiveInput {
    samples: Producer<f32>,
    format: Format,
    counts: Arc<Counts>,
}

impl LiveInput {
    /// Adds interleaved samples as they arrive, in packets of up to a quarter of a second. It never
    /// blocks. A part of a frame is left out, and so is what would be over four seconds late.
    pub fn push(&mut self, samples: &[f32]) {
        let channels = self.format.channels();
        let count = samples.len().min(self.samples.slots()) / channels * channels;
        if let Ok(chunk) = self.samples.write_chunk_uninit(count) {
            chunk.fill_from_iter(samples.iter().map(|&it| if it.is_finite() { it } else { 0.0 }));
        }
    }

    /// Its delay and its losses.
    pub fn status(&self) -> LiveStatus {
        let duration = |frames: u64| Duration::from_secs(frames) / self.format.rate();
        let buffered = self.samples.buffer().capacity() - self.samples.slots();
        LiveStatus {
            buffered: duration((buffered / self.format.channels()) as u64),
            underruns: self.counts.underruns.load(Relaxed),
            skipped: duration(self.counts.skipped.load(Relaxed)),
        }
    }
}

/// The audio thread's end of a [`LiveInput`].
#[derive(Debug)]
pub struct JitterBuffer {
    samples: Consumer<f32>,
    channels: usize,
    rate: f32,
    counts: Arc<Counts>,
    /// These are all in frames. `wait` is what is left of the margin, once sound has come.
    margin: usize,
    wait: usize,
    floor: usize,
    watched: usize,
    /// The level of its fades, from 0 to 1.
    level: f32,
    /// What is to be skipped once it has faded out.
    skip: usize,
    /// The controller's estimate of the drift, and its whole correction.
    drift: f32,
    correction: f32,
    /// What fades out if the sound breaks off.
    last: [f32; MAX_CHANNELS],
}

impl JitterBuffer {
    /// One that keeps `margin` of sound in hand, up to a second, for a packet that is late.
    pub fn new(format: Format, margin: Duration) -> (LiveInput, Self) {
        let (rate, channels) = (format.rate() as f32, format.channels());
        let (input, samples) = RingBuffer::new((CAPACITY * rate) as usize * channels);
        let margin = ((margin.as_secs_f32().min(LONGEST_MARGIN) * rate) as usize).max(1);
        let (counts, watched, level, skip, drift, correction, last) =
            <(Arc<Counts>, _, _, _, _, _, _)>::default();
        let input = LiveInput { samples: input, format, counts: counts.clone() };
        let (wait, floor) = (margin, usize::MAX);
        (
            input,
            Self {
                samples,
                channels,
                rate,
                counts,
                margin,
                wait,
                floor,
                watched,
                level,
                skip,
                drift,
                correction,
                last,
            },
        )
    }

    fn buffered(&self) -> usize {
        self.samples.slots() / self.channels
    }

    fn discard(&mut self, frames: usize) {
        let frames = frames.min(self.buffered());
        self.samples.read_chunk(frames * self.channels).into_iter().for_each(|it| it.commit_all());
        self.counts.skipped.fetch_add(frames as u64, Relaxed);
    }

    /// Notes the fill after so many more frames, and at the end of a window corrects for it.
    fn watch(&mut self, frames: usize) {
        (self.floor, self.watched) = (self.floor.min(self.buffered()), self.watched + frames);
        if (self.watched as f32) < WINDOW * self.rate {
            return;
        }
        let excess = (self.floor as f32 - self.margin as f32) / self.rate;
        if excess > LAG {
            (self.skip, self.correction) = (self.floor - self.margin, self.drift);
        } else {
            let limited = |it: f32| it.clamp(-MOST_CORRECTION, MOST_CORRECTION);
            self.drift = limited(self.drift + INTEGRAL * WINDOW * excess);
            self.correction = limited(self.drift + PROPORTIONAL * excess);
        }
        (self.floor, self.watched) = (usize::MAX, 0);
    }
}

impl Generator for JitterBuffer {
    fn generate(&mut self, out: &mut [f32]) -> usize {
        let (is_closed, step) = (self.samples.is_abandoned(), (FADE * self.rate).recip());
        if self.buffered() as f32 > 0.9 * CAPACITY * self.rate {
            // Its voice has been paused or virtual, and all that it holds is old.
            self.discard(usize::MAX);
        }
        let frames = out.len() / self.channels;
        for (index, frame) in out.chunks_exact_mut(self.channels).enumerate() {
            if self.wait == 0 && self.samples.is_empty() {
                self.counts.underruns.fetch_add(u64::from(!is_closed), Relaxed);
                (self.wait, self.floor, self.watched, self.skip) = (self.margin, usize::MAX, 0, 0);
            }
            if self.wait == 0 {
                self.last[..self.channels].fill_with(|| self.samples.pop().unwrap_or(0.0));
            } else if self.level == 0.0 && !self.samples.is_empty() {
                self.wait -= 1;
            } else if self.level == 0.0 && is_closed {
                return index * self.channels;
            }
            let is_heard = self.wait == 0 && self.skip == 0;
            frame.iter_mut().zip(self.last).for_each(|(out, sample)| *out = sample * self.level);
            self.level = (self.level + if is_heard { step } else { -step }).clamp(0.0, 1.0);
            if self.level == 0.0 && self.skip > 0 {
                let skip = std::mem::take(&mut self.skip);
                self.discard(skip);
                self.floor = usize::MAX;
            }
        }
        if self.wait == 0 && !is_closed {
            self.watch(frames);
        }
        out.len()
    }

    fn speed(&self) -> f32 {
        1.0 + self.correction
    }
}
