//! IMA and Microsoft ADPCM: four bits a sample, in blocks that each decode alone.

use crate::input::Bytes;
use crate::{DecodeError, Decoder, Frames, Info, SampleFormat, pcm};

/// The IMA quantiser's step sizes, and how each code's magnitude moves the index into them.
const IMA_STEPS: [u16; 89] = [
    7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66,
    73, 80, 88, 97, 107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449,
    494, 544, 598, 658, 724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272,
    2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493,
    10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
];
const IMA_INDEX_MOVES: [isize; 8] = [-1, -1, -1, -1, 2, 4, 6, 8];

/// Microsoft's seven predictors, and each code's factor on the step size. All are in 256ths.
const MS_PREDICTORS: [[i32; 2]; 7] =
    [[256, 0], [512, -256], [0, 0], [192, 64], [240, 0], [460, -208], [392, -232]];
const MS_ADAPTATION: [i32; 16] =
    [230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230];

/// A kind of ADPCM, with the layout of its blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Adpcm {
    /// IMA (DVI) ADPCM, as in WAV and OpenAL's IMA4. Each channel has a header of 4 bytes, which
    /// holds its first sample. The channels then take turns of 4 bytes.
    Ima,
    /// Apple's `ima4`, as in AIFF-C. Each channel in turn has a header of 2 bytes, and 64 samples.
    AppleIma,
    /// Microsoft ADPCM. Each channel has 7 bytes of the header, which hold its first two samples.
    /// The channels then take turns of one sample.
    Microsoft,
}

impl Adpcm {
    /// The size of one channel's share of an [`AppleIma`](Self::AppleIma) block.
    pub(crate) const APPLE_BYTES: usize = 34;

    /// How many frames a block of this size holds. `channels` must not be 0.
    pub fn frames_in(self, block_bytes: usize, channels: usize) -> usize {
        let after_header = |header| block_bytes.checked_sub(header * channels);
        match self {
            Self::Ima if channels == 1 => after_header(4).map(|bytes| 1 + bytes * 2),
            Self::Ima => after_header(4).map(|bytes| 1 + bytes / (4 * channels) * 8),
            Self::AppleIma => after_header(Self::APPLE_BYTES).map(|_| 64),
            Self::Microsoft => after_header(7).map(|bytes| 2 + bytes * 2 / channels),
        }
        .unwrap_or(0)
    }

    /// Appends the [frames](Self::frames_in) of one block, interleaved. Any bytes decode, and so
    /// does the start of a block that was cut short.
    pub fn decode_block(self, block: &[u8], channels: usize, out: &mut Vec<i16>) {
        let (start, frames) = (out.len(), self.frames_in(block.len(), channels));
        if frames == 0 {
            return;
        }
        out.resize(start + frames * channels, 0);
        let low_first = |&byte: &u8| [byte & 15, byte >> 4];
        for channel in 0..channels {
            let slots = out[start + channel..].iter_mut().step_by(channels);
            match self {
                Self::Ima => {
                    let mut turns = block.chunks(4).skip(channel).step_by(channels);
                    let Some(&[low, high, index, _]) = turns.next() else { return };
                    let first = i16::from_le_bytes([low, high]);
                    let rest = ima(first, index, turns.flatten().flat_map(low_first));
                    fill(slots, [first].into_iter().chain(rest));
                }
                Self::AppleIma => {
                    let share = &block[channel * Self::APPLE_BYTES..];
                    let predictor = i16::from_be_bytes([share[0], share[1] & 0x80]);
                    let codes = share[2..].iter().flat_map(low_first);
                    fill(slots, ima(predictor, share[1] & 0x7f, codes));
                }
                Self::Microsoft => fill(slots, microsoft(block, channel, channels)),
            }
        }
    }
}

fn fill<'a>(slots: impl Iterator<Item = &'a mut i16>, samples: impl Iterator<Item = i16>) {
    slots.zip(samples).for_each(|(slot, sample)| *slot = sample);
}

fn saturate(sample: i32) -> i16 {
    sample.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

/// The IMA's reference decoder, which truncates each term of the difference.
fn ima(mut sample: i16, index: u8, codes: impl Iterator<Item = u8>) -> impl Iterator<Item = i16> {
    let mut index = usize::from(index);
    codes.map(move |code| {
        index = index.min(IMA_STEPS.len() - 1);
        let (step, bit) = (i32::from(IMA_STEPS[index]), |bit: u8| i32::from(code >> bit & 1));
        let size = bit(2) * step + bit(1) * (step >> 1) + bit(0) * (step >> 2) + (step >> 3);
        sample = saturate(i32::from(sample) + size * (1 - 2 * bit(3)));
        index = index.saturating_add_signed(IMA_INDEX_MOVES[usize::from(code & 7)]);
        sample
    })
}

fn microsoft(block: &[u8], channel: usize, channels: usize) -> impl Iterator<Item = i16> {
    // Far past any real step size, and low enough not to overflow.
    const MAX_STEP: i32 = 1 << 21;
    let [step, mut last, mut before] = [1, 3, 5].map(|field| {
        let at = field * channels + 2 * channel;
        i16::from_le_bytes([block[at], block[at + 1]])
    });
    let mut step = i32::from(step);
    let weights = MS_PREDICTORS.get(usize::from(block[channel])).unwrap_or(&MS_PREDICTORS[0]);
    let codes = block[7 * channels..].iter().flat_map(|byte| [byte >> 4, byte & 15]);
    [before, last].into_iter().chain(codes.skip(channel).step_by(channels).map(move |code| {
        let predicted = (i32::from(last) * weights[0] + i32::from(before) * weights[1]) >> 8;
        let signed = i32::from((code << 4).cast_signed() >> 4);
        (before, last) = (last, saturate(predicted + signed * step));
        step = ((step * MS_ADAPTATION[usize::from(code)]) >> 8).clamp(16, MAX_STEP);
        last
    }))
}

/// A decoder of the blocks in `bytes`. The `stated` length counts if it ends in the last block,
/// whose padding it then removes. Writers often get it wrong by more.
pub(crate) fn open(
    bytes: Bytes,
    (codec, block_bytes): (Adpcm, usize),
    mut info: Info,
    stated: Option<u64>,
) -> Result<Decoder, DecodeError> {
    let channels = info.speakers.len();
    let block_frames = codec.frames_in(block_bytes, channels) as u64;
    if block_frames == 0 {
        return Err(DecodeError::Corrupt(format!("its ADPCM blocks have {block_bytes} bytes")));
    }
    let (blocks, rest) = (bytes.len() / block_bytes as u64, bytes.len() % block_bytes as u64);
    let found = blocks * block_frames + codec.frames_in(rest as usize, channels) as u64;
    let last_block = found.saturating_sub(block_frames) + 1..found;
    let length = stated.filter(|stated| last_block.contains(stated)).unwrap_or(found);
    info.frames = length;
    let reader = Reader { bytes, codec, channels, block_bytes, block_frames, length, position: 0 };
    Ok(Decoder { info, sample: SampleFormat::I16, frames: Box::new(reader) })
}

struct Reader {
    bytes: Bytes,
    codec: Adpcm,
    channels: usize,
    block_bytes: usize,
    block_frames: u64,
    length: u64,
    position: u64,
}

impl Frames for Reader {
    fn read(&mut self, frames: usize, out: &mut Vec<u8>) -> Result<usize, DecodeError> {
        let frames = (self.length - self.position).min(frames as u64);
        let (first, end) = (self.position, self.position + frames);
        let blocks = first / self.block_frames..end.div_ceil(self.block_frames);
        let size = self.block_bytes as u64;
        let coded = self.bytes.at(blocks.start * size, (blocks.end - blocks.start) * size);
        let coded = coded.map_err(pcm::read_error).inspect_err(|_| self.position = self.length)?;
        let mut samples = Vec::new();
        for block in coded.chunks(self.block_bytes) {
            self.codec.decode_block(block, self.channels, &mut samples);
        }
        let wanted = &samples[(first % self.block_frames) as usize * self.channels..];
        let wanted = &wanted[..frames as usize * self.channels];
        out.extend(wanted.iter().flat_map(|sample| sample.to_le_bytes()));
        self.position = end;
        Ok(frames as usize)
    }

    fn seek(&mut self, frame: u64) {
        self.position = frame.min(self.length);
    }
}
