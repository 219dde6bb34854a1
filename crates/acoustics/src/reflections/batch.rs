//! Monte Carlo ray tracing from one position of the listener.
//!
//! Paths are reciprocal, so a ray that leaves the listener and passes a source is also a way for
//! that source's sound to arrive. One set of rays therefore answers for every source.

use fastrand::Rng;
use glam::Vec3A;

use super::echogram::Echogram;
use super::flights::{Flight, Flights, History};
use super::reflectors::Reflectors;
use super::sampling::{even_direction, lambertian};
use super::survey::Survey;
use crate::bands::{Bands, through_air};
use crate::scene::{Contact, Scene};

/// In metres. A ray that meets nothing within this has escaped.
pub const REACH: f32 = 600.0;

/// Russian roulette keeps the number of rays in proportion to the square root of the energy that
/// is left, once that is under this share. The first few bounces make most of the level and the
/// clarity, and the tail needs only enough rays to show its slope.
const ROULETTE_FROM: f32 = 0.4;

/// A ray ends at -70 dB, or after so many flights where nothing absorbs it.
const FAINTEST: f32 = 1e-7;
const MOST_FLIGHTS: usize = 600;

/// Rays from one place, which never change once they are traced.
pub struct Batch {
    pub origin: Vec3A,
    /// The [revision](Scene::revision) of the scene that they were traced in.
    pub revision: u64,
    /// When, in the listener's own seconds.
    pub time: f64,
    /// How many left the listener.
    pub rays: u32,
    /// How many rays were cast from wall to wall, which is what the batch cost.
    pub casts: u32,
    pub flights: Flights,
    /// The energy that is in the air anywhere, against time.
    pub energy: Echogram,
    pub survey: Survey,
}

/// Where one listener's rays have got to in their sequences.
#[derive(Clone)]
pub struct RayTracer {
    random: Rng,
    rays: u32,
}

/// A batch that is being traced.
struct Tracing<'a> {
    scene: &'a Scene,
    random: &'a mut Rng,
    flights: Vec<Flight>,
    energy: Echogram,
    casts: u32,
}

impl RayTracer {
    pub fn new() -> Self {
        Self { random: Rng::with_seed(0), rays: 0 }
    }

    /// Follows rays until about so many `casts` are spent, and notes the walls that they meet first.
    pub fn trace(
        &mut self,
        scene: &Scene,
        origin: Vec3A,
        casts: u32,
        time: f64,
        reflectors: &mut Reflectors,
    ) -> Batch {
        let flights = Vec::with_capacity(casts as usize + 64);
        let mut tracing = Tracing {
            scene,
            random: &mut self.random,
            flights,
            energy: Echogram::SILENT,
            casts: 0,
        };
        let (mut rays, mut survey) = (0, Survey::default());
        while tracing.casts < casts && tracing.flights.len() + MOST_FLIGHTS < Flights::MOST {
            (rays, self.rays) = (rays + 1, self.rays.wrapping_add(1));
            let (direction, first) = (even_direction(self.rays), tracing.flights.len());
            let wall = scene.cast(origin, direction, REACH);
            reflectors.note(origin, direction, wall.as_ref());
            tracing.follow(origin, direction, wall);
            survey.add(direction.dot(scene.up()) > 0.0, wall.as_ref(), &tracing.flights[first..]);
        }
        let Tracing { flights, energy, casts, .. } = tracing;
        let (revision, flights) = (scene.revision(), Flights::new(flights));
        Batch { origin, revision, time, rays, casts, flights, energy, survey }
    }
}

impl<'a> Tracing<'a> {
    /// Follows one ray from the first `wall` that it meets.
    fn follow(&mut self, origin: Vec3A, arrival: Vec3A, mut wall: Option<Contact<'a>>) {
        let (mut from, mut direction, mut travelled) = (origin, arrival, 0.0);
        let (mut energy, mut weight) = (Bands::ONE, 1.0);
        let (mut parent, mut history) = (None, History::Mirrored);
        self.casts += 1;
        for bounce in 0..MOST_FLIGHTS {
            let Some(contact) = wall.filter(|it| it.distance > 0.0) else { return };
            let (surface, at) = (contact.surface, from + direction * contact.distance);
            energy *= through_air(contact.distance);
            travelled += contact.distance;

            // Few rays would go through a wall, so more are sent than should be, with less weight.
            let transmission = contact.transmission();
            let chance =
                contact.piece.openness + (1.0 - contact.piece.openness) * surface.transmission_odds;
            if self.random.f32() < chance {
                let Some(beyond) = self.scene.beyond(at, direction, &contact) else { return };
                (from, weight, energy) = (beyond, weight / chance, energy * transmission);
                let kind = if contact.piece.is_door() {
                    History::ThroughBlocker
                } else {
                    History::ThroughWall
                };
                history = history.max(kind);
            } else {
                let share = (1.0 - contact.piece.openness) / (1.0 - chance);
                (from, weight) = (contact.off(at), weight * share);
                energy *= surface.reflection;
                let is_scattered = self.random.f32() < surface.scattering;
                if is_scattered || bounce > 0 {
                    history = history.max(History::Reflected);
                }
                direction = if is_scattered {
                    lambertian(contact.normal, self.random)
                } else {
                    direction.reflect(contact.normal)
                };
            }

            let left = energy.max_element();
            let survival = weight * (left / ROULETTE_FROM).sqrt().min(1.0);
            if left < FAINTEST || survival < 0.5 && self.random.f32() >= survival {
                return;
            } else if survival < 0.5 {
                weight /= survival;
            }

            wall = self.scene.cast(from, direction, REACH);
            self.casts += 1;
            let (length, energy) = (wall.map_or(REACH, |it| it.distance), energy * weight);
            // Sound that has only passed through walls is on the transmitted path, and no reflection.
            if direction != arrival {
                let index = self.flights.len() as u16;
                let parent = parent.replace(index);
                let ends_on_a_wall =
                    wall.is_some_and(|it| it.surface.reflection.max_element() > 0.0);
                self.flights.push(Flight {
                    from,
                    direction,
                    energy,
                    arrival,
                    length,
                    travelled,
                    parent,
                    history,
                    ends_on_a_wall,
                });
                if wall.is_some() {
                    self.energy.add(travelled + length / 2.0, energy * length);
                }
            }
        }
    }
}
