//! Turns the reverb bank's outputs to face the listener, and pans them to the dry channels.

use fearless_simd::{Level, dispatch, prelude::*};
use roomtone_dsp::reverb_bank::OUTPUTS;
use roomtone_dsp::{Gain, Plane};

use super::{Orientation, rotate};
use crate::Layout;
use crate::channels::{DRY_CHANNELS, Planes, dry_channels, pan, toward};

type Gains = [f32; DRY_CHANNELS];

/// The gains into the dry channels of one layout, in the listener's axes.
struct Encoding {
    /// Of a plane wave: the constant part of the panning law, and its slope along each axis.
    plane: [Gains; 4],
    /// Of four uncorrelated signals that make up a diffuse field.
    diffuse: [Gains; 4],
}

impl Encoding {
    /// Each layout's gains make a diffuse field as loud as its direct paths are on average over all
    /// directions, so that the ratio of direct to reflected sound is the same in all.
    fn new(level: Level, layout: Layout) -> Self {
        let first = |gains: &[f32]| -> Gains {
            std::array::from_fn(|channel| gains.get(channel).copied().unwrap_or(0.0))
        };
        let none = [0.0; DRY_CHANNELS];
        // The gains of a plane wave's three parts were fitted to each speaker's or ear's energy.
        let (diffuse_gain, plane_gains) = match layout {
            Layout::Mono => {
                let pressure = [first(&[1.0]), none, none, none];
                return Self { plane: pressure, diffuse: pressure };
            }
            Layout::Ambisonic => {
                let only =
                    |channel, gain| std::array::from_fn(|it| f32::from(it == channel) * gain);
                let velocity = 3_f32.sqrt().recip();
                return Self {
                    plane: [0, 3, 1, 2].map(|channel| only(channel, 1.0)),
                    diffuse: [
                        only(0, 1.0),
                        only(1, velocity),
                        only(2, velocity),
                        only(3, velocity),
                    ],
                };
            }
            Layout::Stereo => {
                return Self {
                    plane: [first(&[0.5, 0.5]), first(&[0.0957; 2]), first(&[0.5, -0.5]), none],
                    diffuse: [first(&[0.418, 0.418]), first(&[0.418, -0.418]), none, none],
                };
            }
            Layout::Binaural => (0.96, [1.37, 1.07, 0.8]),
            Layout::Quad => (0.9, [1.0; 3]),
            Layout::Surround51 => (0.88, [1.0, 1.08, 1.08]),
            Layout::Surround71 => (0.86, [0.95, 1.21, 1.21]),
        };
        // Four virtual speakers, on a ring.
        let directions = [45.0, -45.0, 135.0, -135.0].map(toward);
        let speakers = directions.map(|direction| {
            dispatch!(level, simd => {
                pan(simd, layout, direction.map(|it| SimdBase::splat(simd, it))).map(|it| it[0])
            })
        });
        let sum = |weights: [f32; 4], gain: f32| -> Gains {
            std::array::from_fn(|channel| {
                gain * speakers.iter().zip(weights).map(|(it, by)| it[channel] * by).sum::<f32>()
            })
        };
        let along = |axis: usize| directions.map(|direction| direction[axis]);
        let signs =
            [[1.0; 4], [1.0, 1.0, -1.0, -1.0], [1.0, -1.0, 1.0, -1.0], [1.0, -1.0, -1.0, 1.0]];
        Self {
            plane: [
                sum([0.25; 4], plane_gains[0]),
                sum(along(0), 0.5 * plane_gains[1]),
                sum(along(1), 0.5 * plane_gains[2]),
                none,
            ],
            diffuse: signs.map(|signs| sum(signs, 0.25 * diffuse_gain)),
        }
    }
}

pub struct Panner {
    encoding: Encoding,
    channels: usize,
    gains: [[Gain; DRY_CHANNELS]; OUTPUTS],
}

impl Panner {
    /// Silent until it is aimed.
    pub fn new(level: Level, layout: Layout) -> Self {
        Self {
            encoding: Encoding::new(level, layout),
            channels: dry_channels(layout),
            gains: [[Gain::steady(0.0); _]; _],
        }
    }

    /// Takes `frames` frames to reach a new orientation and gain.
    pub fn aim(&mut self, orientation: &Orientation, gain: f32, frames: u32) {
        let Encoding { plane, diffuse } = &self.encoding;
        let transposed = std::array::from_fn(|axis| orientation.map(|row| row[axis]));
        for channel in 0..self.channels {
            let [pressure, slope @ ..] = plane.map(|gains| gains[channel]);
            let [x, y, z] = rotate(&transposed, slope);
            let [a, b, c, d] = diffuse.map(|gains| gains[channel]);
            // The pressure includes the diffuse part's first output, which must not count twice.
            let targets = [pressure, x, y, z, a - pressure, b, c, d];
            for (gains, target) in self.gains.iter_mut().zip(targets) {
                gains[channel].aim(target * gain, frames);
            }
        }
    }

    /// Adds `frames` frames of the bank's `outputs`, if it has any, to `out`.
    #[inline(always)]
    pub fn mix(&mut self, outputs: Option<&[Plane; OUTPUTS]>, frames: usize, out: &mut Planes) {
        for (index, gains) in self.gains.iter_mut().enumerate() {
            for (channel, gain) in gains[..self.channels].iter_mut().enumerate() {
                if let Some(outputs) = outputs {
                    out.mix(channel, &outputs[index][..frames], *gain);
                }
                gain.elapse(frames);
            }
        }
    }
}
