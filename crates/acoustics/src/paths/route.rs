//! String pulling: draws a route tight round its corners, with nothing but rays.

use arrayvec::ArrayVec;
use glam::Vec3A;

use crate::scene::Scene;

/// A route with more corners than this has lost more than can be heard.
const MOST_CORNERS: usize = 5;
/// A ray's trail is given up if it has more points than this.
const LONGEST_TRAIL: usize = 24;

/// A corner is found to within this many metres, and such a share of its distance.
const PRECISION: (f32, f32) = (0.01, 0.003);
/// A route is kept between updates with its corners this far out from their edges, so that it is
/// still clear when its ends have moved a little.
const SLACK: f32 = 0.2;
/// A way round an obstacle is looked for at these distances from the straight line.
const SIDESTEPS: [f32; 7] = [0.2, 0.6, 1.5, 4.0, 10.0, 25.0, 60.0];

/// An opening is looked for at so many points to each side, this many metres apart.
const OPENING_SCAN: (i8, f32) = (16, 0.7);

/// The listener, the corners and the source.
pub type Points = ArrayVec<Vec3A, { MOST_CORNERS + 2 }>;

/// Finds routes in a scene.
#[derive(Clone, Copy)]
pub struct Router<'a> {
    pub scene: &'a Scene,
    /// Whether routes go through doors and blockers, and not round them.
    pub passes_blockers: bool,
    /// The listener and the source.
    pub ends: [Vec3A; 2],
}

impl Router<'_> {
    pub fn is_clear(&self, from: Vec3A, to: Vec3A) -> bool {
        if self.passes_blockers {
            self.scene.is_clear_of_walls(from, to)
        } else {
            self.scene.is_clear(from, to, self.ends)
        }
    }

    /// A route along the `trail` of a ray, which runs from the source's end to the listener's.
    pub fn along(&self, trail: impl Iterator<Item = Vec3A>) -> Option<Points> {
        let trail = [self.ends[1]].into_iter().chain(trail).take(LONGEST_TRAIL);
        let mut rest = &ArrayVec::<_, LONGEST_TRAIL>::from_iter(trail)[..];
        let mut points = ArrayVec::<_, LONGEST_TRAIL>::from_iter([self.ends[0]]);
        while !rest.is_empty() {
            let from = points[points.len() - 1];
            let furthest = rest.iter().position(|&point| self.is_clear(from, point))?;
            points.try_push(rest[furthest]).ok()?;
            rest = &rest[..furthest];
        }
        // The first pass brings the corners in from the walls that the ray met, and most then merge.
        for _ in 0..2 {
            self.draw_in(&mut points, 8.0);
        }
        self.tighten(Points::try_from(&points[..]).ok()?)
    }

    /// The middle of what is between the ends, and the ways up and sideways along its face.
    fn obstacle(&self) -> Option<[Vec3A; 3]> {
        let [from, to] = self.ends;
        let (along, length) = (to - from).normalize_and_length();
        let first = self.scene.cast(from, along, length)?;
        let last = self.scene.cast(to, -along, length);
        let last = last.map_or(first.distance, |it| length - it.distance);
        let up = self.scene.up().reject_from_normalized(first.normal);
        let up = up.try_normalize().unwrap_or_else(|| first.normal.any_orthonormal_vector());
        Some([from + along * first.distance.midpoint(last), up, up.cross(first.normal)])
    }

    /// A route by way of the first of some points that is in sight of both ends.
    fn by_any(&self, mut vias: impl Iterator<Item = Vec3A>) -> Option<Points> {
        let [from, to] = self.ends;
        let via = vias.find(|&via| self.is_clear(from, via) && self.is_clear(via, to))?;
        self.tighten(Points::from_iter([from, via, to]))
    }

    /// Routes with one corner, which pass each side of what is between the ends.
    pub fn beside(&self) -> impl Iterator<Item = Points> {
        let widest = 4.0 * self.ends[0].distance(self.ends[1]) + 4.0;
        let ways = |[middle, up, side]: [Vec3A; 3]| [up, side, -side, -up].map(|it| (middle, it));
        self.obstacle().into_iter().flat_map(ways).filter_map(move |(middle, way)| {
            let widths = SIDESTEPS.into_iter().take_while(|&it| it < widest);
            self.by_any(widths.map(|width| middle + way * width))
        })
    }

    /// A route through the nearest opening that is level with the straight line.
    pub fn through_opening(&self) -> Option<Points> {
        let [middle, _, side] = self.obstacle()?;
        let steps = (1..=OPENING_SCAN.0).flat_map(|step| [step, -step]);
        self.by_any(steps.map(|step| middle + side * (f32::from(step) * OPENING_SCAN.1)))
    }

    /// A route that was tight before, between ends that may have moved since.
    pub fn follow(&self, old: &Points) -> Option<Points> {
        let ([from, to], last) = (self.ends, old.len() - 1);
        [SLACK, 0.0]
            .into_iter()
            .find_map(|slack| {
                let mut points = old.clone();
                for index in 1..last {
                    let [before, after] =
                        [index - 1, index + 1].map(|it| (old[index] - old[it]).normalize_or_zero());
                    points[index] += (before + after).normalize_or_zero() * slack;
                }
                let is_clear = points[1..last].windows(2).all(|leg| self.is_clear(leg[0], leg[1]));
                // An end that has gone out of its corner's sight is reached by way of where it was.
                for (end, corner, new) in [(last, last - 1, to), (0, 1, from)] {
                    if is_clear && self.is_clear(new, points[corner]) {
                        points[end] = new;
                    } else if is_clear && slack == 0.0 && self.is_clear(new, points[end]) {
                        points.try_insert(end + usize::from(end > 0), new).ok()?;
                    } else {
                        return None;
                    }
                }
                Some(points)
            })
            .and_then(|points| self.tighten(points))
    }

    /// Draws a clear route tight. There is none if that leaves it no corner.
    fn tighten(&self, mut points: Points) -> Option<Points> {
        self.draw_in(&mut points, 1.0);
        let mut has_moved = false;
        for index in (1..points.len() - 1).rev() {
            has_moved |= self.slide(&mut points, index) | self.split(&mut points, index);
        }
        if has_moved {
            self.draw_in(&mut points, 1.0);
        }
        (points.len() > 2).then_some(points)
    }

    /// Moves each corner to where the tangents from its two neighbours meet, or drops it if they
    /// are in sight of each other.
    fn draw_in<const N: usize>(&self, points: &mut ArrayVec<Vec3A, N>, coarseness: f32) {
        for index in (1..points.len() - 1).rev() {
            let [before, corner, after] = [index - 1, index, index + 1].map(|it| points[it]);
            if self.is_clear(before, after) {
                points.remove(index);
            } else {
                // A route with several corners is deep in shadow, where centimetres do not count.
                let coarseness = if points.len() > 3 { coarseness.max(4.0) } else { coarseness };
                let corner = self.last_in_sight(before, corner, after, coarseness);
                points[index] = self.last_in_sight(after, corner, before, coarseness);
            }
        }
    }

    /// The point between one that is `seen` and one that is `hidden`, where `eye` loses sight of it.
    fn last_in_sight(
        &self,
        eye: Vec3A,
        mut seen: Vec3A,
        mut hidden: Vec3A,
        coarseness: f32,
    ) -> Vec3A {
        for _ in 0..16 {
            let (sight, distance) = (seen - eye).normalize_and_length();
            let precision = (PRECISION.0 + PRECISION.1 * distance) * coarseness;
            let gap = hidden - seen;
            if gap.cross(sight).length_squared() < precision * precision
                && gap.dot(sight) > -distance
            {
                break;
            }
            let middle = seen.midpoint(hidden);
            *if self.is_clear(eye, middle) { &mut seen } else { &mut hidden } = middle;
        }
        seen
    }

    /// Moves a corner along its edge to where the route is shortest, and says whether it did. The
    /// edge is taken to be upright or level, in the face that the corner goes round.
    fn slide(&self, points: &mut Points, index: usize) -> bool {
        let [before, corner, after] = [index - 1, index, index + 1].map(|it| points[it]);
        let inside = corner + (before.midpoint(after) - corner).clamp_length_max(SLACK);
        let (direction, length) = (inside - before).normalize_and_length();
        let face =
            self.scene.cast(before, direction, length + 1.0).map_or(direction, |it| it.normal);
        let level = face.cross(self.scene.up()).try_normalize();
        let edges = level.map_or_else(|| face.any_orthonormal_pair(), |it| (it.cross(face), it));
        for edge in [edges.0, edges.1] {
            let corner = points[index];
            let [near, far] =
                [before, after].map(|end| (end - corner).reject_from_normalized(edge).length());
            let best = before.lerp(after, near / (near + far).max(1e-3));
            let shift = edge * (best - corner).dot(edge);
            let tries = [shift, shift / 2.0, shift / 4.0].into_iter();
            let mut tries = tries.take_while(|it| it.length() > SLACK / 2.0).map(|it| corner + it);
            let is_clear = |&it: &Vec3A| self.is_clear(before, it) && self.is_clear(it, after);
            points[index] = tries.find(is_clear).unwrap_or(corner);
        }
        points[index] != corner
    }

    /// Makes two corners of a sharp one that stands well off the walls, as the tangents round a
    /// thick wall do. Says whether it did.
    fn split(&self, points: &mut Points, index: usize) -> bool {
        let corner = points[index];
        let legs = [index - 1, index + 1].map(|it| points[it] - corner);
        let [first, second] = legs.map(|leg| corner + (leg / 2.0).clamp_length_max(2.0 * SLACK));
        let is_sharp = legs[0].normalize_or_zero().dot(legs[1].normalize_or_zero()) > -0.5;
        let splits = is_sharp && !points.is_full() && self.is_clear(first, second);
        if splits {
            points[index] = second;
            points.insert(index, first);
        }
        splits
    }

    /// The area of the opening that a corner is on the rim of, in square metres, if it is small.
    pub fn aperture(&self, points: &Points, index: usize) -> Option<f32> {
        const WIDEST: f32 = 1.6;
        let corner = points[index];
        let [before, after] = [index - 1, index + 1].map(|it| points[it]);
        let legs = [before, after].map(|it| (corner - it).normalize_or_zero());
        let outward = (legs[0] + legs[1]).try_normalize()?;
        let along = legs[0].cross(legs[1]).try_normalize()?;
        // How far the corner can be moved before the route is blocked, by bisection.
        let room = |from: Vec3A, way: Vec3A| {
            let is_clear = |metres: f32| {
                let via = from + way * metres;
                self.is_clear(before, via) && self.is_clear(via, after)
            };
            let bisect = |(clear, blocked): (f32, f32), _| {
                let middle = clear.midpoint(blocked);
                if is_clear(middle) { (middle, blocked) } else { (clear, middle) }
            };
            let (clear, blocked) =
                (!is_clear(WIDEST)).then(|| (0..4).fold((0.0, WIDEST), bisect))?;
            Some(clear.midpoint(blocked))
        };
        let width = room(corner, outward)?;
        let middle = corner + outward * width / 2.0;
        Some(width * (room(middle, along)? + room(middle, -along)?))
    }
}
