//! Chooses where a walk goes.
//!
//! Stops are spread evenly over the floors, on spawns and items wherever those will do, and the
//! walker always makes for the nearest that is left. Their spacing is the least that there is time
//! for, and whatever time is over goes to stops between them.

use glam::Vec3;

use super::ground::Ground;
use super::paths::{Paths, Search};

/// Stops that were any closer would sound alike.
const LEAST_SPACING: f32 = 256.0;
/// The ratio of each spacing that is tried to the last, and how many there are.
const WIDENING: f32 = 1.25;
const SPACINGS: i32 = 32;
/// A jump takes about as long as walking this far.
const JUMP: f32 = 128.0;
/// Smoothing shortens a walk, so this much more is planned than is wanted.
const SPARE: f32 = 1.4;
/// A spawn or an item that is further than this from any place is up in the air.
const REACH: f32 = 96.0;
/// A game has no more entities than this.
const MOST_ENTITIES: usize = 1024;

/// The points of a walk of about `length`, in stretches that have jumps between them.
pub fn legs(ground: &Ground, paths: &Paths, length: f32) -> Option<Vec<Vec<Vec3>>> {
    let sights = sights(ground, paths);
    let start = sights.first()?.place;
    let begin = || Tour {
        paths,
        sights: &sights,
        places: vec![start],
        legs: vec![vec![paths.ears[start]]],
        length: 0.0,
    };
    let spacing = |index| (LEAST_SPACING * WIDENING.powi(index)) as u32;
    let fits = |&index: &i32| begin().visit(spacing(index), length);
    // A wider spacing can make a longer tour, so this is no place for bisection.
    let widest = (0..SPACINGS).find(fits).unwrap_or(SPACINGS);
    let mut tour = begin();
    (0..=widest).rev().find(|&index| !tour.visit(spacing(index), SPARE * length));
    Some(tour.legs)
}

/// A place that may be a stop.
#[derive(Clone, Copy)]
struct Sight {
    place: usize,
    /// A ledge or the top of a crate is not.
    is_worth_a_jump: bool,
}

/// The best first: spawns, items, open floor, and then the rest.
fn sights(ground: &Ground, paths: &Paths) -> Vec<Sight> {
    let entities = ground.level.map().entities().filter(|entity| entity.is_visited());
    let mut entities = Vec::from_iter(entities.take(MOST_ENTITIES));
    entities.sort_by_key(|entity| !entity.is("info_player_"));
    let ears = &paths.ears;
    let mut by_x = Vec::from_iter(0..ears.len());
    by_x.sort_unstable_by(|&a, &b| ears[a].x.total_cmp(&ears[b].x));
    let place_of = |origin: Vec3| {
        let head = origin + Vec3::Z * 8.0;
        let [first, end] =
            [-REACH, REACH].map(|x| by_x.partition_point(|&it| ears[it].x < head.x + x));
        let near = by_x[first..end].iter().filter(|&&it| ears[it].distance(head) < REACH);
        let near = near.copied().filter(|&it| ground.is_passable(head, ears[it]));
        near.min_by_key(|&it| (ears[it].distance_squared(head) as u32, it))
    };
    let homes = Vec::from_iter(entities.iter().filter_map(|it| place_of(it.origin()?)));

    let leads_home = paths.leads_to(&homes);
    let floor = (0..paths.ears.len()).filter(|&place| homes.is_empty() || leads_home[place]);
    let mut floor = Vec::from_iter(floor);
    floor.sort_by_key(|&place| !paths.is_roomy[place]);
    let homes = homes.iter().map(|&place| Sight { place, is_worth_a_jump: true });
    let floor = floor.iter().map(|&place| Sight { place, is_worth_a_jump: paths.is_roomy[place] });
    homes.chain(floor).collect()
}

struct Tour<'a> {
    paths: &'a Paths,
    sights: &'a [Sight],
    /// All that have been passed. The walker is at the last.
    places: Vec<usize>,
    legs: Vec<Vec<Vec3>>,
    length: f32,
}

impl Tour<'_> {
    /// Goes on to all that is `spacing` from the walk so far. Says whether that fits in `length`.
    fn visit(&mut self, spacing: u32, length: f32) -> bool {
        let paths = self.paths;
        let mut stops = self.stops(spacing);
        let mut is_stop = vec![false; paths.ears.len()];
        stops.iter().for_each(|stop| is_stop[stop.place] = true);
        // A stop that the walker comes near on the way to another needs no visit of its own.
        let (mut passed, near) = (paths.unreached(), spacing / 4);
        let mut search = Search::default();
        while self.length <= length {
            let here = self.places[self.places.len() - 1];
            stops.retain(|stop| passed[stop.place] >= near);
            let is_goal = |place: usize| is_stop[place] && passed[place] >= near;
            let path = match paths.shortest_path(&mut search, here, is_goal) {
                Some(path) => path,
                None => match self.jump(here, &stops) {
                    Some(landing) => vec![landing],
                    None => return true,
                },
            };
            paths.spread(&mut passed, &path, near);
            self.follow(&path);
        }
        false
    }

    fn stops(&self, spacing: u32) -> Vec<Sight> {
        let mut costs = self.paths.unreached();
        self.paths.spread(&mut costs, &self.places, spacing);
        let is_apart = |sight: &Sight| {
            let is_apart = costs[sight.place] >= spacing;
            if is_apart {
                self.paths.spread(&mut costs, &[sight.place], spacing);
            }
            is_apart
        };
        self.sights.iter().copied().filter(is_apart).collect()
    }

    /// Begins a leg at the nearest stop that is worth it.
    fn jump(&mut self, here: usize, stops: &[Sight]) -> Option<usize> {
        let ears = &self.paths.ears;
        let landings = stops.iter().filter(|stop| stop.is_worth_a_jump).map(|stop| stop.place);
        let landing = landings.min_by_key(|&place| ears[place].distance(ears[here]) as u32)?;
        self.legs.push(vec![ears[landing]]);
        self.length += JUMP;
        Some(landing)
    }

    fn follow(&mut self, path: &[usize]) {
        let leg = self.legs.last_mut().expect("a tour begins with a leg");
        for point in self.paths.points(path) {
            self.length += point.distance(leg[leg.len() - 1]);
            leg.push(point);
        }
        self.places.extend(path);
    }
}
