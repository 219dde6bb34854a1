//! The points that zones must be right at, and how much each one counts.

use glam::{IVec2, Vec3};
use roomtone_level::Level;

use crate::floors::{Floors, Place};

/// What the other kinds of site count for, beside a place that players walk to.
const REMOTE_WEIGHT: f32 = 0.2;
const AIR_WEIGHT: f32 = 1.0;
/// Over one place in this many there is a column of sites, for players who jump and fly.
const AIR_SPACING: i32 = 10;
/// Their heights above the ear.
const AIR_HEIGHTS: [f32; 4] = [88.0, 216.0, 440.0, 900.0];
/// One more is just under a ceiling that is no higher than this, and well over the others. The air
/// there would otherwise go with whatever is on the floor above.
const HIGHEST_CEILING: f32 = 600.0;
/// Those that are no further than this over the ear are neighbours of their place on the floor.
const LOW_AIR: f32 = 130.0;
/// About this many more are spread through all the level's bounds, for the air over no floor.
const LATTICE: f32 = 300.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Walked,
    Remote,
    Air,
}

#[derive(Clone, Copy)]
pub struct Site {
    pub position: Vec3,
    pub kind: Kind,
    /// A place that players walk to counts as 1.
    pub weight: f32,
    /// Its turn among its neighbours: any patch of floor has about one of each.
    pub turn: usize,
}

/// Two sites that are a step or a jump apart. The first has the lower index.
#[derive(Clone, Copy)]
pub struct Pair {
    pub sites: [u32; 2],
    /// Whether they are on or over one floor with no door between, and so must sound much alike.
    pub is_alike: bool,
}

/// None is in a liquid.
pub struct Sites {
    pub step: f32,
    pub sites: Vec<Site>,
    pub pairs: Vec<Pair>,
}

impl Sites {
    pub fn new(level: &Level, floors: &Floors) -> Self {
        let mut all = Self { step: floors.step, sites: Vec::new(), pairs: Vec::new() };
        let (mut indices, mut air) = (Vec::new(), Vec::new());

        for (index, place) in floors.places.iter().enumerate() {
            let (kind, weight) = if index < floors.walked {
                (Kind::Walked, 1.0)
            } else {
                (Kind::Remote, REMOTE_WEIGHT)
            };
            let area = level.map().leaf_at(place.ear).map(|leaf| leaf.area);
            indices.push(place.surface.is_none().then_some((all.sites.len() as u32, area)));
            if place.surface.is_none() {
                all.sites.push(Site { position: place.ear, kind, weight, turn: turn(place.cell) });
            }
            if kind == Kind::Walked && (place.cell.x + 3 * place.cell.y) % AIR_SPACING == 0 {
                let floor = indices[index].map(|(site, _)| site);
                let is_low = |point: Vec3| point.z - place.ear.z < LOW_AIR;
                air.extend(column(place).map(|point| (point, floor.filter(|_| is_low(point)))));
            }
        }
        for link in &floors.links {
            if let (Some(from), Some(to)) = (indices[link.from as usize], indices[link.to as usize])
            {
                let sites = [from.0.min(to.0), from.0.max(to.0)];
                all.pairs.push(Pair { sites, is_alike: link.is_level && from.1 == to.1 });
            }
        }
        air.extend(lattice(level).filter(|&it| level.is_open(it)).map(|point| (point, None)));
        air.retain(|&(position, _)| !level.is_liquid(position));
        for (turn, (position, floor)) in air.into_iter().enumerate() {
            let own = all.sites.len() as u32;
            all.pairs.extend(floor.map(|floor| Pair { sites: [floor, own], is_alike: true }));
            all.sites.push(Site { position, kind: Kind::Air, weight: AIR_WEIGHT, turn });
        }
        all
    }
}

/// The cells with turns 0 to 36 tile the grid in compact patches, wherever one begins.
fn turn(cell: IVec2) -> usize {
    (cell.x + 6 * cell.y).rem_euclid(37) as usize
}

fn column(place: &Place) -> impl Iterator<Item = Vec3> {
    let base = place.ear.with_z(place.surface.map_or(place.ear.z, |surface| surface - 64.0));
    let room = place.ceiling - base.z;
    let heights = AIR_HEIGHTS.into_iter().take_while(move |&height| height < room - 16.0);
    let is_top_wanted =
        room < HIGHEST_CEILING && room > heights.clone().last().unwrap_or(0.0) + 44.0;
    heights.chain(is_top_wanted.then_some(room - 12.0)).map(move |height| base + Vec3::Z * height)
}

fn lattice(level: &Level) -> impl Iterator<Item = Vec3> {
    let (min, size) = (Vec3::from(level.bounds().min), Vec3::from(level.bounds().size()));
    let spacing = (size.element_product() / LATTICE).cbrt();
    let counts = (size / spacing).ceil().clamp(Vec3::ONE, Vec3::splat(24.0));
    let [columns, rows, layers] = counts.to_array().map(|count| count as usize);
    (0..columns * rows * layers).map(move |index| {
        let cell = [index % columns, index / columns % rows, index / (columns * rows)];
        min + size * (Vec3::from(cell.map(|it| it as f32)) + 0.49) / counts
    })
}
