//! The feedback of OpenAL Soft's chorus and flanger.
//!
//! It comes after a 256th of their delay, and so is a tone and not a resonance. Games' effects have
//! been tuned to that.

use roomtone::effects::{Block, Effect, MAX_CHANNELS, Parameter};

/// The most frames that its delay can be: 16 ms at 192 kHz, over 256.
const LONGEST: usize = 12;

/// A feedback comb filter of a few frames. With none, the input is fed back once.
pub struct Comb {
    frames: usize,
    feedback: f32,
    /// Each channel's last outputs.
    past: [[f32; LONGEST]; MAX_CHANNELS],
}

impl Comb {
    pub fn new(frames: f32, feedback: f32) -> Self {
        Self { frames: frames as usize, feedback, past: [[0.0; _]; _] }
    }
}

impl Effect for Comb {
    fn parameters(&self) -> Vec<Parameter> {
        vec![
            Parameter::linear("frames", 0.0..=LONGEST as f32, self.frames as f32),
            Parameter::linear("feedback", -0.99..=0.99, self.feedback),
        ]
    }

    fn process(&mut self, block: &mut Block) {
        let (lag, feedback) =
            ((block.parameter(0).round() as usize).min(LONGEST), block.parameter(1));
        for (channel, samples) in block.channels() {
            let past = &mut self.past[channel];
            if lag == 0 {
                samples.iter_mut().for_each(|it| *it *= 1.0 + feedback);
            }
            for phase in 0..lag {
                let mut last = past[LONGEST - lag + phase];
                for sample in samples.iter_mut().skip(phase).step_by(lag) {
                    last = *sample + feedback * last + OFFSET;
                    *sample = last;
                }
            }
            let kept = samples.len().min(LONGEST);
            past.rotate_left(kept);
            past[LONGEST - kept..].copy_from_slice(&samples[samples.len() - kept..]);
        }
    }
}

/// Far under hearing. It keeps the feedback from decaying into denormals.
const OFFSET: f32 = 1e-20;
