//! Finds the propagation paths from sources to one listener.

use glam::{Vec3, Vec3A};

use super::probe::{Probe, Walls};
use super::routes::Routes;
use super::string_pulling::{Polyline, sidestep};
use super::{Diffraction, Loss, Propagation};
use crate::AcousticScene;
use crate::obstacles::Obstacles;

/// A route that is longer than the direct path by under this many metres may have gone round the
/// wrong side of a pillar.
const NEARLY_STRAIGHT: f32 = 0.8;
/// An opening's width is probed with rays at this slope from the path through it, to this many
/// metres beyond its edge.
const SPLAY: f32 = 0.7;
const BEYOND: f32 = 1.5;

/// The state of one listener's searches. Every call must be given the same scene.
#[derive(Default)]
pub struct Tracer {
    pub routes: Routes,
    /// The listener, out of any wall that it has clipped into. It is `None` deep inside one.
    pub listener: Option<Vec3>,
    /// The point of the lattice that routes leave the listener by.
    anchor: Vec3,
    is_submerged: bool,
    // The rest is kept for its memory.
    portals: Vec<(u32, u32)>,
    crossings: Vec<Vec3A>,
    route: Vec<Vec3>,
    polyline: Polyline,
}

impl Tracer {
    pub fn new(scene: &AcousticScene) -> Self {
        Self { routes: Routes::new(&scene.graph), ..Self::default() }
    }

    /// Moves the listener, and does a bounded share of the work of keeping routes to it.
    pub fn move_to(&mut self, scene: &AcousticScene, obstacles: &Obstacles, position: Vec3) {
        let mut probe = Probe::new(scene, obstacles);
        self.listener = probe.in_the_open(position, self.listener.unwrap_or(position));
        let Some(listener) = self.listener else { return };
        let anchor =
            scene.graph.points_round(listener).find(|it| probe.has_no_wall(listener, it.0));
        self.anchor = anchor.map_or(listener, |it| it.0);
        self.is_submerged = scene.is_liquid(listener);
        self.routes.advance(&scene.graph, obstacles, listener, anchor.map(|it| it.1));
    }

    /// The propagation from a source, and the rays that it took: a few, unless it `diffracts`.
    pub fn trace(
        &mut self,
        scene: &AcousticScene,
        obstacles: &Obstacles,
        source: Vec3,
        diffracts: bool,
    ) -> (Propagation, usize) {
        let Some(listener) = self.listener else {
            return (Propagation::new(source, Loss::NONE, None, Loss::NONE), 0);
        };
        let mut probe = Probe::new(scene, obstacles);
        let (mut source, mut walls) = (source, probe.walls(listener, source));
        if walls.as_ref().is_some_and(|it| it.last.distance == 0.0)
            && let Some(outside) = probe.in_the_open(source, listener)
        {
            (source, walls) = (outside, probe.walls(listener, outside));
        }
        if let Some(front) =
            walls.as_ref().and_then(|it| probe.in_front(listener, source, &it.first))
        {
            (source, walls) = (front, probe.walls(listener, front));
        }
        probe.ignore_obstacles_at([listener, source]);
        let through = |it: &Walls| Loss::wall([it.first.surface, it.last.surface], it.thickness);
        let transmission =
            walls.as_ref().map_or(Loss::NONE, through) + probe.obstacle_loss(&[listener, source]);
        let diffraction = (transmission != Loss::NONE && diffracts)
            .then(|| self.diffraction(listener, source, &mut probe))
            .flatten();
        let surface = Loss::SURFACE * f32::from(scene.is_liquid(source) != self.is_submerged);
        (Propagation::new(source, transmission, diffraction, surface), probe.rays + 1)
    }

    /// The share of three splayed rays that walls stop, and how many rays were cast.
    pub fn narrowness(&self, scene: &AcousticScene, found: &Propagation) -> (f32, usize) {
        let Some(listener) = self.listener else { return (0.0, 0) };
        let (ahead, distance) = (found.apparent_source() - listener).normalize_and_length();
        let reach = distance + found.diffraction().map_or(0.0, |_| BEYOND);
        let side = ahead.cross(Vec3::Z).normalize_or(Vec3::X);
        let rays = [side, -side, side.cross(ahead)].map(|it| (ahead + it * SPLAY).normalize());
        let blocked = rays.iter().filter(|&&ray| !scene.is_clear(listener, listener + ray * reach));
        (blocked.count() as f32 / rays.len() as f32, rays.len())
    }

    fn diffraction(
        &mut self,
        listener: Vec3,
        source: Vec3,
        probe: &mut Probe,
    ) -> Option<Diffraction> {
        let has_route = self.lay_route(listener, source, probe).is_some();
        if has_route {
            probe.passed = probe.met(&self.route);
            self.polyline.pull(&self.route, probe);
            self.go_round_obstacles(probe);
        }
        let routed = has_route.then(|| summary(&self.polyline, probe)).flatten();
        let length =
            |it: &Diffraction| listener.distance(it.first) + it.between + it.last.distance(source);
        let is_slight = |it: &Diffraction| length(it) < listener.distance(source) + NEARLY_STRAIGHT;
        if !routed.as_ref().is_some_and(is_slight) {
            return routed;
        }
        probe.passed.clear();
        let beside = sidestep(listener, source, probe).and_then(|corner| {
            summary(
                &Polyline { points: vec![listener, corner, source], ..Polyline::default() },
                probe,
            )
        });
        beside.into_iter().chain(routed).min_by(|a, b| a.loss.treble.total_cmp(&b.loss.treble))
    }

    /// Fills `route` with points from the listener to the source, each in sight of the next as far
    /// as the lattice knows.
    fn lay_route(&mut self, listener: Vec3, source: Vec3, probe: &mut Probe) -> Option<()> {
        let graph = &probe.scene.graph;
        let reached = || graph.points_round(source).filter(|it| self.routes.reaches(it.1));
        let in_sight = reached().find(|it| probe.has_no_wall(source, it.0)).map(|it| (it, source));
        let ((anchor, cell), source) = in_sight.or_else(|| {
            reached().find_map(|it| {
                let first = probe.walls(it.0, source)?.first;
                Some((it, probe.in_front(it.0, source, &first)?))
            })
        })?;
        self.routes.route(cell, &mut self.portals);

        let portal = |index: usize| &graph.portals[self.portals[index].0 as usize];
        self.crossings.clear();
        self.crossings.push(listener.into());
        for index in 0..self.portals.len() {
            self.crossings.push(portal(index).between(self.crossings[index], source.into()));
        }
        self.crossings.push(source.into());
        for index in (0..self.portals.len()).rev().chain(0..self.portals.len()) {
            self.crossings[index + 1] =
                portal(index).between(self.crossings[index], self.crossings[index + 2]);
        }

        self.route.clear();
        self.route.extend([listener, self.anchor]);
        for (index, &(_, out_of)) in self.portals.iter().enumerate() {
            let sign = if portal(index).cells[0] == out_of { 0.5 } else { -0.5 };
            let half = Vec3::from(portal(index).normal()) * graph.step * sign;
            self.route.extend([-half, half].map(|it| Vec3::from(self.crossings[index + 1]) + it));
        }
        self.route.extend([anchor, source]);
        Some(())
    }

    /// The lattice knows nothing of obstacles, so its route may pass through one that stands free,
    /// or that has been moved half aside.
    fn go_round_obstacles(&mut self, probe: &mut Probe) {
        let is_shut = |index: usize| probe.obstacles.get(index).openness < 0.5;
        let blocked =
            self.polyline.points.windows(2).position(|leg| probe.met(leg).into_iter().any(is_shut));
        probe.passed.clear();
        if let Some(leg) = blocked
            && let Some(corner) =
                sidestep(self.polyline.points[leg], self.polyline.points[leg + 1], probe)
        {
            self.polyline.points.insert(leg + 1, corner);
        }
    }
}

/// There is none for a polyline with no corner, which is the direct path again.
fn summary(polyline: &Polyline, probe: &Probe) -> Option<Diffraction> {
    let corners = &polyline.points[1..polyline.points.len() - 1];
    let between =
        corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>() + polyline.slack;
    let unmapped = Loss::UNMAPPED * polyline.blocked_legs as f32;
    let loss =
        Loss::diffraction(polyline.bend()) + unmapped + probe.obstacle_loss(&polyline.points);
    Some(Diffraction { first: *corners.first()?, last: *corners.last()?, between, loss })
}
