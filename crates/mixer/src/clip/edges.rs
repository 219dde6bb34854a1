//! Clips that start or end away from zero.

use super::Format;

/// The longest that a tail lasts.
const TAIL_SECONDS: f32 = 0.005;

/// A sample this far under the clip's peak (-66 dB) is as good as zero.
const NEGLIGIBLE: f32 = 1.0 / 2_048.0;

/// The frames at the end of a clip in which its steepest step is sought.
pub const ENDING: usize = 8;

/// A tail lasts this many times as long as the sound would need to reach zero by its own steps.
const GENTLENESS: f32 = 8.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Edges {
    /// Whether its first frame is a step up from silence.
    pub starts_off_zero: bool,
    /// The length of its *tail*, which takes its last frame smoothly to silence and so saves a
    /// click. Noise and clicks end with no greater step than they contain, and have none, which
    /// would only add a thump.
    pub tail_frames: u16,
}

impl Edges {
    /// Of each channel in turn, whose largest sample is `peak`.
    pub fn of(format: &Format, samples: &[i16], peak: f32) -> Self {
        let (mut edges, longest) = (Self::default(), longest_tail(format) as f32);
        let level =
            |sample: i16| Some(f32::from(sample).abs()).filter(|&it| it > NEGLIGIBLE * peak);
        for channel in samples.chunks((samples.len() / format.channels()).max(1)) {
            edges.starts_off_zero |= level(channel[0]).is_some();
            let Some(last) = level(channel[channel.len() - 1]) else { continue };
            let steps = channel.windows(2).rev().take(ENDING).map(|it| it[0].abs_diff(it[1]));
            let steepest = f32::from(steps.max().unwrap_or(0));
            let frames = (GENTLENESS * (last / steepest - 1.0)).min(longest);
            edges.tail_frames = edges.tail_frames.max(frames as u16);
        }
        edges
    }
}

pub fn longest_tail(format: &Format) -> u32 {
    (TAIL_SECONDS * format.rate() as f32) as u32
}
