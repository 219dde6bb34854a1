//! The steps between places, and the shortest paths along them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use glam::Vec3;

use super::ground::Ground;
use crate::floors::Floors;

/// A step costs this many times its length beside a wall or an edge, so paths keep to the middle.
const CRAMPED: f32 = 2.0;
/// Further units for a drop or a climb, so that stairs are taken where they are near.
const LEAP: f32 = 192.0;

#[derive(Clone, Copy)]
struct Step {
    to: u32,
    cost: u32,
    /// Whether it is a drop or a climb, which goes by way of its [`brink`].
    is_leap: bool,
}

/// For each place, the cost of the best path there and the place before. A search clears only what
/// it has reached, for a short path to be quick in a large level.
#[derive(Default)]
pub struct Search(Vec<(u32, u32)>);

impl Search {
    /// No path sorts before it without costing less.
    const UNREACHED: (u32, u32) = (u32::MAX, 0);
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
                Step { to: to as u32, cost: cost as u32, is_leap: false }
            };
            beside[from].iter().copied().chain(across).map(step).collect()
        });
        let mut steps: Vec<Vec<_>> = steps.collect();
        for (from, to) in leaps {
            let (start, end) = (ears[from], ears[to]);
            let via = brink(start, end);
            if ground.is_passable(start, via) && ground.is_passable(via, end) {
                let cost = (start.distance(end) + LEAP) as u32;
                steps[from].push(Step { to: to as u32, cost, is_leap: true });
            }
        }
        Self { ears, is_roomy, steps }
    }

    /// A cost for each place, before any has been reached.
    pub fn unreached(&self) -> Vec<u32> {
        vec![u32::MAX; self.ears.len()]
    }

    /// Lowers each place's cost to that of the path from one of `starts`, if under `limit`.
    pub fn spread(&self, costs: &mut [u32], starts: &[usize], limit: u32) {
        // Steps cost much alike, so few places are lowered twice, and that is cheaper than a heap.
        let is_lowered = |&start: &usize| std::mem::take(&mut costs[start]) > 0;
        let starts = starts.iter().copied().filter(is_lowered);
        let mut queue = VecDeque::from_iter(starts.map(|start| (start as u32, 0)));
        while let Some((place, cost)) = queue.pop_front() {
            if cost > costs[place as usize] {
                continue;
            }
            for step in &self.steps[place as usize] {
                let (cost, known) = (cost.saturating_add(step.cost), &mut costs[step.to as usize]);
                if cost < limit.min(*known) {
                    *known = cost;
                    queue.push_back((step.to, cost));
                }
            }
        }
    }

    /// The places on the path to the nearest goal, from `start` itself to that goal, by Dijkstra's
    /// search.
    pub fn shortest_path(
        &self,
        Search(best): &mut Search,
        start: usize,
        is_goal: impl Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        let key = |cost: u32, place: u32| Reverse(u64::from(cost) << 32 | u64::from(place));
        let mut queue = BinaryHeap::from([key(0, start as u32)]);
        let (mut reached, mut goal) = (vec![start as u32], None);
        best.resize(self.ears.len(), Search::UNREACHED);
        best[start] = (0, start as u32);
        while let Some(Reverse(next)) = queue.pop() {
            let (cost, place) = ((next >> 32) as u32, next as u32);
            if cost > best[place as usize].0 {
                continue;
            } else if is_goal(place as usize) {
                goal = Some(place as usize);
                break;
            }
            for step in &self.steps[place as usize] {
                let (cost, known) = (cost.saturating_add(step.cost), &mut best[step.to as usize]);
                if cost < known.0 {
                    queue.push(key(cost, step.to));
                    reached.push(step.to);
                }
                *known = (cost, place).min(*known);
            }
        }
        let before = |&place: &usize| (place != start).then(|| best[place].1 as usize);
        let mut path = Vec::from_iter(std::iter::successors(goal, before));
        path.reverse();
        reached.iter().for_each(|&place| best[place as usize] = Search::UNREACHED);
        goal.map(|_| path)
    }

    /// The points that a path passes, after its first.
    pub fn points(&self, path: &[usize]) -> impl Iterator<Item = Vec3> {
        path.windows(2).flat_map(|pair| {
            let step = self.steps[pair[0]].iter().find(|step| step.to as usize == pair[1]);
            let (start, end) = (self.ears[pair[0]], self.ears[pair[1]]);
            step.filter(|step| step.is_leap).map(|_| brink(start, end)).into_iter().chain([end])
        })
    }

    /// For each place, whether one of `homes` can be reached from it. From a pit, none can.
    pub fn leads_to(&self, homes: &[usize]) -> Vec<bool> {
        let mut sources = vec![Vec::new(); self.ears.len()];
        for (from, steps) in self.steps.iter().enumerate() {
            steps.iter().for_each(|step| sources[step.to as usize].push(from));
        }
        let (mut leads, mut pending) = (vec![false; self.ears.len()], homes.to_vec());
        while let Some(place) = pending.pop() {
            leads[place] = true;
            pending.append(&mut sources[place]);
        }
        leads
    }
}

/// The edge of a drop, or the top of a climb.
fn brink(start: Vec3, end: Vec3) -> Vec3 {
    if start.z > end.z { end.with_z(start.z) } else { start.with_z(end.z) }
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
