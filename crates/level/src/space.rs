//! Any geometry, seen in Quake units with Z up, and with its open space mapped.

use glam::{Mat3, Vec3, Vec3Swizzles};
use roomtone_zones::{Bounds, Material};

use crate::ways::Graph;
use crate::{FAR, Fixtures, Geometry, Hit, Level, UNITS_PER_METRE, Units, Up, Wall};

/// A level that is ready to be heard. It never changes, so any number of listeners can share it.
pub struct Space {
    geometry: Box<dyn Geometry>,
    /// The geometry's units in an inch.
    scale: f32,
    up: Up,
    pub(crate) graph: Graph,
    fixtures: Fixtures,
}

impl Space {
    /// Maps some geometry. Units that are not a positive number are taken for metres.
    pub fn new(geometry: impl Geometry + 'static, units: Units) -> Self {
        let per_metre = Some(units.per_metre).filter(|it| (1e-6..=1e6).contains(it));
        let mut space = Self {
            geometry: Box::new(geometry),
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
        Self { fixtures: Fixtures::new(level.map()), ..Self::new(level, Units::QUAKE) }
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

    pub(crate) fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        !self.geometry.blocks(self.own(from), self.turn(direction).into(), length * self.scale)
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
