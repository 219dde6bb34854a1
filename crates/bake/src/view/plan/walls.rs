//! Level cuts through what stands on a floor.

use glam::Vec3;
use roomtone_level::{Brush, Level};
use roomtone_zones::Bounds;

use super::polygon::{Polygon, footprint, overlap};

/// A curve has no thickness, so it is drawn with twice this.
const HALF_THICKNESS: f32 = 4.0;

enum Body<'a> {
    Brush(&'a Brush),
    Curve(Polygon),
}

/// Whatever is solid in a level.
pub struct Walls<'a> {
    level: &'a Level,
    bodies: Vec<(Bounds, Body<'a>)>,
}

impl<'a> Walls<'a> {
    pub fn new(level: &'a Level) -> Self {
        let map = level.map();
        let brushes = map.brushes().iter().filter(|brush| map.shader(brush.shader).is_solid());
        let curves =
            map.surfaces().iter().filter(|it| it.collides && map.shader(it.shader).is_solid());
        let triangles = curves.flat_map(|it| map.triangles(it)).map(|it| Polygon(it.into()));
        let brushes = brushes.map(|brush| (brush.bounds, Body::Brush(brush)));
        let bodies = brushes.chain(triangles.map(|it| (it.bounds(), Body::Curve(it))));
        Self { level, bodies: bodies.collect() }
    }

    pub fn cut(&self, height: f32) -> Cut<'_> {
        let reaches = |it: &&(Bounds, Body)| (it.0.min[2]..it.0.max[2]).contains(&height);
        Cut { level: self.level, height, bodies: self.bodies.iter().filter(reaches).collect() }
    }
}

/// The bodies that reach across one height.
pub struct Cut<'a> {
    level: &'a Level,
    height: f32,
    bodies: Vec<&'a (Bounds, Body<'a>)>,
}

impl Cut<'_> {
    /// The outlines of those that may stand on some pieces of floor.
    pub fn over(&self, pieces: &[Polygon]) -> impl Iterator<Item = Polygon> {
        let areas = Vec::from_iter(pieces.iter().map(Polygon::bounds));
        let whole = areas.iter().copied().reduce(Bounds::union).unwrap_or_default();
        let is_near = move |it| overlap(it, &whole) && areas.iter().any(|area| overlap(it, area));
        self.bodies.iter().filter(move |it| is_near(&it.0)).filter_map(|(_, body)| match body {
            Body::Brush(brush) => self.through_brush(brush),
            Body::Curve(triangle) => through_curve(triangle, self.height),
        })
    }

    fn through_brush(&self, brush: &Brush) -> Option<Polygon> {
        let [min, max] = footprint(brush.bounds);
        let whole = Polygon::rectangle(min, max, self.height);
        self.level.map().sides(brush).iter().try_fold(whole, |polygon, side| {
            let [behind, _] = polygon.split(side.normal, side.distance);
            behind
        })
    }
}

fn through_curve(triangle: &Polygon, height: f32) -> Option<Polygon> {
    let crossing = triangle.edges().filter(|(from, to)| (from.z < height) != (to.z < height));
    let mut ends = crossing.map(|(from, to)| from.lerp(to, (height - from.z) / (to.z - from.z)));
    let (from, to) = (ends.next()?, ends.next()?);
    let along = (to - from).try_normalize()?;
    // The ends reach a little further, to close the gaps on the outside of a bend.
    let (from, to, left) = (from - along, to + along, Vec3::Z.cross(along) * HALF_THICKNESS);
    Some(Polygon(vec![from - left, to - left, to + left, from + left]))
}
