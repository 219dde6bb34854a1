//! The rays that one listener has traced lately, weighted by how near to here they began.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec3A;

use super::batch::{Batch, RayTracer};
use super::echogram::{DecayCurve, Echogram};
use super::reflectors::Reflectors;
use super::survey::Survey;
use crate::scene::Scene;

/// Rays that began so many metres away count for 1/e as much, and from three times that for nothing.
const MEMORY: f32 = 1.0;
const FORGOTTEN: f32 = 3.0 * MEMORY;
/// A listener who has moved less than this has not moved.
pub const STILL: f32 = 0.02;

/// At a quality of 1: the casts a second for a listener who moves, and how many a field keeps.
/// A listener who has stopped gets twice the rate until the field is full, and then none.
const CASTS_A_SECOND: f32 = 56_000.0;
const FULL: f32 = 100_000.0;
/// A batch is traced once it can have this many casts. An empty field gets one at once.
const BATCH: f32 = 3_000.0;
/// One ray round the horizon for so many casts.
const CASTS_PER_SCAN: u32 = 48;

/// A clone shares the rays.
#[derive(Clone)]
pub struct Field {
    /// The newest first, each with its weight.
    pub(super) batches: VecDeque<(Arc<Batch>, f32)>,
    /// The decay of all the sound that is in the air, which every source's tends to.
    pub(super) decay: Arc<DecayCurve>,
    pub reflectors: Reflectors,
    pub survey: Survey,
    /// Counts the batches that have been traced.
    pub revision: u64,
    /// In seconds.
    pub(super) now: f64,
    position: Vec3A,
    tracer: RayTracer,
    /// The casts that the budget allows and that are not yet spent.
    credit: f32,
}

impl Field {
    pub fn new() -> Self {
        Self {
            batches: VecDeque::new(),
            decay: Echogram::SILENT.decay_curve().into(),
            reflectors: Reflectors::default(),
            survey: Survey::default(),
            revision: 0,
            now: 0.0,
            position: Vec3A::ZERO,
            tracer: RayTracer::new(),
            credit: 0.0,
        }
    }

    /// Moves the listener, and traces the rays that `seconds` allow.
    pub fn advance(&mut self, scene: &Scene, position: Vec3A, seconds: f32, quality: f32) {
        let last = std::mem::replace(&mut self.position, position);
        let (moved, mut has_changed) = (last.distance(position), last != position);
        self.now += f64::from(seconds);
        self.reflectors.fade((-moved / FORGOTTEN).exp());
        if moved > STILL && !scene.is_clear_of_walls(last, position) {
            self.batches.clear();
        }
        self.batches.retain(|(batch, _)| batch.origin.distance(position) < FORGOTTEN);

        if !self.is_complete(scene, quality) {
            let is_at_rest = moved < 0.1 * seconds && self.is_current(0, scene);
            self.credit += CASTS_A_SECOND * quality * seconds * if is_at_rest { 2.0 } else { 1.0 };
            if self.credit >= BATCH || self.batches.is_empty() {
                let casts = std::mem::take(&mut self.credit).clamp(BATCH, FULL / 4.0) as u32;
                self.reflectors.scan_horizon(scene, position, casts / CASTS_PER_SCAN);
                let batch =
                    self.tracer.trace(scene, position, casts, self.now, &mut self.reflectors);
                self.batches.push_front((batch.into(), 1.0));
                self.batches.truncate(self.needed(quality).unwrap_or(usize::MAX));
                (self.revision, has_changed) = (self.revision + 1, true);
            }
        }
        if has_changed {
            self.weigh();
        }
    }

    /// Whether no more rays are needed, until something moves.
    pub fn is_complete(&self, scene: &Scene, quality: f32) -> bool {
        self.needed(quality).is_some_and(|count| (0..count).all(|it| self.is_current(it, scene)))
    }

    /// Whether a batch is there, and was traced from here in the scene as it now is.
    fn is_current(&self, index: usize, scene: &Scene) -> bool {
        self.batches.get(index).is_some_and(|(batch, _)| {
            batch.revision == scene.revision() && batch.origin.distance(self.position) < STILL
        })
    }

    /// How many of the newest batches make a full field, if there are so many.
    fn needed(&self, quality: f32) -> Option<usize> {
        let mut casts = 0;
        let last = self.batches.iter().position(|(batch, _)| {
            casts += batch.casts;
            casts as f32 >= FULL * quality
        });
        Some(last? + 1)
    }

    fn weigh(&mut self) {
        let (mut energy, mut survey) = (Echogram::SILENT, Survey::default());
        for (batch, weight) in &mut self.batches {
            *weight = (-batch.origin.distance(self.position) / MEMORY).exp();
            energy.add_scaled(&batch.energy, *weight);
            survey.add_scaled(&batch.survey, *weight);
        }
        (self.decay, self.survey) = (energy.decay_curve().into(), survey);
    }
}
