//! What there is to draw.
//!
//! ```text
//! ground     the level's own surfaces, where players walk on them
//! winners    those, cut where the zone at the ear changes
//! storeys    thin layers of height, gathered into storeys
//! shape      each zone's pieces in each layer, joined, less the `walls` that stand on them
//! slices     what stands in for floors when there is no level
//! labels     the zones' names
//! ```

mod ground;
mod labels;
mod polygon;
mod shape;
mod slices;
mod storeys;
#[cfg(test)]
mod tests;
mod walls;
mod winners;

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
pub use labels::Label;
use polygon::Polygon;
pub use polygon::footprint;
use roomtone_level::Level;
use roomtone_zones::{Bounds, Zones};
pub use shape::Shape;
use storeys::Layers;
use walls::Walls;
use winners::Winners;

use crate::floors::{EAR_HEIGHT, Floors};

/// No wall stands on this part of a step.
const PHASE: Vec2 = Vec2::new(0.41, 0.59);
/// Walls are cut this far under the ear, which is over any stair and under any lintel.
const WAIST: f32 = 25.5;

#[derive(Debug)]
pub struct Plan {
    /// From the lowest up. There is at least one.
    pub storeys: Vec<Storey>,
    /// Whether they are a level's floors, which can be seen together. If not, each is a cut through
    /// the boxes, which would hide those under it.
    pub has_floors: bool,
    /// The corners of a rectangle round all the shapes.
    pub frame: [Vec2; 2],
    pub labels: Vec<Label>,
}

#[derive(Debug, Default)]
pub struct Storey {
    /// From the lowest up.
    pub shapes: Vec<Shape>,
    /// The least and the greatest height of the ear.
    pub ears: [f32; 2],
    /// A higher ear belongs to a higher storey, if there is one.
    pub top: f32,
}

/// The pieces of one layer, by the zone that wins over them.
type Pieces = BTreeMap<Option<usize>, Vec<Polygon>>;

impl Plan {
    /// There is none if the level has nowhere to stand.
    pub fn of_floors(level: &Level, zones: &Zones) -> Option<Self> {
        let floors = Some(Floors::walked(level, PHASE)).filter(|it| !it.places.is_empty())?;
        let (layers, winners, walls) =
            (Layers::new(&floors), Winners::new(zones), Walls::new(level));
        let mut pieces = vec![Pieces::new(); layers.count];
        for polygon in ground::at_ear_height(level, &floors) {
            winners.part(polygon, |zone, piece| {
                for (layer, piece) in by_layer(piece, layers) {
                    pieces[layer].entry(zone).or_default().push(piece);
                }
            });
        }
        let mut first = 0;
        let storeys = layers.storeys(&floors).into_iter().filter_map(|last| {
            let own = std::mem::replace(&mut first, last + 1)..=last;
            let shapes = own.flat_map(|it| join(&pieces[it], &walls, layers.top(it) - WAIST));
            let shapes = Vec::from_iter(shapes);
            let Bounds { min, max } = shapes.iter().map(|it| it.bounds).reduce(Bounds::union)?;
            Some(Storey { shapes, ears: [min[2], max[2]], top: layers.top(last) })
        });
        let storeys = Vec::from_iter(storeys);
        let shapes = storeys.iter().flat_map(|storey| &storey.shapes);
        let frame = footprint(shapes.map(|shape| shape.bounds).reduce(Bounds::union)?);
        Some(Self { labels: labels::place(&storeys, zones), storeys, has_floors: true, frame })
    }

    pub fn of_boxes(zones: &Zones) -> Self {
        let (frame, winners) = (slices::frame(zones), Winners::new(zones));
        let slice = |ear: f32| {
            let mut pieces = Pieces::new();
            winners.part(Polygon::rectangle(frame[0], frame[1], ear), |zone, piece| {
                pieces.entry(zone).or_default().push(piece);
            });
            pieces.remove(&None);
            let shapes = pieces.iter().filter_map(|(&zone, pieces)| Shape::new(zone, pieces, []));
            Storey { shapes: shapes.collect(), ears: [ear; 2], top: ear }
        };
        let storeys = Vec::from_iter(slices::heights(zones).into_iter().map(slice));
        Self { labels: labels::place(&storeys, zones), storeys, has_floors: false, frame }
    }

    pub fn storey_of(&self, ear: f32) -> usize {
        self.storeys.partition_point(|storey| storey.top < ear).min(self.storeys.len() - 1)
    }

    /// What a storey is called, and its heights: those of its floors, or that of the cut.
    pub fn title(&self, storey: usize) -> [String; 2] {
        let drop = if self.has_floors { EAR_HEIGHT } else { 0.0 };
        let [low, high] = self.storeys[storey].ears.map(|ear| (ear - drop).round() as i64);
        let kind = if self.has_floors { "Floor" } else { "Slice" };
        let heights = if low == high { format!("z {low}") } else { format!("z {low} to {high}") };
        [format!("{kind} {}", storey + 1), heights]
    }
}

fn by_layer(polygon: Polygon, layers: Layers) -> impl Iterator<Item = (usize, Polygon)> {
    let Bounds { min, max } = polygon.bounds();
    let (first, last) = (layers.holding(min[2]), layers.holding(max[2]));
    let mut rest = Some(polygon);
    (first..=last).filter_map(move |layer| {
        let top = if layer == last { f32::INFINITY } else { layers.top(layer) };
        let piece;
        [piece, rest] = rest.take()?.split(Vec3::Z, top);
        Some((layer, piece?))
    })
}

fn join(pieces: &Pieces, walls: &Walls, waist: f32) -> Vec<Shape> {
    let cuts = walls.cut(waist);
    let shape = |(&zone, pieces): (_, &Vec<Polygon>)| Shape::new(zone, pieces, cuts.over(pieces));
    pieces.iter().filter_map(shape).collect()
}
