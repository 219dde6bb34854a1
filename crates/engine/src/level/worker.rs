//! Runs the simulator, on a thread of its own or inline.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use roomtone_acoustics::{Listener, Propagation, Scene, Source};
use slotmap::{DefaultKey, SecondaryMap};

use crate::Voice;
use crate::mailbox::Mailbox;

/// What the simulator is told of a voice at each step.
#[derive(Clone, Copy)]
pub struct Input {
    pub position: [f32; 3],
    pub loudness: f32,
    pub wetness: f32,
    pub is_occludable: bool,
}

impl Input {
    pub fn apply(self, source: &mut Source) {
        (source.position, source.loudness) = (self.position, self.loudness);
        (source.wetness, source.is_occludable) = (self.wetness, self.is_occludable);
    }
}

/// A voice's new propagation.
pub struct News {
    pub voice: Voice,
    pub propagation: Propagation,
    pub has_reverberation: bool,
}

/// One step of the simulation. It goes to the worker and comes back, with all the simulator's state.
#[derive(Default)]
pub struct Step {
    pub listener: Listener,
    pub position: [f32; 3],
    pub seconds: f32,
    pub scene: Option<Arc<Scene>>,
    /// Every voice that is in the level. Any other is forgotten.
    pub inputs: SecondaryMap<DefaultKey, Input>,
    /// The voices that have started since the last step.
    pub started: Vec<(Voice, Source)>,
    pub news: Vec<News>,
    /// Whether there is more to do even if nothing moves.
    pub is_busy: bool,
    /// Side by side.
    voices: Vec<Voice>,
    sources: Vec<Source>,
}

impl Step {
    fn run(&mut self) {
        let Some(scene) = &self.scene else { return };
        for (voice, source) in self.started.drain(..) {
            self.voices.push(voice);
            self.sources.push(source);
        }
        // From the end, so that a voice which has started afresh keeps its later source.
        for index in (0..self.voices.len()).rev() {
            match self.inputs.remove(self.voices[index].0) {
                Some(input) => input.apply(&mut self.sources[index]),
                None => _ = (self.voices.swap_remove(index), self.sources.swap_remove(index)),
            }
        }
        self.is_busy =
            self.listener.simulate(scene, self.position, &mut self.sources, self.seconds);

        self.news.clear();
        for (&voice, source) in self.voices.iter().zip(&mut self.sources) {
            let [has_paths, has_reverberation] = source.take_news();
            if has_paths {
                self.news.push(News {
                    voice,
                    propagation: source.propagation().clone(),
                    has_reverberation,
                });
            }
        }
    }
}

/// To the thread, and back.
type Channels = (Mailbox<Box<Step>>, Receiver<Box<Step>>);

/// Where steps are run.
pub enum Worker {
    /// On a thread, which the first step starts.
    Thread(Option<Channels>),
    /// At once, so that an offline render is the same every time, or where there are no threads.
    /// It keeps the step until that is collected.
    Inline(Option<Box<Step>>),
}

impl Worker {
    pub fn submit(&mut self, mut step: Box<Step>) {
        if let Self::Thread(channels) = self {
            let Err(unsent) = channels.get_or_insert_with(spawn).0.send(step) else { return };
            step = unsent;
        }
        step.run();
        *self = Self::Inline(Some(step));
    }

    /// The step that was submitted, if it is done.
    pub fn collect(&mut self) -> Option<Box<Step>> {
        match self {
            Self::Thread(channels) => channels.as_ref()?.1.try_recv().ok(),
            Self::Inline(step) => step.take(),
        }
    }
}

fn spawn() -> Channels {
    let (finish, done) = mpsc::channel();
    let work = move |submitted: Receiver<Box<Step>>| {
        for mut step in submitted {
            step.run();
            _ = finish.send(step);
        }
    };
    (Mailbox::spawn("roomtone-acoustics", work), done)
}
