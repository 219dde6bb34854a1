//! The rays of a field that pass one source, each of which is a path that its sound arrives by.

use std::f32::consts::PI;

use glam::Vec3A;

use super::batch::Batch;
use super::detector::Detector;
use super::field::Field;
use super::flights::Flight;
use crate::bands::{Bands, through_air};
use crate::scene::Scene;

/// The detector's radius is this many metres, and such a share of the source's distance. Rays thin
/// out with distance, and so does the detail that matters.
const RADIUS: (f32, f32) = (1.7, 0.1);
const LARGEST_RADIUS: f32 = 40.0;

/// So many arrivals are checked for being in the source's sight, in case a wall was missed.
const CHECKS: usize = 3;

/// A batch with under this share of the heaviest one's weight is not worth looking through.
const FAINTEST_BATCH: f32 = 0.15;

/// Rays from before a change of the scene are suspect once they are this many seconds old.
const SUSPECT_AFTER: f64 = 0.14;

#[derive(Clone, Copy)]
pub struct Arrival<'a> {
    pub flight: &'a Flight,
    batch: &'a Batch,
    /// Where it enters and leaves the detector, along the flight.
    chord: [f32; 2],
    weight: f32,
    is_suspect: bool,
}

impl Arrival<'_> {
    fn middle(&self) -> f32 {
        self.chord[0].midpoint(self.chord[1])
    }

    fn point(&self) -> Vec3A {
        self.flight.from + self.flight.direction * self.middle()
    }

    /// The length of the whole path.
    pub fn metres(&self) -> f32 {
        self.flight.travelled + self.middle()
    }

    /// Roughly its energy, for choosing among arrivals.
    fn strength(&self) -> f32 {
        self.flight.energy.y * (self.chord[1] - self.chord[0]) * self.weight
    }

    /// The points that its ray went by, from beside the source back to where the listener was.
    pub fn trail(&self) -> impl Iterator<Item = Vec3A> {
        let parent = |flight: &&Flight| Some(&self.batch.flights.all[usize::from(flight.parent?)]);
        let flights = std::iter::successors(Some(self.flight), parent);
        [self.point()]
            .into_iter()
            .chain(flights.map(|flight| flight.from))
            .chain([self.batch.origin])
    }
}

pub struct Arrivals<'a> {
    pub all: Vec<Arrival<'a>>,
    pub radius: f32,
    /// Turns a chord's length into energy.
    scale: f32,
}

impl<'a> Arrivals<'a> {
    /// Gathers from the newest rays first, and stops once there are `enough` arrivals.
    ///
    /// In a small live room a few rays give that many, and arrivals of one ray are not independent.
    /// So it goes on to several times as many, until it has looked through a third as many rays.
    pub fn gather(
        field: &'a Field,
        scene: &Scene,
        [listener, source]: [Vec3A; 2],
        enough: usize,
    ) -> Self {
        let radius = (RADIUS.0 + RADIUS.1 * listener.distance(source)).min(LARGEST_RADIUS);
        let mut detector = Detector::new(scene, source, radius);
        let mut all = Vec::with_capacity(2 * enough);
        // The weighted rays that have been looked through: those that are trusted, and the suspect.
        let mut rays = [0.0; 2];
        let heaviest = field.batches.iter().map(|it| it.1).fold(0.0, f32::max);
        for &(ref batch, weight) in
            field.batches.iter().filter(|it| it.1 >= FAINTEST_BATCH * heaviest)
        {
            let is_suspect = batch.revision != scene.revision()
                && field.batches[0].0.time - batch.time > SUSPECT_AFTER;
            let flights = &batch.flights.all[..];
            batch.flights.through_sphere(source, radius, |index, chord| {
                let flight = &flights[usize::from(index)];
                let chord = detector.clip(flight.from, flight.direction, chord);
                all.extend(chord.map(|chord| Arrival { flight, batch, chord, weight, is_suspect }));
            });
            rays[usize::from(is_suspect)] += weight * batch.rays as f32;
            if all.len() >= enough
                && (3.0 * (rays[0] + rays[1]) >= enough as f32 || all.len() >= 5 * enough)
            {
                break;
            }
        }
        keep_those_in_sight(&mut all, &mut detector, scene);
        if rays[1] > 0.0 && is_contradicted(&all, rays) {
            all.retain(|arrival| !arrival.is_suspect);
            rays[1] = 0.0;
        }
        // Each ray stands for a share of the sphere, and its track length in a volume for a fluence.
        let scale = 4.0 * PI / (detector.volume() * (rays[0] + rays[1]).max(f32::MIN_POSITIVE));
        Self { all, radius, scale }
    }

    /// By band, where direct sound from 1 m is 1.
    #[inline]
    pub fn energy(&self, arrival: &Arrival) -> Bands {
        let share = (arrival.chord[1] - arrival.chord[0]) * arrival.weight * self.scale;
        arrival.flight.energy * through_air(arrival.middle()) * share
    }

    /// The first to arrive, of those that `is_wanted` picks.
    pub fn earliest(&self, is_wanted: impl Fn(&Flight) -> bool) -> Option<&Arrival<'a>> {
        self.all
            .iter()
            .filter(|it| is_wanted(it.flight))
            .min_by(|a, b| a.metres().total_cmp(&b.metres()))
    }
}

/// Casts rays at a few arrivals, picked by their energy, and cuts the detector at any wall that
/// hides one. If much of the energy is from behind a wall, that is sure to be found.
fn keep_those_in_sight(arrivals: &mut Vec<Arrival>, detector: &mut Detector, scene: &Scene) {
    for _ in 0..CHECKS {
        let step = arrivals.iter().map(Arrival::strength).sum::<f32>() / CHECKS as f32;
        let (mut due, mut is_cut) = (step / 2.0, false);
        for arrival in &*arrivals {
            due -= arrival.strength();
            if due < 0.0 {
                is_cut |= detector.cut_toward(scene, arrival.point());
                due = due.rem_euclid(step);
            }
        }
        if !is_cut {
            return;
        }
        arrivals.retain_mut(|it| {
            let chord = detector.clip(it.flight.from, it.flight.direction, it.chord);
            chord.inspect(|&chord| it.chord = chord).is_some()
        });
    }
}

/// Whether the trusted rays give another level than the suspect, by more than chance would.
///
/// If not, the change in the scene has not touched this source, and the older rays still serve.
fn is_contradicted(arrivals: &[Arrival], rays: [f32; 2]) -> bool {
    let (mut sums, mut squares) = ([0.0; 2], 0.0);
    for arrival in arrivals {
        sums[usize::from(arrival.is_suspect)] += arrival.strength();
        squares += arrival.strength().powi(2);
    }
    let [trusted, suspect] = [0, 1].map(|it| sums[it] / rays[it]);
    let standard_error = (squares / (rays[0] * rays[1])).sqrt();
    (trusted - suspect).abs() > 3.0 * standard_error + 0.1 * trusted.max(suspect)
}
