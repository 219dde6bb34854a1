//! Callback buffers: a generator that asks the game for its samples.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::SeqCst};

use roomtone::Generator;
use zerocopy::IntoBytes;

use crate::format::{Encoding, Format};

/// The frames that are asked for at a time, and kept in hand for the fade that follows a stop.
const BATCH: usize = 256;

const OPEN: u8 = 0;
const CALLING: u8 = 1;
const CLOSED: u8 = 2;

/// Fills bytes, and says how many it wrote.
type Fill = dyn Fn(&mut [u8]) -> usize + Send + Sync;

#[derive(Clone)]
pub struct Callback {
    pub fill: Arc<Fill>,
    /// The function's and its user parameter's, to be read back.
    pub addresses: [usize; 2],
}

/// Once this has been dropped the callback is not running, and will not be called again. A game frees
/// what its callback reads as soon as it has stopped the source, though the voice is still fading.
pub struct Permit(Arc<AtomicU8>);

impl Drop for Permit {
    fn drop(&mut self) {
        while self.0.compare_exchange(OPEN, CLOSED, SeqCst, SeqCst).is_err() {
            std::thread::yield_now();
        }
    }
}

/// None of its vectors grows once it has been made.
pub struct Puller {
    fill: Arc<Fill>,
    gate: Arc<AtomicU8>,
    format: Format,
    /// Room for a batch, aligned for any type of sample.
    words: Box<[u64]>,
    batch_bytes: usize,
    shorts: Vec<i16>,
    samples: Vec<f32>,
    has_ended: bool,
}

impl Puller {
    pub fn new(callback: &Callback, format: Format) -> (Self, Permit) {
        let (gate, blocks) =
            (Arc::new(AtomicU8::new(OPEN)), BATCH.div_ceil(format.block_frames as usize));
        let (batch_bytes, batch) = (
            blocks * format.block_bytes,
            blocks * format.block_frames as usize * format.channels.count(),
        );
        let puller = Self {
            fill: callback.fill.clone(),
            gate: gate.clone(),
            format,
            words: vec![0; batch_bytes.div_ceil(8)].into(),
            batch_bytes,
            shorts: Vec::with_capacity(batch),
            samples: Vec::with_capacity(3 * batch),
            has_ended: false,
        };
        (puller, Permit(gate))
    }

    fn pull(&mut self) {
        let (bytes, mut written) = (&mut self.words.as_mut_bytes()[..self.batch_bytes], 0);
        if self.gate.compare_exchange(OPEN, CALLING, SeqCst, SeqCst).is_ok() {
            written = (self.fill)(bytes).min(bytes.len());
            self.gate.store(OPEN, SeqCst);
        }
        self.has_ended = written < bytes.len();
        let Format { channels, encoding, block_bytes, .. } = self.format;
        let bytes = &bytes[..written - written % block_bytes];
        match encoding {
            Encoding::Pcm(sample) => sample.decode(bytes, &mut self.samples),
            Encoding::Adpcm(codec) => {
                for block in bytes.chunks(block_bytes) {
                    codec.decode_block(block, channels.count(), &mut self.shorts);
                }
                self.samples.extend(self.shorts.drain(..).map(|it| f32::from(it) / 32_768.0));
            }
        }
    }
}

impl Generator for Puller {
    fn generate(&mut self, out: &mut [f32]) -> usize {
        let (batch, mut given) = (BATCH * self.format.channels.count(), 0);
        for out in out.chunks_mut(batch) {
            while !self.has_ended && self.samples.len() < out.len() + batch {
                self.pull();
            }
            let count = out.len().min(self.samples.len());
            out[..count].copy_from_slice(self.samples.drain(..count).as_slice());
            given += count;
        }
        given
    }
}
