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

use glam::{Affine3A, Vec2, Vec3};
pub use labels::Label;
pub use polygon::{Polygon, footprint};
use roomtone_acoustics::{Units, Up};
use roomtone_level::Level;
use roomtone_zones::{Bounds, Zones};
pub use shape::Shape;
use storeys::Layers;
use walls::Walls;
use winners::Winners;

use crate::floors::{EAR_HEIGHT, Floors};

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
    /// Takes its coordinates to those of the level's own file, which are in `units`.
    pub to_own: Affine3A,
    pub units: Units,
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

/// The pieces of one layer, by the zone or the probe that they belong to.
type Pieces = BTreeMap<Option<usize>, Vec<Polygon>>;

impl Plan {
    /// There is none if the level has nowhere to stand.
    pub fn of_zones(level: &Level, zones: &Zones) -> Option<Self> {
        let floors = Floors::to_draw(level)?;
        let (winners, mut ground) = (Winners::new(zones), Vec::new());
        for polygon in ground::at_ear_height(level, &floors) {
            winners.part(polygon, |zone, piece| ground.push((zone, piece)));
        }
        let plan = Self::of_floors(level, &floors, ground)?;
        Some(Self { labels: labels::place(&plan.storeys, zones), ..plan })
    }

    /// From pieces of `ground` at the height of the ear, each with the index of what it belongs to.
    pub fn of_floors(
        level: &Level,
        floors: &Floors,
        ground: impl IntoIterator<Item = (Option<usize>, Polygon)>,
    ) -> Option<Self> {
        let (layers, walls) = (Layers::new(floors), Walls::new(level));
        let mut pieces = vec![Pieces::new(); layers.count];
        for (zone, polygon) in ground {
            for (layer, piece) in by_layer(polygon, layers) {
                pieces[layer].entry(zone).or_default().push(piece);
            }
        }
        let mut first = 0;
        let storeys = layers.storeys(floors).into_iter().filter_map(|last| {
            let own = std::mem::replace(&mut first, last + 1)..=last;
            let shapes = own.flat_map(|it| join(&pieces[it], &walls, layers.top(it) - WAIST));
            let shapes = Vec::from_iter(shapes);
            let Bounds { min, max } = shapes.iter().map(|it| it.bounds).reduce(Bounds::union)?;
            Some(Storey { shapes, ears: [min[2], max[2]], top: layers.top(last) })
        });
        let storeys = Vec::from_iter(storeys);
        let shapes = storeys.iter().flat_map(|storey| &storey.shapes);
        let frame = footprint(shapes.map(|shape| shape.bounds).reduce(Bounds::union)?);
        Some(Self::new(storeys, frame))
    }

    fn new(storeys: Vec<Storey>, frame: [Vec2; 2]) -> Self {
        let (to_own, units) = (Affine3A::IDENTITY, Units::QUAKE);
        Self { storeys, has_floors: true, frame, labels: Vec::new(), to_own, units }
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
        Self {
            labels: labels::place(&storeys, zones),
            has_floors: false,
            ..Self::new(storeys, frame)
        }
    }

    pub fn storey_of(&self, ear: f32) -> usize {
        self.storeys.partition_point(|storey| storey.top < ear).min(self.storeys.len() - 1)
    }

    /// What a storey is called, and its heights: those of its floors, or that of the cut.
    pub fn title(&self, storey: usize) -> [String; 2] {
        let drop = if self.has_floors { EAR_HEIGHT } else { 0.0 };
        let (up, axis) = if self.units.up == Up::Y { (1, "y") } else { (2, "z") };
        let height =
            |ear: f32| self.number(self.to_own.transform_point3(Vec3::Z * (ear - drop))[up]);
        let [low, high] = self.storeys[storey].ears.map(height);
        let kind = if self.has_floors { "Floor" } else { "Slice" };
        let heights =
            if low == high { format!("{axis} {low}") } else { format!("{axis} {low} to {high}") };
        [format!("{kind} {}", storey + 1), heights]
    }

    /// A point as the level's own file has it, and as a command takes it.
    pub fn own_position(&self, point: Vec3) -> String {
        self.to_own.transform_point3(point).to_array().map(|it| self.number(it)).join(" ")
    }

    /// So many give a length in the level's own units to a tenth of a metre or better.
    pub fn decimals(&self) -> usize {
        (10.0 / self.units.per_metre).log10().ceil() as usize
    }

    fn number(&self, length: f32) -> String {
        let scale = 10_f64.powi(self.decimals() as i32);
        // Adding zero takes the sign from -0.
        ((f64::from(length) * scale).round() / scale + 0.0).to_string()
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
    if pieces.is_empty() {
        return Vec::new();
    }
    let cuts = walls.cut(waist);
    let shape = |(&zone, pieces): (_, &Vec<Polygon>)| Shape::new(zone, pieces, cuts.over(pieces));
    pieces.iter().filter_map(shape).collect()
}
