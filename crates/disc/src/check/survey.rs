//! One pass over a track, for its bursts and for where it sounds.

use std::ops::Range;

use crate::noise::{PIECE, Piece, join};
use crate::{Error, Frame, Track};

/// Frames that have one level: 5.8 ms.
pub const BLOCK: usize = 256;

#[derive(Clone, Debug)]
pub struct Survey {
    pub bursts: Vec<Range<u64>>,
    /// A block is sounding if its [`level`] is above this.
    pub threshold: u16,
    /// From the end of the first block that sounds to the start of the last, so as to err inward.
    pub sound: Option<(u64, u64)>,
}

impl Survey {
    pub fn of(track: &Track) -> Result<Self, Error> {
        let (mut piece, mut bursts, mut levels) = (Piece::default(), Vec::new(), Levels::default());
        for start in (0..track.frames()).step_by(PIECE) {
            piece.load(track, start)?;
            piece.bursts().for_each(|burst| join(&mut bursts, burst, 0));
            piece.mute();
            for (block, frame) in piece.frames().chunks(BLOCK).zip((start..).step_by(BLOCK)) {
                levels.add(level(block), frame);
            }
        }
        let threshold = levels.threshold();
        let above = |peaks: &[(u16, u64)]| peaks.partition_point(|peak| peak.0 > threshold);
        let first = levels.rising.iter().find(|peak| peak.0 > threshold);
        let last = levels.falling[..above(&levels.falling)].last();
        let sound = first.zip(last).map(|(first, last)| (first.1 + BLOCK as u64, last.1));
        Ok(Self { bursts, threshold, sound })
    }
}

/// The root mean square of the louder channel, less any constant offset.
pub fn level(block: &[Frame]) -> u16 {
    // Each lane takes one channel of every fourth frame.
    let (mut sums, mut squares) = ([0.0_f32; 8], [0.0_f32; 8]);
    let groups = block.as_flattened().as_chunks::<8>().0;
    for group in groups {
        for (lane, sample) in group.map(f32::from).into_iter().enumerate() {
            sums[lane] += sample;
            squares[lane] += sample * sample;
        }
    }
    let mean = |lanes: [f32; 8], channel: usize| {
        lanes[channel..].iter().step_by(2).sum::<f32>() / (4 * groups.len()) as f32
    };
    let power = |channel| mean(squares, channel) - mean(sums, channel).powi(2);
    power(0).max(power(1)).sqrt() as u16
}

/// What counts as sound is known only at the end. So this keeps each block that could then be the
/// first or the last to sound, which is at most one of each level.
#[derive(Default)]
struct Levels {
    /// The level and frame of each block that is louder than all before it.
    rising: Vec<(u16, u64)>,
    /// The same, of each that is louder than all after it.
    falling: Vec<(u16, u64)>,
    /// The noise floor: the lowest level that is more than dither.
    floor: Option<u16>,
}

impl Levels {
    fn add(&mut self, level: u16, frame: u64) {
        if self.rising.last().is_none_or(|peak| peak.0 < level) {
            self.rising.push((level, frame));
        }
        while self.falling.pop_if(|peak| peak.0 <= level).is_some() {}
        self.falling.push((level, frame));
        if level > 1 {
            self.floor = Some(self.floor.map_or(level, |floor| floor.min(level)));
        }
    }

    /// 34 dB below the loudest block, and above both −56 dBFS and any hiss of up to −42 dBFS.
    fn threshold(&self) -> u16 {
        let loudest = self.rising.last().map_or(0, |peak| peak.0);
        (loudest / 50).max(50).max(3 * self.floor.unwrap_or(0).min(250))
    }
}
