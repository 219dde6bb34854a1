//! Outlines in whole units, as they are drawn.

use glam::{IVec2, Vec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use roomtone_zones::Bounds;

use super::polygon::{Polygon, in_range};

/// A ring that is on average no wider than about this is a crack, which rounding left.
const HAIRLINE: f32 = 1.5;

/// Ground at about one height, over all of which one zone wins, or none.
#[derive(Debug)]
pub struct Shape {
    /// In a level's plan, it is a probe.
    pub zone: Option<usize>,
    /// The mean height of the ear.
    pub ear: f32,
    /// Outlines, which run anticlockwise, and holes, which run the other way.
    pub rings: Vec<Vec<IVec2>>,
    pub area: f32,
    pub bounds: Bounds,
}

impl Shape {
    /// What the pieces cover and the walls do not, if anything.
    pub fn new(
        zone: Option<usize>,
        pieces: &[Polygon],
        walls: impl IntoIterator<Item = Polygon>,
    ) -> Option<Self> {
        let mut overlay = Overlay::<i32>::new(4 * pieces.len());
        let mut add = |polygon: &Polygon, kind| {
            let corners = polygon.0.iter().map(|&it| in_range(it).round().as_ivec2());
            overlay.add_path_iter(corners.map(|it| IntPoint::new(it.x, it.y)), kind);
        };
        pieces.iter().for_each(|piece| add(piece, ShapeType::Subject));
        walls.into_iter().for_each(|wall| add(&wall, ShapeType::Clip));
        let rings =
            overlay.overlay(OverlayRule::Difference, FillRule::NonZero).into_iter().flatten();
        let rings = rings.map(|ring| Vec::from_iter(ring.iter().map(|it| IVec2::new(it.x, it.y))));
        let mut rings = Vec::from_iter(rings);
        rings.retain(|ring| 2.0 * area(ring).abs() > HAIRLINE * perimeter(ring));

        let ear = mean_height(pieces)?;
        let corners = rings.iter().flatten().map(|corner| corner.as_vec2().extend(ear));
        let bounds = Polygon(corners.collect()).bounds();
        let area = rings.iter().map(|ring| area(ring)).sum();
        (area > 0.0).then_some(Self { zone, ear, rings, area, bounds })
    }

    pub fn contains(&self, point: Vec2) -> bool {
        let is_to_the_right = |&(from, to): &(Vec2, Vec2)| {
            (from.y > point.y) != (to.y > point.y)
                && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y)
        };
        self.bounds.contains(point.extend(self.ear).into())
            && self.edges().filter(is_to_the_right).count() % 2 == 1
    }

    /// The distance to the nearest edge.
    pub fn clearance(&self, point: Vec2) -> f32 {
        let distance = |(from, to): (Vec2, Vec2)| {
            let along = (point - from).dot(to - from) / from.distance_squared(to);
            point.distance_squared(from.lerp(to, along.clamp(0.0, 1.0)))
        };
        self.edges().map(distance).fold(f32::INFINITY, f32::min).sqrt()
    }

    fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.rings.iter().flat_map(|ring| edges(ring))
    }
}

/// By area. Heights count from the first, so that level ground keeps its own exactly.
fn mean_height(pieces: &[Polygon]) -> Option<f32> {
    let first = pieces.first()?.0[0].z;
    let rise = |it: &Polygon| it.0.iter().map(|it| it.z - first).sum::<f32>() / it.0.len() as f32;
    let weighted: f32 = pieces.iter().map(|piece| rise(piece) * piece.area()).sum();
    let area: f32 = pieces.iter().map(Polygon::area).sum();
    (area > 0.0).then(|| first + weighted / area)
}

fn edges(ring: &[IVec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    let corners = ring.iter().map(|corner| corner.as_vec2());
    corners.clone().zip(corners.cycle().skip(1))
}

fn area(ring: &[IVec2]) -> f32 {
    let first = ring[0].as_vec2();
    edges(ring).map(|(from, to)| (from - first).perp_dot(to - first) / 2.0).sum()
}

fn perimeter(ring: &[IVec2]) -> f32 {
    edges(ring).map(|(from, to)| from.distance(to)).sum()
}
