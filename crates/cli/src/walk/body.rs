//! The listener's own footsteps and claps, by which a room is judged.

use anyhow::Result;
use roomtone::{Decibels, Patch, Play, Semitones, SoundData, SoundSet};

use crate::scene::{Cue, Scene, time};

/// For a scene in inches.
pub struct Body {
    step: usize,
    pub clap: usize,
    /// How far to the left the next foot falls.
    side: f32,
}

impl Body {
    pub fn new(scene: &mut Scene) -> Result<Self> {
        let [step, clap] = ["footstep", "clap"]
            .map(|name| Patch::built_in(name).and_then(|it| SoundData::from_patch(&it)));
        let (gain_spread, pitch_spread) = (Decibels(1.5), Semitones(1.0));
        let step = SoundSet { gain_spread, pitch_spread, ..step?.into() };
        let (step, clap) = (scene.add_sound("step", step), scene.add_sound("clap", clap?.into()));
        Ok(Self { step, clap, side: 8.0 })
    }

    pub fn step(&mut self, scene: &mut Scene, seconds: f64) {
        let play = Play::relative([12.0, self.side, -60.0]).gain(0.5);
        scene.cues.push(Cue::new(self.step, time(seconds), play));
        self.side = -self.side;
    }

    pub fn clap(&self, scene: &mut Scene, seconds: f64) {
        // From a few steps ahead, where the room is heard as much as the hands.
        let play = Play::relative([110.0, 0.0, 0.0]).gain(1.8);
        scene.cues.push(Cue::new(self.clap, time(seconds), play));
    }
}
