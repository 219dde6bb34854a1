//! One source, as one listener hears it.

use arrayvec::ArrayVec;
use glam::Vec3A;

use crate::bands::{Bands, through_air};
use crate::listener::{Listener, STEP};
use crate::paths::{DiffractedPath, LIQUID_SURFACE, Routes, place_source, transmission};
use crate::reflections::{Arrivals, Reflection, Reverberation, STILL};
use crate::scene::Scene;

/// The most early reflections and echoes that a source has.
pub const MOST_REFLECTIONS: usize = 4;

/// A reflection is masked if it has under this share (-15 dB) of the sound that is still to come.
const MASKED: f32 = 0.03;
/// And one is masked that is over 60 dB under the source's sound, however late it is.
const LOST: f32 = 1e-6;
/// The ear's own decay time, in seconds, for which a sound masks others where nothing reverberates.
const FORWARD_MASKING: f32 = 0.4;

/// How sound gets from a source to a listener, as plain values.
#[derive(Clone, Debug, PartialEq)]
pub struct Propagation {
    /// The length of the straight line, in metres.
    pub distance: f32,
    /// The share of energy by band that arrives along the straight line: the direct path, or the
    /// transmitted one. It is 1 with nothing in the way, and leaves out distance and air.
    pub transmission: [f32; 3],
    /// The paths round what is in the way, the strongest first.
    pub diffraction: ArrayVec<DiffractedPath, 2>,
    /// The share of energy by band that passes the surface of a liquid, on every path.
    pub surface: [f32; 3],
    /// Whether it is among the loudest sources, which alone have `reflections`.
    pub is_featured: bool,
    /// Early reflections and echoes that stand out from the reverberation.
    pub reflections: ArrayVec<Reflection, MOST_REFLECTIONS>,
    /// All other reflected sound.
    pub reverberation: Reverberation,
}

impl Default for Propagation {
    /// A free field.
    fn default() -> Self {
        let (diffraction, is_featured, reflections, reverberation) = Default::default();
        Self {
            distance: 0.0,
            transmission: [1.0; 3],
            diffraction,
            surface: [1.0; 3],
            is_featured,
            reflections,
            reverberation,
        }
    }
}

/// How much work a source is worth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Featured,
    Ordinary,
    Unheard,
}

impl Detail {
    /// Steps between updates of the paths, and of the reflected sound.
    fn steps(self) -> [f32; 2] {
        match self {
            Self::Featured => [1.0, 3.0],
            Self::Ordinary => [4.5, 9.0],
            Self::Unheard => [30.0, 30.0],
        }
    }

    /// A route is drawn tight at each update only if it has over this share of the reflected energy.
    fn salient_share(self) -> f32 {
        if self == Self::Featured { 0.003 } else { 0.04 }
    }

    /// How many arrivals are enough for its reverberation.
    fn arrivals(self) -> usize {
        if self == Self::Featured { 1_500 } else { 300 }
    }
}

/// What one half of a source's propagation was last worked out from.
#[derive(Clone, Copy)]
struct Basis {
    ear: Option<Vec3A>,
    position: Vec3A,
    /// Of the scene for the paths, and of the field for the reflected sound.
    revision: u64,
}

/// A source, and what the simulation keeps for it and one [`Listener`].
#[derive(Clone)]
pub struct Source {
    /// In the scene's metres.
    pub position: [f32; 3],
    /// Its amplitude at the listener with nothing in the way. It decides which sources are worth
    /// most work, and 0 is for one that is not heard.
    pub loudness: f32,
    /// Whether walls can come between it and the listener. If not, it has the reverberation of the
    /// listener's own place.
    pub is_occludable: bool,
    /// The factor that the mixer puts on its reflected energy. With 0, that is not worked out.
    pub wetness: f32,
    propagation: Propagation,
    /// Whether each half has been worked out since it was last taken.
    has_news: [bool; 2],
    pub(crate) detail: Detail,
    routes: Routes,
    /// Of the paths, and of the reflected sound: each one's basis, and the steps since its update.
    bases: [Option<Basis>; 2],
    waits: [f32; 2],
    searches: u32,
}

impl Source {
    /// A source that nothing is known of yet. `phase`, from 0 to 1, staggers the updates of sources
    /// that start together.
    pub fn new(position: [f32; 3], phase: f32) -> Self {
        Self {
            position,
            loudness: 1.0,
            is_occludable: true,
            wetness: 1.0,
            propagation: Propagation::default(),
            has_news: [false; 2],
            detail: Detail::Ordinary,
            routes: Routes::default(),
            bases: [None; 2],
            waits: Detail::Ordinary.steps().map(|steps| steps * phase),
            searches: 0,
        }
    }

    /// As it was last worked out.
    pub fn propagation(&self) -> &Propagation {
        &self.propagation
    }

    /// Whether the paths, and whether the reverberation, have changed since this was last asked.
    pub fn take_news(&mut self) -> [bool; 2] {
        std::mem::take(&mut self.has_news)
    }

    pub(crate) fn set_detail(&mut self, detail: Detail) {
        if (std::mem::replace(&mut self.detail, detail) == Detail::Featured)
            != (detail == Detail::Featured)
        {
            self.bases = [None; 2];
        }
    }

    /// Its energy at the listener, at 1 kHz.
    pub(crate) fn heard_energy(&self) -> f32 {
        let Propagation { transmission, diffraction, reverberation, .. } = &self.propagation;
        let diffracted: f32 = diffraction.iter().map(|path| path.energy[1]).sum();
        let reflected = reverberation.energy()[1] * self.propagation.distance.max(1.0).powi(2);
        self.loudness.powi(2) * (transmission[1] + diffracted + (reflected * self.wetness).min(1.0))
    }

    /// Whether anything has changed that the paths depend on, and that the reflected sound does.
    pub(crate) fn outdated(&self, listener: &Listener, scene: &Scene) -> [bool; 2] {
        let revisions = [scene.revision(), listener.field.revision];
        [0, 1].map(|half| {
            self.bases[half].is_none_or(|basis| {
                basis.revision != revisions[half]
                    || listener.has_moved_from(basis.ear)
                    || basis.position.distance(self.position.into()) > STILL / 2.0
            })
        })
    }

    /// Lets time pass, and says which of the outdated halves have waited long enough.
    pub(crate) fn due(&mut self, seconds: f32, outdated: [bool; 2]) -> [bool; 2] {
        [0, 1].map(|half| {
            let steps = self.detail.steps()[half];
            self.waits[half] += seconds / STEP;
            // Updates that fall due together stay staggered if each keeps its remainder.
            let is_due =
                outdated[half] && (self.waits[half] > steps - 0.25 || self.bases[half].is_none());
            if is_due {
                self.waits[half] = (self.waits[half] + 0.25) % steps - 0.25;
            }
            is_due
        })
    }

    /// Works out the paths, or the reflected sound as well.
    pub(crate) fn visit(
        &mut self,
        listener: &Listener,
        scene: &Scene,
        [paths, reflected]: [bool; 2],
    ) {
        if !paths && !reflected {
            return;
        }
        let position = Vec3A::from(self.position);
        let basis = |revision| Some(Basis { ear: listener.ear, position, revision });
        let last_measured = self.bases[1];
        self.bases[0] = basis(scene.revision());
        let Some(ear) = listener.ear else {
            (self.propagation, self.has_news) = (Propagation::default(), [true; 2]);
            self.bases[1] = basis(listener.field.revision);
            return;
        };

        let ends = [ear, if self.is_occludable { place_source(scene, position, ear) } else { ear }];
        let was_hidden = self.propagation.transmission != [1.0; 3];
        let had_route = !self.routes.is_empty();
        let through = self.is_occludable.then(|| transmission(scene, ends[0], ends[1])).flatten();
        match through {
            Some(_) => self.routes.follow(scene, ends, self.salient_energy()),
            None => self.routes.clear(),
        }
        // A source that has just gone out of sight, or lost its route, cannot wait for its turn.
        let is_lost = through.is_some() && self.routes.is_empty() && (had_route || !was_hidden);
        let reflected = reflected || is_lost;
        let is_across = scene.is_liquid(ends[1]) != listener.is_submerged;
        self.propagation.distance = ear.distance(ends[1]);
        self.propagation.transmission = through.unwrap_or(Bands::ONE).into();
        self.propagation.surface = if is_across { LIQUID_SURFACE } else { Bands::ONE }.into();
        self.propagation.is_featured = self.detail == Detail::Featured;

        if reflected {
            self.bases[1] = basis(listener.field.revision);
            self.find_reflections(listener, scene, ends);
        }
        if reflected && (through.is_some() || self.wetness > 0.0) {
            let arrivals = Arrivals::gather(&listener.field, scene, ends, self.detail.arrivals());
            if through.is_some() {
                self.search(scene, ends, &arrivals);
                // In the open air, hardly a ray that goes through a gate is reflected to the source.
                if self.routes.is_empty()
                    && listener.survey().escaped > 0.5 * listener.survey().upward
                {
                    self.routes.search_openings(scene, ends);
                }
            }
            if self.wetness > 0.0 {
                let direct = (self.propagation.distance, self.direct_energy());
                let reflections = &self.propagation.reflections;
                let new =
                    Reverberation::measure(&arrivals, &listener.field, ear, direct, reflections);
                let has_jumped =
                    last_measured.is_none_or(|it| it.position.distance(position) > 3.0);
                let old = &mut self.propagation.reverberation;
                *old = if has_jumped { new } else { old.toward(&new) };
                self.has_news[1] = true;
            }
        }
        self.propagation.diffraction = self.routes.paths(1.0 - through.unwrap_or(Bands::ONE));
        self.has_news[0] = true;
    }

    /// The share of the free field's bass that a route must bring, to be heard beside the reverb.
    fn salient_energy(&self) -> f32 {
        let reflected =
            self.propagation.reverberation.energy()[0] * self.propagation.distance.max(1.0).powi(2);
        self.detail.salient_share() * self.wetness * reflected
    }

    /// Finds only what the straight line passes through.
    pub(crate) fn glance(&mut self, listener: &Listener, scene: &Scene) {
        if let Some(ear) = listener.ear.filter(|_| self.is_occludable) {
            let source = place_source(scene, self.position.into(), ear);
            self.propagation.distance = ear.distance(source);
            self.propagation.transmission =
                transmission(scene, ear, source).unwrap_or(Bands::ONE).into();
        }
    }

    /// Where direct sound from 1 m is 1.
    fn direct_energy(&self) -> Bands {
        Bands::from(self.propagation.transmission) * through_air(self.propagation.distance)
            / self.propagation.distance.max(1.0).powi(2)
    }

    fn find_reflections(&mut self, listener: &Listener, scene: &Scene, ends: [Vec3A; 2]) {
        let Reverberation { early, late, decay_time, .. } = self.propagation.reverberation;
        let (direct, reflected) = (self.direct_energy().y, early[1] + late[1]);
        let masking = |delay: f32| {
            let after = |decay_time: f32| (-13.8 * delay / decay_time).exp();
            let masker = direct * after(FORWARD_MASKING)
                + reflected * after(decay_time[1].max(FORWARD_MASKING));
            MASKED * masker + LOST * (direct + reflected)
        };
        self.propagation.reflections.clear();
        if self.detail == Detail::Featured && self.wetness > 0.0 {
            self.propagation.reflections =
                listener.field.reflectors.reflections(scene, ends, masking);
        }
    }

    /// Looks for better routes than it has. With one in hand, each way of looking takes its turn.
    fn search(&mut self, scene: &Scene, ends: [Vec3A; 2], arrivals: &Arrivals) {
        let (is_urgent, salient) = (self.routes.is_empty(), self.salient_energy());
        self.searches = self.searches.wrapping_add(1);
        let turns = if self.detail == Detail::Featured || self.routes.brings(salient / 4.0) {
            3
        } else {
            8
        };
        let has_turn = |way| is_urgent || self.searches % turns == way;
        if has_turn(0) && (is_urgent || self.routes.brings(salient / 4.0)) {
            self.routes.search_beside(scene, ends);
        }
        if has_turn(1) && !(is_urgent && self.routes.brings(salient)) {
            self.routes.search_along(scene, ends, arrivals, false);
        }
        if self.routes.is_empty() && self.detail == Detail::Featured {
            self.routes.search_further(scene, ends, arrivals);
        }
        if has_turn(2) && self.detail == Detail::Featured && !self.routes.is_empty() {
            self.routes.search_along(scene, ends, arrivals, true);
        }
        if has_turn(0) && self.routes.brings(salient) {
            self.routes.measure_apertures(scene);
        }
    }
}
