//! The steps between places, and the shortest ways along them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::ground::Ground;
use crate::floors::Floors;

/// A step costs this many times its length beside a wall or an edge, so ways keep to the middle.
const CRAMPED: f32 = 2.0;
/// Further units for a drop or a climb, so that stairs are taken where they are near.
const LEAP: f32 = 192.0;

#[derive(Clone, Copy)]
struct Step {
    to: usize,
    cost: u32,
    /// The brink of a drop, or the top of a climb.
    via: Option<Vec3>,
}

pub struct Paths {
    pub ears: Vec<Vec3>,
    /// Whether each place has level floor on all four sides.
    pub is_roomy: Vec<bool>,
    steps: Vec<Vec<Step>>,
}

impl Paths {
    pub fn new(ground: &Ground, floors: &Floors) -> Self {
        let ears = Vec::from_iter(floors.places.iter().map(|place| place.ear));
        let mut beside = vec![Vec::new(); ears.len()];
        let mut leaps = Vec::new();
        for link in &floors.links {
            let (from, to) = (link.from as usize, link.to as usize);
            if link.is_level && ground.is_passable(ears[from], ears[to]) {
                beside[from].push(to);
                beside[to].push(from);
            } else {
                leaps.push((from, to));
                leaps.extend(link.is_level.then_some((to, from)));
            }
        }

        let is_roomy = Vec::from_iter(beside.iter().map(|places| places.len() >= 4));
        let steps = (0..ears.len()).map(|from| {
            let across = diagonals(&beside, from);
            let across = across.filter(|&to| ground.is_passable(ears[from], ears[to]));
            let step = |to: usize| {
                let cost = ears[from].distance(ears[to]) * if is_roomy[to] { 1.0 } else { CRAMPED };
                Step { to, cost: cost as u32, via: None }
            };
            beside[from].iter().copied().chain(across).map(step).collect()
        });
        let mut steps: Vec<Vec<_>> = steps.collect();
        for (from, to) in leaps {
            let (start, end) = (ears[from], ears[to]);
            let via = if start.z > end.z { end.with_z(start.z) } else { start.with_z(end.z) };
            if ground.is_passable(start, via) && ground.is_passable(via, end) {
                let cost = (start.distance(end) + LEAP) as u32;
                steps[from].push(Step { to, cost, via: Some(via) });
            }
        }
        Self { ears, is_roomy, steps }
    }

    /// A cost for each place, before any has been reached.
    pub fn unreached(&self) -> Vec<u32> {
        vec![u32::MAX; self.ears.len()]
    }

    /// Lowers each place's cost to that of the way from one of `starts`, if under `limit`.
    pub fn spread(&self, costs: &mut [u32], starts: &[usize], limit: u32) {
        self.search(costs, starts, limit, |_, _| false);
    }

    /// The places on the way to the nearest goal, from `start` itself to that goal. `costs` are
    /// [unreached](Self::unreached), and are left so, for a short way to be quick in a large level.
    pub fn way(
        &self,
        costs: &mut [u32],
        start: usize,
        is_goal: impl Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        let mut steps = Vec::new();
        let goal = self.search(costs, &[start], u32::MAX, |from, place| {
            steps.push((from, place));
            is_goal(place)
        });
        steps.iter().for_each(|&(_, place)| costs[place] = u32::MAX);
        let mut way = vec![goal?];
        for &(from, place) in steps[1..].iter().rev() {
            way.extend((way.last() == Some(&place)).then_some(from));
        }
        way.reverse();
        Some(way)
    }

    /// The points that a way passes, after its first.
    pub fn points(&self, way: &[usize]) -> impl Iterator<Item = Vec3> {
        way.windows(2).flat_map(|pair| {
            let step = self.steps[pair[0]].iter().find(|step| step.to == pair[1]);
            step.and_then(|step| step.via).into_iter().chain([self.ears[pair[1]]])
        })
    }

    /// For each place, whether one of `homes` can be reached from it. From a pit, none can.
    pub fn leads_to(&self, homes: &[usize]) -> Vec<bool> {
        let mut sources = vec![Vec::new(); self.ears.len()];
        for (from, steps) in self.steps.iter().enumerate() {
            steps.iter().for_each(|step| sources[step.to].push(from));
        }
        let (mut leads, mut pending) = (vec![false; self.ears.len()], homes.to_vec());
        while let Some(place) = pending.pop() {
            leads[place] = true;
            pending.append(&mut sources[place]);
        }
        leads
    }

    /// Dijkstra's search. `is_last` is told of each step that settles a place, and may end it.
    fn search(
        &self,
        costs: &mut [u32],
        starts: &[usize],
        limit: u32,
        mut is_last: impl FnMut(usize, usize) -> bool,
    ) -> Option<usize> {
        let mut queue = BinaryHeap::from_iter(starts.iter().map(|&it| Reverse((0, it, it))));
        while let Some(Reverse((cost, from, place))) = queue.pop() {
            if cost >= costs[place] {
                continue;
            }
            costs[place] = cost;
            if is_last(from, place) {
                return Some(place);
            }
            let onward = self.steps[place].iter().map(|it| (cost.saturating_add(it.cost), it.to));
            let better = onward.filter(|&(cost, to)| cost < costs[to].min(limit));
            queue.extend(better.map(|(cost, to)| Reverse((cost, place, to))));
        }
        None
    }
}

/// The far corner of each square of floor that a place is a corner of.
fn diagonals(beside: &[Vec<usize>], place: usize) -> impl Iterator<Item = usize> {
    let own = &beside[place];
    let pairs =
        (0..own.len()).flat_map(move |i| own[..i].iter().map(move |&other| (own[i], other)));
    pairs.filter_map(move |(one, other)| {
        beside[one].iter().copied().find(|&far| far != place && beside[other].contains(&far))
    })
}
