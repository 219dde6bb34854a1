//! String pulling: tightens a route into the shortest path round its diffracting edges.
//!
//! The graph gives the route. Rays at the real walls then find its corners by bisection, so that
//! they move smoothly as the listener does.

use glam::Vec3;

use super::probe::Probe;

/// How closely a corner is found, in radians as it is seen from the one before. The first decides
/// where the sound comes from, and the others only add to its bend.
const FINE: f32 = 0.01;
const COARSE: f32 = 0.08;
/// After so many corners a sound is as dull as it gets, and the rest of its route is left slack.
const MOST_CORNERS: usize = 4;
/// How many metres to the side a path is looked for, round something that the lattice has missed.
const SIDESTEPS: [f32; 4] = [0.127, 0.3048, 0.6604, 1.4224];

/// A path from the listener to a source.
#[derive(Default)]
pub struct Polyline {
    pub points: Vec<Vec3>,
    /// How many of its legs pass through something.
    pub blocked_legs: usize,
    /// The length of a slack part before its last leg, beyond that of a straight one.
    pub slack: f32,
}

impl Polyline {
    /// The angles of its corners together, in radians.
    pub fn bend(&self) -> f32 {
        let angle = |it: &[Vec3]| {
            let (before, after) = (it[1] - it[0], it[2] - it[1]);
            before.cross(after).length().atan2(before.dot(after))
        };
        self.points.windows(3).map(angle).sum()
    }

    /// Pulls it tight along a route of two points or more.
    pub fn pull(&mut self, route: &[Vec3], probe: &mut Probe) {
        self.reach_forward(route, probe);
        self.draw_back(probe);
        if let [listener, corner, next, ..] = &mut self.points[..] {
            slide(*listener, corner, *next, probe);
        }
    }

    /// From each point, goes to the furthest one of the route that is in sight.
    fn reach_forward(&mut self, route: &[Vec3], probe: &mut Probe) {
        let (mut from, mut next, last) = (route[0], 1, route.len() - 1);
        self.points.clear();
        (self.blocked_legs, self.slack) = (0, 0.0);
        while next <= last && self.points.len() <= MOST_CORNERS {
            self.points.push(from);
            if probe.is_clear(from, route[last]) {
                return self.points.push(route[last]);
            }
            let (mut seen, mut hidden) = (next - 1, last);
            while seen + 1 < hidden {
                let middle = seen.midpoint(hidden);
                *if probe.is_clear(from, route[middle]) { &mut seen } else { &mut hidden } = middle;
            }
            if seen >= next {
                let tolerance = if self.points.len() == 1 { FINE } else { COARSE };
                (from, next) =
                    (last_in_sight(from, route[seen], route[hidden], tolerance, probe), hidden);
            } else if let Some(corner) = sidestep(from, route[next], probe) {
                from = corner;
            } else {
                // The point may be inside the thing, so the path goes on to the one after.
                self.blocked_legs += 1;
                next = (next + 1).min(last);
                (from, next) = (route[next], next + 1);
            }
        }
        if next <= last {
            let rest: f32 = route[next..].windows(2).map(|leg| leg[0].distance(leg[1])).sum();
            self.slack = from.distance(route[next]) + rest - from.distance(route[last]);
            self.points.push(from);
        }
        self.points.push(route[last]);
    }

    /// Each point has overshot its corner, and comes back while it still sees the next.
    fn draw_back(&mut self, probe: &mut Probe) {
        let tight = self.points.len() - 1 - usize::from(self.slack > 0.0);
        for index in (1..tight).rev() {
            let [before, corner, after] = [index - 1, index, index + 1].map(|it| self.points[it]);
            if index + 2 < self.points.len() && probe.is_clear(before, after) {
                self.points.remove(index);
            } else {
                let tolerance = if index == 1 { FINE } else { COARSE };
                self.points[index] = last_in_sight(after, corner, before, tolerance, probe);
            }
        }
    }
}

/// The point between one that is `seen` and one that is `hidden`, where `eye` loses sight of it.
fn last_in_sight(
    eye: Vec3,
    mut seen: Vec3,
    mut hidden: Vec3,
    tolerance: f32,
    probe: &mut Probe,
) -> Vec3 {
    for _ in 0..12 {
        let (near, far) = (seen - eye, hidden - eye);
        let is_close = near.cross(far).length_squared()
            < tolerance * tolerance * near.length_squared() * far.length_squared();
        if is_close && near.dot(far) > 0.0 {
            break;
        }
        let middle = seen.midpoint(hidden);
        *if probe.is_clear(eye, middle) { &mut seen } else { &mut hidden } = middle;
    }
    seen
}

/// Moves a corner along its edge to where the path is shortest. Most edges lie along an axis.
fn slide(from: Vec3, corner: &mut Vec3, to: Vec3, probe: &mut Probe) {
    for axis in [2, 0, 1] {
        let [before, after] =
            [from, to].map(|end| (end - *corner).reject_from_normalized(Vec3::AXES[axis]).length());
        let best = from[axis] + (to[axis] - from[axis]) * before / (before + after).max(2.54e-5);
        let shift = Vec3::AXES[axis] * (best - corner[axis]);
        let tries = [*corner + shift, *corner + shift / 2.0];
        let is_worth_it = shift.length() > 2.0 * FINE * from.distance(*corner);
        let is_clear = |&it: &Vec3| probe.is_clear(from, it) && probe.is_clear(it, to);
        *corner = tries.into_iter().filter(|_| is_worth_it).find(is_clear).unwrap_or(*corner);
    }
}

/// A tight corner beside whatever is between two points, if that is small.
pub fn sidestep(from: Vec3, to: Vec3, probe: &mut Probe) -> Option<Vec3> {
    let along = (to - from).try_normalize()?;
    let wall = probe.walls(from, to).map(|it| it.first.distance + it.thickness / 2.0);
    let obstacle = probe.obstacle(from, to).map(|(index, distance)| {
        let aabb = probe.obstacles.get(index).aabb();
        (distance, aabb.min.distance(aabb.max))
    });
    let middle = from + along * wall.or(obstacle.map(|it| it.0))?;
    let side = along.cross(Vec3::Z).normalize_or(Vec3::X);
    let directions = [side, -side, side.cross(along), along.cross(side)];
    let mut beside = |point: Vec3| {
        (probe.is_clear(from, point) && probe.is_clear(point, to)).then(|| {
            let corner = last_in_sight(from, point, to, FINE, probe);
            last_in_sight(to, corner, from, FINE, probe)
        })
    };
    let length = |corner: &Vec3| from.distance(*corner) + corner.distance(to);
    SIDESTEPS.into_iter().chain(obstacle.map(|it| it.1)).find_map(|width| {
        let corners =
            directions.into_iter().filter_map(|direction| beside(middle + direction * width));
        corners.min_by(|a, b| length(a).total_cmp(&length(b)))
    })
}
