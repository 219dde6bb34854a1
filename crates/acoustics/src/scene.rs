//! Any geometry, seen in metres with Z up, and with its open space mapped.

use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::{Mat3, Vec3, Vec3Swizzles};

use crate::propagation::Graph;
use crate::{Bounds, Bvh, Geometry, Hit, Material, Mesh, Units, Up, Wall};

/// A ray that goes this many metres has left the scene.
const FAR: f32 = 3329.0;
/// Bounds are clamped to this many metres from the origin.
const FURTHEST: f32 = 2.54e6;

/// Static geometry that is ready to be simulated. It never changes, so any number of
/// [`Simulator`](crate::Simulator)s can share it.
///
/// Positions in it are metres with Z up, whatever the geometry's own are: see [`Self::frame`].
pub struct AcousticScene {
    geometry: Box<dyn Geometry>,
    /// The geometry's walls, if they are known to be in a BVH.
    walls: Option<Arc<Bvh>>,
    /// The geometry's units in a metre.
    scale: f32,
    up: Up,
    pub(crate) graph: Graph,
}

/// The primitives that last stopped a ray, latest first. Rays that search for an edge are close
/// together, so what stopped one is likely to stop the next.
#[derive(Default)]
pub(crate) struct OccluderCache(ArrayVec<usize, 2>);

impl AcousticScene {
    /// Maps the open space of some geometry, which takes up to some tenths of a second. A scale
    /// outside 10⁻⁶ to 10⁶ units a metre is taken to be 1.
    pub fn new(geometry: impl Geometry + 'static, units: Units) -> Self {
        let scale = Some(units.per_metre).filter(|it| (1e-6..=1e6).contains(it)).unwrap_or(1.0);
        let (geometry, graph) = (Box::new(geometry), Graph::default());
        let mut scene = Self { geometry, walls: None, scale, up: units.up, graph };
        scene.graph = Graph::new(&scene);
        scene
    }

    /// As [`Self::new`], for geometry whose rays are those of a BVH. Knowing its primitives lets
    /// the simulator keep an occluder cache, which makes diffraction cheaper.
    pub fn with_bvh(geometry: impl Geometry + 'static, walls: Arc<Bvh>, units: Units) -> Self {
        Self { walls: Some(walls), ..Self::new(geometry, units) }
    }

    /// As [`Self::with_bvh`], for a mesh.
    pub fn from_mesh(mesh: Mesh, units: Units) -> Self {
        let walls = mesh.walls.clone();
        Self::with_bvh(mesh, walls, units)
    }

    /// Turns the geometry's own coordinates into the scene's. It is the identity for metres with
    /// Z up.
    pub fn frame(&self) -> Mat3 {
        let [x, y, z] = Vec3::AXES.map(|axis| self.turn(axis) / self.scale);
        Mat3::from_cols(x, y, z)
    }

    /// Swaps between the geometry's axes and the scene's, either way. It mirrors Y-up geometry,
    /// which makes no difference to a ray.
    fn turn(&self, vector: Vec3) -> Vec3 {
        if self.up == Up::Y { vector.xzy() } else { vector }
    }

    fn own(&self, point: Vec3) -> [f32; 3] {
        (self.turn(point) * self.scale).into()
    }

    pub(crate) fn bounds(&self) -> Bounds {
        let Bounds { min, max } = self.geometry.bounds();
        let clamp = |it: f32| if it.is_nan() { 0.0 } else { it.clamp(-FURTHEST, FURTHEST) };
        let [min, max] = [min, max].map(|it| (self.frame() * Vec3::from(it)).to_array().map(clamp));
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

    /// The wall that reflects a ray, unless the ray escapes to the sky.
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

    /// The same, but sooner if a cached occluder is in the way. Any other that is gets cached.
    pub(crate) fn is_clear_cached(&self, cache: &mut OccluderCache, from: Vec3, to: Vec3) -> bool {
        let Some(walls) = &self.walls else { return self.is_clear(from, to) };
        let (from, direction, reach) = self.line(from, to);
        if walls.hits_any(&cache.0, from, direction, reach) {
            return false;
        }
        let Some(occluder) = walls.occluder(from, direction, reach) else { return true };
        cache.0.truncate(cache.0.capacity() - 1);
        cache.0.insert(0, occluder);
        false
    }

    pub(crate) fn is_liquid(&self, point: Vec3) -> bool {
        self.geometry.is_liquid(self.own(point))
    }

    pub(crate) fn is_void(&self, point: Vec3) -> bool {
        self.geometry.is_void(self.own(point))
    }
}

impl std::fmt::Debug for AcousticScene {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("AcousticScene");
        fields
            .field("step", &self.graph.step)
            .field("cells", &self.graph.cells())
            .finish_non_exhaustive()
    }
}
