//! Parts the floors into patches, each with a probe.
//!
//! A patch is a connected part of a square tile, so it does not reach through a wall or a door.

use glam::{IVec2, Vec3};

use super::enclosure::Enclosure;
use crate::floors::{EAR_HEIGHT, Floors};

/// Tiles grow until there are no more probes than this, or until they are so many places wide.
const MOST_PROBES: usize = 1500;
const WIDEST_TILE: i32 = 256;

pub struct Regions {
    /// For each place.
    pub probe_of: Vec<usize>,
    /// Of each probe.
    pub ears: Vec<Vec3>,
}

impl Regions {
    pub fn new(floors: &Floors, enclosure: &Enclosure) -> Self {
        let ear = |place: usize| floors.places[place].ear;
        let links = floors.links.iter().map(|link| [link.from as usize, link.to as usize]);
        let is_open = |&[a, b]: &[usize; 2]| {
            (ear(a).z - ear(b).z).abs() < EAR_HEIGHT && !enclosure.has_door_between(ear(a), ear(b))
        };
        let links = Vec::from_iter(links.filter(is_open));
        let mut tile = (floors.places.len() / MOST_PROBES).isqrt().max(1) as i32;
        let (probe_of, count) = loop {
            let (probe_of, count) = components(floors, &links, tile);
            if count <= MOST_PROBES || tile >= WIDEST_TILE {
                break (probe_of, count);
            }
            tile += 1 + tile / 8;
        };

        let mut sums = vec![glam::Vec4::ZERO; count];
        (0..).zip(&probe_of).for_each(|(place, &probe)| sums[probe] += ear(place).extend(1.0));
        let mut ears = vec![Vec3::INFINITY; count];
        for (place, &probe) in probe_of.iter().enumerate() {
            let middle = sums[probe].truncate() / sums[probe].w;
            if ear(place).distance_squared(middle) < ears[probe].distance_squared(middle) {
                ears[probe] = ear(place);
            }
        }
        Self { probe_of, ears }
    }
}

/// Each place's connected component within its tile, by union-find, and how many there are.
fn components(floors: &Floors, links: &[[usize; 2]], tile: i32) -> (Vec<usize>, usize) {
    let tile_of = |place: usize| floors.places[place].cell.div_euclid(IVec2::splat(tile));
    // A place's parent never comes after it.
    let mut parents = Vec::from_iter(0..floors.places.len());
    for link in links.iter().filter(|[a, b]| tile_of(*a) == tile_of(*b)) {
        let [a, b] = link.map(|mut place| {
            while parents[place] != place {
                parents[place] = parents[parents[place]];
                place = parents[place];
            }
            place
        });
        parents[a.max(b)] = a.min(b);
    }
    let (mut labels, mut count) = (Vec::with_capacity(parents.len()), 0);
    for (place, parent) in parents.into_iter().enumerate() {
        labels.push(if parent == place { count } else { labels[parent] });
        count += usize::from(parent == place);
    }
    (labels, count)
}

/// Some of the points, spread evenly by k-means from farthest-point seeds. The first is the most central.
pub fn spread(points: &[Vec3], count: usize) -> Vec<Vec3> {
    let nearest = |among: &[Vec3], to: Vec3| {
        let distance = |index: &usize| among[*index].distance_squared(to);
        (0..among.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
    };
    let middle = points.iter().sum::<Vec3>() / points.len() as f32;
    let mut chosen = Vec::from_iter(points.get(nearest(points, middle)).copied());
    while chosen.len() < count.min(points.len()) {
        let gap = |point: &Vec3| chosen[nearest(&chosen, *point)].distance_squared(*point);
        chosen.extend(points.iter().max_by(|a, b| gap(a).total_cmp(&gap(b))));
    }
    for _ in 0..4 {
        let mut sums = vec![glam::Vec4::ZERO; chosen.len()];
        points.iter().for_each(|point| sums[nearest(&chosen, *point)] += point.extend(1.0));
        let means = sums.iter().filter(|sum| sum.w > 0.0).map(|sum| sum.truncate() / sum.w);
        chosen = means.map(|mean| points[nearest(points, mean)]).collect();
    }
    chosen
}
