//! Diffraction: a hidden source's two best routes, and what each loses round its edges.

use arrayvec::ArrayVec;
use glam::Vec3A;

use super::route::{Points, Router};
use crate::bands::{Bands, WAVELENGTHS, through_air};
use crate::reflections::{Arrivals, History};
use crate::scene::Scene;

/// A ray's trail may lead to another route if it arrives from further than this (40°) from them all.
const ANOTHER_DIRECTION: f32 = 0.77;

/// A route is replaced only by one that brings this much more energy, which is hysteresis.
const CLEARLY_BETTER: f32 = 1.1;

const FURTHER_TRAILS: usize = 4;

/// At this path difference, in metres, a route has half of its loss in decibels.
const PENUMBRA: f32 = 0.003;

/// A path round one or more edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DiffractedPath {
    /// It stays the same for as long as the path goes the same way round.
    pub id: u32,
    /// The corner nearest to the listener, which the sound comes from.
    pub arrival: [f32; 3],
    /// The corner nearest to the source, which the sound leaves toward.
    pub departure: [f32; 3],
    /// How much longer it is than the straight line, in metres.
    pub path_difference: f32,
    /// Its energy by band, as a share of what the straight line would bring with nothing in it.
    pub energy: [f32; 3],
}

#[derive(Clone)]
struct Route {
    id: u32,
    points: Points,
    passes_blockers: bool,
    /// Whether its ends have moved with no check that it is still clear.
    is_slack: bool,
    /// The share of each band that the smallest opening on it lets by.
    aperture: Bands,
    energy: Bands,
}

impl Route {
    fn new(id: u32, points: Points, router: Router) -> Self {
        let passes_blockers = router.passes_blockers;
        let mut route = Self {
            id,
            points,
            passes_blockers,
            is_slack: false,
            aperture: Bands::ONE,
            energy: Bands::ZERO,
        };
        route.weigh(router.scene);
        route
    }

    fn router<'a>(&self, scene: &'a Scene) -> Router<'a> {
        let ends = [self.points[0], self.points[self.points.len() - 1]];
        Router { scene, passes_blockers: self.passes_blockers, ends }
    }

    fn path_difference(&self) -> f32 {
        (length(&self.points) - self.points[0].distance(self.points[self.points.len() - 1]))
            .max(0.0)
    }

    fn weigh(&mut self, scene: &Scene) {
        let (difference, corners) =
            (self.path_difference(), &self.points[1..self.points.len() - 1]);
        let blockers = self.passes_blockers.then(|| scene.through_blockers(&self.points)).flatten();
        self.energy = maekawa(difference, length(corners)).min(self.aperture)
            * through_air(difference)
            * blockers.unwrap_or(Bands::ONE);
    }

    /// An opening that is smaller than the first Fresnel zone passes sound by the square of its area.
    fn measure_aperture(&mut self, scene: &Scene) {
        let (router, last) = (self.router(scene), self.points.len() - 1);
        let (near, whole) = (length(&self.points[..2]), length(&self.points));
        let fresnel_area = WAVELENGTHS * (near * (whole - near) / whole).max(1e-3);
        let area = (last <= 3).then(|| router.aperture(&self.points, 1)).flatten();
        self.aperture =
            area.map_or(Bands::ONE, |area| (area / fresnel_area).powf(2.0).min(Bands::ONE));
        self.weigh(scene);
    }

    /// Whether the two go the same way round, with nothing between them.
    fn is_like(&self, other: &Self, scene: &Scene) -> bool {
        let ends = |it: &Self| [it.points[1], it.points[it.points.len() - 2]];
        let mut pairs = ends(self).into_iter().zip(ends(other));
        let both = [self, other];
        pairs.all(|(a, b)| {
            a.distance(b) < 0.1
                || scene.is_clear_of_walls(a, b)
                    && both.iter().any(|it| it.passes(a.midpoint(b), scene))
        })
    }

    /// Whether a point could take the place of one of its corners.
    fn passes(&self, point: Vec3A, scene: &Scene) -> bool {
        let router = self.router(scene);
        self.points.len() > 3
            || self.points.iter().step_by(2).all(|&end| router.is_clear(end, point))
    }
}

fn length(points: &[Vec3A]) -> f32 {
    points.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// The share of energy that passes a barrier by Maekawa's law, 1 / (3 + 20 N), for a path
/// difference in metres. `between` is the length from the first edge to the last, which counts as
/// in ISO 9613-2.
///
/// The law is 5 dB down at the shadow boundary, and gets there on the lit side, where no edge is
/// known. Here the loss fades in over the first millimetres of path difference instead.
fn maekawa(path_difference: f32, between: f32) -> Bands {
    let ratio = (between / (5.0 * WAVELENGTHS)).powf(2.0);
    let double_edge = (ratio + 1.0) / (ratio / 3.0 + 1.0);
    let fresnel_number = 2.0 * path_difference / WAVELENGTHS * double_edge;
    (3.0 + 20.0 * fresnel_number).powf(-path_difference / (path_difference + PENUMBRA))
}

/// The best routes of one source, the strongest first.
#[derive(Clone, Default)]
pub struct Routes {
    routes: ArrayVec<Route, 2>,
    found: u32,
}

impl Routes {
    pub fn is_empty(&self) -> bool {
        self.routes.is_empty()
    }

    /// Whether any brings so much energy in the bass.
    pub fn brings(&self, energy: f32) -> bool {
        self.routes.iter().any(|route| route.energy.x >= energy)
    }

    pub fn clear(&mut self) {
        self.routes.clear();
    }

    /// Draws them tight between the listener and the source, and drops any that are now blocked.
    ///
    /// One whose bass is under the `salient` energy costs no ray. It keeps its corners, and is only
    /// there until a search finds another.
    pub fn follow(&mut self, scene: &Scene, ends: [Vec3A; 2], salient: f32) {
        self.routes.retain(|route| {
            route.is_slack = route.energy.x < salient;
            if route.is_slack {
                let last = route.points.len() - 1;
                (route.points[0], route.points[last]) = (ends[0], ends[1]);
                route.weigh(scene);
                return true;
            }
            let router = Router { scene, passes_blockers: route.passes_blockers, ends };
            let Some(points) = router.follow(&route.points) else { return false };
            route.points = points;
            route.weigh(scene);
            true
        });
        self.sort();
        if let [first, second] = &self.routes[..]
            && !second.is_slack
            && first.is_like(second, scene)
        {
            self.routes.pop();
        }
    }

    /// Tries the ways past each side of what is in the straight line. That finds the edge of a
    /// screen in the open, which no reflected ray goes by.
    pub fn search_beside(&mut self, scene: &Scene, ends: [Vec3A; 2]) {
        let router = Router { scene, passes_blockers: false, ends };
        router.beside().for_each(|points| self.offer(points, router));
    }

    /// Looks for a gate or a window in the wall that is in the straight line.
    pub fn search_openings(&mut self, scene: &Scene, ends: [Vec3A; 2]) {
        let router = Router { scene, passes_blockers: false, ends };
        router.through_opening().into_iter().for_each(|points| self.offer(points, router));
    }

    /// Tries the trail of the first ray to arrive, or of the first from `another` direction.
    pub fn search_along(
        &mut self,
        scene: &Scene,
        ends: [Vec3A; 2],
        arrivals: &Arrivals,
        another: bool,
    ) {
        let known = |it: &Route| (it.points[1] - ends[0]).normalize_or_zero();
        let known = ArrayVec::<_, 2>::from_iter(self.routes.iter().filter(|_| another).map(known));
        let is_new = |arrival: Vec3A| known.iter().all(|it| it.dot(arrival) < ANOTHER_DIRECTION);
        // The first may have come through a shut door, and a way round that may still bring more.
        for worst in [History::ThroughBlocker, History::Reflected] {
            let first = arrivals.earliest(|it| it.history <= worst && is_new(it.arrival));
            let Some(arrival) = first else { return };
            let passes_blockers = arrival.flight.history == History::ThroughBlocker;
            let router = Router { scene, passes_blockers, ends };
            router.along(arrival.trail()).into_iter().for_each(|it| self.offer(it, router));
            if !passes_blockers {
                return;
            }
        }
    }

    /// Tries the trails of a few more rays, until one gives a route. Not every trail can be drawn tight.
    pub fn search_further(&mut self, scene: &Scene, ends: [Vec3A; 2], arrivals: &Arrivals) {
        let router = Router { scene, passes_blockers: false, ends };
        let airborne = arrivals.all.iter().filter(|it| it.flight.history <= History::Reflected);
        let mut airborne = Vec::from_iter(airborne);
        airborne.sort_unstable_by(|a, b| a.metres().total_cmp(&b.metres()));
        let mut others = airborne.into_iter().skip(1).take(FURTHER_TRAILS);
        if let Some(points) = others.find_map(|arrival| router.along(arrival.trail())) {
            self.offer(points, router);
        }
    }

    /// Finds how small the opening is that each goes through.
    pub fn measure_apertures(&mut self, scene: &Scene) {
        self.routes.iter_mut().for_each(|route| route.measure_aperture(scene));
        self.sort();
    }

    fn offer(&mut self, points: Points, router: Router) {
        self.found = self.found.wrapping_add(1);
        self.routes.retain(|route| !route.is_slack);
        let mut route = Route::new(self.found, points, router);
        let like = self.routes.iter().position(|it| it.is_like(&route, router.scene));
        match like.or(self.routes.is_full().then_some(1)) {
            None => self.routes.push(route),
            Some(index) => {
                let old = &mut self.routes[index];
                if like.is_some() {
                    (route.id, route.aperture) = (old.id, old.aperture);
                    route.weigh(router.scene);
                }
                if route.energy.y > CLEARLY_BETTER * old.energy.y {
                    *old = route;
                }
            }
        }
        self.sort();
    }

    fn sort(&mut self) {
        self.routes.sort_by(|a, b| b.energy.y.total_cmp(&a.energy.y));
    }

    /// Together they bring no more than the share that is `left` by the straight line.
    pub fn paths(&self, left: Bands) -> ArrayVec<DiffractedPath, 2> {
        let sum: Bands = self.routes.iter().map(|route| route.energy).sum();
        let path = |route: &Route| DiffractedPath {
            id: route.id,
            arrival: route.points[1].into(),
            departure: route.points[route.points.len() - 2].into(),
            path_difference: route.path_difference(),
            energy: (route.energy * left / sum.max(Bands::ONE)).into(),
        };
        self.routes.iter().map(path).collect()
    }
}
