//! Grows a [`Tree`] from the top, with cuts that leave rays the least surface to meet.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Vec3, Vec3A};

use super::tree::{Child, MOST_DEPTH, Node, Tree, WIDTH};

const BINS: usize = 12;
/// A cut is chosen from about this many of the bodies, at most.
const SAMPLE: usize = 512;
/// Up to this many bodies get a box each. More share theirs, to save memory.
const FEW: usize = 100_000;
/// From this depth on, parts are halved. Twelve more levels of eight hold any number of bodies.
const HALVING_DEPTH: usize = MOST_DEPTH - 12;

#[derive(Clone, Copy)]
struct Extent {
    min: Vec3A,
    max: Vec3A,
}

impl Extent {
    const EMPTY: Self = Self { min: Vec3A::splat(1e15), max: Vec3A::splat(-1e15) };

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn area(self) -> f32 {
        let size = (self.max - self.min).max(Vec3A::ZERO);
        size.dot(Vec3A::new(size.y, size.z, size.x))
    }
}

/// Consecutive bodies, and the box round them.
struct Part {
    range: Range<usize>,
    extent: Extent,
}

/// A body and its box, packed tightly because a mesh may have millions.
pub struct Entry<T> {
    corners: [[f32; 3]; 2],
    body: T,
}

impl<T> Entry<T> {
    pub fn new(min: Vec3, max: Vec3, body: T) -> Self {
        Self { corners: [min.into(), max.into()], body }
    }

    fn extent(&self) -> Extent {
        Extent { min: self.corners[0].into(), max: self.corners[1].into() }
    }

    /// Twice its centre.
    fn key(&self) -> Vec3A {
        let Extent { min, max } = self.extent();
        min + max
    }
}

struct Grower<T> {
    entries: Vec<Entry<T>>,
    leaf_size: usize,
    nodes: Vec<Node>,
}

/// The tree, and the bodies in the order that it counts them.
pub fn grow<T>(entries: Vec<Entry<T>>) -> (Tree, Vec<T>) {
    let leaf_size = if entries.len() <= FEW { 1 } else { Child::MOST_BODIES };
    let mut grower = Grower { entries, leaf_size, nodes: Vec::new() };
    if !grower.entries.is_empty() {
        grower.node(grower.part(0..grower.entries.len()), 0);
    }
    let mut bodies: Vec<T> = grower.entries.into_iter().map(|entry| entry.body).collect();
    bodies.shrink_to_fit();
    grower.nodes.shrink_to_fit();
    (Tree { nodes: grower.nodes }, bodies)
}

impl<T> Grower<T> {
    fn part(&self, range: Range<usize>) -> Part {
        let extents = self.entries[range.clone()].iter().map(Entry::extent);
        Part { extent: extents.fold(Extent::EMPTY, Extent::union), range }
    }

    fn node(&mut self, whole: Part, depth: usize) -> Child {
        let index = self.nodes.len();
        let unused = [[[f32::MAX; WIDTH], [f32::MIN; WIDTH]]; 3];
        self.nodes.push(Node { faces: unused, children: Default::default() });
        for (slot, part) in self.divide(whole, depth).into_iter().enumerate() {
            // A little larger than the bodies, so that rounding cannot hide one from a ray.
            let Extent { min, max } = part.extent;
            let margin = min.abs().max(max.abs()).max_element() * 1e-6;
            let is_leaf = part.range.len() <= self.leaf_size;
            let child = if is_leaf { Child::leaf(part.range) } else { self.node(part, depth + 1) };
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
            return whole.range.map(|body| self.part(body..body + 1)).collect();
        }
        let is_halving = depth >= HALVING_DEPTH;
        let size =
            |part: &Part| if is_halving { part.range.len() as f32 } else { part.extent.area() };
        let mut parts = ArrayVec::from_iter([whole]);
        while !parts.is_full() {
            let divisible = (0..parts.len()).filter(|&it| parts[it].range.len() > self.leaf_size);
            let Some(largest) =
                divisible.max_by(|&a, &b| size(&parts[a]).total_cmp(&size(&parts[b])))
            else {
                break;
            };
            let Range { start, end } = parts[largest].range;
            let lower = if is_halving { None } else { cut(&mut self.entries[start..end]) };
            let middle = start + lower.unwrap_or((end - start) / 2);
            parts[largest] = self.part(start..middle);
            parts.push(self.part(middle..end));
        }
        parts
    }
}

/// Puts the entries on one side of the best cut first, and says how many they are.
fn cut<T>(entries: &mut [Entry<T>]) -> Option<usize> {
    let sample = || entries.iter().step_by(entries.len().div_ceil(SAMPLE));
    let keys = sample().map(|entry| Extent { min: entry.key(), max: entry.key() });
    let keys = keys.fold(Extent::EMPTY, Extent::union);
    let scale = (BINS as f32 - 0.01) / (keys.max - keys.min).max(Vec3A::splat(1e-12));
    let position = |entry: &Entry<T>| (entry.key() - keys.min) * scale;

    let mut bins = [[(Extent::EMPTY, 0.0); BINS]; 3];
    for entry in sample() {
        for (bins, position) in bins.iter_mut().zip(position(entry).to_array()) {
            let (extent, count) = &mut bins[(position as usize).min(BINS - 1)];
            (*extent, *count) = (extent.union(entry.extent()), *count + 1.0);
        }
    }
    let mut best = (f32::INFINITY, None);
    for (axis, bins) in bins.iter().enumerate() {
        let join = |all: &mut (Extent, f32), (extent, count): (Extent, f32)| {
            *all = (all.0.union(extent), all.1 + count);
            if all.1 > 0.0 { all.0.area() * all.1 } else { f32::INFINITY }
        };
        let (mut lower, mut upper) = ((Extent::EMPTY, 0.0), (Extent::EMPTY, 0.0));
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
    for index in 0..entries.len() {
        let is_lower = position(&entries[index])[axis] < border;
        entries.swap(lower, index);
        lower += usize::from(is_lower);
    }
    Some(lower)
}
