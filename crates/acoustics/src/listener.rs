//! One listener: all that the simulation keeps for it, and the step that brings its sources up to date.

use glam::Vec3A;

use crate::paths::in_the_open;
use crate::reflections::{Field, STILL, Survey};
use crate::scene::Scene;
use crate::source::{Detail, Source};

/// How often [`Listener::simulate`] is meant to be called, in seconds. Calling it more often costs
/// little more, and less often makes the loudest sources follow more slowly.
pub const STEP: f32 = 1.0 / 30.0;

/// So many of the loudest sources get reflections of their own, and the most frequent updates.
pub const FEATURED: usize = 16;
/// One that is featured counts as this much louder (3 dB), which is hysteresis.
const STAYS_FEATURED: f32 = 2.0;

/// So many sources a second are brought up to date, of those that are not heard.
const UNHEARD_A_SECOND: f32 = 300.0;

/// All that the simulation keeps for one listener. Any number of them can share a [`Scene`].
///
/// A clone is cheap, and shares the rays. So a game can leave a listener with a worker, and keep a
/// clone with which to [start](Self::start) new sources at once.
///
/// Work is counted and never timed, so the same calls give the same answers.
#[derive(Clone)]
pub struct Listener {
    /// Out of any wall that it has clipped into. There is none for one deep inside.
    pub(crate) ear: Option<Vec3A>,
    pub(crate) is_submerged: bool,
    pub(crate) field: Field,
    quality: f32,
    /// The energy of the loudest source that is not featured.
    featured_from: f32,
    /// Where the turns of the unheard sources have got to.
    next_unheard: usize,
}

impl Default for Listener {
    fn default() -> Self {
        Self {
            ear: None,
            is_submerged: false,
            field: Field::new(),
            quality: 1.0,
            featured_from: 0.0,
            next_unheard: 0,
        }
    }
}

impl Listener {
    /// Scales the rays and the rate of updates, and so the cost. It is 1 at first, and is clamped
    /// to between 1/8 and 8.
    pub fn set_quality(&mut self, quality: f32) {
        self.quality = if quality.is_nan() { 1.0 } else { quality.clamp(0.125, 8.0) };
    }

    /// Moves the listener with no time passing. That costs rays only if it has none from near there.
    pub fn move_to(&mut self, scene: &Scene, position: [f32; 3]) {
        self.advance(scene, position.into(), 0.0);
    }

    fn advance(&mut self, scene: &Scene, position: Vec3A, seconds: f32) {
        self.ear = in_the_open(scene, position, self.ear.unwrap_or(position));
        self.is_submerged = self.ear.is_some_and(|ear| scene.is_liquid(ear));
        if let Some(ear) = self.ear {
            self.field.advance(scene, ear, seconds, self.quality);
        }
    }

    /// Whether it is in the level. From deep inside a wall, or outside a sealed level, nothing is
    /// hidden and nothing reflects.
    pub fn is_in_level(&self, scene: &Scene) -> bool {
        self.ear.is_some_and(|ear| !scene.is_void(ear))
    }

    /// Whether it is under water.
    pub fn is_submerged(&self) -> bool {
        self.is_submerged
    }

    /// What its rays say of the size and openness of its room.
    pub fn survey(&self) -> &Survey {
        &self.field.survey
    }

    /// Works out a new source's propagation at once, in some tens of microseconds.
    pub fn start(&self, scene: &Scene, source: &mut Source) {
        let is_loud = source.loudness.powi(2) > self.featured_from;
        source.detail = if is_loud { Detail::Featured } else { Detail::Ordinary };
        source.visit(self, scene, [true; 2]);
    }

    /// Works out only a new source's transmission, with a few rays. The next [`Self::simulate`]
    /// does the rest.
    pub fn glance(&self, scene: &Scene, source: &mut Source) {
        source.glance(self, scene);
    }

    /// Moves the listener, traces the rays that `seconds` allow, and brings up to date the sources
    /// whose turn it is. Returns whether there is more to do even if nothing moves.
    ///
    /// Every source that is heard has its turn within 0.3 s, however many there
    /// are. One that nothing has changed for costs nothing.
    pub fn simulate(
        &mut self,
        scene: &Scene,
        position: [f32; 3],
        sources: &mut [Source],
        seconds: f32,
    ) -> bool {
        // After a stall there is no catching up, which would only make another.
        let seconds = seconds.clamp(0.0, 4.0 * STEP);
        self.advance(scene, position.into(), seconds);
        self.featured_from = feature_the_loudest(sources);

        let mut is_busy = self.ear.is_some() && !self.field.is_complete(scene, self.quality);
        let mut unheard = (UNHEARD_A_SECOND * seconds).ceil() as usize;
        let first = self.next_unheard.min(sources.len());
        for index in (first..sources.len()).chain(0..first) {
            let source = &mut sources[index];
            let outdated = source.outdated(self, scene);
            let mut due = source.due(seconds * self.quality.sqrt().clamp(0.7, 2.0), outdated);
            if source.detail == Detail::Unheard && due != [false; 2] {
                match unheard.checked_sub(1) {
                    Some(left) => (unheard, self.next_unheard) = (left, index + 1),
                    None => due = [false; 2],
                }
            }
            source.visit(self, scene, due);
            is_busy |= outdated != [false; 2];
        }
        is_busy
    }

    pub(crate) fn has_moved_from(&self, ear: Option<Vec3A>) -> bool {
        self.ear.zip(ear).map_or(self.ear != ear, |(now, then)| now.distance(then) > STILL / 2.0)
    }
}

/// Returns the energy of the loudest of the rest.
fn feature_the_loudest(sources: &mut [Source]) -> f32 {
    let mut ranked = Vec::with_capacity(sources.len());
    for (index, source) in sources.iter_mut().enumerate() {
        let favour = if source.detail == Detail::Featured { STAYS_FEATURED } else { 1.0 };
        let energy = source.heard_energy() * favour;
        if energy > 0.0 {
            ranked.push((energy, index));
        } else {
            source.set_detail(if source.loudness > 0.0 {
                Detail::Ordinary
            } else {
                Detail::Unheard
            });
        }
    }
    if ranked.len() > FEATURED {
        ranked.select_nth_unstable_by(FEATURED, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    }
    for (place, &(_, index)) in ranked.iter().enumerate() {
        sources[index].set_detail(if place < FEATURED {
            Detail::Featured
        } else {
            Detail::Ordinary
        });
    }
    ranked.get(FEATURED).map_or(0.0, |it| it.0)
}
