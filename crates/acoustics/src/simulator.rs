//! The simulator: listeners and sources in, plain values out.

use std::sync::Arc;

use glam::Vec3;

use crate::obstacles::Obstacles;
use crate::propagation::Revision;
use crate::schedule::may_diffract;
use crate::{
    AcousticScene, ListenerState, Obstacle, Propagation, RoomEstimate, SoundSource, Surroundings,
    Traced,
};

/// Simulates a scene and its obstacles for any number of listeners. Positions are in metres, with
/// Z up.
///
/// In each update, and for each listener, call [`Self::move_listener`], then [`Self::schedule`],
/// then [`Self::trace_next`] until it returns `None`. Only the [`ListenerState`] changes, so
/// listeners can be simulated on different threads at once.
///
/// Work is budgeted in rays and never in time, so the same calls give the same results.
#[derive(Clone)]
pub struct Simulator {
    scene: Arc<AcousticScene>,
    obstacles: Obstacles,
    /// Counts the changes of the obstacles.
    revision: u32,
}

impl Simulator {
    /// A simulator with no obstacles.
    pub fn new(scene: impl Into<Arc<AcousticScene>>) -> Self {
        Self { scene: scene.into(), obstacles: Obstacles::default(), revision: 0 }
    }

    /// The static geometry.
    pub fn scene(&self) -> &AcousticScene {
        &self.scene
    }

    /// A new listener, with its memory allocated now rather than when it is first moved.
    pub fn listener(&self) -> ListenerState {
        let mut listener = ListenerState::default();
        listener.enter(&self.scene);
        listener
    }

    /// Replaces the obstacles, and so outdates every [`Propagation`].
    pub fn set_obstacles<'a>(&mut self, obstacles: impl IntoIterator<Item = &'a Obstacle>) {
        self.obstacles = obstacles.into_iter().collect();
        self.revision = self.revision.wrapping_add(1);
    }

    /// Moves a listener, and does a bounded share of the work of keeping routes to it.
    ///
    /// One that has clipped into a wall hears from the side that it left. From deep inside a wall,
    /// nothing is occluded.
    pub fn move_listener(&self, listener: &mut ListenerState, position: Vec3) {
        listener.enter(&self.scene);
        if std::mem::replace(&mut listener.obstacles, self.revision) != self.revision {
            listener.tracer.routes.outdate();
        }
        listener.position = position;
        listener.tracer.move_to(&self.scene, &self.obstacles, position);
    }

    /// Refines the estimate of a listener's room with up to about `rays` more, each with its
    /// reflections. Earlier rays count for less as it moves. Deep in a wall, it keeps the last.
    pub fn surroundings(&self, listener: &mut ListenerState, rays: usize) -> Surroundings {
        listener.enter(&self.scene);
        if let Some(position) = listener.tracer.listener {
            listener.surroundings = listener.estimator.estimate(&self.scene, position, rays);
        }
        listener.surroundings
    }

    /// Begins an update with a fresh ray budget. Sources will be traced in order of their
    /// importance times how far things have moved, and not at all if nothing has changed.
    pub fn schedule<'a>(
        &self,
        listener: &mut ListenerState,
        sources: impl IntoIterator<Item = SoundSource<'a>>,
    ) {
        listener.enter(&self.scene);
        let revision = self.revision_for(listener);
        listener.schedule.begin(sources.into_iter(), listener.position.into(), revision);
    }

    /// Traces the next source, until the budget is spent. Every new source is traced, if only for
    /// its direct path.
    pub fn trace_next(&self, listener: &mut ListenerState) -> Option<Traced> {
        listener.enter(&self.scene);
        let turn = listener.schedule.next()?;
        let may_measure_room = listener.schedule.may_measure_room(turn);
        let (propagation, rays) = self.propagate(listener, turn.position, listener.schedule.rays);
        listener.schedule.rays += rays;
        Some(Traced { id: turn.id, propagation, may_measure_room })
    }

    /// Traces a source out of turn. Such calls share a budget of their own between two calls of
    /// [`Self::schedule`], and past it they find only the direct path.
    pub fn trace_now(&self, listener: &mut ListenerState, source: Vec3) -> Propagation {
        listener.enter(&self.scene);
        let spent = listener.schedule.unscheduled_rays;
        let (propagation, rays) = self.propagate(listener, source, spent);
        listener.schedule.unscheduled_rays += rays;
        propagation
    }

    /// A rough estimate of the room round a source in the air, from a cache of nearby places. At a
    /// new place there is none unless it `may_measure`. The rays come out of the update's budget.
    pub fn room_at(
        &self,
        listener: &mut ListenerState,
        source: Vec3,
        may_measure: bool,
    ) -> Option<RoomEstimate> {
        listener.enter(&self.scene);
        listener.source_rooms.room_at(&self.scene, source, may_measure, &mut listener.schedule.rays)
    }

    /// How narrow the opening is that a source is heard through, from 0 for none to 1. The rays
    /// come out of the update's budget.
    pub fn narrowness(&self, listener: &mut ListenerState, propagation: &Propagation) -> f32 {
        listener.enter(&self.scene);
        let (narrowness, rays) = listener.tracer.narrowness(&self.scene, propagation);
        listener.schedule.rays += rays;
        narrowness
    }

    fn revision_for(&self, listener: &ListenerState) -> Revision {
        Revision { routes: listener.tracer.routes.version, obstacles: self.revision }
    }

    fn propagate(
        &self,
        listener: &mut ListenerState,
        source: Vec3,
        spent: usize,
    ) -> (Propagation, usize) {
        let diffracts = may_diffract(spent);
        let (mut propagation, rays) =
            listener.tracer.trace(&self.scene, &self.obstacles, source, diffracts);
        propagation.ends = [listener.position, source];
        propagation.revision = diffracts.then(|| self.revision_for(listener));
        (propagation, rays)
    }
}

impl std::fmt::Debug for Simulator {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Simulator").field("scene", &self.scene).finish_non_exhaustive()
    }
}
