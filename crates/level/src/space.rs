//! Any geometry, seen in Quake units with Z up, and with its open space mapped.

use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::{Mat3, Vec3, Vec3Swizzles};
use roomtone_zones::{Bounds, Material};

use crate::rays::Bodies;
use crate::ways::Graph;
use crate::{FAR, Fixtures, Geometry, Hit, Level, Mesh, UNITS_PER_METRE, Units, Up, Wall};

/// A level that is ready to be heard. It never changes, so any number of listeners can share it.
pub struct Space {
    geometry: Box<dyn Geometry>,
    /// Its walls, unless they are the game's own.
    solids: Option<Arc<Bodies>>,
    /// The geometry's units in an inch.
    scale: f32,
    up: Up,
    pub(crate) graph: Graph,
    fixtures: Fixtures,
}

/// The walls that have lately stopped rays, latest first. Rays that feel for a corner are close
/// together, so what stopped one is likely to stop the next.
#[derive(Default)]
pub(crate) struct Suspects(ArrayVec<usize, 2>);

impl Space {
    /// Maps some geometry. Units that are not a positive number are taken for metres.
    pub fn new(geometry: impl Geometry + 'static, units: Units) -> Self {
        let per_metre = Some(units.per_metre).filter(|it| (1e-6..=1e6).contains(it));
        let mut space = Self {
            geometry: Box::new(geometry),
            solids: None,
            scale: per_metre.unwrap_or(1.0) / UNITS_PER_METRE,
            up: units.up,
            graph: Graph::default(),
            fixtures: Fixtures::default(),
        };
        space.graph = Graph::new(&space);
        space
    }

    /// Maps a Quake III level, and finds its doors.
    pub fn from_level(level: Level) -> Self {
        let (solids, fixtures) = (Some(level.solids.clone()), Fixtures::new(level.map()));
        Self { solids, fixtures, ..Self::new(level, Units::QUAKE) }
    }

    /// Maps a mesh, in which rays are quicker than if it were given to [`Self::new`].
    pub fn from_mesh(mesh: Mesh, units: Units) -> Self {
        Self { solids: Some(mesh.walls.clone()), ..Self::new(mesh, units) }
    }

    /// The map's doors, and its walls that are models of their own.
    pub fn fixtures(&self) -> &Fixtures {
        &self.fixtures
    }

    /// Turns the geometry's own coordinates into those that a [`Tracer`](crate::Tracer) takes.
    pub fn frame(&self) -> Mat3 {
        let [x, y, z] = Vec3::AXES.map(|axis| self.turn(axis) / self.scale);
        Mat3::from_cols(x, y, z)
    }

    /// It is its own inverse. That it may mirror makes no difference to a ray.
    fn turn(&self, vector: Vec3) -> Vec3 {
        if self.up == Up::Y { vector.xzy() } else { vector }
    }

    fn own(&self, point: Vec3) -> [f32; 3] {
        (self.turn(point) * self.scale).into()
    }

    pub(crate) fn bounds(&self) -> Bounds {
        let Bounds { min, max } = self.geometry.bounds();
        let held = |it: f32| if it.is_nan() { 0.0 } else { it.clamp(-1e8, 1e8) };
        let [min, max] = [min, max].map(|it| (self.frame() * Vec3::from(it)).to_array().map(held));
        Bounds::new(min, max)
    }

    /// Whatever the geometry says, the hit is within reach, and its normal is a unit vector that
    /// faces the ray.
    pub(crate) fn cast(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit<Material>> {
        let wall = self.ask(from, direction, reach)?;
        let normal = self.turn(wall.normal.into()).normalize_or(direction);
        let normal = if normal.dot(direction) > 0.0 { -normal } else { normal };
        let distance = (wall.distance / self.scale).clamp(0.0, reach);
        distance.is_finite().then_some(Hit { distance, normal, surface: wall.material })
    }

    /// How far a ray goes, if it is stopped. That is all that mapping a level needs.
    #[inline]
    pub(crate) fn distance(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<f32> {
        Some(self.ask(from, direction, reach)?.distance / self.scale)
    }

    #[inline]
    fn ask(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Wall> {
        self.geometry.cast(self.own(from), self.turn(direction).into(), reach * self.scale)
    }

    /// As [`Geometry::depth`].
    pub(crate) fn depth(&self, from: Vec3, direction: Vec3) -> f32 {
        self.geometry.depth(self.own(from), self.turn(direction).into()) / self.scale
    }

    /// As [`Level::wall`].
    pub(crate) fn wall(&self, from: Vec3, direction: Vec3) -> Option<Hit<Material>> {
        self.cast(from, direction, FAR).filter(|hit| hit.surface != Material::Sky)
    }

    /// The ray between two points, in the geometry's own terms.
    #[inline]
    fn line(&self, from: Vec3, to: Vec3) -> (Vec3, Vec3, f32) {
        let (direction, length) = (to - from).normalize_and_length();
        (self.own(from).into(), self.turn(direction), length * self.scale)
    }

    pub(crate) fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let (from, direction, reach) = self.line(from, to);
        !self.geometry.blocks(from.into(), direction.into(), reach)
    }

    /// The same, sooner if one of the `suspects` is in the way. Any other that is becomes one.
    pub(crate) fn is_clear_of(&self, suspects: &mut Suspects, from: Vec3, to: Vec3) -> bool {
        let Some(solids) = &self.solids else { return self.is_clear(from, to) };
        let (from, direction, reach) = self.line(from, to);
        if solids.meets_any(&suspects.0, from, direction, reach) {
            return false;
        }
        let Some(blocker) = solids.blocker(from, direction, reach) else { return true };
        suspects.0.truncate(suspects.0.capacity() - 1);
        suspects.0.insert(0, blocker);
        false
    }

    pub(crate) fn is_liquid(&self, point: Vec3) -> bool {
        self.geometry.is_liquid(self.own(point))
    }

    pub(crate) fn is_void(&self, point: Vec3) -> bool {
        self.geometry.is_void(self.own(point))
    }
}

impl std::fmt::Debug for Space {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Space");
        fields.field("step", &self.graph.step).field("cells", &self.graph.cells());
        fields.field("doors", &self.fixtures.doors.len()).finish_non_exhaustive()
    }
}
