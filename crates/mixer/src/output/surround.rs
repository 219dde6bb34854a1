//! Decodes the horizontal sound field to a ring of speakers.
//!
//! The ear finds low sounds by phase and high ones by level, so each band has its own gains. They
//! were fitted to the measured output of OpenAL Soft 1.25.

use std::f32::consts::PI;

use roomtone_dsp::{Gain, Plane};

use crate::{BLOCK, Layout};

const CROSSOVER_HERTZ: f32 = 400.0;

/// The field's channels: 1, then the cosine and sine of the azimuth and of twice the azimuth.
const FIELD: usize = 5;

/// A speaker, with its gain from each channel of the field in the low band and in the high band.
/// One on the left stands for its twin on the right too, which is the next channel.
type Speaker = (usize, [[f32; FIELD]; 2]);

const QUAD: &[Speaker] = &[
    (0, [[0.25, 0.3535, 0.3535, 0.0, 0.0], [0.3535, 0.3535, 0.3535, 0.0, 0.0]]),
    (2, [[0.25, -0.3535, 0.3535, 0.0, 0.0], [0.3535, -0.3535, 0.3535, 0.0, 0.0]]),
];
const FIVE_ONE: &[Speaker] = &[
    (0, [[0.1054, 0.1533, 0.3036, -0.1508, 0.2451], [0.2606, 0.3216, 0.2724, 0.0483, 0.1926]]),
    (2, [[0.0973, 0.4494, 0.0, 0.2578, 0.0], [0.1298, 0.1996, 0.0, 0.0963, 0.0]]),
    (4, [[0.3466, -0.3731, 0.3773, 0.0145, -0.1259], [0.4012, -0.3155, 0.4229, -0.0292, -0.0635]]),
];
/// An even hexagon. The centre is left to dialogue.
const SEVEN_ONE: &[Speaker] = &[
    (0, [[0.1667, 0.2887, 0.1667, 0.1667, 0.2887], [0.2357, 0.3536, 0.2041, 0.1179, 0.2041]]),
    (4, [[0.1667, -0.2887, 0.1667, 0.1667, -0.2887], [0.2357, -0.3536, 0.2041, 0.1179, -0.2041]]),
    (6, [[0.1667, 0.0, 0.3333, -0.3333, 0.0], [0.2357, 0.0, 0.4082, -0.2357, 0.0]]),
];

/// A crossover that holds less than this (-200 dB) when a block starts is cleared, long before it
/// could decay into denormals.
const SILENCE: f32 = 1e-10;

pub struct SurroundDecoder {
    speakers: &'static [Speaker],
    /// How far each one-pole filter moves toward its input in half a frame.
    pull: f32,
    /// The state of each channel's two one-pole filters.
    poles: [[f32; 2]; FIELD],
}

impl SurroundDecoder {
    /// `None` for a layout that is not a ring of speakers.
    pub fn new(layout: Layout, rate: u32) -> Option<Self> {
        let speakers = match layout {
            Layout::Quad => QUAD,
            Layout::Surround51 => FIVE_ONE,
            Layout::Surround71 => SEVEN_ONE,
            Layout::Mono | Layout::Stereo | Layout::Binaural | Layout::Ambisonic => return None,
        };
        let warped = (PI * CROSSOVER_HERTZ / rate as f32).tan();
        Some(Self { speakers, pull: warped / (1.0 + warped), poles: [[0.0; 2]; FIELD] })
    }

    pub fn begin_block(&mut self) {
        for state in self.poles.as_flattened_mut().iter_mut().filter(|state| state.abs() < SILENCE)
        {
            *state = 0.0;
        }
    }

    /// Adds `frames` frames of `field` to `speakers`.
    #[inline(always)]
    pub fn process(&mut self, field: &[Plane], frames: usize, speakers: &mut [Plane]) {
        // A second-order Linkwitz-Riley crossover: the two bands stay in phase at all frequencies.
        let mut bands = [[[0.0; BLOCK]; FIELD]; 2];
        let mut poles = self.poles;
        for frame in 0..frames.min(BLOCK) {
            for (channel, states) in poles.iter_mut().enumerate() {
                let input = field.get(channel).map_or(0.0, |channel| channel[frame]);
                let once = low_pass(&mut states[0], input, self.pull);
                let low = low_pass(&mut states[1], once, self.pull);
                bands[0][channel][frame] = low;
                bands[1][channel][frame] = 2.0 * once - input - low;
            }
        }
        self.poles = poles;

        for (speaker, gains) in self.speakers {
            let has_twin = gains[0][2] != 0.0;
            for (band, gains) in bands.iter().zip(gains) {
                for (index, (channel, &gain)) in band.iter().zip(gains).enumerate() {
                    Gain::steady(gain).add(&channel[..frames], &mut speakers[*speaker]);
                    if has_twin {
                        let is_sine = index == 2 || index == 4;
                        let mirrored = Gain::steady(if is_sine { -gain } else { gain });
                        mirrored.add(&channel[..frames], &mut speakers[speaker + 1]);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn low_pass(state: &mut f32, input: f32, pull: f32) -> f32 {
    let half_step = (input - *state) * pull;
    let output = *state + half_step;
    *state = output + half_step;
    output
}
