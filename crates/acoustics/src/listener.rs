//! All that the simulator keeps for one listener.

use std::sync::{Arc, Weak};

use glam::Vec3;

use crate::propagation::Tracer;
use crate::room::{Estimator, RoomCache};
use crate::schedule::Schedule;
use crate::{AcousticScene, Surroundings};

/// All that belongs to one listener: its routes, its room estimates and its ray budget. Keep one
/// for each listener, and pass it to the [`Simulator`](crate::Simulator).
///
/// It starts afresh when it is used with another scene. Until it has been moved, nothing is
/// occluded for it.
#[derive(Default)]
pub struct ListenerState {
    scene: Weak<AcousticScene>,
    /// Where it was said to be, which may be in a wall.
    pub(crate) position: Vec3,
    /// The revision of the obstacles that its routes know of.
    pub(crate) obstacles: u32,
    pub(crate) tracer: Tracer,
    pub(crate) estimator: Estimator,
    pub(crate) surroundings: Surroundings,
    pub(crate) source_rooms: RoomCache,
    pub(crate) schedule: Schedule,
}

impl ListenerState {
    /// Starts afresh unless it was last used with this scene.
    pub(crate) fn enter(&mut self, scene: &Arc<AcousticScene>) {
        if self.scene.as_ptr() != Arc::as_ptr(scene) {
            let (tracer, scene) = (Tracer::new(scene), Arc::downgrade(scene));
            *self = Self { scene, tracer, ..Self::default() };
        }
    }
}

impl std::fmt::Debug for ListenerState {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("ListenerState");
        fields.field("position", &self.position).finish_non_exhaustive()
    }
}
