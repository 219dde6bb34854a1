//! A continuous sound that comes and goes.

use std::time::Duration;

use roomtone::{Bus, Engine, Play, Sound, Tween, Voice, VoiceState};

const FADE_IN: Duration = Duration::from_millis(150);
const FADE_OUT: Duration = Duration::from_millis(400);

#[derive(Debug)]
pub struct Layer {
    pub sound: Sound,
    voice: Voice,
}

impl Layer {
    pub fn new(sound: Sound) -> Self {
        Self { sound, voice: Voice::default() }
    }

    /// Keeps it playing with these controls, or with `None` fades it out.
    pub fn follow<const N: usize>(
        &mut self,
        audio: &mut Engine,
        controls: Option<[(&str, f32); N]>,
    ) {
        let Some(controls) = controls else {
            return audio.stop(std::mem::take(&mut self.voice), FADE_OUT);
        };
        if matches!(audio.state(self.voice), VoiceState::Stopping | VoiceState::Stopped) {
            let play = Play::flat().bus(Bus::Ambience).looping(true).fade_in(FADE_IN);
            self.voice = audio.play(self.sound, play);
        }
        for (name, value) in controls {
            audio.set_control(self.voice, name, value, Tween::INSTANT);
        }
    }
}
