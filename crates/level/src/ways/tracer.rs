//! Finds the ways from sources to one listener.

use glam::{Vec3, Vec3A};

use super::probe::{Probe, Walls};
use super::routes::Routes;
use super::taut::{Cord, sidestep};
use super::{Loss, Obstacles};
use crate::{Space, UNITS_PER_METRE};

/// A route that is longer than the straight line by less than this may have gone round the wrong
/// side of a pillar.
const NEARLY_STRAIGHT: f32 = 0.8 * UNITS_PER_METRE;
/// An opening's width is felt with rays at this slope from the way through it, as far as this
/// beyond its edge.
const SPLAY: f32 = 0.7;
const BEYOND: f32 = 1.5 * UNITS_PER_METRE;

/// How sound gets from a source to the listener.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ways {
    /// What the walls and obstacles on the straight line take.
    pub straight: Loss,
    /// The way through open space, if the straight line is blocked and there is one.
    pub detour: Option<Detour>,
    /// What both ways lose to the surface of a liquid.
    pub surface: Loss,
    /// Where the source is heard to be: out of any wall that it is set into.
    pub source: Vec3,
}

/// A way round corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detour {
    /// The corner nearest to the listener, which the sound comes from.
    pub first: Vec3,
    /// The corner nearest to the source.
    pub last: Vec3,
    /// The length from one to the other.
    pub between: f32,
    /// What its bends take, and any doors on it.
    pub loss: Loss,
}

/// One listener in a [`Space`]. Every call must be given the same space.
///
/// Its work is measured in rays and never in time, so the same calls give the same answers.
pub struct Tracer {
    obstacles: Obstacles,
    routes: Routes,
    /// Out of any wall that the listener has clipped into. There is none for one deep inside.
    ear: Option<Vec3>,
    /// The point of the lattice that routes leave the listener by.
    doorstep: Vec3,
    is_submerged: bool,
    rays: usize,
    gates: Vec<(u32, u32)>,
    crossings: Vec<Vec3A>,
    route: Vec<Vec3>,
    cord: Cord,
}

impl Tracer {
    /// A listener who is nowhere yet.
    pub fn new(space: &Space) -> Self {
        Self {
            obstacles: Obstacles::default(),
            routes: Routes::new(&space.graph),
            ear: None,
            doorstep: Vec3::ZERO,
            is_submerged: false,
            rays: 0,
            gates: Vec::new(),
            crossings: Vec::new(),
            route: Vec::new(),
            cord: Cord::default(),
        }
    }

    /// Replaces the obstacles.
    pub fn set_obstacles(&mut self, obstacles: Obstacles) {
        self.obstacles = obstacles;
        self.routes.outdate();
    }

    /// Moves the listener, and does a bounded share of the work of keeping routes to it.
    pub fn listen_from(&mut self, space: &Space, position: Vec3) {
        let mut probe = Probe::new(space, &self.obstacles);
        self.ear = probe.in_the_open(position, self.ear.unwrap_or(position));
        let Some(ear) = self.ear else { return };
        let doorstep = space.graph.points_round(ear).find(|it| probe.has_no_wall(ear, it.0));
        (self.doorstep, self.is_submerged) =
            (doorstep.map_or(ear, |it| it.0), space.is_liquid(ear));
        self.routes.advance(&space.graph, &self.obstacles, ear, doorstep.map(|it| it.1));
    }

    /// Where the listener hears from, unless it is deep inside a wall. Nothing is hidden from
    /// there.
    pub fn ear(&self) -> Option<Vec3> {
        self.ear
    }

    /// A number that changes whenever a [`Detour`] may have, though nothing has moved.
    pub fn version(&self) -> u32 {
        self.routes.version
    }

    /// How many rays have been cast for sources since this was last asked.
    pub fn take_rays(&mut self) -> usize {
        std::mem::take(&mut self.rays)
    }

    /// The ways from a source. Unless it `goes_round`, that takes a few rays and finds no detour.
    pub fn trace(&mut self, space: &Space, source: Vec3, goes_round: bool) -> Ways {
        let Some(ear) = self.ear else { return Ways { source, ..Ways::default() } };
        let obstacles = std::mem::take(&mut self.obstacles);
        let mut probe = Probe::new(space, &obstacles);
        let (mut source, mut walls) = (source, probe.walls(ear, source));
        if walls.as_ref().is_some_and(|it| it.last.distance == 0.0)
            && let Some(outside) = probe.in_the_open(source, ear)
        {
            (source, walls) = (outside, probe.walls(ear, outside));
        }
        if let Some(front) = walls.as_ref().and_then(|it| probe.in_front(ear, source, &it.first)) {
            (source, walls) = (front, probe.walls(ear, front));
        }
        probe.ignore_obstacles_at([ear, source]);
        let through = |it: &Walls| Loss::wall([it.first.surface, it.last.surface], it.thickness);
        let straight =
            walls.as_ref().map_or(Loss::NONE, through) + probe.obstacle_loss(&[ear, source]);
        let is_hidden = straight != Loss::NONE;
        let detour =
            (is_hidden && goes_round).then(|| self.detour(ear, source, &mut probe)).flatten();
        let surface = Loss::SURFACE * f32::from(space.is_liquid(source) != self.is_submerged);
        self.rays += probe.rays + 1;
        self.obstacles = obstacles;
        Ways { straight, detour, surface, source }
    }

    /// How narrow the opening is that a source is heard through, from 0 for none to 1.
    pub fn narrowness(&mut self, space: &Space, ways: &Ways) -> f32 {
        let Some(ear) = self.ear else { return 0.0 };
        let (toward, further) = ways.detour.map_or((ways.source, 0.0), |it| (it.first, BEYOND));
        let (ahead, distance) = (toward - ear).normalize_and_length();
        let side = ahead.cross(Vec3::Z).normalize_or(Vec3::X);
        let ways = [side, -side, side.cross(ahead)].map(|it| (ahead + it * SPLAY).normalize());
        self.rays += ways.len();
        let blocked =
            ways.iter().filter(|&&way| !space.is_clear(ear, ear + way * (distance + further)));
        blocked.count() as f32 / ways.len() as f32
    }

    fn detour(&mut self, ear: Vec3, source: Vec3, probe: &mut Probe) -> Option<Detour> {
        let has_route = self.lay_route(ear, source, probe).is_some();
        if has_route {
            probe.passed = probe.met(&self.route);
            self.cord.pull(&self.route, probe);
            self.go_round_obstacles(probe);
        }
        let routed = has_route.then(|| summary(&self.cord, probe)).flatten();
        let length = |it: &Detour| ear.distance(it.first) + it.between + it.last.distance(source);
        let is_slight = |it: &Detour| length(it) < ear.distance(source) + NEARLY_STRAIGHT;
        if !routed.as_ref().is_some_and(is_slight) {
            return routed;
        }
        probe.passed.clear();
        let beside = sidestep(ear, source, probe).and_then(|corner| {
            summary(&Cord { points: vec![ear, corner, source], ..Cord::default() }, probe)
        });
        beside.into_iter().chain(routed).min_by(|a, b| a.loss.treble.total_cmp(&b.loss.treble))
    }

    /// Fills `route` with points from the listener to the source, each in sight of the next as far
    /// as the lattice knows.
    fn lay_route(&mut self, ear: Vec3, source: Vec3, probe: &mut Probe) -> Option<()> {
        let graph = &probe.space.graph;
        let reached = || graph.points_round(source).filter(|it| self.routes.reaches(it.1));
        let in_sight = reached().find(|it| probe.has_no_wall(source, it.0)).map(|it| (it, source));
        let ((doorstep, cell), source) = in_sight.or_else(|| {
            reached().find_map(|it| {
                let first = probe.walls(it.0, source)?.first;
                Some((it, probe.in_front(it.0, source, &first)?))
            })
        })?;
        self.routes.route(cell, &mut self.gates);

        let gate = |index: usize| &graph.gates[self.gates[index].0 as usize];
        self.crossings.clear();
        self.crossings.push(ear.into());
        for index in 0..self.gates.len() {
            self.crossings.push(gate(index).between(self.crossings[index], source.into()));
        }
        self.crossings.push(source.into());
        for index in (0..self.gates.len()).rev().chain(0..self.gates.len()) {
            self.crossings[index + 1] =
                gate(index).between(self.crossings[index], self.crossings[index + 2]);
        }

        self.route.clear();
        self.route.extend([ear, self.doorstep]);
        for (index, &(_, out_of)) in self.gates.iter().enumerate() {
            let sign = if gate(index).cells[0] == out_of { 0.5 } else { -0.5 };
            let half = Vec3::from(gate(index).normal()) * graph.step * sign;
            self.route.extend([-half, half].map(|it| Vec3::from(self.crossings[index + 1]) + it));
        }
        self.route.extend([doorstep, source]);
        Some(())
    }

    /// The lattice knows nothing of obstacles, so its route may pass through one that stands free,
    /// or that has been moved half aside.
    fn go_round_obstacles(&mut self, probe: &mut Probe) {
        let is_shut = |index: usize| probe.obstacles.get(index).openness < 0.5;
        let blocked =
            self.cord.points.windows(2).position(|leg| probe.met(leg).into_iter().any(is_shut));
        probe.passed.clear();
        if let Some(leg) = blocked
            && let Some(corner) = sidestep(self.cord.points[leg], self.cord.points[leg + 1], probe)
        {
            self.cord.points.insert(leg + 1, corner);
        }
    }
}

/// There is none for a cord with no corner, which is the straight way over again.
fn summary(cord: &Cord, probe: &Probe) -> Option<Detour> {
    let corners = &cord.points[1..cord.points.len() - 1];
    let between = corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>() + cord.slack;
    let squeezes = Loss::SQUEEZE * cord.squeezes as f32;
    let loss = Loss::bend(cord.bend()) + squeezes + probe.obstacle_loss(&cord.points);
    Some(Detour { first: *corners.first()?, last: *corners.last()?, between, loss })
}
