//! The game thread's side of the simulator: when it steps, and what new voices get meanwhile.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use roomtone_acoustics::{Listener, Propagation, STEP, Scene, Source};
use slotmap::Key;

use super::Level;
use super::frames::Frames;
use super::pieces::Pieces;
use super::worker::{Input, News, Step, Worker};
use crate::Voice;
use crate::exclusive::Exclusive;

/// Between two updates, so many new voices are simulated in full. That takes about a millisecond.
/// Any more get only their transmission, until the next step.
const FULL_STARTS: usize = 48;

/// A listener who is this many metres from where the last step had it has been teleported.
const TELEPORT: f32 = 2.0;

/// Methods that take `who` are for the listener of that number.
pub struct Simulation {
    pub pieces: Pieces,
    level: Option<(Level, Frames)>,
    simulators: Vec<Simulator>,
    pub quality: f32,
    /// That of the pieces, as of the last update.
    seen_revision: u64,
    /// Seconds since that changed.
    unchanged_for: f32,
}

/// One listener's share of the simulation.
struct Simulator {
    worker: Exclusive<Worker>,
    /// `None` while the worker has it.
    step: Option<Box<Step>>,
    /// Whether the step that the worker has is of an earlier level.
    is_step_stale: bool,
    /// A clone of the worker's listener, for new voices; and where it is, in which scene.
    listener: Listener,
    place: Option<(Vec3, Arc<Scene>)>,
    started: Vec<(Voice, Source)>,
    full_starts: usize,
    /// Since the last step: the time, and whether anything has changed.
    seconds: f32,
    has_changed: bool,
}

impl Simulator {
    fn new(worker: Worker) -> Self {
        let (worker, step) = (Exclusive::new(worker), Some(Box::default()));
        let (is_step_stale, listener, place, started, full_starts, seconds, has_changed) =
            Default::default();
        Self {
            worker,
            step,
            is_step_stale,
            listener,
            place,
            started,
            full_starts,
            seconds,
            has_changed,
        }
    }
}

impl Simulation {
    pub fn new(worker: Worker) -> Self {
        Self {
            pieces: Pieces::default(),
            level: None,
            simulators: vec![Simulator::new(worker)],
            quality: 1.0,
            seen_revision: 0,
            unchanged_for: 0.0,
        }
    }

    /// Each listener has a worker of the same kind as the first's.
    pub fn set_listeners(&mut self, count: usize) {
        let is_inline = matches!(self.simulators[0].worker.get(), Worker::Inline(_));
        let worker = || if is_inline { Worker::Inline(None) } else { Worker::Thread(None) };
        self.simulators.resize_with(count, || Simulator::new(worker()));
    }

    /// Starts afresh in another level, or in none.
    pub fn set_level(&mut self, level: Option<Level>, game_to_level: Affine3A) {
        self.pieces.reset(level.as_ref());
        self.level = level.map(|level| {
            let frames = Frames::new(game_to_level, level.units.per_metre);
            (level, frames)
        });
        for it in &mut self.simulators {
            it.is_step_stale = it.step.is_none();
            it.step = it.step.take().map(|_| Box::default());
            (it.listener, it.place, it.started) = Default::default();
        }
    }

    pub fn set_transform(&mut self, game_to_level: Affine3A) {
        if let Some((level, frames)) = &mut self.level {
            *frames = Frames::new(game_to_level, level.units.per_metre);
        }
    }

    pub fn level(&self) -> Option<&Level> {
        self.level.as_ref().map(|(level, _)| level)
    }

    #[inline]
    pub fn frames(&self) -> Option<&Frames> {
        self.level.as_ref().map(|(_, frames)| frames)
    }

    /// The listener at a point in the game's coordinates, and the scene. Unless that must be
    /// `exact`, the last step's will do if it is near, which leaves a new scene's BVH to the worker.
    pub fn listener_at(
        &mut self,
        who: usize,
        position: Vec3,
        is_exact: bool,
    ) -> Option<(&Listener, &Scene)> {
        let position = self.frames()?.to_scene.transform_point3(position);
        let Simulator { listener, place, .. } = &mut self.simulators[who];
        if is_exact || !place.as_ref().is_some_and(|it| it.0.distance(position) <= TELEPORT) {
            let scene = self.pieces.scene();
            if place.as_ref().is_none_or(|it| it.0 != position) {
                listener.move_to(&scene, position.into());
            }
            *place = Some((position, scene));
        }
        Some((listener, &place.as_ref()?.1))
    }

    /// Simulates a voice that no step has seen, for a listener at a point in the game's coordinates.
    pub fn draft(
        &mut self,
        who: usize,
        input: Input,
        phase: f32,
        listener: Vec3,
    ) -> Option<Source> {
        let is_full = self.simulators[who].full_starts < FULL_STARTS;
        self.simulators[who].full_starts += 1;
        let (listener, scene) = self.listener_at(who, listener, true)?;
        let mut source = Source::new(input.position, phase);
        input.apply(&mut source);
        if is_full {
            listener.start(scene, &mut source)
        } else {
            listener.glance(scene, &mut source)
        }
        Some(source)
    }

    /// The same, and has each step from now on follow it.
    pub fn start(
        &mut self,
        who: usize,
        voice: Voice,
        input: Input,
        listener: Vec3,
    ) -> Option<&Propagation> {
        // The golden ratio spreads any run of slots evenly.
        let phase = (voice.0.data().as_ffi() as u16 as f32 * 0.618_034).fract();
        let mut source = self.draft(who, input, phase, listener)?;
        source.take_news();
        let Simulator { started, has_changed, .. } = &mut self.simulators[who];
        started.push((voice, source));
        *has_changed = true;
        started.last().map(|(_, source)| source.propagation())
    }

    /// Whether a piece has changed since the last update.
    pub fn has_changes(&self) -> bool {
        self.seen_revision != self.pieces.revision() && self.level.is_some()
    }

    /// Whether voices may still be following a change of a piece.
    pub fn has_lately_changed(&self) -> bool {
        self.unchanged_for < 0.5
    }

    /// Lets time pass. `has_changed` says that a listener or some voice has.
    pub fn advance(&mut self, seconds: f32, has_changed: bool) {
        let has_changed = has_changed || self.has_changes();
        for it in &mut self.simulators {
            (it.seconds, it.full_starts) = (it.seconds + seconds, 0);
            it.has_changed |= has_changed;
        }
        self.unchanged_for = if self.has_changes() { 0.0 } else { self.unchanged_for + seconds };
        self.seen_revision = self.pieces.revision();
    }

    /// Takes back the step if it is done, and gives its news.
    pub fn collect(&mut self, who: usize) -> Option<Vec<News>> {
        let it = &mut self.simulators[who];
        let step = it.step.is_none().then(|| it.worker.get().collect())??;
        if std::mem::take(&mut it.is_step_stale) {
            it.step = Some(Box::default());
            return None;
        }
        it.listener.clone_from(&step.listener);
        it.place = step.scene.clone().map(|scene| (step.position.into(), scene));
        it.has_changed |= step.is_busy;
        Some(std::mem::take(&mut it.step.insert(step).news))
    }

    /// Takes back the news that [`Self::collect`] gave, for its memory.
    pub fn recycle(&mut self, who: usize, news: Vec<News>) {
        if let Some(step) = &mut self.simulators[who].step {
            step.news = news;
        }
    }

    /// Whether it is time for a step, and there is anything for it to do.
    pub fn is_due(&self, who: usize) -> bool {
        let it = &self.simulators[who];
        // A game at 60 Hz must step on every other frame, however its frames jitter.
        self.level.is_some() && it.step.is_some() && it.seconds > 0.8 * STEP && it.has_changed
    }

    /// Begins a step, for a listener at a point in the game's coordinates, and every voice that has
    /// been started and is still in the level.
    pub fn step(&mut self, who: usize, listener: Vec3, inputs: Vec<(Voice, Input)>) {
        let Some(&frames) = self.frames() else { return };
        let it = &mut self.simulators[who];
        let Some(mut step) = it.step.take() else { return };
        step.position = frames.to_scene.transform_point3(listener).into();
        step.seconds = std::mem::take(&mut it.seconds);
        step.scene = Some(self.pieces.scene());
        // New voices may have moved it since the last step, and traced rays that still serve.
        step.listener.clone_from(&it.listener);
        step.listener.set_quality(self.quality);
        step.inputs.clear();
        step.inputs.extend(inputs.into_iter().map(|(voice, input)| (voice.0, input)));
        std::mem::swap(&mut step.started, &mut it.started);
        it.has_changed = false;
        it.worker.get().submit(step);
    }
}
