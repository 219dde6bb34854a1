//! Visibility queries against walls and obstacles. Rays are counted toward an update's budget.

use arrayvec::ArrayVec;
use glam::Vec3;

use crate::obstacles::Obstacles;
use crate::scene::OccluderCache;
use crate::{AcousticScene, Hit, Loss, Material};

/// Open space is looked for this many metres from a point that is inside something solid.
const DEPTHS: [f32; 4] = [0.0508, 0.1524, 0.3556, 0.7112];
/// One this near behind a lone surface is taken to be set into it.
const SKIN: f32 = 0.2;
/// And is then heard from this far in front.
const PROUD: f32 = 0.0254;
/// Two hits this close together are on one surface.
const TOLERANCE: f32 = 0.002_54;

pub struct Probe<'a> {
    pub scene: &'a AcousticScene,
    pub obstacles: &'a Obstacles,
    /// Obstacles that sound is being sent through, and not round.
    pub passed: ArrayVec<usize, 8>,
    /// Those that contain the source or the listener. A door does not occlude its own motor.
    ignored: ArrayVec<usize, 8>,
    occluders: OccluderCache,
    pub rays: usize,
}

/// The first and the last wall on a line.
pub struct Walls {
    pub first: Hit<Material>,
    /// As it is met from the far end.
    pub last: Hit<Material>,
    pub thickness: f32,
}

impl<'a> Probe<'a> {
    pub fn new(scene: &'a AcousticScene, obstacles: &'a Obstacles) -> Self {
        let (passed, ignored, occluders) = Default::default();
        Self { scene, obstacles, passed, ignored, occluders, rays: 0 }
    }

    pub fn ignore_obstacles_at(&mut self, ends: [Vec3; 2]) {
        let holders = ends.into_iter().flat_map(|end| self.obstacles.across(end, end));
        self.ignored = holders.map(|(index, _)| index).take(self.ignored.capacity()).collect();
    }

    /// The first obstacle on a line that sound is to go round, and how far along it is.
    pub fn obstacle(&self, from: Vec3, to: Vec3) -> Option<(usize, f32)> {
        let counts = |index: &usize| !self.passed.contains(index) && !self.ignored.contains(index);
        self.obstacles.across(from, to).find(|(index, _)| counts(index))
    }

    pub fn has_no_wall(&mut self, from: Vec3, to: Vec3) -> bool {
        self.rays += 1;
        self.scene.is_clear_cached(&mut self.occluders, from, to)
    }

    pub fn is_clear(&mut self, from: Vec3, to: Vec3) -> bool {
        self.has_no_wall(from, to) && self.obstacle(from, to).is_none()
    }

    fn cast(&mut self, from: Vec3, to: Vec3) -> Option<Hit<Material>> {
        self.rays += 1;
        let (direction, length) = (to - from).normalize_and_length();
        self.scene.cast(from, direction, length)
    }

    pub fn walls(&mut self, from: Vec3, to: Vec3) -> Option<Walls> {
        let first = self.cast(from, to)?;
        let length = from.distance(to);
        let last =
            self.cast(to, from).unwrap_or(Hit { distance: length - first.distance, ..first });
        Some(Walls { first, last, thickness: (length - first.distance - last.distance).max(0.0) })
    }

    /// The transmission loss of the obstacles on some legs. Each counts once.
    pub fn obstacle_loss(&self, points: &[Vec3]) -> Loss {
        let met = self.met(points);
        met.iter().fold(Loss::NONE, |loss, &index| loss + self.obstacles.get(index).loss())
    }

    /// The first few obstacles on some legs.
    pub fn met(&self, points: &[Vec3]) -> ArrayVec<usize, 8> {
        let mut met = ArrayVec::new();
        for (index, _) in points.windows(2).flat_map(|leg| self.obstacles.across(leg[0], leg[1])) {
            if !met.is_full() && !met.contains(&index) && !self.ignored.contains(&index) {
                met.push(index);
            }
        }
        met
    }

    /// The point itself if it is in the open. If it is just inside something solid, one of the
    /// nearest points outside, on the side that is most `toward` another.
    pub fn in_the_open(&mut self, point: Vec3, toward: Vec3) -> Option<Vec3> {
        if self.has_no_wall(point, point) {
            return Some(point);
        }
        let mut directions = [Vec3::Z, Vec3::X, Vec3::Y, -Vec3::X, -Vec3::Y, -Vec3::Z];
        directions.sort_by(|a, b| b.dot(toward - point).total_cmp(&a.dot(toward - point)));
        // The foot of a wall is left only upward and outward at once.
        let directions = [directions, directions.map(|direction| direction + Vec3::Z)];
        let at = |depth: f32| {
            directions.as_flattened().iter().map(move |&direction| point + direction * depth)
        };
        let mut tries = DEPTHS.into_iter().flat_map(at);
        tries.find(|&it| self.has_no_wall(it, it) && !self.scene.is_void(it))
    }

    /// A mesh has no inside. So a point that is just behind the only surface on a line is taken to
    /// be set into it, and this gives the point in front.
    pub fn in_front(&mut self, from: Vec3, point: Vec3, first: &Hit<Material>) -> Option<Vec3> {
        let surface = from + (point - from).normalize_or_zero() * first.distance;
        let depth = (surface - point).dot(first.normal);
        let front = point + first.normal * (depth + PROUD);
        let is_the_only_one =
            |it: Hit<Material>| it.distance > 0.0 && it.distance > depth - TOLERANCE;
        (depth < SKIN && self.cast(point, front).map_or(depth < TOLERANCE, is_the_only_one))
            .then_some(front)
    }
}
