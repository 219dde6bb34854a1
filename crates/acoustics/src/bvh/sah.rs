//! Builds a [`Tree`] top-down, by the binned surface area heuristic (SAH).

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::Vec3A;

use super::aabb::Aabb;
use super::leaves::Leaf;
use super::tree::{Child, MAX_DEPTH, Node, Tree, WIDTH};

const BINS: usize = 12;
/// A split is chosen from about this many of the leaves, at most.
const SAMPLE: usize = 512;
/// A tree of more leaves than this keeps its last nodes full, and so has fewer.
const MANY: usize = 100_000;
/// From this depth on, parts are split at the median. Twelve more levels of eight hold any number.
const HALVING_DEPTH: usize = MAX_DEPTH - 12;

/// Consecutive leaves, and the box round them.
struct Part {
    range: Range<usize>,
    aabb: Aabb,
}

struct SahBuilder {
    leaves: Vec<Leaf>,
    nodes: Vec<Node>,
}

pub fn build(leaves: Vec<Leaf>) -> Tree {
    let mut builder = SahBuilder { nodes: Vec::with_capacity(leaves.len() / 4), leaves };
    if !builder.leaves.is_empty() {
        builder.node(builder.part(0..builder.leaves.len()), 0);
    }
    builder.nodes.shrink_to_fit();
    Tree { nodes: builder.nodes }
}

impl SahBuilder {
    fn part(&self, range: Range<usize>) -> Part {
        let aabbs = self.leaves[range.clone()].iter().map(Leaf::aabb);
        Part { aabb: aabbs.fold(Aabb::EMPTY, Aabb::union), range }
    }

    fn node(&mut self, whole: Part, depth: usize) -> Child {
        let index = self.nodes.len();
        let unused = [[[f32::MAX; WIDTH], [f32::MIN; WIDTH]]; 3];
        self.nodes.push(Node { faces: unused, children: Default::default() });
        for (slot, part) in self.divide(whole, depth).into_iter().enumerate() {
            // A little larger than the primitives, so that rounding cannot hide one from a ray.
            let Aabb { min, max } = part.aabb;
            let margin = min.abs().max(max.abs()).max_element() * 1e-6;
            let child = match self.leaves[part.range.clone()] {
                [only] => only.child,
                _ => self.node(part, depth + 1),
            };
            let node = &mut self.nodes[index];
            node.children[slot] = child;
            for (axis, [low, high]) in node.faces.iter_mut().enumerate() {
                (low[slot], high[slot]) = (min[axis] - margin, max[axis] + margin);
            }
        }
        Child::node(index)
    }

    fn divide(&mut self, whole: Part, depth: usize) -> ArrayVec<Part, WIDTH> {
        if whole.range.len() <= WIDTH {
            return whole.range.map(|leaf| self.part(leaf..leaf + 1)).collect();
        }
        let smallest = if self.leaves.len() > MANY { WIDTH } else { 1 };
        let is_halving = depth >= HALVING_DEPTH;
        let size =
            |part: &Part| if is_halving { part.range.len() as f32 } else { part.aabb.area() };
        let mut parts = ArrayVec::from_iter([whole]);
        while !parts.is_full() {
            let divisible = (0..parts.len()).filter(|&it| parts[it].range.len() > smallest);
            let Some(largest) =
                divisible.max_by(|&a, &b| size(&parts[a]).total_cmp(&size(&parts[b])))
            else {
                break;
            };
            let Range { start, end } = parts[largest].range;
            let lower = if is_halving { None } else { split(&mut self.leaves[start..end]) };
            let middle = start + lower.unwrap_or((end - start) / 2);
            parts[largest] = self.part(start..middle);
            parts.push(self.part(middle..end));
        }
        parts
    }
}

/// Puts the leaves on one side of the cheapest split first, and returns how many they are.
fn split(leaves: &mut [Leaf]) -> Option<usize> {
    let sample = || leaves.iter().step_by(leaves.len().div_ceil(SAMPLE));
    let centres = sample().map(|leaf| Aabb::of_point(leaf.aabb().centre()));
    let Aabb { min, max } = centres.fold(Aabb::EMPTY, Aabb::union);
    let scale = (BINS as f32 - 0.01) / (max - min).max(Vec3A::splat(1e-12));
    let position = |leaf: &Leaf| (leaf.aabb().centre() - min) * scale;

    let mut bins = [[(Aabb::EMPTY, 0.0); BINS]; 3];
    for leaf in sample() {
        for (bins, position) in bins.iter_mut().zip(position(leaf).to_array()) {
            let (aabb, count) = &mut bins[(position as usize).min(BINS - 1)];
            (*aabb, *count) = (aabb.union(leaf.aabb()), *count + 1.0);
        }
    }
    let mut best = (f32::INFINITY, None);
    for (axis, bins) in bins.iter().enumerate() {
        let join = |all: &mut (Aabb, f32), (aabb, count): (Aabb, f32)| {
            *all = (all.0.union(aabb), all.1 + count);
            if all.1 > 0.0 { all.0.area() * all.1 } else { f32::INFINITY }
        };
        let (mut lower, mut upper) = ((Aabb::EMPTY, 0.0), (Aabb::EMPTY, 0.0));
        let lower_costs = bins.map(|bin| join(&mut lower, bin));
        for first_upper in (1..BINS).rev() {
            let cost = lower_costs[first_upper - 1] + join(&mut upper, bins[first_upper]);
            if cost < best.0 {
                best = (cost, Some((axis, first_upper as f32)));
            }
        }
    }
    let (axis, border) = best.1?;
    let mut lower = 0;
    for index in 0..leaves.len() {
        let is_lower = position(&leaves[index])[axis] < border;
        leaves.swap(lower, index);
        lower += usize::from(is_lower);
    }
    Some(lower)
}
