//! Delay lines, and read positions that move without clicking or bending the pitch.

use super::chunk::{CHUNK, Chunk, Pace, SILENCE};

/// A signal's recent past.
pub struct Delay {
    /// A ring of whole chunks, then a copy of its first chunk, so that no read has to wrap.
    samples: Box<[f32]>,
    /// Where the ring starts: on a cache line, so that no write straddles two.
    start: usize,
    length: usize,
    /// Where in the ring the latest chunk starts.
    latest: usize,
}

impl Delay {
    /// `longest` is the greatest delay that will be read, in frames.
    pub fn new(longest: f32) -> Self {
        let length = (longest as usize + 1).next_multiple_of(CHUNK) + CHUNK;
        let samples: Box<[f32]> = vec![0.0; length + 2 * CHUNK].into();
        Self { start: samples.as_ptr().align_offset(64).min(CHUNK), samples, length, latest: 0 }
    }

    #[inline(always)]
    pub fn write(&mut self, chunk: &Chunk) {
        self.latest += CHUNK;
        self.samples[self.start + self.latest..][..CHUNK].copy_from_slice(chunk);
        if self.latest == self.length {
            self.latest = 0;
            self.samples[self.start..][..CHUNK].copy_from_slice(chunk);
        }
    }

    /// The chunk that starts `delay` frames before the latest one.
    #[inline(always)]
    pub fn read(&self, delay: usize) -> &[f32] {
        let wrap = if delay > self.latest { self.length } else { 0 };
        &self.samples[self.start + self.latest + wrap - delay..][..CHUNK]
    }
}

/// A set of delays, in whole frames.
///
/// Sliding a delay would bend the pitch, so each cross-fades to its new place instead. A cross-fade
/// loses a little power, so they take turns.
pub struct Taps<const N: usize> {
    delays: [usize; N],
    targets: [usize; N],
    /// The tap that is fading, or that faded last.
    turn: usize,
    fade: Option<Fade>,
    fade_chunks: u32,
    settled: bool,
}

struct Fade {
    from: usize,
    chunks_done: u32,
    chunks: u32,
}

impl<const N: usize> Taps<N> {
    /// The largest set has this many taps, and all must have their turn within one change.
    const TURNS: u32 = 16;

    pub fn new() -> Self {
        Self { delays: [0; N], targets: [0; N], turn: 0, fade: None, fade_chunks: 0, settled: true }
    }

    /// Targets are in frames; a negative one counts as zero.
    pub fn aim(&mut self, targets: [f32; N], pace: Pace) {
        self.targets = targets.map(|frames| frames as usize);
        self.fade_chunks = pace.0.div_ceil(Self::TURNS);
        self.settled = false;
        if pace == Pace::AT_ONCE {
            (self.delays, self.fade, self.turn) = (self.targets, None, 0);
        }
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        if !self.settled {
            self.take_turns();
        }
    }

    #[inline]
    fn take_turns(&mut self) {
        if let Some(fade) = &mut self.fade {
            fade.chunks_done += 1;
            if fade.chunks_done < fade.chunks {
                return;
            }
        }
        let mut queue = (1..=N).map(|offset| (self.turn + offset) % N);
        let next = queue.find(|&tap| self.delays[tap] != self.targets[tap]);
        self.settled = next.is_none();
        self.fade = next.map(|tap| {
            self.turn = tap;
            Fade {
                from: std::mem::replace(&mut self.delays[tap], self.targets[tap]),
                chunks_done: 0,
                chunks: self.fade_chunks,
            }
        });
    }

    #[inline(always)]
    pub fn read(&self, tap: usize, line: &Delay) -> Chunk {
        let mut output = SILENCE;
        output.copy_from_slice(line.read(self.delays[tap]));
        if let Some(fade) = &self.fade
            && tap == self.turn
        {
            fade.blend(line.read(fade.from), &mut output);
        }
        output
    }
}

impl Fade {
    /// The two weights sum to one. Keeping the power instead would amplify the bass, which is alike
    /// at both places, and could make a feedback loop grow.
    #[inline(always)]
    fn blend(&self, old: &[f32], new: &mut Chunk) {
        let start = self.chunks_done as f32 / self.chunks as f32;
        let step = 1.0 / (self.chunks as f32 * CHUNK as f32);
        for (frame, (new, old)) in new.iter_mut().zip(old).enumerate() {
            let progress = start + step * frame as f32;
            *new = old + (*new - old) * progress * progress * (3.0 - 2.0 * progress);
        }
    }
}
