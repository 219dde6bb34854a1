//! A reverb, and the gains that return it to the mix.

use fearless_simd::Level;

use super::{LINES, Reverb, ReverbOutput, ReverbParams};
use crate::panning::{DRY_CHANNELS, dry_channels, pan_one, toward};
use crate::{Gain, Layout};

/// The gain from each line of the early reflections, or of the late reverb, into each dry channel.
type Matrix<T> = [[T; DRY_CHANNELS]; LINES];

/// A [`Reverb`], panned into the dry channels.
pub struct ReverbReturn {
    level: Level,
    layout: Layout,
    reverb: Reverb,
    params: ReverbParams,
    gain: f32,
    early: Matrix<Gain>,
    late: Matrix<Gain>,
    is_sounding: bool,
}

impl ReverbReturn {
    /// A silent one, whose output has a linear `gain`.
    pub fn new(level: Level, layout: Layout, rate: u32, params: ReverbParams, gain: f32) -> Self {
        let silent = [[Gain::steady(0.0); DRY_CHANNELS]; LINES];
        let mut reverb = Reverb::new(level, rate);
        reverb.set(&params);
        let mut this = Self {
            level,
            layout,
            reverb,
            params,
            gain,
            early: silent,
            late: silent,
            is_sounding: false,
        };
        this.aim(0);
        this
    }

    /// The same reverb, empty, for another output.
    pub fn rebuilt(&self, layout: Layout, rate: u32) -> Self {
        Self::new(self.level, layout, rate, self.params, self.gain)
    }

    /// A change of direction takes `frames` frames.
    pub fn set_params(&mut self, params: ReverbParams, frames: u32) {
        let pans = |params: &ReverbParams| [params.reflections_pan, params.late_pan];
        let has_turned = pans(&params) != pans(&self.params);
        self.params = params;
        self.reverb.set(&params);
        if has_turned {
            self.aim(frames);
        }
    }

    /// Changes what it is panned for, at once, and the SIMD level.
    pub fn set_output(&mut self, level: Level, layout: Layout) {
        (self.level, self.reverb.level) = (level, level);
        if std::mem::replace(&mut self.layout, layout) != layout {
            self.aim(0);
        }
    }

    /// The change takes `frames` frames.
    pub fn set_gain(&mut self, gain: f32, frames: u32) {
        self.gain = gain;
        self.aim(frames);
    }

    fn aim(&mut self, frames: u32) {
        let frames = if self.is_sounding { frames } else { 0 };
        let parts = [
            (&mut self.early, self.params.reflections_pan),
            (&mut self.late, self.params.late_pan),
        ];
        for (gains, focus) in parts {
            let targets = spread(self.level, self.layout, focus);
            for (gain, target) in gains.as_flattened_mut().iter_mut().zip(targets.as_flattened()) {
                gain.aim(target * self.gain, frames);
            }
        }
    }

    /// Stands in for `frames` frames with no input, if it is silent, and says whether it is.
    #[inline(always)]
    pub fn skip(&mut self, frames: usize) -> bool {
        if !self.is_sounding {
            self.reverb.skip(frames);
        }
        !self.is_sounding
    }

    /// As [`Reverb::process`]. Call [`Self::pan`] after it.
    #[inline(always)]
    pub fn process(&mut self, input: &[f32], lines: &mut ReverbOutput) -> bool {
        let has_output = self.reverb.process(input, lines);
        self.is_sounding = !self.reverb.is_idle();
        has_output
    }

    /// Gives `add` each dry channel, with each line and the gain between them.
    #[inline(always)]
    pub fn pan(
        &mut self,
        lines: &ReverbOutput,
        frames: usize,
        mut add: impl FnMut(usize, &[f32], Gain),
    ) {
        for (gains, lines) in [(&mut self.early, &lines.early), (&mut self.late, &lines.late)] {
            for (gains, line) in gains.iter_mut().zip(lines) {
                for (channel, gain) in gains[..dry_channels(self.layout)].iter_mut().enumerate() {
                    add(channel, &line[..frames], *gain);
                    gain.elapse(frames);
                }
            }
        }
    }
}

/// Spreads the lines round the listener, drawn toward an EAX pan vector by that vector's length.
fn spread(level: Level, layout: Layout, [right, up, ahead]: [f32; 3]) -> Matrix<f32> {
    // The gains give OpenAL Soft's loudness in each layout.
    let (front, back, gain) = match layout {
        Layout::Mono => (0.0, 0.0, 0.42),
        Layout::Stereo => (90.0, 90.0, 0.707),
        Layout::Binaural => (60.0, 120.0, 0.77),
        Layout::Quad | Layout::Surround71 => (45.0, 135.0, 0.76),
        // As loud against a sound ahead as in stereo.
        Layout::Ambisonic => (45.0, 135.0, 0.84),
        Layout::Surround51 => (45.0, 135.0, 0.82),
    };
    let gains_toward = |direction| pan_one(level, layout, direction);
    let length = (right * right + up * up + ahead * ahead).sqrt();
    let focus = length.min(1.0);
    let focused = gains_toward([ahead, -right, up].map(|axis| axis / length.max(1e-6)));
    [front, -front, back, -back].map(|degrees| {
        let diffuse = gains_toward(toward(degrees));
        let blend: [f32; DRY_CHANNELS] =
            std::array::from_fn(|index| diffuse[index] + (focused[index] - diffuse[index]) * focus);
        // Two directions blended are quieter than either.
        let power = |gains: &[f32]| gains.iter().map(|gain| gain * gain).sum::<f32>();
        let wanted = power(&diffuse) + (power(&focused) - power(&diffuse)) * focus;
        blend.map(|share| share * gain * (wanted / power(&blend)).sqrt())
    })
}
