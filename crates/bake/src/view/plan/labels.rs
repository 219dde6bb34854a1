//! Places the zones' names, and works out how far to zoom in before each has room.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use roomtone_zones::Zones;

use super::Storey;
use super::polygon::footprint;
use super::shape::Shape;
use crate::view::legible;

/// The room that a letter takes, in pixels.
const LETTER: Vec2 = Vec2::new(6.5, 18.0);
const MOST_LETTERS: usize = 24;
/// A name's spot is sought in this many of the zone's shapes, on a grid of so many lines each way.
const SHAPES_TRIED: usize = 3;
const GRID: usize = 7;
/// The ground this far to each side of the spot must be in sight.
const SPREAD: Vec2 = Vec2::new(11.0, 5.0);

/// A zone's name on one storey.
#[derive(Debug)]
pub struct Label {
    pub text: String,
    pub position: Vec2,
    pub storey: usize,
    /// The most units to a pixel at which it has room, when its storey is shown alone.
    pub alone: f32,
    /// The same when all are stacked, which is 0 if it is hidden then.
    pub stacked: f32,
}

/// The largest zones come first, and have the first claim to room.
pub fn place(storeys: &[Storey], zones: &Zones) -> Vec<Label> {
    let mut groups: BTreeMap<(usize, usize), Vec<&Shape>> = BTreeMap::new();
    for (storey, Storey { shapes, .. }) in storeys.iter().enumerate() {
        for (zone, shape) in shapes.iter().filter_map(|shape| Some((shape.zone?, shape))) {
            groups.entry((storey, zone)).or_default().push(shape);
        }
    }
    let area = |shapes: &[&Shape]| shapes.iter().map(|shape| shape.area).sum::<f32>();
    let mut groups = Vec::from_iter(groups.into_iter().map(|(key, it)| (area(&it), key, it)));
    groups.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut labels: Vec<Label> = Vec::new();
    let mut named = BTreeSet::new();
    for (area, (storey, zone), mut shapes) in groups {
        let is_hidden = |position: Vec2, storeys: &[Storey]| {
            let mut downward = storeys.iter().flat_map(|storey| &storey.shapes).rev();
            downward.find(|it| it.contains(position)).is_some_and(|it| it.zone != Some(zone))
        };
        shapes.sort_by(|a, b| b.area.total_cmp(&a.area));
        let mut spots = Vec::from_iter(shapes.into_iter().take(SHAPES_TRIED).flat_map(spots));
        spots.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut spots = spots.into_iter().map(|(_, position)| position);
        let Some(position) = spots.find(|&it| !is_hidden(it, &storeys[storey..=storey])) else {
            continue;
        };
        let text = shortened(legible(&zones.zones()[zone].name));
        let alone = area.sqrt() / size(&text).x * 1.25;
        // From above, a zone is named once, and not through a gap in the floor over it.
        let around = [-SPREAD, SPREAD].map(|step| position + step);
        let is_in_sight = !around.iter().any(|&it| is_hidden(it, &storeys[storey..]));
        let stacked = if is_in_sight && named.insert(zone) { alone } else { 0.0 };
        let mut label = Label { text, position, storey, alone, stacked };
        labels.iter().for_each(|other| label.give_way_to(other));
        labels.push(label);
    }
    labels
}

impl Label {
    fn give_way_to(&mut self, other: &Self) {
        let room = size(&self.text).midpoint(size(&other.text));
        let touching = ((self.position - other.position).abs() / room).max_element();
        if other.storey == self.storey && other.alone > touching {
            self.alone = self.alone.min(touching);
        }
        if other.stacked > touching {
            self.stacked = self.stacked.min(touching);
        }
    }
}

/// Points in a shape, each with its merit: room round it, and then nearness to the middle.
fn spots(shape: &Shape) -> impl Iterator<Item = (f32, Vec2)> {
    let [min, max] = footprint(shape.bounds);
    let grid =
        (0..GRID * GRID).map(|index| Vec2::new((index % GRID) as f32, (index / GRID) as f32));
    let points = grid.map(move |cell| min + (max - min) * (cell + 0.5) / GRID as f32);
    let merit = move |it: Vec2| shape.clearance(it) - 0.05 * it.distance(min.midpoint(max));
    points.filter(|&point| shape.contains(point)).map(move |point| (merit(point), point))
}

fn size(text: &str) -> Vec2 {
    LETTER * Vec2::new(text.chars().count() as f32 + 1.0, 1.0)
}

fn shortened(name: String) -> String {
    match name.chars().count() > MOST_LETTERS {
        true => name.chars().take(MOST_LETTERS - 1).chain(['…']).collect(),
        false => name,
    }
}
