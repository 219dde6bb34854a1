//! A shortest-path tree of routes, from every cell toward the listener's.
//!
//! Dijkstra's search renews it outward from the listener, a few cells in each update. The cells
//! that it has not come to keep their old routes, which still lead there but may be longer.
//! So most sweeps can be cut short, and near routes are renewed far more often than distant ones.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

use arrayvec::ArrayVec;
use glam::{Vec3, Vec3A};

use super::graph::Graph;
use crate::bvh::Aabb;
use crate::obstacles::Obstacles;

/// In place of a portal: the cell has no route, or is where they all lead.
const LOST: u32 = u32::MAX;
const ROOT: u32 = u32::MAX - 1;

/// The cells that are settled in an update, and in the first one at a new place.
const SLICE: usize = 56;
const FIRST_SLICE: usize = 3000;
/// A sweep yields to a new one once the listener has moved this many metres, and the sweep has
/// settled its share: `SHARE` cells, twice that every second sweep, four times every fourth...
const RESTART_DISTANCE: f32 = 0.5;
const SHARE: usize = 6 * SLICE;
/// A cell's portals are looked at this many at a time.
const BATCH: usize = 16;
/// Memory is prefetched for this many cells at a time.
const PREFETCH: usize = 8;
/// An open route is taken over a closed door unless it is this many metres longer.
const CLOSED_DOOR: f32 = 30.0;

/// The shortest path into a cell that a sweep has found. As in Theta*, it runs straight from its
/// last bend, so that its length is near the true one, however the space is cut up.
#[derive(Clone, Copy, Default)]
struct Label {
    bend: [f32; 3],
    /// Where it comes into the cell.
    entry: [f32; 3],
    length_to_bend: f32,
    length: f32,
    portal: u32,
    /// Twice the number of the sweep that found it, and one more once it is settled.
    stage: u32,
}

#[derive(Default)]
pub struct Routes {
    /// For each cell, the portal that its route leaves by, and the cell beyond.
    exits: Vec<(u32, u32)>,
    labels: Vec<Label>,
    /// The bits of a length, which sort as it does, and a cell.
    frontier: BinaryHeap<Reverse<u64>>,
    sweep: u32,
    settled: usize,
    start: Vec3,
    is_outdated: bool,
    /// The cells from the listener's to the root.
    trail: Vec<u32>,
    /// The obstacles round the cell that is being settled. Kept for its memory.
    near: Vec<usize>,
    /// Counts the times that routes may have changed.
    pub version: u32,
}

impl Routes {
    pub fn new(graph: &Graph) -> Self {
        let cells = graph.cells();
        Self {
            exits: vec![(LOST, 0); cells],
            labels: vec![Label::default(); cells],
            ..Self::default()
        }
    }

    /// Notes that an obstacle has changed.
    pub fn outdate(&mut self) {
        self.is_outdated = true;
    }

    pub fn reaches(&self, cell: u32) -> bool {
        !self.trail.is_empty() && self.exits[cell as usize].0 != LOST
    }

    /// Does an update's share of the work, for a listener who is in some cell, or in none.
    pub fn advance(
        &mut self,
        graph: &Graph,
        obstacles: &Obstacles,
        listener: Vec3,
        cell: Option<u32>,
    ) {
        self.trail.clear();
        let Some(cell) = cell else { return };
        let is_lost = self.exits[cell as usize].0 == LOST;
        let moved = listener.distance(self.start);
        let has_leapt = moved > 32.0 * RESTART_DISTANCE && !self.is_settled(cell);
        let has_had_share = self.settled >= SHARE << self.sweep.trailing_zeros().min(16);
        let is_due = (self.is_outdated || moved > RESTART_DISTANCE)
            && (has_had_share || self.frontier.is_empty());
        if is_lost {
            self.exits.fill((LOST, 0));
        }
        if is_lost || has_leapt || is_due {
            self.restart(listener, cell);
        }
        if !self.frontier.is_empty() {
            self.version = self.version.wrapping_add(1);
            self.search(graph, obstacles, if is_lost || has_leapt { FIRST_SLICE } else { SLICE });
        }
        let trail = std::iter::successors(Some(cell), |&cell| next(&self.exits, cell));
        self.trail.extend(trail);
    }

    /// The portals from the listener to a cell that it [reaches](Self::reaches), each with the cell
    /// that it leads out of.
    pub fn route(&self, mut cell: u32, portals: &mut Vec<(u32, u32)>) {
        portals.clear();
        let junction = loop {
            if let Some(junction) = self.trail.iter().position(|&it| it == cell) {
                break junction;
            }
            let Some(nearer) = next(&self.exits, cell) else { return portals.clear() };
            portals.push(self.exits[cell as usize]);
            cell = nearer;
        };
        portals
            .extend(self.trail[..junction].iter().rev().map(|&it| (self.exits[it as usize].0, it)));
        portals.reverse();
    }

    fn is_settled(&self, cell: u32) -> bool {
        self.labels[cell as usize].stage == 2 * self.sweep + 1
    }

    /// Makes a cell the root, by reversing its own route to the old one.
    fn restart(&mut self, listener: Vec3, root: u32) {
        let (mut cell, mut exit) = (root, (ROOT, root));
        while let (portal @ ..ROOT, beyond) =
            std::mem::replace(&mut self.exits[cell as usize], exit)
        {
            (cell, exit) = (beyond, (portal, cell));
        }
        self.sweep = self.sweep % (1 << 30) + 1;
        (self.start, self.settled, self.is_outdated) = (listener, 0, false);
        let stage = 2 * self.sweep;
        self.labels[root as usize] = Label {
            bend: listener.into(),
            entry: listener.into(),
            portal: ROOT,
            stage,
            ..Label::default()
        };
        self.frontier.clear();
        self.frontier.push(Reverse(root.into()));
    }

    fn search(&mut self, graph: &Graph, obstacles: &Obstacles, cells: usize) {
        let (end, stage) = (self.settled + cells, 2 * self.sweep);
        while self.settled < end
            && let Some(Reverse(key)) = self.frontier.pop()
        {
            let cell = key as u32;
            if self.is_settled(cell) {
                continue;
            }
            if self.settled.is_multiple_of(PREFETCH) {
                self.prefetch(graph);
            }
            self.labels[cell as usize].stage += 1;
            let label = self.labels[cell as usize];
            let nearer =
                graph.portals.get(label.portal as usize).map_or(cell, |portal| portal.other(cell));
            self.exits[cell as usize] = (label.portal, nearer);
            self.settled += 1;
            let (entry, span) = (Vec3A::from(label.entry), graph.cell_span());
            self.near.clear();
            self.near.extend(obstacles.within(Aabb::between(entry - span, entry + span)));
            for portals in graph.portals_of(cell).chunks(BATCH) {
                let (candidates, count) = self.candidates(&label, portals, graph);
                for &(portal, beyond) in &candidates[..count] {
                    let known = &mut self.labels[beyond as usize];
                    let onward = label.through(portal, graph, obstacles, &self.near);
                    if known.stage != stage || onward.length < known.length {
                        *known = Label { stage, ..onward };
                        let key = u64::from(onward.length.to_bits()) << 32 | u64::from(beyond);
                        self.frontier.push(Reverse(key));
                    }
                }
            }
        }
    }

    /// Prefetches what the next few cells will need. They lie all round the listener, and a frame
    /// has passed since the last update, so each would otherwise take three cache misses in turn.
    fn prefetch(&self, graph: &Graph) {
        let cells = self.frontier.iter().take(2 * PREFETCH - 1).map(|key| key.0 as u32);
        let lists: ArrayVec<_, { 2 * PREFETCH }> =
            cells.map(|cell| graph.portals_of(cell)).collect();
        black_box(lists.iter().filter_map(|it| it.first()).fold(0, |all, it| all ^ it.0));
        let read = |&(portal, beyond): &(u32, u32)| {
            graph.portals[portal as usize].cells[0] ^ self.labels[beyond as usize].stage
        };
        black_box(lists.iter().copied().flatten().map(read).fold(0, |all, it| all ^ it));
    }

    /// Those of some portals whose lower bound beats the best path yet to the cell beyond. It is
    /// branchless, so that its cache misses overlap.
    fn candidates(
        &self,
        label: &Label,
        portals: &[(u32, u32)],
        graph: &Graph,
    ) -> ([(u32, u32); BATCH], usize) {
        let (stage, bend) = (2 * self.sweep, Vec3A::from(label.bend));
        let (mut candidates, mut count) = ([(0, 0); BATCH], 0);
        for &(portal, beyond) in portals {
            let known = &self.labels[beyond as usize];
            let least =
                label.length_to_bend + bend.distance(graph.portals[portal as usize].nearest(bend));
            candidates[count % BATCH] = (portal, beyond);
            let is_beaten = (known.stage == stage) & (least >= known.length);
            count += usize::from(!is_beaten & (known.stage != stage + 1));
        }
        (candidates, count)
    }
}

fn next(exits: &[(u32, u32)], cell: u32) -> Option<u32> {
    let (portal, beyond) = exits[cell as usize];
    (portal < ROOT).then_some(beyond)
}

impl Label {
    /// This path, carried on across its cell to another portal, past the obstacles that are `near`.
    #[inline]
    fn through(&self, portal: u32, graph: &Graph, obstacles: &Obstacles, near: &[usize]) -> Self {
        /// A bend that adds less than this to the length is no bend.
        const SLACK: f32 = 0.0127;
        let (exit, mut bend) = (&graph.portals[portal as usize], Vec3A::from(self.bend));
        let mut end = exit.nearest(bend);
        let (mut length_to_bend, mut rest, mut entry) =
            (self.length_to_bend, bend.distance(end), bend);
        if let Some(entrance) = graph.portals.get(self.portal as usize) {
            entry = entrance.between(bend, end);
            let first_part = bend.distance(entry);
            if first_part + entry.distance(end) > rest + SLACK {
                (bend, end) = (entry, exit.nearest(entry));
                (length_to_bend, rest) = (length_to_bend + first_part, bend.distance(end));
            }
        }
        if !near.is_empty() {
            // A door may stand in the portal itself, so the leg is tried to a little beyond.
            let normal = exit.normal();
            let beyond = end + normal * (end - entry).dot(normal).signum() * graph.step / 2.0;
            length_to_bend += CLOSED_DOOR * obstacles.closure(near, entry, beyond);
        }
        let (length, stage) = (length_to_bend + rest, self.stage);
        Self { bend: bend.into(), entry: end.into(), length_to_bend, length, portal, stage }
    }
}
